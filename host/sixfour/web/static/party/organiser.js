// Sends the organiser's forms without leaving the page.

import { find, sentence } from "../dom.js";
import { send } from "./forms.js";
import { keepFresh, refresh, say, WORKING } from "./refresh.js";

function fieldsOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.append(button.name, button.value);
  return fields;
}

// So that a stack of paper is typed as 7 Tab 5 Enter, 9 Tab 4 Enter, and Enter starts the round.
function focusNextSheet(form) {
  const sheets = [...document.querySelectorAll(".sheet")];
  const at = Math.max(0, sheets.indexOf(form));
  const next = [...sheets.slice(at), ...sheets].find((sheet) => sheet.matches(".paper:not(.done)"));
  (next?.elements.ns ?? find("main .primary"))?.focus();
}

const sending = new Set();

document.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (form.method !== "post") return;
  event.preventDefault();
  if (sending.has(form)) return;
  sending.add(form);
  const leadsToSheet = form.matches("#next, .sheet:not(.done)");
  try {
    say(WORKING);
    const address = button?.getAttribute("formaction") ?? form.action;
    const reply = await send(address, fieldsOf(form, button));
    if (!reply) return say("Nothing was changed.");
    if (await refresh()) form.reset();
    delete form.dataset.unsaved;
    say(reply.said);
    if (leadsToSheet) focusNextSheet(form);
  } catch (error) {
    form.dataset.unsaved = "failed"; // the form goes on saying so, whatever is said next
    say(sentence(error.message), true);
  } finally {
    sending.delete(form);
  }
});

// Each row has its own Save, which lights up until it is pressed.
document.addEventListener("input", ({ target }) => {
  target.form.dataset.unsaved = target.name === "name" ? "name" : (target.form.dataset.unsaved ?? "");
});

document.addEventListener("focusin", ({ target }) => target.matches(".number") && target.select());

keepFresh("/party/changes", 250);
