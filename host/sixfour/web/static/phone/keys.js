// The keys of ordinary play: who called what, and then who took the hand.

import { suitIcon } from "../cards.js";
import { colourOf, html } from "../dom.js";
import { fitted } from "../fit.js";
import { button, entryKey, inRows, keysLike, namesOf, sidesInOrder } from "./parts.js";

export function playKeys(phone) {
  const { view, seat } = phone;
  if (view.hosting?.closed) return moves(view.hosting);
  if (!view.keys.length) return fitted("p", "notice", view.no_keys);
  if (view.game.trump) return [roles(view), extras(phone), results(phone)];
  return keysLike(view, { kind: "call", seat }).length ? ownCalls(phone) : everyonesCalls(phone);
}

export function bar(phone) {
  const { view } = phone;
  const only = (kind, label) => entryKey(phone, keysLike(view, { kind })[0], label, "plain", label);
  return [
    only("undo", "Undo"),
    only("pass", "All passed"),
    button({ class: "key plain" }, () => phone.open("hands"), "Hands"),
    button({ class: "key plain" }, () => phone.open("more"), "More"),
  ];
}

function callKey(phone, key, caption) {
  const label = `${phone.view.names[key.seat]} calls ${key.trump}`;
  return entryKey(phone, key, label, "card", suitIcon(key.trump), caption);
}

export function everyonesCalls(phone) {
  const { view } = phone;
  return view.game.seats.map((seat) => {
    const calls = keysLike(view, { kind: "call", seat });
    return html(
      "div",
      { class: `row ${colourOf(view.game.sides, seat)}` },
      html(
        "p",
        { class: "caller" },
        fitted("bdi", "", view.names[seat]),
        seat === view.game.dealer && html("em", {}, "deals"),
      ),
      calls.length ? calls.map((key) => callKey(phone, key)) : fitted("p", "notice", "Sits out"),
    );
  });
}

function ownCalls(phone) {
  const calls = keysLike(phone.view, { kind: "call", seat: phone.seat });
  const keys = calls.map((key) => callKey(phone, key, html("small", {}, key.trump)));
  const others = button({ class: "key plain" }, () => phone.open("calls"), "Someone else called");
  return [
    html("div", { class: "row large" }, keys.slice(0, 2)),
    html("div", { class: "row large" }, keys.slice(2)),
    html("div", { class: "row low" }, others),
  ];
}

function roles({ game, names }) {
  const role = ([title, seat]) =>
    seat &&
    html(
      "div",
      { class: colourOf(game.sides, seat) },
      fitted("dt", "", title),
      fitted("dd", "", names[seat]),
    );
  const all = [
    [game.alone ? "Alone" : "Called it", game.maker],
    ["Defends", game.lone_defender],
    ["Leads", game.leader],
    ["Dealer", game.dealer],
  ];
  return html("dl", { class: "roles" }, all.map(role));
}

// What can still be added to the call: a second suit, a loner, a lone defender.
export function extras(phone) {
  const { view } = phone;
  const { game, names } = view;
  const loner = (key) => {
    const verb = key.seat === game.maker ? "goes alone" : "defends alone";
    const kind = `tinted ${colourOf(game.sides, key.seat)}`;
    const label = `${names[key.seat]} ${verb}`;
    return entryKey(phone, key, label, kind, fitted("span", "", `${label}?`));
  };
  const seconds = keysLike(view, { kind: "call" }).map((key) => callKey(phone, key));
  const loners = keysLike(view, { kind: "alone" }).map(loner);
  const keys = seconds.length ? [fitted("p", "caller", "Second suit"), seconds] : loners;
  // With partners the row stays when it is empty, so that the results keep their places.
  return (keys.length > 0 || view.game.seats.length === 4) && html("div", { class: "row low" }, keys);
}

export function results(phone) {
  const { view } = phone;
  const result = (side, allFive) => {
    const keys = keysLike(view, { kind: "result", all_five: allFive });
    const ours = keys.filter((key) => side.includes(key.seat));
    const key = ours.find((each) => each.seat === phone.seat) ?? ours[0];
    if (!key) return null;
    const who = namesOf(view, side);
    return entryKey(
      phone,
      key,
      `${who} ${allFive ? "took all 5" : "won"}, +${key.points}`,
      `solid result ${colourOf(view.game.sides, side)}`,
      fitted("span", "who", who),
      fitted("span", "what", allFive ? "All 5" : "Won", html("b", {}, `+${key.points}`)),
    );
  };
  return [false, true].map((allFive) =>
    html(
      "div",
      { class: "row" },
      sidesInOrder(phone).map((side) => result(side, allFive)),
    ),
  );
}

// A key for each seat. `caption` says what it would do.
export function seatKeys(phone, kind, verb, caption) {
  const { view } = phone;
  const seatKey = (seat) => {
    const [key] = keysLike(view, { kind, seat });
    const name = view.names[seat];
    const style = `tinted stacked ${colourOf(view.game.sides, seat)}`;
    const words = [fitted("bdi", "what", name), fitted("span", "who", caption(key, seat))];
    return entryKey(phone, key, `${name} ${verb}`, style, words);
  };
  return inRows(view.game.seats.map(seatKey), 2);
}

export const renegeKeys = (phone) =>
  seatKeys(phone, "renege", "reneged", (key) => key && `gives up ${key.points}`);

function moves({ moves: all, link }) {
  const move = ({ name, place }) =>
    html("li", {}, fitted("bdi", "", name), " ", fitted("strong", "", place));
  return [
    html("ul", { class: "moves", "aria-label": "Where to go next" }, all.map(move)),
    link && html("div", { class: "row low" }, html("a", { class: "key plain", href: link }, "Standings")),
  ];
}
