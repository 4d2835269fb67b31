// The English beside the pods: what each press did, and what to press next.

import { html, show, showChanged } from "../dom.js";
import { keyCap } from "./pod.js";

const CHOICES_SHOWN = 8;

export class Guide {
  // `keys` is a pod's keys in order, which gives each its digit.
  constructor(element, keys) {
    this.element = element;
    this.keys = keys;
    this.latest = html("div", { class: "latest", role: "status" });
    this.next = html("div", { class: "next", "aria-live": "polite" });
    this.earlier = html("ol", { class: "earlier", "aria-label": "Before that" });
    show(element, this.latest, this.next, this.earlier);
  }

  show({ news, advice, questions }) {
    this.element.classList.toggle("asking", questions.length > 0);
    const [latest = null, ...earlier] = news;
    showChanged(this.latest, latest, () => latest && line("p", latest));
    showChanged(this.next, [advice, questions], () =>
      questions.length ? questions.map((each) => this.question(each)) : html("p", {}, advice),
    );
    showChanged(this.earlier, questions.length ? [] : earlier, (lines) =>
      lines.map((each) => line("li", each)),
    );
  }

  // On a phone the guide lies over the pods.
  uncover(pod) {
    const [above, own] = [pod, this.element].map((element) => element.getBoundingClientRect());
    const overlap = above.bottom - own.top;
    if (overlap > 0 && above.right > own.left) scrollBy(0, overlap + 8);
  }

  // Stays up until there is news.
  remark(text) {
    show(this.latest, line("p", { text, refused: true }));
  }

  question({ title, text, keys, choices, at }) {
    const job = ({ key, does }) =>
      html("li", {}, keyCap(key), html("kbd", {}, this.keys.indexOf(key) + 1), does);
    return html(
      "div",
      { class: "question" },
      html("h2", {}, title),
      keys.length > 0 && html("ul", { class: "jobs" }, keys.map(job)),
      choices.length > 0 && nearbyChoices(choices, at),
      html("p", {}, at !== null && html("b", { class: "spoken" }, `${choices[at]}. `), text),
    );
  }
}

const line = (tag, { text, refused }) => html(tag, { class: refused && "refused" }, text);

// A screen reader hears only the choice that the pod shows.
function nearbyChoices(choices, at) {
  const first = Math.max(0, Math.min((at ?? 0) - 2, choices.length - CHOICES_SHOWN));
  const end = first + CHOICES_SHOWN;
  const more = () => html("li", { class: "more" }, "…");
  const shown = choices
    .slice(first, end)
    .map((choice, place) => html("li", { class: first + place === at && "current" }, choice));
  const attributes = { class: "choices", "aria-hidden": true };
  return html("ol", attributes, first > 0 && more(), shown, end < choices.length && more());
}
