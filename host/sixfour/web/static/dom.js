// Builds elements. Children are nodes or text, never markup, so a name cannot become code.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") element.style.cssText = value;
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return show(element, children);
}

export function show(element, ...children) {
  element.textContent = "";
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

const drawnFrom = new WeakMap();

// Shows `draw(data)`, unless it is there already. A screen reader then says it only once.
export function showChanged(element, data, draw) {
  const text = JSON.stringify(data);
  if (drawnFrom.get(element) === text) return false;
  drawnFrom.set(element, text);
  show(element, draw(data));
  return true;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const find = (selector) => document.querySelector(selector);

export const SEAT_NAMES = { N: "North", E: "East", S: "South", W: "West" };

// The class that gives an element a seat's or a side's colour, as `--side`. See base.css.
export const colourOf = (sides, seat) => `side-${sides.find((side) => side.includes(seat)) ?? seat}`;

export const count = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

// The hub words a message as a command prints it, with no capital and no full stop.
export const sentence = (message) =>
  message[0].toUpperCase() + message.slice(1).replace(/([^.?])$/, "$1.");
