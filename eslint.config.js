import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "build", "dist", "page"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: ["error", "smart"], "prefer-const": ["error", { destructuring: "all" }] },
  },
  {
    files: ["src/mastermind/standalone/**"], // the build defines these; see build.d.ts
    languageOptions: { globals: { ANSWERS: false, FILES: false, PARTS: false, VERSION: false } },
  },
];
