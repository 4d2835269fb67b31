// Keeps the screen on. Plain HTTP has no wake lock, but a browser stays awake for a playing video.

import { html } from "./dom.js";

function blankVideo() {
  const canvas = html("canvas", { width: 16, height: 16 });
  const paint = () => canvas.getContext("2d").fillRect(0, 0, 16, 16);
  const video = html("video", { class: "awake", playsinline: "", "aria-hidden": "true" });
  video.muted = true;
  paint();
  video.srcObject = canvas.captureStream();
  paint();
  document.body.prepend(video);
  return video;
}

export function keepAwake() {
  const video = !navigator.wakeLock && blankVideo();
  // A refusal, as in a power-saving mode, leaves the device's own setting: the help page has that.
  const ask = () => (video ? video.play() : navigator.wakeLock.request("screen")).catch(() => {});
  document.addEventListener("visibilitychange", ask);
  document.addEventListener("pointerup", ask, { once: true });
  ask();
}
