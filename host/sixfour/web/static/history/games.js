// One game in the list on the statistics page. It opens to show its hands, and to be corrected.

import { suitIcon } from "../cards.js";
import { raceChart } from "./charts.js";
import { button, matchup, sideName } from "../dialogs.js";
import { count, html } from "../dom.js";
import { correctionButton, fixHand, setDate, setScore } from "./editing.js";
import { nameGame } from "./players.js";

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const dayOf = (date) => DAY.format(new Date(`${date}T12:00`));

export const timeOf = (time) => TIME.format(new Date(time));

function when({ date, dated, ended }) {
  if (dated === "seen" && ended) return timeOf(ended.slice(0, 19)); // by the clock where it was played
  return date && `${dated === "by" ? "by " : ""}${dayOf(date)}`;
}

function teams(game) {
  const team = (side) =>
    html(
      "span",
      { class: `team side-${side} ${game.winner === side ? "winner" : ""}` },
      html("b", {}, game.scores[side]),
      html("bdi", {}, sideName(game.names, side)),
    );
  return html("span", { class: "teams" }, Object.keys(game.scores).map(team));
}

function handsTable(game, editable) {
  const rows = game.lines.map((line) => {
    const { number, dealer, who, suits, call, result, scored, score } = line.words;
    const icons = suits.map(suitIcon);
    const label = { "aria-label": `Fix hand ${number}` };
    const fix = () => button("Fix", `fix-${game.game}-${number}`, () => fixHand(game, line), label);
    return html(
      "tr",
      { class: !line.counted && "uncounted" },
      html("td", { class: "number" }, number),
      html("td", { class: "dealer" }, dealer && [html("small", {}, "dealt by "), dealer]),
      html("td", { class: "call" }, line.maker ? [`${who}: `, icons, ` ${call}`] : number && who),
      html("td", { class: "ending" }, result.replace(/^alone, /, ""), line.fixed && " (fixed)"),
      html("td", { class: "scored" }, scored),
      html("td", { class: "after" }, score),
      editable && html("td", { class: "fix" }, number && fix()),
    );
  });
  const titles = ["Hand", "Dealer", "Call", "Result", "Who scored", "Score", editable && "Correct"];
  const heading = titles.filter(Boolean).map((title) => html("th", { scope: "col" }, title));
  const parts = [html("thead", {}, html("tr", {}, heading)), html("tbody", {}, rows)];
  return html("table", { class: "lines", "aria-label": `The hands of game ${game.game}` }, parts);
}

function corrections(game) {
  const { game: number, stamp, deleted } = game;
  const actions = {
    "Name the players": () => nameGame(game),
    "Set the score": () => setScore(game),
    "Set the date": () => setDate(game),
  };
  const each = ([label, act], place) => button(label, `correct-${number}-${place}`, act);
  const deletion = { game: number, stamp, deleted: !deleted };
  return html(
    "p",
    { class: "actions" },
    Object.entries(actions).map(each),
    correctionButton(deleted ? "Restore" : "Delete", `delete-${number}`, "/api/delete", deletion),
  );
}

// A game that has `lines` is open. `onToggle` is told when the user opens or closes it.
export function gameRow(game, editable, onToggle) {
  const remarks = game.outcome.replace(/^finished(, )?/, "");
  const facts = [when(game), game.hands > 0 && count(game.hands, "hand"), remarks].filter(Boolean);
  const title = [`Game ${game.game}`, html("small", {}, facts.join(" · "))];
  const summary = [html("span", { class: "when" }, title), teams(game), raceChart(game)];
  const ontoggle = ({ target }) => target.open !== Boolean(game.lines) && onToggle(target.open);
  return html(
    "details",
    { id: `game-${game.game}`, "data-game": game.game, open: Boolean(game.lines) && "", ontoggle },
    html("summary", { "data-key": `game-${game.game}` }, summary),
    game.lines && [
      game.lines.length > 0 && handsTable(game, editable),
      game.house_rules.length > 0 && html("p", {}, `House rules: ${game.house_rules.join(" · ")}`),
      editable && corrections(game),
    ],
  );
}

// For a game that was played while new names were given to a table that could not be reached.
export function whoPlayed(game, editable) {
  const sides = Object.keys(game.scores);
  const answer = (names, place) => {
    const seated = Object.fromEntries([...sides.join("")].map((seat) => [seat, names[seat] ?? ""]));
    const fields = { game: game.game, stamp: game.stamp, names: seated };
    return correctionButton(matchup(names, sides), `who-${game.game}-${place}`, "/api/seats", fields);
  };
  const others = () => nameGame({ ...game, lines: [] });
  const answers = [game.perhaps.map(answer), button("Others", `who-${game.game}`, others)];
  const score = Object.values(game.scores).join("-");
  return html(
    "li",
    {},
    html("b", {}, `Who played game ${game.game} (${score})?`),
    " New names were saved while the scorekeeper was away.",
    editable && html("p", { class: "actions" }, answers),
  );
}
