import { defineConfig } from "tsdown";

export default defineConfig({
  // Node loads the command's module hooks by their file's name.
  entry: ["src/*.ts", { cli: "apps/cli/src/main.ts", "module-hooks": "apps/cli/src/module-hooks.ts" }],
  platform: "node",
  target: "node20.19",
  fixedExtension: false,
  dts: true,
  // Fails the build when a package imports a library that the root package.json does not declare.
  // The JSON Schema validator is bundled, as loading its nine files would slow every import of "pawl".
  deps: { onlyBundle: ["@cfworker/json-schema"] },
});
