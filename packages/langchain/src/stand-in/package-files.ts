import { DATABASE_TYPES } from "./database-types.ts";
import { DATABASE_MODULES, MODULES } from "./modules.ts";

/** The packages that `pawl adopt` replaces, with the version that each stands for in a project that did not have it. */
export const STAND_IN_VERSIONS: Readonly<Record<string, string>> = {
  "@langchain/langgraph": "1.7.5",
  "@langchain/langgraph-checkpoint": "1.2.3",
  "@langchain/langgraph-checkpoint-sqlite": "1.0.4",
  "@langchain/langgraph-checkpoint-postgres": "1.2.0",
};

const NOTICE = "// Written by `pawl adopt`. Pawl runs what this package exports.\n";

/** The code of one module, as ESM and as CommonJS. */
function codeOf(specifier: string): { esm: string; cjs: string } {
  const database = DATABASE_MODULES[specifier];
  const names = Object.keys(database?.make ?? MODULES[specifier] ?? {}).sort();
  const imports = Object.entries({
    messages: "@langchain/core/messages",
    runnables: "@langchain/core/runnables",
    callbacks: "@langchain/core/callbacks/manager",
    documents: "@langchain/core/documents",
    ...(database && { database: database.entry }),
    ...(specifier.endsWith("/zod") && { zod3: "zod/v3" }),
  });
  const call = `standIn("${specifier}", { ${imports.map(([name]) => name).join(", ")} })`;
  const esm = [
    ...imports.map(([name, from]) => `import * as ${name} from "${from}";`),
    'import { standIn } from "pawl/stand-in";',
    `export const {\n${names.map((name) => `  ${name},\n`).join("")}} = ${call};`,
  ];
  const cjs = [
    ...imports.map(([name, from]) => `const ${name} = require("${from}");`),
    'const { standIn } = require("pawl/stand-in");',
    `Object.assign(exports, ${call});`,
  ];
  return { esm: `${NOTICE}${esm.join("\n")}\n`, cjs: `"use strict";\n${NOTICE}${cjs.join("\n")}\n` };
}

/** The files of a stand-in package, by their paths. */
export function standInFiles(name: string, version: string): Record<string, string> {
  // Programs and libraries keep compiling because their types stay LangGraph.js's own. None of that package's code loads.
  const typesPackage = name in DATABASE_TYPES ? undefined : `${name.replace("@langchain/", "")}-types-for-pawl`;
  const specifiers = Object.keys({ ...MODULES, ...DATABASE_MODULES }).filter((one) => `${one}/`.startsWith(`${name}/`));
  const files: Record<string, string> = {};
  const exports: Record<string, unknown> = {};
  for (const specifier of specifiers) {
    const subpath = specifier.slice(name.length);
    const file = subpath.slice(1) || "index";
    const { esm, cjs } = codeOf(specifier);
    const types = DATABASE_TYPES[specifier] ?? `export * from "${typesPackage}${subpath}";\n`;
    Object.assign(files, {
      [`${file}.js`]: esm,
      [`${file}.cjs`]: cjs,
      [`${file}.d.ts`]: types,
      [`${file}.d.cts`]: types,
    });
    exports[`.${subpath}`] = {
      require: { types: `./${file}.d.cts`, default: `./${file}.cjs` },
      types: `./${file}.d.ts`,
      default: `./${file}.js`,
    };
  }
  const manifest = {
    name,
    version,
    description: "A stand-in that runs on Pawl, written by `pawl adopt`.",
    license: "MIT",
    pawlStandIn: true,
    type: "module",
    main: "./index.cjs",
    types: "./index.d.ts",
    exports: { ...exports, "./package.json": "./package.json" },
    ...(typesPackage && { dependencies: { [typesPackage]: `npm:${name}@${version}` } }),
    peerDependencies: {
      "@langchain/core": "*",
      pawl: "*",
      ...(typesPackage ? { zod: "*" } : { "@langchain/langgraph-checkpoint": "*" }),
    },
    // Otherwise a package manager would fetch whatever has that name in the registry.
    peerDependenciesMeta: { pawl: { optional: true } },
  };
  return { "package.json": `${JSON.stringify(manifest, null, 2)}\n`, ...files };
}
