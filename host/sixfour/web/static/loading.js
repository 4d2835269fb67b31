// Covers for a page's scripts and style sheets that are late or lost. pages.py puts this inside the
// page, where it cannot be late or lost too.

{
  const RETRY_MS = 1000;
  let isFileLost = false;
  let earlyButton;

  // Reloading with no connection would show the browser's own error, which never tries again.
  const reloadOnceReachable = () =>
    fetch("/static/icon.svg", { cache: "no-store" }).then(() => location.reload(), waitAndReload);
  const waitAndReload = () => setTimeout(reloadOnceReachable, RETRY_MS);

  // Chromium drops every request in flight when the phone's addresses change, as they do just after
  // it joins a network, and a page that lacks a script stays blank.
  const onError = ({ target }) => {
    if (isFileLost || !target.matches?.("script, link[rel=stylesheet]")) return;
    isFileLost = true;
    waitAndReload();
  };
  addEventListener("error", onError, { capture: true });

  // A form that is sent before the page's script has run would put the hub's JSON in place of the
  // page. Its button is pressed again once the script is there.
  const holdForm = (event) => {
    event.preventDefault();
    event.stopPropagation();
    earlyButton = event.submitter;
  };
  addEventListener("submit", holdForm, { capture: true });
  addEventListener("DOMContentLoaded", () => {
    if (isFileLost) return;
    removeEventListener("submit", holdForm, { capture: true });
    earlyButton?.click();
  });
}
