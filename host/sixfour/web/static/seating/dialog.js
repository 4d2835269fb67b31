// The organiser's Players dialog.

import { announce, knownPlayers, openDialog } from "../dialogs.js";
import { sentence } from "../dom.js";
import { SeatingForm } from "./form.js";

export async function openPlayersDialog(table) {
  try {
    const form = await SeatingForm.open((name) => `/api/${name}?table=${table.id}`, knownPlayers());
    openDialog("Who sits where?", form.situation, form.element, {
      "Draw partners": () => form.draw(),
      Save: () => form.save(),
    });
  } catch ({ message }) {
    announce({ summary: sentence(message) });
  }
}
