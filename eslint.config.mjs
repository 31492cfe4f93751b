import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  // Among the tests' data, a .tsx file is one of Tiled's tilesets.
  { ignores: ["build*/", "demo/", "out/", "tests/**/*.tsx"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.{ts,tsx}"] })),
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
