// The score as players keep it, with a six and a four.

import { cardBack, cardFace } from "../cards.js";
import { svg } from "../dom.js";

// Where the four lies to leave 0 to 6 of the six's pips showing: its centre, and its angle.
// It lies across the six for an even number, and at a slant for an odd one.
const COVERS = [
  [55, 73, 3],
  [62, 91, 45],
  [52, 99, 90],
  [78, 113, 45],
  [52, 141, 90],
  [84, 148, 45],
  [138, 75, 4],
];
const FOUR = 4;
const SIX = 6;

export class Markers {
  constructor(suit) {
    this.face = cardFace(FOUR, suit);
    this.back = cardBack();
    this.cover = svg("g", { class: "cover" }, this.face, this.back);
    this.pile = svg("g", { class: "pile" }, cardFace(SIX, suit), this.cover);
    this.extra = svg("text", { x: 192, y: 36 });
    this.chip = svg("g", { class: "chip" }, svg("circle", { cx: 192, cy: 28, r: 23 }), this.extra);
    const frame = { class: "markers", viewBox: "0 0 220 240", role: "img" };
    this.element = svg("svg", frame, this.pile, this.chip);
  }

  // Two cards count to ten. A chip beside them holds the rest.
  show(score) {
    const onCards = Math.min(score, SIX + FOUR);
    const faceUp = onCards > SIX;
    const [x, y, angle] = COVERS[faceUp ? onCards - FOUR : onCards];
    this.cover.style.transform = `translate(${x}px, ${y}px) rotate(${angle}deg) translate(-50px, -70px)`;
    this.pile.style.transform = centring(x, y, angle);
    this.face.style.display = faceUp ? "" : "none";
    this.back.style.display = faceUp ? "none" : "";
    this.chip.style.display = score > onCards ? "" : "none";
    this.extra.textContent = `+${score - onCards}`;
    this.element.setAttribute("aria-label", `the six and the four, showing ${score}`);
  }
}

function centring(x, y, angle) {
  const [sin, cos] = [Math.sin, Math.cos].map((ratio) => ratio((angle * Math.PI) / 180));
  const middle = (centre, half, sixEnd) =>
    (Math.min(0, centre - half) + Math.max(sixEnd, centre + half)) / 2;
  const across = middle(x, 50 * cos + 70 * sin, 100);
  const down = middle(y, 50 * sin + 70 * cos, 140);
  return `translate(${110 - across}px, ${120 - down}px)`;
}
