// Shows the columns of a sheet that was uploaded, and lets its owner say what each one holds.

import { html } from "./dom.js";

export const ROSTER_ROLES = { name: "Name", partner: "Partner" };

const ENCODINGS = {
  "": "Work it out",
  "utf-8": "Unicode (UTF-8)",
  cp1252: "Western European",
  cp1250: "Central European",
  cp1257: "Baltic",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1254: "Turkish",
  "mac-roman": "Mac Roman",
};

export const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error("that file cannot be read"));
    reader.readAsDataURL(file);
  });

function choice(key, options, chosen, onchange) {
  const items = options.map(([value, text]) => html("option", { value }, text));
  const select = html("select", { "data-key": key, onchange }, items);
  select.value = chosen ?? "";
  return select;
}

// `preview` is a `Preview` of inputs/columns.py. `onChange` is given the new `SheetChoices`.
export function sheetPicker(preview, onChange, roles = ROSTER_ROLES) {
  const { choices } = preview;
  const roleOf = (letter) =>
    Object.keys(choices.columns).find((role) => choices.columns[role].includes(`$${letter}`));
  const options = [["", "Not used"], ...Object.entries(roles)];
  const selects = preview.columns.map(({ letter }) =>
    choice(`column-${letter}`, options, roleOf(letter), pickColumns),
  );
  const hasHeading = html("input", {
    type: "checkbox",
    "data-key": "has-heading",
    onchange: pickColumns,
  });
  hasHeading.checked = choices.has_heading;

  function pickColumns() {
    const columns = {};
    selects.forEach(({ value: role }, at) => {
      if (role) columns[role] = [...(columns[role] ?? []), `$${preview.columns[at].letter}`];
    });
    onChange({ ...choices, columns, has_heading: hasHeading.checked });
  }
  // Another sheet of the workbook has other columns, so they are worked out afresh.
  const pickSheet = ({ target }) => onChange({ sheet: target.value });
  const pickEncoding = ({ target }) => onChange({ ...choices, encoding: target.value || null });

  const rows = preview.columns.map(({ letter, heading, samples }, at) => {
    const cells = html("small", {}, samples.filter(Boolean).join(" · "));
    return html("label", {}, html("span", {}, heading || `Column ${letter}`, cells), selects[at]);
  });
  const tabs = preview.sheets.map((name) => [name, name]);
  const setting = (text, control) => html("label", {}, html("span", {}, text), control);
  return html(
    "fieldset",
    { class: "sheet-picker" },
    html("legend", {}, "What each column holds"),
    tabs.length > 1 && setting("Sheet", choice("sheet", tabs, choices.sheet, pickSheet)),
    rows,
    setting("The first line is a heading", hasHeading),
    preview.is_text &&
      setting("Encoding", choice("encoding", Object.entries(ENCODINGS), choices.encoding, pickEncoding)),
  );
}

document.head.append(html("link", { rel: "stylesheet", href: "/static/sheets.css" }));
