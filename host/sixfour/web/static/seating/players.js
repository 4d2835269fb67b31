// Who plays follows from which seats are named. A blank seat may be empty or only unnamed: it asks.

import { answerIn, question } from "../dialogs.js";
import { SEAT_NAMES, html, showChanged } from "../dom.js";

const SEATS = Object.keys(SEAT_NAMES);
const HOW_MANY = { 1: "One", 2: "Two", 3: "Three", 4: "Four" };

const seatsWhere = (test) => SEATS.filter(test).join("");

// No undo brings that score back, and a phone's keyboard can hide a mere warning.
const consentField = () =>
  html("label", {}, html("input", { type: "checkbox", required: "" }), "Clear the score so far, for good");

export class PlayersQuestion {
  constructor() {
    this.question = html("div", { class: "part" });
    this.note = html("p", { class: "new-game", role: "status" });
    this.consent = html("div", { class: "part" });
    this.element = [this.question, this.note, this.consent];
    this.newSeats = null; // the seats that are to play, if they are not those that play now
  }

  update({ seats, in_progress: inProgress }, offered, typed) {
    const named = seatsWhere((seat) => typed[seat]);
    const all = seatsWhere((seat) => typed[seat] || seats.includes(seat));
    const blank = seatsWhere((seat) => all.includes(seat) && !typed[seat]);
    const isUnclear = named.length > 1 && blank && named !== seatsWhere((seat) => offered[seat]);
    const options = isUnclear && [
      [named, `${HOW_MANY[named.length]} players, each for themselves`],
      [all, `${HOW_MANY[all.length]} players, ${HOW_MANY[blank.length].toLowerCase()} of them unnamed`],
    ];
    const isNew = showChanged(this.question, options, () => options && question("Who is playing?", options));
    if (isNew && options && named.length === 3 && !inProgress) {
      this.question.querySelector("input").checked = true;
    }
    const chosen = options ? (answerIn(this.question) ?? seats) : all;
    this.newSeats = chosen === seats ? null : chosen;
    const note = this.newSeats && `Saving starts a game for ${HOW_MANY[chosen.length].toLowerCase()}.`;
    showChanged(this.note, note, () => note);
    showChanged(this.consent, Boolean(this.newSeats && inProgress), (isNeeded) => isNeeded && consentField());
  }
}
