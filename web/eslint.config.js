import js from "@eslint/js";
import globals from "globals";

// What users paste must stay text, so nothing on the page may parse HTML.
const parsesHtml = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  js.configs.recommended,
  {
    files: ["page/**"],
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-restricted-properties": ["error", ...parsesHtml] },
  },
  { files: ["site/**"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/**", "*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
