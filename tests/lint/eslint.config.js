// The usual checks, and nothing that a 2022 television lacks.
import js from "@eslint/js";
import support from "@mdn/browser-compat-data/forLegacyNode";
import compat from "eslint-plugin-compat";
import esx from "eslint-plugin-es-x";
import globals from "globals";
import { BROWSERS, CHROMIUM } from "./browsers.js";

const PAGE_OBJECTS = /^(HTML\w*Element|Element|Node|Document|Window|Navigator|Crypto|Abort\w+|URL\w*)$/;

// The compat plugin cannot tell what a variable holds, so it misses `element.replaceChildren()`.
// This bans, by name, each newer member of a page's objects that no older object shares a name with.
function newerMembers() {
  const [older, newer, statics] = [new Set(), new Set(), []];
  for (const [object, members] of Object.entries({ ...support.api, ...support.javascript.builtins })) {
    for (const [member, { __compat: facts }] of Object.entries(members)) {
      if (!facts) continue;
      const property = member.replace(/_static$/, "");
      if (Math.min(...[facts.support.chrome].flat().map(firstVersion)) <= CHROMIUM) older.add(property);
      else if (property !== member) statics.push({ object, property });
      else if (PAGE_OBJECTS.test(object)) newer.add(property);
    }
  }
  const unshared = [...newer].filter((name) => !older.has(name)).map((property) => ({ property }));
  return [...statics, ...unshared].map((ban) => ({ ...ban, message: `Chromium ${CHROMIUM} lacks it.` }));
}

const firstVersion = ({ version_added: added, flags }) =>
  (!flags && parseFloat(String(added).replace("≤", ""))) || Infinity;

export default [
  js.configs.recommended,
  {
    files: ["host/**/*.js"],
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    plugins: { compat, "es-x": esx },
    settings: { browsers: BROWSERS, "es-x": { aggressive: true } },
    rules: {
      "compat/compat": "error",
      // Chromium 85 has all of ES2021. Going by name, arrays' methods would pass for iterators'.
      ...Object.fromEntries(
        Object.entries(esx.configs["flat/restrict-to-es2021"].rules).filter(
          ([rule]) => !rule.includes("iterator-prototype"),
        ),
      ),
      "no-restricted-properties": ["error", ...newerMembers()],
    },
  },
];
