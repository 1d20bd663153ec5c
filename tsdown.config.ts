import { defineConfig, type Rolldown } from "tsdown";

/** The converter imports all of zod 3 for one enum, whose values are its keys. Most programs have no use for zod 3. */
const withoutZod3: Rolldown.Plugin = {
  name: "without-zod-3",
  transform: {
    filter: { id: /zod-to-json-schema/ },
    handler: (code) =>
      code
        .replace(/import \{ ZodFirstPartyTypeKind,? \} from "zod\/v3";/, "")
        .replace(/ZodFirstPartyTypeKind\.(\w+)/g, '"$1"'),
  },
};

export default defineConfig({
  // Node loads the command's module hooks by their file's name.
  entry: ["src/*.ts", { cli: "apps/cli/src/main.ts", "module-hooks": "apps/cli/src/module-hooks.ts" }],
  platform: "node",
  target: "node20.19",
  fixedExtension: false,
  dts: true,
  // Fails the build when a package imports a library that the root package.json does not declare.
  // The JSON Schema validator and zod 3's converter are bundled, as loading their files would slow every import of "pawl".
  deps: { onlyBundle: ["@cfworker/json-schema", "zod-to-json-schema"] },
  plugins: [withoutZod3],
});
