// One request to the hub that served this page. live.js follows what changes by itself.

// A GET, or a POST of `fields`. Throws an error whose message can be shown as it is.
export async function ask(path, fields) {
  const post = { method: "POST", body: JSON.stringify(fields) };
  const response = await fetch(path, fields && post).catch(() => {
    throw new Error("sixfour is not running, or cannot be reached");
  });
  const reply = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(reply.error ?? response.statusText);
  return reply;
}
