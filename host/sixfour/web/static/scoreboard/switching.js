// The same address is one table's scoreboard, or the board of all tables: the server chooses.

import { find } from "../dom.js";

export function switchBoards() {
  const dialog = find("dialog[open]");
  if (dialog) dialog.addEventListener("close", () => location.reload());
  else location.reload();
}
