// The statistics page. Every figure comes from the server; this only asks for them and lays them out.

import { button, keepingFocus, redrawAfterCorrections } from "../dialogs.js";
import { find, html, show } from "../dom.js";
import { isOrganiser, showTableLinks } from "../frame.js";
import { follow } from "../live.js";
import { ask } from "../server.js";
import { pause } from "../timing.js";
import { correctionsPanel, noticesPanel } from "./corrections.js";
import { offerEvenings, selection, startFilter } from "./filter.js";
import { gameRow, whoPlayed } from "./games.js";
import { roster } from "./players.js";
import { figures, totals } from "./standings.js";

const LOOK_MS = 2000;
const RELEASE_LOOK_MS = 50;

const view = { sort: "wins" }; // of the standings
const opened = new Set(); // games
let linked; // the game in the address
let earlier = []; // for each page of games that was turned, the last game on it
let earlierCorrections = []; // the same, for the corrections
let tonight; // the server's date for this evening
let isRating = false;
let players = [];
let shownEdition;
let loads = 0;
let latestLoad;

const lastOf = (list) => list[list.length - 1];

const query = (fields) =>
  new URLSearchParams(Object.entries(fields).filter(([, value]) => value)).toString();

function showExports() {
  const asked = { ...selection(tonight), all: find("#everything").checked };
  const link = (path, more) => [path, query({ ...asked, ...more })].filter(Boolean).join("?");
  find("#csv").href = link("/export.csv");
  find("#semicolons").href = link("/export.csv", { semicolons: true });
  find("#json").href = link("/export.json");
}

async function askGames() {
  const paging = { before: lastOf(earlier), deleted: find("#deleted").checked };
  const list = await ask(`/api/games?${query({ ...selection(tonight), ...paging })}`);
  const numbers = list.games.map(({ game }) => game);
  const extra = linked && !numbers.includes(linked) ? [linked] : [];
  const whole = (game) => ask(`/api/game?game=${game}`);
  const games = await Promise.all([
    ...extra.map((game) => whole(game).catch(() => null)),
    ...list.games.map((game) => (opened.has(game.game) ? whole(game.game) : game)),
  ]);
  return { ...list, games: games.filter(Boolean), last: lastOf(numbers) };
}

function showGames({ games, more, last, unsure, breaks }) {
  const toggle = (game) => (open) => {
    opened[open ? "add" : "delete"](game);
    if (!open && game === linked) linked = undefined;
    load();
  };
  const turn = (label, pages) =>
    button(label, `games-${label}`, () => {
      earlier = pages;
      linked = undefined;
      load();
    });
  const pages = [
    earlier.length > 0 && turn("Later games", earlier.slice(0, -1)),
    more && turn("Earlier games", [...earlier, last]),
  ];
  show(
    find("#games"),
    games.map((game) => gameRow(game, isOrganiser, toggle(game.game))),
    !games.length && html("p", { class: "empty" }, "No such games."),
    html("p", { class: "actions" }, pages),
    breaks.map((message) => html("p", { class: "break" }, `A gap in the history: ${message}.`)),
  );
  show(
    find("#questions"),
    unsure.map((game) => whoPlayed(game, isOrganiser)),
  );
}

const showRoster = () => show(find("#players"), roster(players, find("#sought").value));

function change(asked) {
  Object.assign(view, asked);
  load();
}

function showCorrections(reply) {
  const turn = (pages) => {
    earlierCorrections = pages;
    load();
  };
  show(find("#notices"), noticesPanel(reply.notices, load));
  show(find("#corrections"), correctionsPanel(reply, tonight, earlierCorrections, turn));
  find("#record-keeping").hidden = false;
}

// A button that is replaced between its press and its release is never clicked.
async function buttonsReleased() {
  while (find("main button:active, main summary:active")) await pause(RELEASE_LOOK_MS);
}

// Resolves once the page is drawn, by this load or by a later one that has overtaken it.
const load = () => (latestLoad = askAndDraw(++loads));

async function askAndDraw(mine) {
  try {
    const edition = await ask("/api/edition");
    tonight = edition[1];
    showExports();
    const chosen = selection(tonight);
    const [stats, games, everyone, corrections] = await Promise.all([
      ask(`/api/stats?${query({ ...chosen, ...view, who: find("#who").value })}`),
      askGames(),
      isOrganiser ? ask("/api/players") : [],
      isOrganiser && ask(`/api/corrections?${query({ before: lastOf(earlierCorrections) })}`),
    ]);
    await buttonsReleased();
    if (mine !== loads) return latestLoad;
    shownEdition = edition.join();
    players = everyone;
    const scrolled = find(".rates .scrolls")?.scrollLeft;
    keepingFocus(() => {
      show(find("#totals"), totals(stats));
      show(find("#figures"), figures(stats, view, change));
      offerEvenings(stats.evenings);
      showGames(games);
      showRoster();
      if (corrections) showCorrections(corrections);
    });
    find(".rates .scrolls")?.scrollTo(scrolled, 0);
    find("#roster").hidden = !players.length;
    show(find("#trouble"));
    if (!stats.ratings_ready) loadRatings(chosen);
  } catch ({ message }) {
    if (mine !== loads) return latestLoad;
    shownEdition = undefined;
    show(find("#trouble"), `No statistics: ${message}`);
  }
}

// A long history takes many seconds to rate, so the rest of the page is drawn first.
async function loadRatings(chosen) {
  if (isRating) return;
  isRating = true;
  await ask(`/api/ratings?${query(chosen)}`).catch(() => {}); // The next load says what is wrong.
  isRating = false;
  shownEdition = undefined;
}

// Whoever changed the history, and however: a table, another tab, or a command.
async function keepUp() {
  const edition = document.hidden ? shownEdition : await ask("/api/edition").then(String, () => "");
  if (edition !== shownEdition) await load();
  setTimeout(keepUp, LOOK_MS);
}

async function openLinked() {
  linked = Number(location.hash.match(/^#game-(\d{1,15})$/)?.[1]) || undefined;
  if (linked) opened.add(linked);
  await load();
  find(`#game-${linked} summary`)?.focus();
}

function changeFilter() {
  earlier = [];
  linked = undefined;
  change({ start: 0 });
}

async function start() {
  if (isOrganiser) follow("/api/board", showTableLinks);
  startFilter(changeFilter);
  find("#deleted").onchange = changeFilter;
  find("#everything").onchange = showExports;
  find("#sought").oninput = showRoster;
  redrawAfterCorrections(load);
  window.addEventListener("hashchange", openLinked);
  await openLinked();
  keepUp();
}

start();
