// Suits and playing cards, drawn so that they look the same whatever fonts a device has.

import { html, svg } from "./dom.js";

const STEM = "M-1 3H1Q1 8 4 10H-4Q-1 8-1 3Z";
const SHAPES = {
  spades: `M0-10C3-5 9-2 9 2.5C9 7 3 8 0 3.5C-3 8-9 7-9 2.5C-9-2-3-5 0-10Z${STEM}`,
  hearts: "M0 10C-3 5-9.5 1-9.5-4C-9.5-10-2-11 0-5C2-11 9.5-10 9.5-4C9.5 1 3 5 0 10Z",
  diamonds: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
  clubs: `M-2.5-1.5A4.6 4.6 0 1 1 2.5-1.5A4.6 4.6 0 1 1 .8 4H-.8A4.6 4.6 0 1 1-2.5-1.5Z${STEM}`,
};

// A card is 100 by 140, with its origin at the top left.
const PIPS = {
  4: [[30, 28], [70, 28], [30, 112], [70, 112]],
  6: [[30, 28], [70, 28], [30, 70], [70, 70], [30, 112], [70, 112]],
};

export const isSuit = (name) => name in SHAPES;

// A suit, or "no trump".
export function suitIcon(suit) {
  const frame = { viewBox: "-11 -11 22 22", role: "img", "aria-label": suit };
  if (!isSuit(suit)) return svg("svg", { class: "suit", ...frame }, svg("text", { y: 5.5 }, "NT"));
  return svg("svg", { class: `suit ${suit}`, ...frame }, svg("path", { d: SHAPES[suit] }));
}

// The suit on a small card, beside words that name it. Each page sets the card's size.
export const trumpCard = (suit) =>
  html("span", { class: "trump", "aria-hidden": true }, suitIcon(suit));

export function cardFace(rank, suit) {
  const pip = (x, y, size) =>
    svg("path", {
      class: "pip",
      d: SHAPES[suit],
      transform: `translate(${x} ${y}) scale(${size} ${y > 70 ? -size : size})`,
    });
  // The markers have no small pip under the rank, where it might be counted.
  const corner = (turn) =>
    svg(
      "g",
      { transform: `rotate(${turn} 50 70)` },
      svg("text", { x: 11, y: 19 }, rank),
      !PIPS[rank] && pip(11, 30, 0.65),
    );
  return svg(
    "g",
    { class: `card-face ${suit}` },
    svg("rect", { width: 100, height: 140, rx: 8 }),
    [0, 180].map(corner),
    PIPS[rank]?.map(([x, y]) => pip(x, y, 1.12)) ?? pip(50, 70, 1.9),
  );
}

// Cards spread as a hand is.
export function fan(cards) {
  const turn = (place) => `rotate(${(place - (cards.length - 1) / 2) * 12} 50 210)`;
  const spread = cards.map((card, place) => svg("g", { transform: turn(place) }, card));
  return svg("svg", { class: "fan", viewBox: "-90 -15 280 190", "aria-hidden": true }, spread);
}

export function cardBack() {
  const lattice = [];
  for (let row = 0; row < 9; row++) {
    for (let x = row % 2 ? 30 : 20; x < 90; x += 20) {
      lattice.push(`M${x} ${13 + row * 12.5}l6 7-6 7-6-7z`);
    }
  }
  return svg(
    "g",
    { class: "card-back" },
    svg("rect", { width: 100, height: 140, rx: 8 }),
    svg("rect", { class: "ink", x: 6, y: 6, width: 88, height: 128, rx: 4 }),
    svg("path", { d: lattice.join("") }),
  );
}
