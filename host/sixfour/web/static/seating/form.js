// The form that names a table's seats, and says which of them play. Only edited seats are sent.

import { suitIcon } from "../cards.js";
import { answerIn, field, matchup, menu, nameInput, question } from "../dialogs.js";
import { SEAT_NAMES, html, show, showChanged } from "../dom.js";
import { ask } from "../server.js";
import { PlayersQuestion } from "./players.js";

const SEATS = Object.keys(SEAT_NAMES);
const PREVIEW_MS = 400;

const anyIn = (names) => Object.keys(names).length > 0;

export class SeatingForm {
  // `address(name)` gives one of the table's routes. `suggestions` is a list of names to offer.
  static async open(address, suggestions = null) {
    return new SeatingForm(address, await ask(address("names")), suggestions);
  }

  constructor(address, seating, suggestions) {
    this.address = address;
    this.edited = new Set();
    this.inputs = {};
    this.cards = {};
    this.situation = html("span");
    this.players = new PlayersQuestion();
    this.when = html("div", { class: "part" });
    this.fromHand = html("div", { class: "part" });
    this.preview = html("p", { class: "preview", role: "status" });
    const fields = html("div", { class: "seats" }, SEATS.map((seat) => this.seatField(seat)));
    const parts = [suggestions, fields, this.players.element, this.when, this.fromHand, this.preview];
    this.element = html("div", { class: "seating", oninput: () => this.update() }, parts);
    this.when.addEventListener("input", () => this.fill());
    this.take(seating);
  }

  seatField(seat) {
    this.inputs[seat] = nameInput();
    this.inputs[seat].oninput = () => this.edited.add(seat);
    this.cards[seat] = html("span", { class: "drawn" });
    return field(SEAT_NAMES[seat], this.inputs[seat], this.cards[seat]);
  }

  // Shows the table as it now is. What has been typed stays.
  take(seating) {
    this.seating = seating;
    const { saved, seats } = seating;
    const choices = saved.choices.map(({ applies, label }) => [applies, label]);
    const isNew = showChanged(this.when, choices, () => choices.length > 1 && question("These names are", choices));
    const usual = this.when.querySelector(`[value="${this.usualChoice()}"]`);
    if (isNew && usual) usual.checked = true;
    for (const seat of SEATS) this.inputs[seat].placeholder = seats.includes(seat) ? "" : "not playing";
    show(this.situation, this.describe());
    this.fill();
    this.update();
  }

  // In a game that has names, a substitute and a mistyped name are equally likely.
  usualChoice() {
    const { saved } = this.seating;
    if (saved.finished || this.nextDiffers()) return "next";
    return anyIn(saved.names) ? null : "game";
  }

  nextDiffers() {
    const { saved, sides } = this.seating;
    return anyIn(saved.next_names) && matchup(saved.next_names, sides) !== matchup(saved.names, sides);
  }

  describe() {
    const { saved, sides, away } = this.seating;
    const whose = anyIn(saved.names) ? `is ${matchup(saved.names, sides)}` : "has no names";
    return [
      saved.game ? `Game ${saved.game}${saved.finished ? ", which has ended," : ""} ${whose}. ` : "",
      saved.game && this.nextDiffers() ? `The next is ${matchup(saved.next_names, sides)}. ` : "",
      "Names stay for the rest of tonight’s games.",
      away && " The scorekeeper is away: if it has played on, you will be asked who played.",
    ];
  }

  get applies() {
    const { choices } = this.seating.saved;
    return choices.length > 1 ? answerIn(this.when) : choices[0].applies;
  }

  // The names that saving would replace.
  get stored() {
    const { saved } = this.seating;
    return this.applies === "next" ? saved.next_names : saved.names;
  }

