// The dialogs that correct a game, or type one in. The server scores every hand.

import { button, correct, field, menu, openDialog, seatFields, sideName } from "../dialogs.js";
import { html } from "../dom.js";
import { ask } from "../server.js";

// A button that corrects at once. The page is then redrawn, and may put the opposite button under
// the pointer, so the second click of a double click is ignored.
export function correctionButton(text, key, path, fields, attributes) {
  return button(text, key, ({ detail }) => detail > 1 || correct(path, fields), attributes);
}

const dateInput = (value) => html("input", { type: "date", required: "", value });

function scoreFields(sides, names, scores = {}) {
  const limits = { type: "number", min: 0, max: 999, required: "", inputmode: "numeric" };
  const inputs = sides.map((side) => [side, html("input", { ...limits, value: scores[side] })]);
  return {
    fields: inputs.map(([side, input]) =>
      html("label", { class: "wide" }, `Points for ${sideName(names, side)}`, input),
    ),
    typed: () => Object.fromEntries(inputs.map(([side, input]) => [side, Number(input.value)])),
  };
}

export function fixHand({ game, stamp, scores, allows }, line) {
  const seats = Object.keys(line.names).map((seat) => [seat, sideName(line.names, seat)]);
  const nobody = [["", "Nobody"], ...seats];
  const suits = [["", "Not known"], ...allows.trumps.map((trump) => [trump, trump])];
  const endings = Object.keys(scores).flatMap((side) => [
    [`${side[0]} won`, `3 or 4 tricks to ${sideName(line.names, side)}`],
    [`${side[0]} all5`, `All 5 to ${sideName(line.names, side)}`],
  ]);
  const reneges = seats.map(([seat, name]) => [`${seat} renege`, `Renege by ${name}`]);
  const maker = menu(nobody, line.maker);
  const trump = menu(suits, line.trump);
  const second = menu(suits, line.second_trump);
  const alone = menu(
    [
      ["", "No"],
      ["alone", "Yes"],
    ],
    line.alone ? "alone" : "",
  );
  const defender = menu(nobody, line.lone_defender);
  const ending = menu([...endings, ...reneges], line.ending);
  function entries() {
    const words = maker.value ? [trump.value, second.value, alone.value].filter(Boolean) : [];
    if (maker.value && !words.length) throw new Error("say which suit was called");
    const call = words.map((word) => `${maker.value} ${word}`);
    const defence = maker.value && defender.value ? [`${defender.value} alone`] : [];
    return [...call, ...defence, ending.value].join(", ");
  }
  const send = (entries) => ask("/api/hand", { game, stamp, hand: line.hand, entries });
  const fields = [
    field("Called by", maker),
    field("Trump", trump),
    allows.second_trump && field("Second trump", second),
    allows.alone && field("Alone", alone),
    allows.lone_defender && field("Defended alone", defender),
    field("Result", ending),
  ];
  openDialog(`Hand ${line.hand} of game ${game}`, "The score is worked out again.", fields, {
    "Remove the hand": () => send(null),
    Save: async () => send(entries()),
  });
}

export function setScore({ game, stamp, scores, names, score_is_set: isSet }) {
  const { fields, typed } = scoreFields(Object.keys(scores), names, scores);
  const advice = "The game counts as finished, and the higher score wins.";
  openDialog(`Final score of game ${game}`, advice, fields, {
    ...(isSet && { "Clear the set score": () => ask("/api/score", { game, stamp, scores: null }) }),
    Save: () => ask("/api/score", { game, stamp, scores: typed() }),
  });
}

export function setDate({ game, stamp, date }) {
  const input = dateInput(date);
  const advice = "A game after midnight belongs to the evening before.";
  openDialog(`When was game ${game} played?`, advice, field("Date", input), {
    Save: () => ask("/api/date", { game, stamp, date: input.value }),
  });
}

export function typeInGame(tonight) {
  const sides = ["NS", "EW"];
  const [names, scores, date] = [seatFields(sides, {}), scoreFields(sides, {}), dateInput(tonight)];
  const fields = [names.fields, scores.fields, field("Date", date)];
  openDialog("Type in a game", "For one that was kept on paper.", fields, {
    Save: () =>
      ask("/api/paper", { names: names.typed(), scores: scores.typed(), date: date.value }),
  });
}
