// The phone's side of its table: the latest view, and presses that count once or not at all.

import { sentence } from "../dom.js";
import { follow, hubNow, noteHubTime } from "../live.js";
import { pause, timeLimit } from "../timing.js";
import { remembered } from "./remembered.js";

// The hub applies no press that is older than this, so a phone can always learn what became of one.
const PRESS_LIFE_MS = 3000;
const REPLY_WAIT_MS = 4000;
const RETRY_MS = 1000;

const BASE = location.pathname.replace(/\/?$/, "/");
const UNANSWERED = `unanswered ${BASE}`;

// The reply and its status. The status is 0 if no whole reply came in time.
async function request(path, fields) {
  const post = fields && { method: "POST", body: JSON.stringify(fields) };
  try {
    const response = await fetch(BASE + path, { ...post, signal: timeLimit(REPLY_WAIT_MS) });
    const { ok, status } = response;
    noteHubTime(response);
    return { status, reply: await (ok ? response.json() : response.json().catch(() => ({}))) };
  } catch {
    return { status: 0 };
  }
}

export class TableLink {
  // `state` is "connecting", "live", "away" or "replaced". `onChange` is called after any change.
  constructor(onChange) {
    this.onChange = onChange;
    this.state = "connecting";
    this.view = null;
    this.pending = null; // the press that has no answer yet: { label, press, overdue }
    this.failure = null; // why the last press did not count
    this.id = remembered("localStorage", "phone") ?? Math.random().toString(36).slice(2, 10);
    remembered("localStorage", "phone", this.id);
  }

  start() {
    follow(`${BASE}live`, (view, status) => {
      if (view) this.show(view);
      this.setState({ 200: "live", 404: "replaced" }[status] ?? "away");
    });
    // A phone that has slept shows an old score until it has asked, which the link does on waking.
    document.addEventListener("visibilitychange", () => {
      if (this.state === "live" && !document.hidden) this.setState("connecting");
    });
    const unanswered = remembered("sessionStorage", UNANSWERED);
    if (unanswered) this.settle({ ...unanswered, overdue: true });
  }

  // With `fix`, a record's number, `entry` is that hand's plays.
  press(entry, seat, label, fix) {
    const { log, last } = this.view;
    const expires = hubNow() + PRESS_LIFE_MS;
    const press = { entry, by: seat ?? this.id, log, last, expires, fix };
    remembered("sessionStorage", UNANSWERED, { label, press });
    this.settle({ label, press });
  }

  // One of the table's other addresses. A failure gives { error }, in a sentence.
  async fetch(path) {
    const { status, reply } = await request(path);
    return status === 200 ? reply : { error: sentence(reply?.error ?? "the table did not answer") };
  }

  // Sending a press again is safe: it names the score that it was made against, and it expires.
  async settle(pending) {
    this.pending = pending;
    this.failure = null;
    this.onChange();
    let { status, reply } = await request("press", pending.press);
    while (status === 0 || status === 429 || status >= 500) {
      pending.overdue = true;
      this.onChange();
      await pause(RETRY_MS);
      ({ status, reply } = await request("press", pending.press));
    }
    remembered("sessionStorage", UNANSWERED, null);
    this.pending = null;
    if (status === 200) this.take(reply);
    const why = status === 200 ? reply.refused : sentence(reply.error ?? "the press was refused");
    this.failure = why ? { label: pending.label, why, unsent: reply.expired } : null;
    this.onChange();
  }

  // The live link can overtake a reply, even with no new entry: games won and moves follow one.
  take({ view }) {
    if (view.log === this.view?.log && view.last > this.view.last) this.show(view);
  }

  show(view) {
    // That a press was never sent stays up through the news of what happened meanwhile.
    if (view.last !== this.view?.last && this.state === "live") this.failure = null;
    this.view = view;
    this.onChange();
  }

  setState(state) {
    this.state = state;
    this.onChange();
  }
}
