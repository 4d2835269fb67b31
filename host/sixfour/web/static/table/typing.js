// The keyboard: a seat's letter takes the focus to its pod, and 1 to 8 are the focused pod's keys.

import { find } from "../dom.js";

// `onNoPod` is called for a digit typed before any pod has had the focus.
export function followTyping(pods, onNoPod) {
  let chosen;
  let typed; // the digit that is down: { code, press }
  function end(how, event) {
    typed?.press[how](event);
    typed = null;
  }
  for (const pod of Object.values(pods)) {
    pod.element.addEventListener("focusin", () => {
      chosen?.element.classList.remove("chosen");
      chosen = pod;
      pod.element.classList.add("chosen");
    });
  }
  addEventListener("keydown", (event) => {
    const meantElsewhere = event.ctrlKey || event.metaKey || event.altKey || find("dialog[open]");
    if (event.repeat || meantElsewhere) return;
    if (event.key === "Escape") end("cancel");
    const pod = pods[event.key.toUpperCase()];
    const digit = /^(?:Digit|Numpad)([1-8])$/.exec(event.code)?.[1];
    if (!pod && !digit) return;
    // A quick typist's keys overlap, and a pod would ignore them both.
    end("finish", event);
    if (pod) pod.element.focus();
    else if (chosen) typed = { code: event.code, press: chosen.press(digit - 1, event) };
    else onNoPod();
  });
  addEventListener("keyup", (event) => event.code === typed?.code && end("finish", event));
  addEventListener("blur", () => end("cancel"));
}