  // Once an evening's names have run out, those of the game that is still on show are offered.
  fill() {
    const { saved, seats } = this.seating;
    const offered = anyIn(this.stored) ? this.stored : saved.names;
    this.keepOneEditWithItsPlayer(offered);
    this.offered = Object.fromEntries([...seats].map((seat) => [seat, offered[seat] ?? ""]));
    for (const seat of SEATS) {
      if (!this.edited.has(seat)) this.inputs[seat].value = this.offered[seat] ?? "";
    }
  }

  // Partners change between games, so a misspelt player may have had another seat in this one.
  keepOneEditWithItsPlayer(offered) {
    const [from] = this.edited;
    const player = this.edited.size === 1 && this.offered[from];
    const to = player && SEATS.find((seat) => offered[seat] === player);
    if (!to) return;
    this.inputs[to].value = this.inputs[from].value;
    this.edited = new Set([to]);
  }

  typed() {
    return Object.fromEntries(SEATS.map((seat) => [seat, this.inputs[seat].value.trim()]));
  }

  update() {
    this.players.update(this.seating, this.offered, this.typed());
    const { newSeats } = this.players;
    const seats = newSeats ?? this.seating.seats;
    for (const seat of SEATS) {
      const side = seats.length === 4 ? { S: "N", W: "E" }[seat] : null;
      this.inputs[seat].parentElement.className = `side-${side ?? seat}`;
    }
    const question = this.when.querySelector("fieldset");
    if (question) question.disabled = question.hidden = Boolean(newSeats);
    this.showHands(!newSeats && this.applies === "hand" ? this.seating.saved.hand : 0);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.showPreview(), PREVIEW_MS);
  }

  // A substitute who was entered late came in at an earlier hand.
  showHands(current) {
    const hands = Array.from({ length: current }, (_, at) => [at + 1, `Hand ${at + 1}`]);
    showChanged(this.fromHand, current, () => current > 1 && field("Came in at", menu(hands, current)));
  }

  async showPreview() {
    const change = this.change();
    const touchesGame = ["game", "hand"].includes(change.applies) && this.element.isConnected;
    const isChange = anyIn(change.names) || change.from_hand;
    const asking = touchesGame && isChange && ask(this.address("names"), { ...change, preview: true });
    this.asking = asking;
    const reply = asking && (await asking.catch(() => null)); // saving will say what is wrong
    if (this.asking !== asking) return;
    show(this.preview, reply?.summary);
    // On a phone it is below the fold. Scrolling there would hide a name that is being typed.
    const isTyping = Object.values(this.inputs).includes(document.activeElement);
    if (reply && !isTyping) this.preview.scrollIntoView({ block: "nearest" });
  }

  change() {
    const { saved, in_progress: inProgress } = this.seating;
    const { newSeats } = this.players;
    if (newSeats) {
      const names = this.typed();
      return { names, applies: "next", stamp: saved.stamp, seats: newSeats, clears_score: inProgress };
    }
    const edits = Object.entries(this.typed()).filter(([seat, name]) => name !== (this.stored[seat] ?? ""));
    const hand = Number(this.fromHand.querySelector("select")?.value);
    return {
      names: Object.fromEntries(edits),
      applies: this.applies,
      from_hand: hand || null,
      stamp: saved.stamp,
    };
  }

  async draw() {
    const drawn = await ask(this.address("draw"), { names: this.typed() });
    for (const seat of SEATS) {
      this.edited.add(seat);
      this.inputs[seat].value = drawn[seat].name;
      show(this.cards[seat], drawn[seat].rank, suitIcon(drawn[seat].suit));
    }
    this.update();
  }

  // If someone else was quicker, the form catches up with them, and the error says so.
  async save() {
    clearTimeout(this.timer);
    try {
      return await ask(this.address("names"), this.change());
    } catch (error) {
      this.take(await ask(this.address("names")));
      throw error;
    }
  }
}

// The Players dialog opens on any page, so the form brings its own style.
document.head.append(html("link", { rel: "stylesheet", href: "/static/seating/seating.css" }));
