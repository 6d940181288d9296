import js from "@eslint/js";
import globals from "globals";

import { released } from "./.ci/scripts.js";

export default [
  { ignores: [...released, ".venv", "fairwheel-data", "fairwheel-demo"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-eval": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["static/**", "tests/**"], languageOptions: { globals: globals.browser } },
  { files: [".ci/**", "*.js"], languageOptions: { globals: globals.node } },
];
