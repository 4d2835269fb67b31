// The statistics page's figures: the leaders, the table that sorts, and one name in detail.

import { suitIcon } from "../cards.js";
import { callsChart, mean, percent, ratingChart, share, winsChart } from "./charts.js";
import { button } from "../dialogs.js";
import { count, html } from "../dom.js";
import { dayOf } from "./games.js";

const PLACES = {
  first: "First seat",
  second: "Second seat",
  third: "Third seat",
  dealer: "Dealer",
};

const streak = (games) => (games ? `${games > 0 ? "won" : "lost"} ${Math.abs(games)}` : "–");
const asShare = (rate) => [percent(rate), share(rate)];
const asMean = (rate) => [mean(rate), count(rate.of, "call")];

// Each column's title, and its cell: a figure, and what that rests on.
const COLUMNS = {
  wins: ["Won", ({ games_won: won, slams }) => [won.count, slams > 0 && count(slams, "slam")]],
  games_won: ["Of games", (each) => asShare(each.games_won)],
  points: ["Points", (each) => [each.points]],
  rating: ["Rating", (each) => [each.rating ?? "–"]],
  streak: ["Streak", (each) => [streak(each.streak.current), `best ${each.streak.best}`]],
  called: ["Called", (each) => asShare(each.called)],
  made: ["Made", (each) => asShare(each.made)],
  marched: ["Marched", (each) => asShare(each.marched)],
  euchred: ["Euchred", (each) => asShare(each.euchred)],
  loners_tried: ["Loners tried", (each) => asShare(each.loners_tried)],
  loners_made: ["Loners made", (each) => asShare(each.loners_made)],
  points_per_call: ["Points a call", (each) => asMean(each.points_per_call)],
  net_points_per_call: ["Net a call", (each) => asMean(each.net_points_per_call)],
};

const cell = ([figure, basis]) => html("td", {}, figure, basis && html("small", {}, basis));

function table(label, heading, rows) {
  const parts = [html("thead", {}, html("tr", {}, heading)), html("tbody", {}, rows)];
  const region = { class: "scrolls", role: "region", "aria-label": label, tabindex: 0 };
  return html("div", { ...region, "data-key": label }, html("table", {}, parts));
}

function standingsTable({ standings, chosen, start, count: total, at_once: step }, view, change) {
  const titles = Object.entries({ name: ["Name"], ...COLUMNS }).map(([sort, [title]]) => {
    const sorted = view.sort === sort;
    const order = Boolean(view.reverse) === (sort === "name") ? "descending" : "ascending";
    const onclick = () => change({ sort, reverse: sorted && !view.reverse, start: 0 });
    const attributes = { scope: "col", "aria-sort": sorted && order };
    return html("th", attributes, button(title, `sort-${sort}`, onclick));
  });
  const rows = standings.map((each) => {
    const pressed = { "aria-pressed": String(each.id === chosen.id) };
    const name = button(each.name, `name-${each.id}`, () => change({ chosen: each.id }), pressed);
    const cells = Object.values(COLUMNS).map(([, figures]) => cell(figures(each)));
    return html("tr", {}, html("th", { scope: "row" }, name), cells);
  });
  const turn = (label, to) =>
    to >= 0 && to < total && button(label, `standings-${label}`, () => change({ start: to }));
  const range = `${start + 1} to ${start + standings.length} of ${total.toLocaleString("en")}`;
  const pages = [
    html("span", {}, range),
    turn("Previous", start - step),
    turn("Next", start + step),
  ];
  return html(
    "section",
    { class: "rates" },
    html("h2", {}, "Standings"),
    html("p", { class: "legend" }, "Choose a heading to sort, or a name for more below"),
    table("Standings", titles, rows),
    total > step && html("p", { class: "actions" }, pages),
  );
}

function headToHead({ name, head_to_head: meetings }) {
  const titles = ["Player", "Won against", "Won with"];
  const heading = titles.map((title) => html("th", { scope: "col" }, title));
  const rows = meetings.map(({ name, against, together }) => {
    const cells = [against, together].map((rate) => cell(rate.of ? asShare(rate) : ["–"]));
    return html("tr", {}, html("th", { scope: "row" }, html("bdi", {}, name)), cells);
  });
  const title = `${name}, head to head`;
  return html("section", {}, html("h2", {}, title), table(title, heading, rows));
}

function inDetail(chosen) {
  const { name, ratings, lone_defences: defences } = chosen;
  const bySeat = Object.entries(chosen.by_seat).map(([place, calls]) => [PLACES[place], calls]);
  const bySuit = Object.entries(chosen.by_suit).map(([suit, calls]) => [
    [suitIcon(suit), ` ${suit}`],
    calls,
  ]);
  const defended = `Defended alone ${count(defences.of, "time")}, and euchred ${defences.count}.`;
  return [
    callsChart(`${name}, by seat`, bySeat, defences.of > 0 && defended),
    callsChart(`${name}, by suit`, bySuit),
    ratings.length > 0 && ratingChart(`${name}, rating`, ratings, dayOf),
    chosen.head_to_head.length > 0 && headToHead(chosen),
  ];
}

// `view` is what the page asked the server for, and `change` asks for something else.
export function figures(reply, view, change) {
  const { leaders, chosen } = reply;
  if (!chosen)
    return html("p", { class: "empty" }, "No hands yet. The figures start with the first.");
  const calls = leaders.map((each) => [each.name, each]);
  const table = standingsTable(reply, view, change);
  return [winsChart(leaders), callsChart("How calls went", calls), table, inDetail(chosen)];
}

export function totals({ games, hands, hands_without_trump: uncalled, leaders, ratings_ready: rated }) {
  const wins = (each) => each.games_won.count;
  const most = Math.max(0, ...leaders.filter((each) => each.named).map(wins));
  const best = leaders.filter((each) => each.named && wins(each) === most).map(({ name }) => name);
  return [
    html("b", {}, `${count(games, "game")}, ${count(hands, "hand")}`),
    most > 0 && html("span", { class: "leader" }, `Most wins: ${best.join(", ")} (${most})`),
    uncalled > 0 &&
      html("small", {}, `${uncalled} entered with no call, which count in no call rate`),
    leaders.some(({ slams }) => slams) && html("small", {}, "A slam counts as two games."),
    !rated && html("small", {}, "The ratings are still being worked out."),
  ];
}
