import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  // A .tsx file here is one of Tiled's tilesets.
  { ignores: ["build*/", "demo/", "out/", "**/*.tsx"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
