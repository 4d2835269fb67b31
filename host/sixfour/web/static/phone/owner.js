// Whose phone this is. It goes with its player to another seat, or their calls would be another's.

import { SEAT_NAMES } from "../dom.js";
import { remembered } from "./remembered.js";

const OWNER = `owner ${location.pathname}`;
const LAST_NAMES = `names ${location.pathname}`;

export class Owner {
  constructor() {
    this.chosen = remembered("localStorage", OWNER); // a name, or an unnamed seat's: "West"
    this.lastNames = remembered("localStorage", LAST_NAMES) ?? {};
  }

  // With no seat, it is everyone's.
  choose(view, seat) {
    this.chosen = remembered("localStorage", OWNER, seat && view.names[seat]);
  }

  follow(view) {
    const seat = view.game.seats.find((each) => this.isRenamed(view, each));
    if (seat && !this.seatIn(view)) this.choose(view, seat);
    this.lastNames = remembered("localStorage", LAST_NAMES, view.names);
  }

  // Whether the owner's seat has been named for the first time, or has had its name mended. When
  // most of the other seats change too, new people have sat down.
  isRenamed({ game, names }, seat) {
    if (this.chosen === SEAT_NAMES[seat]) return true;
    const others = game.seats.filter((each) => each !== seat);
    const stayed = others.filter((each) => names[each] === this.lastNames[each]);
    const isNewName = ![...Object.values(this.lastNames), SEAT_NAMES[seat]].includes(names[seat]);
    return this.lastNames[seat] === this.chosen && isNewName && 2 * stayed.length > others.length;
  }

  // Null for a phone in the middle, or one whose player has left the table.
  seatIn({ game, names }) {
    return game?.seats.find((seat) => names[seat] === this.chosen) ?? null;
  }
}
