import { expect, test } from "vitest";
import { CONFIG, graphSource, project, write } from "../../apps/cli/fixtures/project.ts";
import { pawl, post, turn } from "./command.ts";

const ALIASES = '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }';

const lazyGraph = (expression: string, imports: string): string =>
  graphSource(expression, imports).replace("(_, runtime) =>", "async () =>");

async function logOf(url: string, graph: string): Promise<unknown> {
  return (await post(url, "runs/wait", { assistant_id: graph, input: { log: [] } })).json();
}

test("a CommonJS project has require, __dirname and tsx's interop, with one instance of each file and of Pawl", async () => {
  const imports = `import greet, { mark } from "compiled";
    import { state } from "./state";
    state.loads++;
    const later = async () => (await import("./later")).describe();`;
  const parts = 'greet() + mark, require("./data.json").word, String(__dirname === import.meta.dirname), await later()';
  const folder = project({
    "package.json": "{}",
    "pawl.json": CONFIG,
    "node_modules/compiled/index.js": 'Object.assign(exports, { __esModule: true, default: () => "hi", mark: "!" });',
    "data.json": '{ "word": "json" }',
    "state.ts": "export const state = { loads: 0 };",
    "later.ts": `import { getConfig, task } from "pawl"; import { state } from "./state";
      export const describe = task("describe", () => getConfig().metadata.langgraph_node + state.loads);`,
    "graph.ts": lazyGraph(parts, imports),
  });
  const url = await pawl(folder, "serve", "--port", "0").url();
  expect(await turn(url)).toEqual({ log: ["hi!", "json", "true", "say1"] });
});

test("a graph may be the module.exports of a JavaScript file", async () => {
  const folder = project({
    "package.json": '{ "type": "module" }',
    "graph.cjs": `const { Annotation, START, StateGraph } = require("pawl");
      module.exports = new StateGraph(Annotation.Root({ a: Annotation() })).addNode("say", () => ({})).addEdge(START, "say");`,
  });
  expect(await pawl(folder, "draw", "graph.cjs").ended).toMatchObject({
    out: expect.stringContaining('"say"'),
    err: "",
  });
});

test("a CommonJS project with a top-level await loads as ES modules, and no file runs twice", async () => {
  const folder = project({
    "package.json": "{}",
    "pawl.json": CONFIG,
    "first.ts": 'console.error("first");',
    "word.ts": 'export const word = await Promise.resolve("hi");',
    "graph.ts": graphSource("word", 'import "./first"; import { word } from "./word";'),
  });
  expect(await pawl(folder, "draw").ended).toMatchObject({ code: 0, err: "first\n" });
});

test.for(["module", "commonjs"])(
  "each graph of a %s monorepo has its own path aliases, in later imports too",
  async (type) => {
    const imports = 'import { name } from "@/name.js"; import { shared } from "../../../lib/src";';
    const app = (name: string) => ({
      [`apps/${name}/tsconfig.json`]: ALIASES,
      [`apps/${name}/src/name.ts`]: `export const name = "${name}";`,
      [`apps/${name}/src/late.ts`]: `export const late = "late ${name}";`,
      [`apps/${name}/src/graph.ts`]: lazyGraph('name, shared, (await import("@/late")).late', imports),
    });
    const folder = project({
      "package.json": JSON.stringify({ type }),
      "langgraph.json": '{ "graphs": { "a": "./apps/a/src/graph.ts:graph", "b": "./apps/b/src/graph.ts:graph" } }',
      "lib/tsconfig.json": ALIASES,
      "lib/src/index.ts": 'export * from "@/shared";',
      "lib/src/shared.ts": 'export const shared = "lib";',
      ...app("a"),
      ...app("b"),
    });
    const url = await pawl(folder, "serve", "--port", "0").url();
    expect(await logOf(url, "a")).toEqual({ log: ["a", "lib", "late a"] });
    expect(await logOf(url, "b")).toEqual({ log: ["b", "lib", "late b"] });
  },
);

test("dev reloads when a required file changes", async () => {
  const folder = project({
    "package.json": "{}",
    "pawl.json": CONFIG,
    "words/word.ts": 'export const word = "one";',
    "graph.ts": graphSource("word", 'import { word } from "./words/word";'),
  });
  const dev = pawl(folder, "dev", "--port", "0");
  expect(await turn(await dev.url())).toEqual({ log: ["one"] });
  write(folder, { "words/word.ts": 'export const word = "two";' });
  expect(await turn(await dev.url())).toEqual({ log: ["one", "two"] });
});
