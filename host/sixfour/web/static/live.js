// A live page's one link to the hub. It draws at once over HTTP, and then opens one socket. While
// the socket fails or hangs, as it does on some iPhones, the link polls the same address instead.

import { pause } from "./timing.js";

export const NO_CONNECTION = "No connection";

const RETRY_MS = 1000;
const LONGEST_SOCKET_RETRY_MS = 30000;
const BETWEEN_POLLS_MS = 100;
const REPLY_WAIT_MS = 4000;
// The hub holds a poll until there is news, and sends an empty message down a quiet socket. It
// does each within this time, so a longer silence means that the network or the laptop has gone.
const HUB_QUIET_MS = 3000;
const SOCKET_SILENCE_MS = HUB_QUIET_MS + 2000;

let clockAheadMs = 0;

// The time on the hub's clock, which a phone's own may be far from.
export const hubNow = () => Date.now() + clockAheadMs;

// Every reply gives the hub's time. Either clock may be set while a page is open.
export function noteHubTime(response) {
  const time = response.headers.get("Sixfour-Time");
  if (time) clockAheadMs = Number(time) - Date.now();
}

class LiveLink {
  constructor(path, onView) {
    this.path = path;
    this.onView = onView;
    this.socket = null;
    this.socketDueAt = 0;
    this.socketRetryMs = RETRY_MS;
    this.hasSocketHung = false;
    // A phone that wakes, or finds the network again, holds a socket that may be dead.
    const renew = () => document.hidden || this.restart();
    document.addEventListener("visibilitychange", renew);
    addEventListener("online", renew);
    this.startPolling();
  }

  restart() {
    this.closeSocket();
    this.socketDueAt = 0;
    this.stopPolling();
    this.startPolling();
  }

  async startPolling() {
    if (this.polling) return;
    const polling = (this.polling = { seen: null, abort: null });
    while (this.polling === polling) {
      const { status, version, view } = await this.poll(polling);
      if (this.polling !== polling) return;
      const isNews = !version || version !== polling.seen;
      polling.seen = version;
      if (!version) this.hasSocketHung = false; // the fault may have been the network's
      else if (this.isSocketDue()) this.openSocket();
      if (isNews) this.deliver(version ? view : null, status);
      await pause(version ? BETWEEN_POLLS_MS : RETRY_MS);
    }
  }

  stopPolling() {
    this.polling?.abort.abort();
    this.polling = null;
  }

  // The status is 0 if no whole reply came in time.
  async poll(polling) {
    const abort = (polling.abort = new AbortController());
    const headers = polling.seen ? { "Sixfour-Seen": polling.seen } : {};
    const timer = setTimeout(() => abort.abort(), REPLY_WAIT_MS + (polling.seen ? HUB_QUIET_MS : 0));
    try {
      const response = await fetch(this.path, { headers, cache: "no-store", signal: abort.signal });
      noteHubTime(response);
      if (!response.ok) return { status: response.status };
      const view = await response.json();
      return { status: response.status, version: response.headers.get("Sixfour-Version"), view };
    } catch {
      return { status: 0 };
    } finally {
      clearTimeout(timer);
    }
  }

  // An error in the page's drawing is reported as usual, and does not end the polling.
  deliver(view, status) {
    queueMicrotask(() => this.onView(view, status));
  }

  // Firefox keeps the connection of a socket that hung, even once it is closed, and allows six to a
  // site. Trying again and again would leave none for the polls and the presses.
  isSocketDue() {
    return !this.socket && !this.hasSocketHung && Date.now() >= this.socketDueAt;
  }

  openSocket() {
    this.socket = new WebSocket(`ws://${location.host}${this.path}`);
    this.socket.onclose = () => this.loseSocket();
    this.socket.onmessage = ({ data }) => {
      this.stopPolling();
      this.socketRetryMs = RETRY_MS;
      this.expectMessage();
      if (data) this.deliver(JSON.parse(data), 200);
    };
    this.expectMessage();
  }

  expectMessage() {
    clearTimeout(this.silence);
    this.silence = setTimeout(() => this.loseSocket(), SOCKET_SILENCE_MS);
  }

  loseSocket() {
    this.hasSocketHung = this.socket.readyState === WebSocket.CONNECTING;
    this.closeSocket();
    this.socketDueAt = Date.now() + this.socketRetryMs;
    this.socketRetryMs = Math.min(this.socketRetryMs * 2, LONGEST_SOCKET_RETRY_MS);
    this.startPolling();
  }

  closeSocket() {
    clearTimeout(this.silence);
    if (!this.socket) return;
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
  }

  // Messages need the socket. Those made before it is open are sent once it has opened.
  send(message) {
    if (!this.socket) this.openSocket();
    const { socket } = this;
    const send = () => socket.send(JSON.stringify(message));
    if (socket.readyState === WebSocket.OPEN) send();
    else socket.addEventListener("open", send);
  }
}

// Calls `onView(view, 200)` with each update. When HTTP fails too, it calls `onView(null, status)`.
// A page calls this once, since a second socket to one site can hang. Returns a sender.
export function follow(path, onView) {
  const link = new LiveLink(path, onView);
  return (message) => link.send(message);
}
