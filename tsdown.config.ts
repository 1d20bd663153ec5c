import { defineConfig, type Rolldown, type UserConfig } from "tsdown";
import { pureConstants } from "./scripts/bundling/pure-constants.ts";
import { contextThroughAwaits, webPlatform } from "./scripts/bundling/web-plugins.ts";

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

/** Vite writes the viewer's page after this build. */
const builtViewerPage: Rolldown.Plugin = {
  name: "built-viewer-page",
  resolveId: { filter: { id: /^\.\/viewer-page\.ts$/ }, handler: () => ({ id: "./viewer-page.cjs", external: true }) },
};

/**
 * A provider is imported lazily and imports "zod/v4". esbuild 0.28 then starts zod's files lazily too, but forgets to
 * start them for a program's `import * as z from "zod"`. An unused import() of "zod" makes it do so, and is left out.
 */
const startZodInEsbuild: Rolldown.Plugin = {
  name: "start-zod-in-esbuild",
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle)) {
      if (file.type !== "chunk" || !/^index(\.web)?\.js$/.test(file.fileName)) continue;
      file.code += '\nconst startZodInEsbuild = () => import(/* webpackIgnore: true */ "zod");\n';
    }
  },
};

/** TypeScript lets CommonJS import only declarations that are CommonJS. They are the same text under another name. */
const commonJsDeclarations: Rolldown.Plugin = {
  name: "commonjs-declarations",
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type !== "chunk" || !file.fileName.endsWith(".d.ts")) continue;
        const source = file.code.replace(/("\.\/[^"]+)\.js"/g, '$1.cjs"');
        this.emitFile({ type: "asset", fileName: file.fileName.replace(/ts$/, "cts"), source });
      }
    },
  },
};

// Loading the files of the JSON Schema validator and of zod 3's converter would slow every import of "pawl".
const BUNDLED = ["@cfworker/json-schema", "zod-to-json-schema", "stopword"];

const shared: UserConfig = {
  entry: ["src/*.ts"],
  platform: "node",
  target: "node20.19",
  fixedExtension: false,
  // Its entry is CommonJS, so a user's bundle would get the 215 KB of all its languages.
  alias: { stopword: "stopword/src/stopwords_eng.js" },
  checks: { legacyCjs: false, pluginTimings: false },
};

/** What Node and bundlers load, for `import` and `require` alike, so that a program has one engine. */
export const forNode = {
  ...shared,
  // Node loads the command's module hooks by their file's name.
  entry: ["src/*.ts", { cli: "apps/cli/src/main.ts", "module-hooks": "apps/cli/src/module-hooks.ts" }],
  dts: true,
  deps: { onlyBundle: BUNDLED },
  plugins: [withoutZod3, builtViewerPage, startZodInEsbuild, pureConstants, commonJsDeclarations],
} satisfies UserConfig;

// `onlyBundle` fails the build when a package imports a library that the root package.json does not declare.
export default defineConfig([
  forNode,
  // For loaders that cannot require an ES module, such as Jest's. uuid is only published as one.
  {
    ...shared,
    format: "cjs",
    dts: false,
    deps: { alwaysBundle: ["uuid"], onlyBundle: [...BUNDLED, "uuid"] },
    outputOptions: { dynamicImportInCjs: false },
    plugins: [withoutZod3, builtViewerPage],
  },
  // For browsers, workerd and edge runtimes.
  {
    ...shared,
    entry: ["src/*.ts", "!src/testing.ts", { testing: "src/web/testing.ts" }],
    dts: false,
    outExtensions: () => ({ js: ".web.js" }),
    deps: { onlyBundle: [...BUNDLED, "@noble/hashes", "fast-equals", "loupe"] },
    plugins: [withoutZod3, builtViewerPage, startZodInEsbuild, pureConstants, webPlatform, contextThroughAwaits],
  },
]);
