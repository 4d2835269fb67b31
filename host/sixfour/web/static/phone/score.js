// The parts of the phone that only tell: the table's name, the score and the latest news.

import { trumpCard } from "../cards.js";
import { colourOf, html } from "../dom.js";
import { fitted } from "../fit.js";
import { NO_CONNECTION } from "../live.js";
import { button, sidesInOrder } from "./parts.js";

const CONNECTING = { headline: "Connecting…" };
const AWAY = {
  headline: NO_CONNECTION,
  text: "The keys are off until it is back. Check this phone’s Wi-Fi, and the computer.",
  alert: true,
};
const REPLACED = {
  headline: "This link no longer works",
  text: "Scan the table’s new QR code.",
  alert: true,
};

export function top(phone) {
  const { view, seat } = phone;
  const whose = seat ? view.names[seat] : "Everyone";
  const chooser = {
    class: `seat-choice ${seat ? colourOf(view.game.sides, seat) : ""}`,
    "aria-label": `${whose}: choose whose keys this phone shows`,
  };
  return [
    html(
      "div",
      { class: "titles" },
      fitted("h1", "", html("bdi", {}, view.hosting?.title ?? view.table.name)),
      fitted("p", "", (!view.hosting?.closed && view.hosting?.message) || view.game?.progress),
    ),
    view.game && !view.named && phone.maySetUp && html("a", { href: "names" }, "Add names"),
    view.game && button(chooser, () => phone.open("seat"), fitted("bdi", "", whose)),
  ];
}

export function scores(phone) {
  const { game, players, won } = phone.view;
  const player = (seat) =>
    fitted("bdi", game.sitting_out.includes(seat) ? "out" : "", players[seat], " ");
  return sidesInOrder(phone).map((side) =>
    html(
      "div",
      {
        class: `side ${colourOf(game.sides, side)} ${game.winner === side ? "winner" : ""}`,
        "data-side": side,
      },
      html("p", { class: "players" }, [...side].map(player)),
      html("strong", { class: "score" }, game.scores[side]),
      won[side] && fitted("p", "games", won[side]),
    ),
  );
}

// What has gone wrong, if anything has. The most urgent comes first.
export function trouble({ state, pending, failure, view }) {
  if (state === "replaced") return REPLACED;
  if (pending?.overdue) {
    const text = `${pending.label}: not confirmed. Trying to reach the table…`;
    return { headline: "No answer", text, alert: true };
  }
  if (state === "away") return AWAY;
  if (!view || state === "connecting") return CONNECTING;
  if (view.gone) return { headline: "No scorekeeper", text: view.gone, alert: true };
  if (!failure) return null;
  const headline = failure.unsent ? "Not sent" : "Not counted";
  return { headline, text: `${failure.label}. ${failure.why}`, alert: true };
}

export function news({ view, seat }) {
  const { game, hosting } = view;
  const hint = seat ? "When you name trump, press the suit." : "Press the suit beside whoever names it.";
  if (hosting?.closed) return { headline: game.headline, text: view.warning || hosting.message || view.news };
  return {
    trumps: [game.trump, game.second_trump].filter(Boolean),
    headline: game.headline,
    text: view.warning || view.question || view.news || (!view.no_keys && hint),
    asks: Boolean(view.question),
  };
}

export const status = ({ trumps = [], headline, text, alert, asks }) =>
  html(
    "div",
    { class: `message ${alert ? "alert" : asks ? "asks" : ""}` },
    trumps.map(trumpCard),
    html("div", { class: "words" }, fitted("h2", "", headline), text && fitted("p", "", text)),
  );
