// The dialog that imports games. It shows what it read before anything is added.

import { answerIn, field, keepingFocus, openDialog, question } from "../dialogs.js";
import { html, sentence, show } from "../dom.js";
import { ask } from "../server.js";
import { base64Of, sheetPicker } from "../sheets.js";

const LARGEST_FILE_MB = 5;
const ROLES = {
  date: "Date",
  side: "Side 1: name",
  score: "Side 1: score",
  other_side: "Side 2: name",
  other_score: "Side 2: score",
};
const DATE_ORDERS = [
  ["day-first", "The day comes first"],
  ["month-first", "The month comes first"],
];
const ADVICE =
  "A sheet of results (CSV, Excel or OpenDocument), an export or a backup. Games that are here already are not added again.";

export function importFile() {
  const found = html("div", { class: "part found", role: "status" });
  const order = html("div", { class: "part", onchange: () => look(choices) });
  const picker = html("div", { class: "part" });
  const input = html("input", { type: "file", required: "", onclick: forgetFile, onchange: startAfresh });
  let choices = null;
  let looks = 0;

  async function send(path) {
    const [file] = input.files;
    if (file.size > LARGEST_FILE_MB * 1e6) {
      throw new Error(`this page takes up to ${LARGEST_FILE_MB} MB; use the command sixfour import`);
    }
    return ask(path, { file: await base64Of(file), order: answerIn(order), choices });
  }

  // An answer stays in sight, so that it can be changed.
  function showQuestion(reply) {
    if (answerIn(order)) return;
    show(order, reply.question && question(`In ${reply.question}.`, DATE_ORDERS));
  }

  async function importNow() {
    const reply = await send("/api/import");
    showQuestion(reply);
    return reply;
  }

  async function look(chosen) {
    choices = chosen;
    show(input.form.querySelector("[role=alert]")); // It was about the last try.
    const mine = ++looks;
    const reply = await send("/api/import/preview").catch(({ message }) => ({ problem: message }));
    if (mine !== looks) return; // A later choice has overtaken this one.
    const { problem, notes = [], games = [], preview } = reply;
    show(
      found,
      problem && html("p", { class: "error" }, sentence(problem)),
      notes.map((note) => html("p", {}, note)),
      games.map((game) => html("p", {}, html("small", {}, game))),
    );
    showQuestion(reply);
    if (preview) keepingFocus(() => show(picker, sheetPicker(preview, look, ROLES)));
  }

  // A browser reports no change if the same file is chosen again, as it is once it has been mended.
  function forgetFile() {
    input.value = "";
    startAfresh();
  }

  function startAfresh() {
    looks++;
    [found, order, picker].forEach((part) => show(part));
    if (input.files.length) look(null);
  }

  const fields = [field("File", input), found, order, picker];
  openDialog("Import games", ADVICE, fields, { Import: importNow });
}
