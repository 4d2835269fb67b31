// The hall's television.

import { keepAwake } from "../awake.js";
import { find, html, show } from "../dom.js";
import { follow, NO_CONNECTION } from "../live.js";
import { NamesPanel, Panel } from "./panels.js";

const PAGE_MS = 8000;
const cell = (kind, ...text) => html("span", { class: kind }, text);
const name = (text) => html("bdi", { class: "name" }, text);

const seats = new NamesPanel("#seats", (each) => [
  name(each.name),
  each.table ? [cell("figure", each.table), cell("seat", each.seat)] : cell("seat", "Bye"),
]);
const prizes = new Panel("#prizes", (each) => [
  cell("title", `${each.title}: ${each.figure}`),
  name(each.winners.join(", ")),
]);
const standings = new NamesPanel("#standings", (each) => [
  cell("place", each.place),
  name(each.name),
  each.wins === null
    ? cell("figure", each.points)
    : [cell("figure", each.wins), cell("points", `won · ${each.points} pts`)],
]);
const tables = new Panel("#tables", (each) => [
  cell("title", `Table ${each.table}`),
  cell("figure", each.score),
  cell("state", each.state),
]);
const panels = [tables, seats, prizes, standings]; // the rest get the height that the tables leave
const drawAll = () => panels.forEach((panel) => panel.draw());

function clock(seconds) {
  if (seconds === null) return "";
  if (!seconds) return "Last hand";
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

// With no night, or no server, the last standings stay up.
follow("/party/live", (view, status) => {
  if (!view) {
    show(find("#clock"), status === 200 ? "Waiting for a night" : NO_CONNECTION);
    find("#clock").className = "away";
    return;
  }
  show(find("#name"), view.name);
  show(find("#heading"), view.heading);
  show(find("#clock"), clock(view.seconds_left)).className = "";
  seats.section.classList.toggle("alone", !view.standings.length);
  const changes = [
    seats.set(`Round ${view.seats_round}: table and seat`, view.seats),
    prizes.set("Prizes", view.prizes),
    standings.set("Standings", view.standings),
    tables.set("Tables", view.tables),
  ];
  if (changes.includes(true)) drawAll();
});

setInterval(() => panels.forEach((panel) => panel.turn()), PAGE_MS);
addEventListener("resize", drawAll);
keepAwake();
