// The page that makes a night. It shows what was read, and asks its questions, before it does.

import { count, find, html, sentence, show, showChanged } from "../dom.js";
import { base64Of, sheetPicker } from "../sheets.js";
import { send } from "./forms.js";
import { say, WORKING } from "./refresh.js";

const LARGEST_ROSTER = 200000;
const TYPING_PAUSE_MS = 300;

const form = find("#new");
const answers = {}; // the name to use for each that was asked about
let file = "";
let sheetChoices = {};
let isRoundsChosen = "keepsRounds" in form.dataset;
let shown = null; // the last reading, and the request that it answers
let typing;

const boxes = () => [...form.querySelectorAll("#regulars input")];
const isFixed = () => form.elements.partners.value === "fixed";

function playerFields() {
  const ticked = boxes().filter((box) => box.checked);
  return {
    ticked: ticked.map((box) => box.value).join("\n"),
    roster: form.elements.roster.value,
    partners: form.elements.partners.value,
    file,
    sheet: JSON.stringify(sheetChoices),
    answers: JSON.stringify(answers),
  };
}

async function read() {
  clearTimeout(typing);
  const fields = playerFields();
  const request = JSON.stringify(fields);
  const reading = await send("/party/new/read", new URLSearchParams(fields));
  if (request !== JSON.stringify(playerFields())) return;
  shown = { request, reading };
  draw(reading);
}

const readAgain = () => read().catch((error) => say(sentence(error.message), true));

function draw({ names, notes, sheet, near_misses: misses, problem, round_robin: roundRobin }) {
  // After a poor choice of columns there is no preview, and the picker stays to put it right.
  if (sheet || !sheetChoices.columns) {
    const isSheet = sheet && (file || sheet.columns.length > 1);
    const preview = isSheet && { ...sheet, is_text: sheet.is_text && Boolean(file) };
    const focused = document.activeElement.dataset.key;
    showChanged(find("#columns"), preview, () => preview && sheetPicker(preview, chooseColumns));
    form.querySelector(`[data-key="${focused}"]`)?.focus();
  }
  const entries = isFixed() ? inPairs(names) : names;
  show(
    find("#reading"),
    problem && html("p", { class: "notice" }, sentence(problem)),
    names.length > 0 && [
      html("h3", {}, count(names.length, "player")),
      html("ol", {}, entries.map((each) => html("li", {}, html("bdi", {}, each)))),
    ],
    notes.map((note) => html("p", {}, html("small", {}, note))),
    Object.entries(misses).map(question),
  );
  suggestRounds(names.length, roundRobin);
}

const inPairs = (names) =>
  names.flatMap((name, at) => (at % 2 ? [] : `${name} & ${names[at + 1] ?? "nobody yet"}`));

function question([typed, known]) {
  const button = (label, name) => {
    const onclick = () => {
      answers[typed] = name;
      readAgain();
    };
    return html("button", { type: "button", onclick }, label);
  };
  return html(
    "div",
    { class: "notice question" },
    html("p", {}, `Is ${typed} the same person as ${known}, who has played before?`),
    button(`Yes, ${known}`, known),
    button("No, someone new", typed),
  );
}

function suggestRounds(players, roundRobin) {
  const isRoundRobin = isFixed() && form.elements.movement.value === "chart" && players >= 4;
  const text = `In ${count(roundRobin, "round")}, each team plays every other once.`;
  show(find("#suggestion"), isRoundRobin && text);
  const { rounds } = form.elements;
  if (!isRoundsChosen) rounds.value = isRoundRobin ? roundRobin : rounds.defaultValue;
}

function chooseColumns(choices) {
  sheetChoices = choices;
  readAgain();
}

function addAnother() {
  const name = find("#another").value.trim();
  let box = boxes().find((each) => each.value === name);
  if (name && !box) {
    box = html("input", { type: "checkbox", value: name });
    find("#regulars").append(html("label", {}, box, " ", html("bdi", {}, name)));
  }
  if (box) box.checked = true;
  find("#another").value = "";
  readAgain();
}

find("#add").addEventListener("click", addAnother);
find("#another").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  addAnother();
});
find("#everyone")?.addEventListener("click", () => {
  boxes().forEach((box) => (box.checked = true));
  readAgain();
});

// As bytes, since only the hub can tell how a spreadsheet encoded them. One too many is refused.
find("#file").addEventListener("change", async ({ target }) => {
  file = target.files[0] ? await base64Of(target.files[0].slice(0, LARGEST_ROSTER + 1)) : "";
  chooseColumns({});
});

form.addEventListener("input", ({ target }) => {
  if (target.name === "rounds") isRoundsChosen = true;
  if (target.name === "roster" && !file) sheetChoices = {};
  if (target.name === "partners") form.elements.rank_by.value = isFixed() ? "wins" : "points";
  if (target.matches("#regulars input, [name=roster], [name=partners], [name=movement]")) {
    clearTimeout(typing);
    typing = setTimeout(readAgain, TYPING_PAUSE_MS);
  }
});

// A reading that has only just appeared needs a look if anything in it was left out or chosen.
async function isReadingSeen() {
  if (find("#another").value.trim()) addAnother();
  if (shown?.request === JSON.stringify(playerFields())) return true;
  const rounds = form.elements.rounds.value;
  await read();
  return !file && !shown?.reading.notes.length && rounds === form.elements.rounds.value;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const button = form.querySelector(".primary");
  button.disabled = true;
  try {
    if (!(await isReadingSeen())) return say("Check what was read, and then press it again.");
    say(WORKING);
    const fields = { ...Object.fromEntries(new FormData(form)), ...playerFields() };
    location.assign((await send(form.action, new URLSearchParams(fields))).go);
  } catch (error) {
    say(sentence(error.message), true);
  } finally {
    button.disabled = false;
  }
});
