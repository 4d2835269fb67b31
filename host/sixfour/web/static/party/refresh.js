// Keeps a page that the server draws up to date, without disturbing what is being typed in it.

import { find } from "../dom.js";
import { follow, NO_CONNECTION } from "../live.js";
import { pause } from "../timing.js";

export const WORKING = "Working…";
const AWAY = `${NO_CONNECTION}: sixfour is not answering. This page will carry on when it does.`;
const NEWS_MS = 15000;

let fading;

// An error stays until something else is said.
export function say(text, isError = false) {
  clearTimeout(fading);
  if (text && !isError && text !== WORKING) fading = setTimeout(say, NEWS_MS, "");
  find("#said").textContent = text;
  find("#said").className = isError ? "error" : "";
}

function copyAttributes(old, fresh) {
  const names = new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()]);
  for (const readers of ["open", "data-unsaved"]) names.delete(readers);
  for (const name of names) {
    const value = fresh.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
}

// An element stays, with its focus and its typing, unless its tag or its id has changed.
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE || old.nodeName !== fresh.nodeName || old.id !== fresh.id) {
    old.replaceWith(fresh);
    return;
  }
  copyAttributes(old, fresh);
  // A choice must not slide to the next name when one is added above it.
  const chosen = old.nodeName === "SELECT" && old.required && old.value;
  const olds = [...old.childNodes];
  const freshes = [...fresh.childNodes];
  freshes.forEach((child, at) => (olds[at] ? update(olds[at], child) : old.append(child)));
  olds.slice(freshes.length).forEach((child) => child.remove());
  if (chosen) old.value = chosen;
}

let asked = 0;
let shown = 0;

// Resolves to whether the page is now up to date.
export async function refresh() {
  const number = ++asked;
  try {
    const response = await fetch(location.href, { headers: { "Sixfour-Refresh": "yes" } });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.redirected) location.assign(response.url);
    else if (response.ok && number > shown) {
      shown = number;
      update(find("main"), page.querySelector("main"));
    }
    return response.ok;
  } catch {
    say(AWAY, true);
    return false;
  }
}

// Refreshes whenever the live view at `path` has news, but rests `restMs` after each time.
export function keepFresh(path, restMs) {
  let isWanted = false;
  let isBusy = false;
  async function catchUp() {
    for (isBusy = true; isWanted; ) {
      isWanted = false;
      await refresh();
      await pause(restMs);
    }
    isBusy = false;
  }
  follow(path, (news) => {
    if (news === null) return say(AWAY, true);
    if (find("#said").textContent === AWAY) say("");
    isWanted = true;
    if (!isBusy) catchUp();
  });
}
