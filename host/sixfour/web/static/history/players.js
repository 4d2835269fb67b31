// The list of players, and the dialogs that name a game's seats and rename or merge players.

import { button, field, menu, openDialog, seatFields } from "../dialogs.js";
import { count, html, show } from "../dom.js";
import { ask } from "../server.js";

const MOST_PLAYERS = 24;

// Without capitals or accents, so that "zoe" finds Zoë.
const plain = (name) => name.normalize("NFKD").replace(/\p{M}/gu, "").replace(/’/g, "'").toLowerCase();

export function roster(players, sought) {
  const found = players.filter(({ name }) => plain(name).includes(plain(sought.trim())));
  const rows = found.slice(0, MOST_PLAYERS).map((player) => {
    const { name, games } = player;
    const others = players.filter((other) => other !== player);
    const action = (label, open) =>
      button(label, `${label}-${name}`, open, { "aria-label": `${label} ${name}` });
    return html(
      "li",
      {},
      html("bdi", {}, name, html("small", {}, count(games, "game"))),
      action("Rename", () => renamePlayer(name)),
      others.length > 0 && action("Merge", () => mergePlayer(player, others)),
    );
  });
  const more = found.length - rows.length;
  return [html("ul", {}, rows), more > 0 && html("small", {}, `Type a name to find ${more} more.`)];
}

export function nameGame({ game, scores, names, stamp, lines }) {
  const { seats, fields, typed } = seatFields(Object.keys(scores), names);
  const hands = lines.filter(({ hand, counted }) => hand && counted);
  const later = hands.filter(({ hand }) => hand > 1).map(({ hand }) => [hand, `Hand ${hand}`]);
  const from = menu([[1, "The start"], ...later], 1, { onchange: showThatHand });
  let shown;

  // The fields show who played the chosen hand, so a substitute can be put in sooner or later.
  function showThatHand() {
    const sitting = hands.find(({ hand }) => hand === Number(from.value))?.names ?? names;
    for (const { seat, input } of seats) {
      if (!shown || input.value === (shown[seat] ?? "")) input.value = sitting[seat] ?? "";
    }
    shown = sitting;
  }

  function save() {
    // A seat that is left alone keeps any substitute that it had.
    const changed = Object.entries(typed()).filter(([seat, name]) => name !== (shown[seat] ?? ""));
    const all = Object.values(names).some(Boolean) ? Object.fromEntries(changed) : typed();
    return ask("/api/seats", { game, stamp, names: all, from_hand: Number(from.value) });
  }

  showThatHand();
  const advice = "A name that you change holds to the end of the game. A blank is no name.";
  const parts = [later.length > 0 && field("From", from), fields];
  openDialog(`Who played game ${game}?`, advice, parts, { Save: save });
}

function renamePlayer(name) {
  const input = html("input", { value: name, autocomplete: "off" });
  const advice = "The new name goes on all of their games.";
  openDialog(`Rename ${name}`, advice, field("Name", input), {
    Rename: () => ask("/api/rename", { name, to: input.value }),
  });
}

// Each player is {name, games}.
function mergePlayer({ name, games }, others) {
  const outcome = html("p", { role: "status" });
  const options = others.map((other) => [
    other.name,
    `${other.name} (${count(other.games, "game")})`,
  ]);
  const onchange = () =>
    show(outcome, into.value && `${into.value} will have the ${count(games, "game")} of ${name}.`);
  const into = menu([["", "Choose a player"], ...options], "", { required: "", onchange });
  const advice = "For one person under two names. It can be taken back.";
  openDialog(`Merge ${name}`, advice, [field("Into", into), outcome], {
    Merge: () => ask("/api/merge", { name, to: into.value }),
  });
}
