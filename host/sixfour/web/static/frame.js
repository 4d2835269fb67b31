// The parts of the frame (templates/base.html) that depend on which table is on show.

import { find, html } from "./dom.js";
import { openPlayersDialog } from "./seating/dialog.js";

export const isOrganiser = "organiser" in document.body.dataset;

let latest;
const rules = html("a", { hidden: "" }, "Rules");
const players = html("button", { onclick: () => openPlayersDialog(latest.table) }, "Players");

// Gives the organiser Rules and Players for the table in a board's `view`, which may be null.
export function showTableLinks(view) {
  if (!isOrganiser) return;
  if (!players.isConnected) find(".frame nav").append(rules, players);
  latest = view;
  players.disabled = !view?.game;
  if (view?.table) rules.href = `/open/${view.table.id}/rules`;
  rules.hidden = !rules.href;
}
