import { defineConfig } from "tsdown";

// Compiled ahead, so that no TypeScript loader runs in the measured processes. Packages load as they are installed.
export default defineConfig({
  entry: ["src/**/*.ts", "!src/lists{,-growth,-server}.ts", "!src/sleepers.ts", "!src/viewer{,-runs}.ts"],
  unbundle: true,
  fixedExtension: false,
  dts: false,
  deps: { neverBundle: [/^[^./]/] },
});
