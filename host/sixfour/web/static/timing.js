// Waits, and time limits for requests.

export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

// A signal that aborts a request after `ms`. Older televisions lack `AbortSignal.timeout`.
export function timeLimit(ms) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), ms);
  return abort.signal;
}
