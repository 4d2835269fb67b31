// The record keeper's part of the statistics page: adding games, and the corrections so far.

import { button } from "../dialogs.js";
import { count, html } from "../dom.js";
import { ask } from "../server.js";
import { correctionButton, typeInGame } from "./editing.js";
import { timeOf } from "./games.js";
import { importFile } from "./importing.js";

// What an upgrade changed. `onRead` is called once the user has dismissed it.
export function noticesPanel(notices, onRead) {
  const dismiss = () => ask("/api/notices/read", {}).finally(onRead);
  const paragraphs = notices.map((text) => html("p", { class: "break" }, text));
  return notices.length > 0 && [paragraphs, button("OK", "notices", dismiss)];
}

function correctionRow({ number, made, summary, taken_back: undone }) {
  const label = { "aria-label": `Take back: ${summary}` };
  const action = undone
    ? html("small", {}, "taken back")
    : correctionButton("Take back", `back-${number}`, "/api/take-back", { number }, label);
  return html("li", {}, html("span", {}, summary, " ", html("small", {}, timeOf(made))), action);
}

// `pages` holds the last correction of each page that was turned, and `turn` is given new ones.
export function correctionsPanel(reply, tonight, pages, turn) {
  const { corrections, more, virtual, virtual_deleted: leftOut } = reply;
  const setVirtual = (verb, games, deleted) => {
    const text = `${verb} the virtual table’s ${count(games, "game")}`;
    return games > 0 && correctionButton(text, `virtual-${deleted}`, "/api/virtual", { deleted });
  };
  const turnTo = (label, to) => button(label, label, () => turn(to));
  const last = corrections[corrections.length - 1]?.number;
  return [
    html(
      "p",
      { class: "actions" },
      button("Type in a game", "paper", () => typeInGame(tonight)),
      button("Import games", "import", importFile),
      html("a", { class: "button", href: "/backup.sqlite3", "data-key": "backup" }, "Save a backup"),
      setVirtual("Leave out", virtual, true),
      setVirtual("Restore", leftOut, false),
    ),
    html("ul", {}, corrections.map(correctionRow)),
    html(
      "p",
      { class: "actions" },
      pages.length > 0 && turnTo("Later corrections", pages.slice(0, -1)),
      more && turnTo("Earlier corrections", [...pages, last]),
    ),
  ];
}
