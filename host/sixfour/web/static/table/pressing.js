// Follows one press of a button, by mouse, touch, keyboard or screen reader, to its end.

// A touch that stops a page in mid-scroll is no press.
const SCROLLING_MS = 120;
let scrolledAt = -Infinity;
addEventListener("scroll", (event) => (scrolledAt = event.timeStamp), { passive: true });

const activates = (event) => event.key === " " || event.key === "Enter";

function isOver(button, { clientX, clientY }) {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
}

// `begin(event)` starts a press, and returns its `finish(event)` and `cancel()`. Exactly one is
// called. A press is cancelled if it leaves the button, turns into a scroll, or loses the focus.
export function followPresses(button, begin) {
  let press = null;
  let source; // a pointer's id, or "keyboard"
  function start(event, by) {
    if (press) return;
    source = by;
    press = begin(event);
  }
  function end(how, event, by = source) {
    if (!press || by !== source) return;
    const ended = press;
    press = null;
    ended[how](event);
  }
  const listeners = {
    pointerdown(event) {
      const stopsScroll = event.pointerType === "touch" && event.timeStamp - scrolledAt < SCROLLING_MS;
      if (event.button !== 0 || stopsScroll) return;
      button.setPointerCapture(event.pointerId);
      start(event, event.pointerId);
    },
    pointermove: (event) => isOver(button, event) || end("cancel", event, event.pointerId),
    pointerup: (event) => end(isOver(button, event) ? "finish" : "cancel", event, event.pointerId),
    pointercancel: (event) => end("cancel", event, event.pointerId),
    keydown(event) {
      if (event.key === "Escape") end("cancel", event);
      if (!activates(event)) return;
      event.preventDefault();
      if (!event.repeat) start(event, "keyboard");
    },
    keyup(event) {
      if (!activates(event)) return;
      event.preventDefault();
      end("finish", event, "keyboard");
    },
    blur: (event) => end("cancel", event, document.hasFocus() ? "keyboard" : source),
    click(event) {
      const byScreenReader = event.detail === 0 && !event.pointerType;
      if (byScreenReader && !press) begin(event).finish(event);
    },
    contextmenu: (event) => event.preventDefault(), // a long touch is a hold
  };
  for (const [name, listener] of Object.entries(listeners)) button.addEventListener(name, listener);
  return button;
}
