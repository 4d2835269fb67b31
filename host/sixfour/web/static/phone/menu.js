// The panels behind More. Each takes the place of the keys, so the score stays in sight.

import { colourOf, html } from "../dom.js";
import { fitted } from "../fit.js";
import { fixPanel, handsPanel } from "./hands.js";
import { everyonesCalls, renegeKeys, results, seatKeys } from "./keys.js";
import { button, entryKey, inRows, keysLike, namesOf, sidesInOrder } from "./parts.js";

function more(phone) {
  const { view, maySetUp } = phone;
  const panel = (label, name, kind) => {
    const off = !keysLike(view, { kind }).length && "true";
    const attributes = { class: "key plain", "aria-disabled": off };
    return button(attributes, () => phone.open(name), fitted("span", "", label));
  };
  const page = (label, href) => html("a", { class: "key link", href }, fitted("span", "", label));
  const { home } = phone.element.dataset;
  const items = [
    panel("Renege", "renege", "renege"),
    panel("Change dealer", "dealer", "deals"),
    panel("Adjust score", "adjust", "adjust"),
    panel("Score with no call", "uncalled", view.game.trump ? null : "result"),
    maySetUp && panel("New game", "restart", "new"),
    maySetUp && page("Names", "names"),
    page("House rules", "rules"),
    view.hosting?.link && page("Standings", view.hosting.link),
    page("Add a phone", "share"),
    page("Help, and screen on", "help"),
    home && page("Home", home),
  ];
  const rules = view.game.house_rules.join(" · ") || "The standard game, with no house rules.";
  return { headline: "More", text: view.next_game ?? rules, keys: inRows(items.filter(Boolean), 3), stays: true };
}

const renege = (phone) => ({
  headline: "Who reneged?",
  text: "Not following suit ends the hand.",
  keys: renegeKeys(phone),
});

const dealer = (phone) => ({
  headline: "Who deals?",
  text: "After each hand the deal moves left by itself.",
  keys: seatKeys(phone, "deals", "deals", (_, seat) => seat === phone.view.game.dealer && "dealer now"),
});

function adjust(phone) {
  const { view } = phone;
  const row = (side) => {
    const who = namesOf(view, side);
    const step = (points, sign, label) => {
      const [key] = keysLike(view, { kind: "adjust", seat: side[0], points });
      return entryKey(phone, key, label, "tinted step", sign);
    };
    return html(
      "div",
      { class: `row ${colourOf(view.game.sides, side)}` },
      step(-1, "−1", `One point off ${who}`),
      fitted("p", "caller whole", who),
      step(1, "+1", `One point to ${who}`),
    );
  };
  const text = "One point at a time. The deal stays where it is.";
  return { headline: "Adjust the score", text, keys: sidesInOrder(phone).map(row), stays: true };
}

function restart(phone) {
  const { view } = phone;
  const label = "Start a new game";
  const [key] = keysLike(view, { kind: "new" });
  return {
    headline: "New game?",
    text: view.restart,
    keys: [
      html("div", { class: "row" }, entryKey(phone, key, label, "danger", fitted("span", "", label))),
      html("div", { class: "row" }, button({ class: "key plain" }, () => phone.close(), "Play on")),
    ],
  };
}

function seat(phone) {
  const { view } = phone;
  const choice = (chosen, kind, label) => {
    const attributes = { class: `key ${kind}`, "aria-pressed": String(chosen === phone.seat) };
    return button(attributes, () => phone.sit(chosen), fitted("bdi", "", label));
  };
  const players = view.game.seats.map((each) =>
    choice(each, `tinted ${colourOf(view.game.sides, each)}`, view.names[each]),
  );
  return {
    headline: "Whose phone is this?",
    text: "A player’s own phone has larger keys.",
    keys: [inRows([choice(null, "plain", "Everyone’s, in the middle")], 1), inRows(players, 2)],
    stays: true,
  };
}

// Each gives { headline, text, keys }, `stays` if it is still wanted after an entry, and `bar` if
// it has its own way back.
export const PANELS = {
  more,
  renege,
  dealer,
  adjust,
  restart,
  seat,
  hands: handsPanel,
  fix: fixPanel,
  calls: (phone) => ({ headline: "Who called what?", keys: everyonesCalls(phone) }),
  uncalled: (phone) => ({
    headline: "Who took the hand?",
    text: "With no call entered, a euchre counts as All 5.",
    keys: results(phone),
  }),
};
