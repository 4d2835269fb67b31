// Decides what is a press. A slow finger is one; a palm, a swipe and a double tap are not.

const SETTLE_MS = 500; // new keys wait this long, or a second tap would land on one of them
const AFTER_RESULT_MS = 3000; // as on the pods: a partner reaches for the same result this late
const LONGEST_PRESS_MS = 5000;
const FURTHEST_SLIP_PX = 30;
const CLICK_LAG_MS = 1000;

const actions = new WeakMap();

// Gives a button its job. One with a `data-entry` changes the game, and waits for the keys to settle.
export function onPress(button, action) {
  actions.set(button, action);
  return button;
}

export class Touch {
  constructor(element) {
    this.element = element;
    this.fingers = new Set();
    this.down = null;
    this.liftedAt = -Infinity;
    this.waits = new Map(); // the timer of each wait that is running, by its length
    const listen = (name, handler) => document.addEventListener(name, handler.bind(this));
    listen("pointerdown", this.putDown);
    listen("pointerup", this.lift);
    listen("pointercancel", this.cancel);
    listen("click", this.click);
    listen("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
    listen("contextmenu", (event) => event.target.closest("button") && event.preventDefault());
  }

  // The keys have changed their meaning. A finger that is already down meant the old ones.
  settle() {
    if (this.down?.button.dataset.entry) this.down = null;
    this.wait(SETTLE_MS);
  }

  // The keys for results have given way to suits, on which a partner's late result would land.
  settleAfterResult() {
    this.wait(AFTER_RESULT_MS);
  }

  // The result has been undone or a call made elsewhere, so no late press is to be feared.
  stopWaitingForPartner() {
    this.endWait(AFTER_RESULT_MS);
  }

  wait(ms) {
    clearTimeout(this.waits.get(ms));
    this.waits.set(ms, setTimeout(() => this.endWait(ms), ms));
    this.element.classList.add("settling");
  }

  endWait(ms) {
    clearTimeout(this.waits.get(ms));
    this.waits.delete(ms);
    this.element.classList.toggle("settling", this.waits.size > 0);
  }

  // Undo never moves, so it does not wait for a partner.
  readyButton({ target }) {
    const button = target.closest("button");
    if (!actions.has(button) || button.getAttribute("aria-disabled") === "true") return null;
    const { entry } = button.dataset;
    const mustWait = entry === "undo" ? this.waits.has(SETTLE_MS) : entry && this.waits.size > 0;
    return mustWait ? null : button;
  }

  putDown(event) {
    if (event.isPrimary) this.fingers.clear();
    this.fingers.add(event.pointerId);
    const button = this.fingers.size === 1 && event.button === 0 && this.readyButton(event);
    this.down = button ? { button, event } : null;
  }

  // Phones send no click after a long touch, so the press is taken as the finger lifts.
  lift(event) {
    const { down } = this;
    this.cancel(event);
    if (!down || this.readyButton(event) !== down.button) return;
    const slip = Math.hypot(event.clientX - down.event.clientX, event.clientY - down.event.clientY);
    const heldMs = event.timeStamp - down.event.timeStamp;
    if (slip <= FURTHEST_SLIP_PX && heldMs <= LONGEST_PRESS_MS) actions.get(down.button)();
  }

  cancel(event) {
    this.fingers.delete(event.pointerId);
    this.down = null;
    this.liftedAt = event.timeStamp;
  }

  // A keyboard or a screen reader clicks with no finger.
  click(event) {
    if (event.detail && event.timeStamp - this.liftedAt < CLICK_LAG_MS) return;
    const button = this.readyButton(event);
    if (button) actions.get(button)();
  }
}
