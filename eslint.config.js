import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "target/", "test-results/", "examples/*/book/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  { files: ["static/**", "src/**", "examples/**"], languageOptions: { globals: globals.browser } },
  { files: ["*.js", "scripts/**"], languageOptions: { globals: globals.node } },
  // These run in Node, and hand functions to the page.
  { files: ["tests/**", "benches/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
