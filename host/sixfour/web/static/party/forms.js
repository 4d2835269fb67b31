// Sends one of the organiser's forms, and asks first if the hub has a doubt.

import { find, sentence } from "../dom.js";
import { timeLimit } from "../timing.js";

const REPLY_WAIT_MS = 30000; // planning a chart for 400 takes a few seconds

// Resolves to "yes", to "instead" if the hub offered another name, or to "".
function ask({ confirm, instead }) {
  const dialog = find("#confirm");
  find("#doubt").textContent = sentence(confirm);
  find("#instead").hidden = !instead;
  find("#instead").textContent = `It is ${instead}`;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

// The reply, or null if the organiser thought better of it.
export async function send(address, fields) {
  const reply = await fetch(address, { method: "POST", body: fields, signal: timeLimit(REPLY_WAIT_MS) })
    .then((response) => response.json())
    .catch(() => ({ error: "sixfour is not answering, so that was not saved" }));
  if (reply.error) throw new Error(reply.error);
  if (!reply.confirm) return reply;
  const answer = await ask(reply);
  if (answer === "instead") fields.set("name", reply.instead);
  fields.set("insist", "yes");
  return answer ? send(address, fields) : null;
}
