// The statistics page's charts. A rate is {count, of, rate}, and is never shown without its `of`.

import { count, html, svg } from "../dom.js";

const NEWCOMER = 1000;

export const percent = ({ rate }) => (rate === null ? "–" : `${Math.round(rate * 100)}%`);
export const mean = ({ rate }) => (rate === null ? "–" : rate.toFixed(2).replace("-", "−"));
export const share = (rate) => `${rate.count} of ${rate.of}`;

function row(label, parts, whole, figure, basis) {
  const bars = parts
    .filter(([, size]) => size)
    .map(([kind, size]) => {
      const style = `width: ${(100 * size) / whole}%`;
      return html(
        "i",
        { class: kind, style, title: `${size} ${kind}` },
        size / whole > 0.09 && size,
      );
    });
  const spoken = parts.map(([kind, size]) => `${size} ${kind}`).join(", ");
  return html(
    "li",
    {},
    html("bdi", {}, label),
    html("span", { class: "track", role: "img", "aria-label": spoken }, bars),
    html("b", {}, figure),
    html("small", {}, basis),
  );
}

function chart(title, key, rows, remark) {
  const caption = html(
    "figcaption",
    {},
    html("h2", {}, title),
    html("p", { class: "legend" }, key),
  );
  return html(
    "figure",
    {},
    caption,
    html("ul", { class: "chart" }, rows),
    remark && html("small", {}, remark),
  );
}

export function winsChart(records) {
  const most = Math.max(...records.map(({ games_won: won }) => won.count));
  const rows = records.map(({ name, games_won: won }) =>
    row(name, [["won", won.count]], most, percent(won), `of ${count(won.of, "game")}`),
  );
  return chart("Games won", "and their share of the games played", rows);
}

// `groups` is a list of [label, calls].
export function callsChart(title, groups, remark) {
  const kinds = { marched: "marched", made: "took 3 or 4", euchred: "euchred" };
  const key = Object.entries(kinds).map(([kind, words]) => [html("i", { class: kind }), words]);
  const rows = groups.map(([label, calls]) => {
    const { made, marched, euchred, loners_made: loners } = calls;
    const parts = [
      ["marched", marched.count],
      ["made", made.count - marched.count],
      ["euchred", euchred.count],
    ];
    const alone = loners.of > 0 && html("span", {}, `loners ${share(loners)}`);
    return row(label, parts, made.of, mean(calls.points_per_call), [count(made.of, "call"), alone]);
  });
  return chart(title, [key, html("span", {}, "points a call")], rows, remark);
}

// Each side's score after every hand and adjustment of one game.
export function raceChart({ scores, progress }) {
  const top = Math.max(1, ...progress.flatMap(Object.values));
  const lines = Object.keys(scores).map((side) => {
    const climb = [0, ...progress.map((after) => after[side])];
    const points = climb.map((score, hand) => [
      (hand * 120) / (progress.length || 1),
      30 - (score * 30) / top,
    ]);
    return svg("polyline", { class: `side-${side}`, points: points.join(" ") });
  });
  return svg("svg", { class: "race", viewBox: "-2 -2 124 34", "aria-hidden": true }, lines);
}

// `ratings` is a list of {date, rating}, one after each game. `dayOf` words a date.
export function ratingChart(title, ratings, dayOf) {
  const values = [NEWCOMER, ...ratings.map(({ rating }) => rating)];
  const [low, high] = [Math.min(...values) - 5, Math.max(...values) + 5];
  const y = (rating) => ((high - rating) * 100) / (high - low);
  const points = ratings.map(({ rating }, game) => [
    ((game + 1) * 300) / ratings.length,
    y(rating),
  ]);
  const [first, last] = [ratings[0], ratings[ratings.length - 1]];
  const range = `lowest ${Math.min(...values.slice(1))}, highest ${Math.max(...values.slice(1))}`;
  const frame = { class: "rating", viewBox: "0 0 300 100", preserveAspectRatio: "none" };
  const line = svg(
    "svg",
    { ...frame, role: "img", "aria-label": `From ${first.rating} to ${last.rating}; ${range}` },
    svg("line", { x1: 0, x2: 300, y1: y(NEWCOMER), y2: y(NEWCOMER) }),
    svg("polyline", { points: [[0, points[0][1]], ...points].join(" ") }),
  );
  const ends = [first, last].map(({ date }) => html("span", {}, date ? dayOf(date) : "no date"));
  const key = `${last.rating} now; ${range}. The dashes are a newcomer’s ${NEWCOMER}.`;
  const caption = html(
    "figcaption",
    {},
    html("h2", {}, title),
    html("p", { class: "legend" }, key),
  );
  return html("figure", {}, caption, line, html("p", { class: "legend" }, ends));
}
