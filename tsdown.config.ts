import { defineConfig } from "tsdown";

export default defineConfig({
  entry: ["src/*.ts"],
  platform: "node",
  target: "node20.19",
  fixedExtension: false,
  dts: true,
  // Fails the build when a package imports a library that the root package.json does not declare.
  deps: { onlyBundle: [] },
});
