// The scoreboard. It fills whatever box it is given: a television, a phone, or beside the table.

import { suitIcon, trumpCard } from "../cards.js";
import { SEAT_NAMES, html, show, showChanged } from "../dom.js";
import { fitText, fitted } from "../fit.js";
import { NO_CONNECTION } from "../live.js";
import { Markers } from "./markers.js";

const MARKER_SUITS = ["hearts", "spades", "diamonds"];
// The room that each layout of board.css needs, in em: across, and down.
const LAYOUTS = { tall: [24.4, 43.5], wide: [57, 30.3], small: [26, 26] };
const SMALL_EM_PX = { least: 14, most: 18 };
const LEAST_WIDE_EM_PX = 15; // many a television's browser is 960 by 540

export const SERVER_AWAY = "The computer that runs sixfour does not answer";

export const trumpCards = (game) => [game.trump, game.second_trump].filter(Boolean).map(trumpCard);

class Side {
  constructor(side, place) {
    this.side = side;
    this.players = html("ul", { class: "players" });
    this.score = html("strong", { class: "score" });
    this.markers = new Markers(MARKER_SUITS[place]);
    this.games = fitted("p", "games");
    this.points = html("div", { class: "points" }, this.score, this.markers.element);
    const attributes = { class: `side side-${side}`, "data-side": side };
    this.element = html("div", attributes, this.players, this.points, this.games);
  }

  show({ game, players, won }) {
    const badge = (role) => html("em", { class: role }, role);
    const player = (seat) =>
      html(
        "li",
        { class: game.sitting_out.includes(seat) && "out" },
        fitted("bdi", "", players[seat] ?? SEAT_NAMES[seat]),
        html("span", { class: "badges" }, game.roles[seat].map(badge)),
      );
    const score = game.scores[this.side];
    show(this.players, [...this.side].map(player));
    show(this.score, score);
    this.score.classList.toggle("long", score > 99);
    show(this.games, won[this.side]);
    this.markers.show(score);
    this.element.classList.toggle("winner", game.winner === this.side);
  }
}

export class Board {
  // If `named`, it says which table this is. If `editable`, it asks what the history cannot tell.
  constructor(box, { named, editable }) {
    this.named = named;
    this.editable = editable;
    this.sides = [];
    this.alert = html("div", { class: "alert", role: "alert" });
    this.call = html("div", { class: "call", "aria-live": "polite" });
    this.row = html("div", { class: "sides" });
    this.rules = html("div", { class: "rules" });
    this.hands = html("ol", { class: "hands", "aria-label": "This game, hand by hand", tabindex: 0 });
    this.note = html("p", { class: "note", role: "status" });
    this.names = html("div", { class: "about-names" });
    const parts = [this.alert, this.call, this.row, this.rules, this.hands, this.names, this.note];
    this.element = html("div", { class: "board" }, parts);
    show(box, this.element);
    new ResizeObserver(([{ contentRect }]) => this.layOut(contentRect)).observe(box);
  }

  // Container queries would do this, but a television's browser has none.
  layOut({ width, height }) {
    const [tall, wide, room] = Object.values(LAYOUTS).map(([across, down]) =>
      Math.min(width / across, height / down),
    );
    const small = Math.max(SMALL_EM_PX.least, Math.min(room, SMALL_EM_PX.most));
    const em = wide >= Math.max(tall, LEAST_WIDE_EM_PX) ? wide : Math.max(tall, small);
    this.element.dataset.layout = em === wide ? "wide" : em === tall ? "tall" : "small";
    this.element.style.setProperty("--em", `${em}px`);
    this.fit();
  }

  // With no view, or no scorekeeper, the last score stays up, greyed, under the reason.
  show(view) {
    const trouble = troubleWith(view);
    this.element.classList.toggle("gone", Boolean(trouble));
    showChanged(this.alert, trouble, () => trouble?.map((text, at) => html(at ? "p" : "h2", {}, text)));
    if (!view?.game) return;
    const { game } = view;
    if (String(game.sides) !== String(this.sides.map(({ side }) => side))) {
      this.sides = game.sides.map((side, place) => new Side(side, place));
      this.element.dataset.sides = this.sides.length;
      show(
        this.row,
        this.sides.map((side) => side.element),
      );
    }
    for (const side of this.sides) side.show(view);
    showChanged(this.call, [game.headline, game.detail], ([headline, detail]) => [
      trumpCards(game),
      html("div", {}, fitted("h2", "", headline), fitted("p", "", detail)),
    ]);
    showChanged(this.rules, [this.named && view.table?.name, game.house_rules], rulesLine);
    showChanged(this.hands, view.hands, (hands) => hands.map(handTile));
    this.hands.style.setProperty("--count", view.hands.length);
    showChanged(this.names, [view.next_game, this.editable ? view.unsure : []], namesLine);
    showChanged(this.note, view.warning, (warning) => warning);
    this.fit();
  }

  fit() {
    fitText(this.element);
    const heights = this.sides.map((side) => side.points.clientHeight);
    this.row.style.setProperty("--score-room", `${Math.min(...heights)}px`);
    this.hands.scrollTop = this.hands.scrollHeight;
  }
}

// A heading and a reason, or null.
function troubleWith(view) {
  if (!view) return [NO_CONNECTION, SERVER_AWAY];
  if (!view.gone) return null;
  // The hub's reason would name the simulator's socket, which means nothing to a player.
  const virtual = view.table?.kind === "simulator";
  return ["No scorekeeper", virtual ? "The virtual table is switched off" : view.gone];
}

function rulesLine([table, rules]) {
  if (!table && !rules.length) return null;
  const spoken = rules.length > 0 && html("span", { class: "spoken" }, "House rules: ");
  return fitted("p", "", table && html("b", {}, table), spoken, rules.join(" · "));
}

function namesLine([nextGame, [unsure]]) {
  const question = unsure && html("a", { href: `/stats#game-${unsure}` }, `Who played game ${unsure}?`);
  return (nextGame || question) && fitted("p", "", nextGame, question);
}

function handTile(hand) {
  const gain = hand.points > 0 ? `+${hand.points}` : hand.points ? `−${-hand.points}` : "–";
  return html(
    "li",
    { class: `${hand.scorers.length === 1 ? `side-${hand.scorers[0]}` : ""} ${hand.counted ? "" : "uncounted"}` },
    html("span", { class: "suits" }, hand.suits.map(suitIcon)),
    fitted("bdi", "maker", hand.who),
    fitted("span", "result", hand.counted ? hand.result : "not counted"),
    html("b", { class: "gain" }, gain),
    html("span", { class: "running" }, hand.score),
  );
}
