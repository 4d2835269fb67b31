// A dialog, its fields, and the line that says what it did. They keep the keyboard's place.

import { SEAT_NAMES, find, html, sentence, show } from "./dom.js";
import { ask } from "./server.js";

const NEWS_MS = 20000;

// A control's `data-key` is the same each time that it is drawn.
const keyOf = (element) => element?.dataset?.key;
const byKey = (key) => key && find(`[data-key="${CSS.escape(key)}"]`);

// If the focus was lost with the element that `had` it, its successor takes it, or else the news.
function passFocusOn(had) {
  if (had.isConnected || document.activeElement !== document.body) return;
  (byKey(keyOf(had)) || find(".news button"))?.focus({ preventScroll: true });
}

// Runs `draw`, which replaces elements.
export function keepingFocus(draw) {
  const had = document.activeElement;
  draw();
  passFocusOn(had);
}

export const button = (text, key, onclick, attributes) =>
  html("button", { type: "button", "data-key": key, onclick, ...attributes }, text);

export const field = (label, ...controls) => html("label", {}, label, controls);

// `options` is a list of [value, text].
export function menu(options, chosen, attributes = {}) {
  const items = options.map(([value, text]) => html("option", { value }, text));
  const select = html("select", attributes, items);
  select.value = chosen ?? "";
  return select;
}

// Radio buttons, of which none is chosen for the user.
export function question(legend, options) {
  const answers = options.map(([value, text]) => {
    const input = html("input", { type: "radio", name: "answer", value, required: "" });
    return html("label", {}, input, text);
  });
  return html("fieldset", {}, html("legend", {}, legend), answers);
}

export const answerIn = (element) => element.querySelector(":checked")?.value;

let news;
let newsTimer;
let redraw = async () => {};

// A correction is announced only after the page's `load` has drawn it. Until then the page's
// buttons hold the game as it was, and the server would refuse a second correction as stale.
export function redrawAfterCorrections(load) {
  redraw = load;
}

// Says what a correction did, and offers to take it back.
export function announce({ number, summary }) {
  // The second click of a double click would land on the next line's button, and undo the undo.
  const takeBack = ({ detail }) => detail > 1 || correct("/api/take-back", { number });
  const undo = number > 0 && button("Take back", "news", takeBack);
  const close = button("Close", "news-close", () => show(news));
  const dismiss = () => news.contains(document.activeElement) || show(news);
  news = news ?? document.body.appendChild(html("div", { class: "news", role: "status" }));
  keepingFocus(() => show(news, html("p", {}, summary), undo, close));
  clearTimeout(newsTimer);
  newsTimer = setTimeout(dismiss, NEWS_MS);
}

// A correction that needs no dialog.
export async function correct(path, fields) {
  const pressed = document.activeElement;
  const reply = await ask(path, fields).catch(({ message }) => ({ summary: sentence(message) }));
  await redraw();
  announce(reply);
  passFocusOn(pressed);
}

// `actions` maps a button's label to what it does. The last is Enter's. One that gives a reply
// with a summary closes the dialog.
export function openDialog(title, advice, fields, actions) {
  const opener = document.activeElement;
  const error = html("p", { class: "error", role: "alert" });
  let busy = false;
  const attempt = (action) => async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    show(error);
    const done = await action().catch(({ message }) => void show(error, sentence(message)));
    if (done?.summary) {
      await redraw();
      close();
      announce(done);
      passFocusOn(opener);
    }
    busy = false;
  };
  function close() {
    if (!dialog.isConnected) return;
    dialog.close();
    dialog.remove();
    (opener.isConnected ? opener : byKey(keyOf(opener)))?.focus();
  }
  const others = Object.entries(actions);
  const [label, save] = others.pop();
  const footer = html(
    "footer",
    {},
    others.map(([text, action]) => button(text, null, attempt(action), { class: "aside" })),
    button("Cancel", null, close),
    html("button", { class: "primary" }, label),
  );
  const parts = [html("h2", {}, title), html("p", {}, advice), fields, error, footer];
  const form = html("form", { onsubmit: attempt(save) }, parts);
  const dialog = html("dialog", { class: "asking", "aria-label": title, onclose: close }, form);
  document.body.append(dialog);
  dialog.showModal();
}

// The players whom the history knows. Each `nameInput` on the page suggests them.
export function knownPlayers() {
  const known = html("datalist", { id: "known" });
  const suggestion = ({ name }) => html("option", { value: name });
  ask("/api/players").then(
    (players) => show(known, players.map(suggestion)),
    () => {}, // saving will say what is wrong
  );
  return known;
}

export const nameInput = (value) =>
  html("input", { value, list: "known", dir: "auto", autocomplete: "off", autocapitalize: "words", spellcheck: "false" });

// A field for each seat of a stored game, partners together.
export function seatFields(sides, names) {
  const seats = [...sides.join("")].map((seat) => ({ seat, input: nameInput(names[seat]) }));
  return {
    seats,
    fields: [knownPlayers(), seats.map(({ seat, input }) => field(SEAT_NAMES[seat], input))],
    typed: () => Object.fromEntries(seats.map(({ seat, input }) => [seat, input.value])),
  };
}

export const sideName = (names, side) =>
  [...side].map((seat) => names[seat] || SEAT_NAMES[seat]).join(" & ");

export const matchup = (names, sides) =>
  sides.map((side) => sideName(names, side)).join(" against ");

// Any page's header can open a dialog, so the dialogs bring their own style.
document.head.append(html("link", { rel: "stylesheet", href: "/static/dialogs.css" }));
