import js from "@eslint/js";

// Names must stay text, so nothing may parse a string as HTML.
const HTML_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "no-restricted-properties": ["error", ...HTML_SINKS.map((property) => ({ property }))],
      // The type checker knows the browser's globals.
      "no-undef": "off",
    },
  },
];
