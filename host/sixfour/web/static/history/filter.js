// Which games the statistics page covers. The address holds the filter, so a reload keeps it.

import { find, html } from "../dom.js";
import { dayOf } from "./games.js";

const CONTROLS = ["when", "since", "until", "who", "size"];
const DATE = /^(19|2[01])\d\d-\d\d-\d\d$/;

const control = (name) => find(`#${name}`);

// While a year is being typed, its field reads 0002, 0020 and 0202.
const wholeDate = (name) => (DATE.test(control(name).value) ? control(name).value : "");

// What to ask the server for. `tonight` is its date for this evening.
export function selection(tonight) {
  const when = control("when").value;
  const year = (ago) => [`${parseInt(tonight) - ago}-01-01`, `${parseInt(tonight) - ago}-12-31`];
  const periods = {
    "this-year": year(0),
    "last-year": year(1),
    between: [wholeDate("since"), wholeDate("until")],
  };
  const [since, until] = periods[when] ?? [when, when];
  const swapped = since && until && since > until;
  return { players: control("size").value, since: swapped ? until : since, until: swapped ? since : until };
}

// Adds those that the menu lacks, newest first.
export function offerEvenings(evenings) {
  const known = new Set([...control("when").options].map(({ value }) => value));
  const group = control("evenings");
  for (const evening of evenings.filter((each) => !known.has(each))) {
    const next = [...group.children].find(({ value }) => value < evening);
    group.insertBefore(html("option", { value: evening }, dayOf(evening)), next ?? null);
  }
}

function showPeriod() {
  control("period").hidden = control("when").value !== "between";
}

function saveInAddress() {
  const isUsual = (name) => !control(name).value || control(name).selectedIndex === 0;
  const shown = CONTROLS.filter((name) => !control(name).closest("[hidden]") && !isUsual(name));
  const address = new URL(location);
  address.search = new URLSearchParams(shown.map((name) => [name, control(name).value]));
  history.replaceState(null, "", address);
}

// Sets the controls from the address, and calls `onChange` whenever the user changes them.
export function startFilter(onChange) {
  const saved = new URLSearchParams(location.search);
  if (DATE.test(saved.get("when")) && Date.parse(saved.get("when"))) {
    offerEvenings([saved.get("when")]);
  }
  for (const name of CONTROLS.filter((each) => saved.has(each))) {
    control(name).value = saved.get(name);
    if (control(name).selectedIndex < 0) control(name).selectedIndex = 0;
  }
  showPeriod();
  control("filter").onchange = () => {
    showPeriod();
    saveInAddress();
    onChange();
  };
}
