// What the phone's screens are built from. `phone` is the Phone of main.js.

import { html } from "../dom.js";
import { onPress } from "./touch.js";

export const namesOf = (view, side) => [...side].map((seat) => view.names[seat]).join(" and ");

// The phone's own side comes first.
export function sidesInOrder({ view, seat }) {
  const { sides } = view.game;
  const first = seat ? sides.findIndex((side) => side.includes(seat)) : 0;
  return [...sides.slice(first), ...sides.slice(0, first)];
}

// The hub lists the entries that the engine would accept now. No rule is decided here.
export const keysLike = (view, wanted) =>
  view.keys.filter((key) => Object.keys(wanted).every((name) => key[name] === wanted[name]));

export const button = (attributes, action, ...children) =>
  onPress(html("button", { type: "button", ...attributes }, children), action);

export function inRows(items, perRow) {
  const rows = [];
  for (let at = 0; at < items.length; at += perRow) {
    rows.push(html("div", { class: "row" }, items.slice(at, at + perRow)));
  }
  return rows;
}

// A button that changes the game. With no `key`, it keeps its place and does nothing.
export function entryKey(phone, key, label, kind, ...children) {
  const attributes = {
    class: `key ${kind}`,
    "aria-label": label,
    "aria-disabled": !(key && phone.ready) && "true",
    "data-entry": key?.entry,
  };
  return button(attributes, () => phone.press(key, label), children);
}
