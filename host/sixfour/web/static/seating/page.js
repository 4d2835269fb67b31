// A phone's names page. It suggests no names, since a table's link does not open the history.

import { find, html, sentence, show } from "../dom.js";
import { SeatingForm } from "./form.js";

let form;
let isBusy = false;

function say(selector, text) {
  show(find(selector), text).hidden = !text;
  if (text) find(selector).scrollIntoView({ block: "center" });
}

async function attempt(action) {
  if (isBusy) return;
  isBusy = true;
  say("#error", null);
  await action().catch(({ message }) => say("#error", sentence(message)));
  isBusy = false;
}

async function open() {
  form = await SeatingForm.open((name) => `api/${name}`);
  show(find("#seating"), html("p", { class: "dim situation" }, form.situation), form.element);
}

// The game shows no sign of names that are for the next one, so this page stays and shows them.
async function save() {
  const { applies, seats } = form.change();
  const isForLater = applies === "next" && !seats && form.seating.in_progress;
  const { summary } = await form.save();
  if (!isForLater) return location.assign("./");
  await open();
  say("#saved", `Saved. ${summary}`);
}

find("form").onsubmit = (event) => {
  event.preventDefault();
  if (form) attempt(save);
};
find("#draw").onclick = () => form && attempt(() => form.draw());
attempt(open);
