// The board of all tables. On a television it turns its own pages; on a phone it scrolls.

import { keepAwake } from "../awake.js";
import { SEAT_NAMES, find, html, show, showChanged } from "../dom.js";
import { fitText, fitted } from "../fit.js";
import { NO_CONNECTION, follow } from "../live.js";
import { SERVER_AWAY, trumpCards } from "./board.js";
import { switchBoards } from "./switching.js";

const PAGE_MS = 10000;
const CHOOSING_MS = 30000; // a page waits this long for someone who is tabbing through it
const TILE = { across: 19, down: 9.6 }; // in em, with the gap
const SCROLLS = matchMedia("(max-width: 700px), (max-height: 450px)"); // as in tables.css

// Legible across a room: it grows with the screen.
const smallestEm = () => Math.max(14, Math.min(innerWidth / 90, innerHeight / 54));

// The grid that shows `count` tiles at their largest.
function largestGrid(count, { width, height }) {
  const grids = Array.from({ length: count }, (_, index) => {
    const [columns, rows] = [index + 1, Math.ceil(count / (index + 1))];
    return { columns, rows, em: Math.min(width / columns / TILE.across, height / rows / TILE.down) };
  });
  return grids.reduce((best, grid) => (grid.em > best.em ? grid : best));
}

// As few pages as stay legible, each as full as the others.
function arrange(count, room) {
  for (let pages = 1; ; pages++) {
    const size = Math.ceil(count / pages);
    const grid = largestGrid(size, room);
    if (grid.em >= smallestEm() || size === 1) return { ...grid, size };
  }
}

function status({ game, gone, warning }) {
  if (gone || !game) return "Not connected";
  if (warning) return "Needs a look"; // its own scoreboard has room to say why
  return game.maker || game.winner === "tie" ? game.headline : game.progress;
}

function tile({ table, game, players, gone, warning }) {
  const name = (seat) => fitted("bdi", "", players[seat] ?? SEAT_NAMES[seat], " ");
  const side = (seats) =>
    html(
      "div",
      { class: `side side-${seats} of-${game.sides.length} ${game.winner === seats ? "winner" : ""}` },
      html("div", { class: "names" }, [...seats].map(name)),
      game.winner === seats && html("em", {}, "won"),
      html("strong", { class: "score" }, game.scores[seats]),
    );
  return [
    html(
      "div",
      { class: "title" },
      fitted("h2", "", table.name),
      fitted("p", gone || warning ? "trouble" : "", status({ game, gone, warning })),
      game && !gone && trumpCards(game),
    ),
    game?.sides.map(side),
  ];
}

class AllTables {
  constructor() {
    this.tables = [];
    this.tiles = new Map(); // by id, so that a tile keeps the focus as its score changes
    this.page = 0;
    this.paused = false;
    this.list = find("#tiles");
    this.focusedAt = 0;
    this.list.addEventListener("focusin", () => (this.focusedAt = Date.now()));
    find("#back").onclick = () => this.turn(-1);
    find("#onward").onclick = () => this.turn(1);
    find("#pause").onclick = ({ target }) => {
      this.paused = !this.paused;
      show(target, this.paused ? "Resume" : "Pause");
    };
    addEventListener("resize", () => this.draw(true));
    this.turn(0);
  }

  show(tables) {
    const regroup = tables.length !== this.tables.length;
    this.tables = tables;
    this.draw(regroup);
  }

  turn(step) {
    this.page += step;
    this.draw(false);
    clearTimeout(this.timer);
    const stays = () => this.paused || Date.now() - this.focusedAt < CHOOSING_MS;
    this.timer = setTimeout(() => this.turn(stays() ? 0 : 1), PAGE_MS);
  }

  // Settles how many tiles a page has.
  layOut() {
    const count = this.tables.length;
    const measure = () => arrange(count, find("#room").getBoundingClientRect());
    find("#pager").hidden = true;
    find("#pager").hidden = SCROLLS.matches || measure().size === count;
    const grid = SCROLLS.matches ? { size: count } : measure();
    this.size = grid.size;
    for (const name of ["columns", "rows", "em"]) this.list.style.setProperty(`--${name}`, grid[name]);
  }

  draw(resized) {
    const count = this.tables.length;
    if (!count) return;
    if (resized) this.layOut();
    const pages = Math.ceil(count / this.size);
    this.page = ((this.page % pages) + pages) % pages;
    const shown = this.tables.slice(this.page * this.size, (this.page + 1) * this.size);
    const ids = shown.map(({ table }) => table.id);
    const turned = showChanged(this.list, ids, () => ids.map((id) => this.tileOf(id)));
    const changed = shown.filter((view) => {
      const link = this.tileOf(view.table.id).firstChild;
      link.classList.toggle("gone", Boolean(view.gone));
      return showChanged(link, view, tile);
    });
    const refit = turned || resized ? shown : changed;
    fitText(...refit.map(({ table }) => this.tileOf(table.id)));
    show(find("#place"), `Page ${this.page + 1} of ${pages}`);
  }

  tileOf(id) {
    if (!this.tiles.has(id)) {
      this.tiles.set(id, html("li", {}, html("a", { class: "tile", href: `/scoreboard?table=${id}` })));
    }
    return this.tiles.get(id);
  }
}

const board = new AllTables();
follow("/api/tables", (all) => {
  showChanged(find("#trouble"), !all && `${NO_CONNECTION}. ${SERVER_AWAY}`, (text) => text);
  find("#room").classList.toggle("gone", !all);
  if (all?.tables.length < 2) switchBoards();
  else if (all) board.show(all.tables);
});
keepAwake();
