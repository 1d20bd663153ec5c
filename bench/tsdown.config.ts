import { defineConfig } from "tsdown";

// Compiled ahead, so that no TypeScript loader runs in the measured processes.
export default defineConfig({ entry: ["src/**/*.ts"], unbundle: true, fixedExtension: false, dts: false });
