// This game's hands, with Fix beside each, and the keys with which one is entered again.

import { suitIcon } from "../cards.js";
import { colourOf, html } from "../dom.js";
import { fitted } from "../fit.js";
import { everyonesCalls, extras, renegeKeys, results } from "./keys.js";
import { button, entryKey, sidesInOrder } from "./parts.js";

const LOADING = { keys: fitted("p", "notice", "Asking the table…"), stays: true };
const TAKE_OUT = { entry: "out", kind: "out" };
const ADDS_TO_CALL = ["call", "alone"];

// The hub gives it from North's side on. The phone's own side comes first, as in the score above.
function runningScore(phone, hand) {
  const points = hand.score.split("-");
  return sidesInOrder(phone).map((side) => points[phone.view.game.sides.indexOf(side)]).join("-");
}

function handRow(phone, hand, canFix) {
  const gain = hand.points > 0 ? `+${hand.points}` : hand.points ? `−${-hand.points}` : "";
  const story = [hand.number && hand.who, hand.result].filter(Boolean).join(", ");
  const notes = [hand.scored || gain, hand.fixed && "fixed"].filter(Boolean).join(", ");
  const attributes = { class: "key plain", "aria-label": `Fix hand ${hand.number}` };
  const colour = hand.scorers.length === 1 ? colourOf(phone.view.game.sides, hand.scorers[0]) : "";
  return html(
    "li",
    { class: `${colour} ${hand.counted ? "" : "uncounted"}` },
    html("span", { class: "number" }, hand.number),
    html("span", { class: "suits" }, hand.suits.map(suitIcon)),
    html("span", { class: "story" }, html("bdi", {}, story), " ", html("small", {}, notes)),
    html("b", {}, runningScore(phone, hand)),
    canFix && hand.number && button(attributes, () => phone.open("fix", { hand, plays: [] }), "Fix"),
  );
}

export function handsPanel(phone) {
  const headline = "This game’s hands";
  const list = phone.fetched("hands");
  if (!list) return { ...LOADING, headline };
  if (list.error) return { headline, text: list.error, keys: [], stays: true };
  const rows = list.hands.map((hand) => handRow(phone, hand, list.can_fix)).reverse();
  const advice = list.can_fix ? "Newest first." : "After `sixfour flash`, a hand can be fixed here.";
  return {
    headline,
    text: phone.view.news && phone.hasFixed ? phone.view.news : advice,
    keys: rows.length
      ? html("ol", { class: "hand-list", reversed: "", tabindex: 0, "aria-label": headline }, rows)
      : fitted("p", "notice", "No hand has been scored yet."),
    stays: true,
  };
}

// `step` is "result" for a hand with no call, or "renege". Otherwise the plays so far decide it.
export function fixPanel(phone) {
  const { hand, plays, step } = phone.details;
  const headline = `Fix hand ${hand.number}`;
  const draft = phone.fetched(`draft?record=${hand.record}&plays=${encodeURIComponent(plays.join("/"))}`);
  const goOn = (details) => phone.open("fix", { hand, plays, ...details });
  const plain = (label, action) => button({ class: "key plain" }, action, fitted("span", "", label));
  const cancel = plain("Cancel", () => phone.open("hands"));
  if (!draft) return { ...LOADING, headline, asks: true, bar: cancel };
  if (draft.error) return { headline, text: draft.error, keys: [], bar: cancel, stays: true };

  // The usual keys are drawn for the draft. A call is kept here, and a result sends the whole hand.
  const scratch = {
    view: draft,
    seat: null,
    ready: phone.ready,
    press(key) {
      if (ADDS_TO_CALL.includes(key.kind)) goOn({ plays: [...plays, key.entry] });
      else phone.fix(hand, [...plays, key.entry].join("/"));
    },
  };
  const renege = !step && plain("Renege", () => goOn({ step: "renege" }));
  // Its colour tells it from the same keys in play.
  const panel = { headline, asks: true, stays: true, bar: [cancel, renege] };
  if (step === "renege") return { ...panel, text: "Who reneged?", keys: renegeKeys(scratch) };
  if (step === "result") return { ...panel, text: "Who took the hand?", keys: results(scratch) };
  if (draft.game.trump) {
    const text = `${draft.game.headline}: ${draft.game.detail}. Who took the hand?`;
    return { ...panel, text, keys: [extras(scratch), results(scratch)] };
  }
  const hasUncalled = draft.keys.some((key) => key.kind === "result");
  const noCall = hasUncalled && plain("No call", () => goOn({ step: "result" }));
  const takeOut = entryKey(scratch, TAKE_OUT, "Take it out", "plain", fitted("span", "", "Take it out"));
  return {
    ...panel,
    text: "Enter it as it was really played. Who called what?",
    keys: everyonesCalls(scratch),
    bar: [cancel, noCall, renege, takeOut],
  };
}
