// Nothing that a 2022 television lacks. The two plugins read different tables of what browsers
// support, and each finds things that the other misses.
import { BROWSERS } from "./browsers.js";

export default {
  plugins: ["stylelint-browser-compat", "stylelint-no-unsupported-browser-features"],
  rules: {
    "plugin/browser-compat": [
      true,
      {
        browserslist: BROWSERS,
        allow: {
          partialImplementation: true,
          features: ["properties.-webkit-touch-callout"], // for Safari; others pass over it
        },
      },
    ],
    "plugin/no-unsupported-browser-features": [
      true,
      { browsers: BROWSERS, ignorePartialSupport: true },
    ],
    "declaration-property-value-disallowed-list": { "/^overflow/": ["/clip/"] },
    "property-no-unknown": true,
    "unit-no-unknown": true,
  },
};
