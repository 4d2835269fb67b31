// One pod: eight LEDs, eight digits and eight keys. It draws what the chip's memory holds.

import { isSuit, suitIcon } from "../cards.js";
import { SEAT_NAMES, colourOf, html, showChanged, svg } from "../dom.js";
import { fitText, fitted } from "../fit.js";
import { followPresses } from "./pressing.js";

const across = (y) => `M8 ${y}l3.5-3.5h17l3.5 3.5-3.5 3.5h-17z`;
const down = (x, y) => `M${x} ${y}l3.5 3.5v16l-3.5 3.5-3.5-3.5v-16z`;
const POINT = "M39 55a3 3 0 1 0 .01 0z";
// Segments a to g and the point, in the order of their bits.
const SEGMENTS = [
  across(7), down(33, 8), down(33, 33), across(57), down(7, 33), down(7, 8), across(32), POINT,
];

const spoken = (name) => name.replace(/(\d)/, " $1");
const legend = (name) => (isSuit(name) ? suitIcon(name) : spoken(name));

export const keyCap = (key) => html("span", { class: `cap cap-${key}` }, legend(key));

export class Pod {
  // `onMove(key, move)` is told of every move of a key, as sim/fingers.py names them.
  constructor({ seats, has_leds: hasLeds }, wiring, onMove) {
    const seat = seats[0];
    this.seats = [...seats];
    this.name = SEAT_NAMES[seat];
    this.wiring = wiring;
    this.onMove = onMove;
    this.segments = wiring.keys.map(() => SEGMENTS.map((d) => svg("path", { d })));
    this.leds = wiring.leds.map((name) => html("span", { class: "led" }, legend(name), html("i")));
    this.keys = wiring.keys.map((key, place) => this.makeKey(key, place));
    this.noTrump = this.makeJob(wiring.keys[0], "no trump");
    this.noTrump.hidden = true;
    const jobs = Object.entries(wiring.held).map(([key, job]) => this.makeJob(key, job));
    this.title = html("h2");
    const digits = this.segments.map((paths, place) =>
      svg("g", { transform: `translate(${7 + place * 48} 2) skewX(-6)` }, paths),
    );
    const frame = { viewBox: "0 0 384 68", preserveAspectRatio: "none", role: "img" };
    this.display = svg("svg", { class: "digits", "aria-label": this.name, ...frame }, digits);
    this.element = html(
      "section",
      {
        class: `pod seat-${seat} ${hasLeds ? "" : "no-leds"}`,
        "aria-label": `${this.name} pod`,
        tabindex: -1,
      },
      this.title,
      html(
        "div",
        { class: "case" },
        html("div", { class: "leds", "aria-hidden": true }, this.leds),
        this.display,
        html("div", { class: "keys" }, this.keys, this.noTrump, jobs),
      ),
    );
    this.showPlayers([], {});
  }

  // Puts a key down. The page times a hold, since the key may have to wait for earlier ones.
  press(place, { timeStamp: began }) {
    const key = this.wiring.keys[place];
    this.onMove(key, "down");
    return {
      finish: ({ timeStamp }) =>
        this.onMove(key, timeStamp - began >= this.wiring.hold_ms ? "up when held" : "up"),
      cancel: () => this.onMove(key, "cancel"),
    };
  }

  makeKey(key, place) {
    const attributes = { class: `key key-${key}`, "aria-label": `${this.name} ${spoken(key)}` };
    return followPresses(html("button", attributes, keyCap(key)), (event) => this.press(place, event));
  }

  // The words under a key, which hold it down for you.
  makeJob(key, job) {
    const button = html("button", { class: `job job-${key}`, "aria-label": `${this.name} ${job}` }, job);
    return followPresses(button, () => ({ finish: () => this.onMove(key, "second job"), cancel() {} }));
  }

  showPlayers(sides, names) {
    const colour = colourOf(sides, this.seats[0]);
    const seats = this.seats.map((seat) => SEAT_NAMES[seat]).join(" and ");
    const players = this.seats.map((seat) => names[seat]).filter(Boolean).join(" and ");
    const draw = () => [html("b", { class: colour }, seats), fitted("bdi", colour, players)];
    if (showChanged(this.title, [sides, players], draw)) fitText(this.title);
  }

  show({ digits, text, leds, brightness, down }, noTrump) {
    const { keys, leds: ledNames } = this.wiring;
    this.segments.forEach((paths, place) =>
      paths.forEach((path, bit) => path.classList.toggle("on", (digits[place] >> bit) & 1)),
    );
    this.leds.forEach((led, place) => led.classList.toggle("on", leds[place]));
    this.keys.forEach((key, place) => key.classList.toggle("down", down.includes(keys[place])));
    this.noTrump.hidden = !noTrump;
    this.element.dataset.brightness = brightness;
    const words = [text.trim().replace(/ +/g, " "), ...ledNames.filter((_, place) => leds[place])];
    this.display.setAttribute("aria-label", `${this.name} shows ${words.join(", ") || "nothing"}`);
  }
}
