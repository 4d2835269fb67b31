// The phone page: one screen that shows the table's game and enters what happens in it.

import { keepAwake } from "../awake.js";
import { find, html, show } from "../dom.js";
import { fitText } from "../fit.js";
import { bar, playKeys } from "./keys.js";
import { TableLink } from "./link.js";
import { PANELS } from "./menu.js";
import { Owner } from "./owner.js";
import { button } from "./parts.js";
import { news, scores, status, top, trouble } from "./score.js";
import { Touch } from "./touch.js";

class Phone {
  constructor(element) {
    this.element = element;
    this.touch = new Touch(element);
    this.link = new TableLink(() => this.draw());
    this.owner = new Owner();
    this.panel = null;
    this.details = null; // what the open panel is about
    this.fetching = null;
    window.addEventListener("resize", () => {
      this.touch.settle(); // turning the phone moves the keys
      fitText(element);
    });
    window.addEventListener("popstate", () => this.show(null));
    this.link.start();
    this.draw();
  }

  get view() {
    return this.link.view;
  }

  // Null for a phone in the middle.
  get seat() {
    return this.owner.seatIn(this.view);
  }

  get ready() {
    return this.link.state === "live" && !this.link.pending && !this.view.gone;
  }

  get maySetUp() {
    return "organiser" in document.body.dataset || !this.view.hosting;
  }

  press(key, label) {
    navigator.vibrate?.(15);
    this.link.press(key.entry, this.seat, label);
  }

  fix(hand, plays) {
    this.open("hands");
    this.hasFixed = true;
    this.link.press(plays, this.seat, `The fix of hand ${hand.number}`, hand.record);
  }

  // The table's reply at `path`, or null until it comes. It is fetched again after each entry, and
  // after a lost connection.
  fetched(path) {
    const when = `${this.view.log} ${this.view.last} ${this.link.state} ${this.view.gone}`;
    const before = this.fetching;
    if (before?.path !== path || before.when !== when) {
      const fetching = { path, when, reply: before?.path === path ? before.reply : null };
      this.fetching = fetching;
      this.link.fetch(path).then((reply) => {
        fetching.reply = reply;
        this.draw();
      });
    }
    return this.fetching.reply;
  }

  sit(seat) {
    this.owner.choose(this.view, seat);
    this.close();
  }

  // A panel is a step in the browser's history, so that the phone's own Back closes it.
  open(panel, details) {
    if (!history.state) history.pushState("panel", "");
    this.show(panel, details);
  }

  close() {
    if (history.state) history.back();
    this.show(null);
  }

  show(panel, details) {
    Object.assign(this, { panel, details, fetching: null, hasFixed: false });
    this.link.failure = null;
    this.draw();
  }

  draw() {
    const { view } = this;
    const problem = trouble(this.link);
    if (view?.game) this.owner.follow(view);
    if (view) this.put("#top", top(this));
    if (view?.game) this.drawGame(problem);
    else this.put("#status", status(problem));
    this.element.classList.toggle("stale", this.link.state !== "live" || Boolean(view.gone));
    fitText(this.element);
  }

  drawGame(problem) {
    const { view } = this;
    const position = `${view.log} ${view.last} ${view.hosting?.closed}`;
    const panel = PANELS[this.panel]?.(this);
    if (panel && position !== this.position && !panel.stays) {
      this.close();
      return;
    }
    const panelState = `${this.panel} ${JSON.stringify(this.details)} ${Boolean(this.fetching?.reply)}`;
    const layout = `${position} ${panelState} ${this.seat} ${this.link.state}`;
    if (layout !== this.layout) this.touch.settle();
    this.guardAgainstLateResult(view.game);
    this.position = position;
    this.layout = layout;
    const back = button({ class: "key plain" }, () => this.close(), "Back to the game");
    this.put("#scores", scores(this));
    this.put("#status", status(problem ?? panel ?? news(this)));
    this.put("#pad", panel?.keys ?? playKeys(this));
    this.put("#bar", panel ? (panel.bar ?? back) : bar(this));
    this.element.dataset.sides = view.game.sides.length;
  }

  guardAgainstLateResult(game) {
    const before = this.game ?? game;
    this.game = game;
    if (game.maker || game.hands_played < before.hands_played) this.touch.stopWaitingForPartner();
    else if (game.hands_played > before.hands_played) this.touch.settleAfterResult();
  }

  // A part that has not changed is left alone, with its focus and any finger that is on it.
  put(selector, content) {
    const part = find(selector);
    const fresh = html("div", {}, content);
    if (part.drawn === fresh.innerHTML) return;
    part.drawn = fresh.innerHTML;
    const focused = part.contains(document.activeElement) && document.activeElement.textContent;
    show(part, [...fresh.childNodes]);
    if (focused === false) return;
    const same = [...part.querySelectorAll("button")].find((key) => key.textContent === focused);
    ((focused && same) || find("#pad")).focus();
  }
}

new Phone(find("#phone"));
keepAwake();
