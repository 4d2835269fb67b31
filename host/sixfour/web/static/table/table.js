// The virtual table: the pods and a power switch, with a guide and the scoreboard beside them.

import { cardBack, cardFace, fan } from "../cards.js";
import { find, html } from "../dom.js";
import { fitText } from "../fit.js";
import { isOrganiser, showTableLinks } from "../frame.js";
import { follow } from "../live.js";
import { Board } from "../scoreboard/board.js";
import { ask } from "../server.js";
import { Beeper } from "./beeper.js";
import { Guide } from "./guide.js";
import { Pod } from "./pod.js";
import { followTyping } from "./typing.js";

const GOOD_HAND = [["J", "hearts"], ["J", "diamonds"], ["A", "hearts"], ["K", "hearts"], ["A", "spades"]];
const STOPPED = {
  news: [],
  advice: "The simulator has stopped. Start it again with “sixfour sim”, or “make run”.",
  questions: [],
};
const CABLES = { N: "M50 41V20", E: "M50 41H65", S: "M50 41V60", W: "M50 41H35" };

function layTable(wiring) {
  const [felt, power] = [find("#felt"), find("#power")];
  const guide = new Guide(find("#guide"), wiring.keys);
  const board = new Board(find("#board"), { editable: isOrganiser });
  const beeper = new Beeper(find("#sound input"));
  const pods = {};
  for (const pod of wiring.pods) {
    const seat = pod.seats[0];
    pods[seat] = new Pod(pod, wiring, (key, move) => send({ seat, key, move }));
    find("#box").before(pods[seat].element);
    find("#seat-keys").append(html("kbd", {}, seat), " ");
  }
  const seats = Object.keys(pods);
  find(".cables path").setAttribute("d", seats.map((seat) => CABLES[seat]).join(""));
  find("#sound").hidden = !wiring.has_beeper;
  felt.prepend(
    fan(GOOD_HAND.map((card) => cardFace(...card))),
    fan([cardBack(), cardBack(), cardBack(), cardBack()]),
  );

  let boardShown; // the view changes with every lit segment, and its board far less often
  function showBoard(view) {
    const text = JSON.stringify(view);
    if (text === boardShown) return;
    boardShown = text;
    board.show(view);
    showTableLinks(view);
    if (view?.game) for (const seat of seats) pods[seat].showPlayers(view.game.sides, view.names);
  }

  let asking; // the seat whose menu the guide shows first
  const send = follow("/api/table", (view) => {
    felt.classList.toggle("away", !view);
    beeper.sound(view?.hertz ?? 0);
    guide.show(view ?? STOPPED);
    showBoard(view?.board ?? null);
    if (!view) return;
    power.setAttribute("aria-checked", view.power);
    for (const seat of seats) pods[seat].show(view.pods[seat], view.no_trump);
    const seat = view.questions[0]?.seat;
    if (seat && seat !== asking) guide.uncover(pods[seat].element);
    asking = seat;
  });

  power.onclick = () => send({ power: power.getAttribute("aria-checked") !== "true" });
  const seatList = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(seats);
  followTyping(pods, () => guide.remark(`Choose a pod first: type ${seatList}.`));
  addEventListener("resize", () => fitText(felt));
}

ask("/api/wiring").then(layTable);
