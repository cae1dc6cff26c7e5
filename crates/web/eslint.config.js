import js from "@eslint/js";
import globals from "globals";

// Run from the repository's root, so that it reaches assets/site.
export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["assets/site/**"], languageOptions: { globals: globals.browser } },
  { files: ["crates/web/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
