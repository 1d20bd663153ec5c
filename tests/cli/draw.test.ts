import { expect, test } from "vitest";
import { CONFIG, graphSource, project } from "../../apps/cli/fixtures/project.ts";
import { pawl } from "./command.ts";

const source = graphSource('"hi"');

test("draw prints the config's only graph as Mermaid, and exits although the module holds a timer", async () => {
  const folder = project({ "pawl.json": CONFIG, "graph.ts": `${source}setInterval(() => {}, 1000);` });
  expect(await pawl(folder, "draw").ended).toEqual({
    code: 0,
    out: expect.stringMatching(/^flowchart TD\n.*"say"/s),
    err: "",
  });
});

test("draw takes a file whose default export makes a builder, through the project's own path aliases", async () => {
  const folder = project({
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    "src/graph.ts": source,
    "my graphs #1/make.ts": 'import { builder } from "@/graph"; export default async () => builder;',
  });
  const { out } = await pawl(folder, "draw", ".\\my graphs #1\\make.ts", "--format", "json").ended;
  expect(JSON.parse(out).nodes.map(({ id }) => id)).toEqual(["__start__", "say", "__end__"]);
});

test.for([
  ["no config", {}, /There is no pawl.json or langgraph.json here/],
  ["a missing file", { "pawl.json": CONFIG }, /Cannot load .\/graph.ts: Cannot find module/],
  [
    "a missing export",
    { "pawl.json": CONFIG, "graph.ts": "export const grahp = 1" },
    /no export named graph. It exports grahp/,
  ],
  ["a syntax error", { "pawl.json": CONFIG, "graph.ts": "\nconst = 1" }, /graph.ts:2:6/],
  [
    "a module that throws",
    { "pawl.json": CONFIG, "graph.ts": '\nthrow new Error("a\\n\\x1b[2Jb")' },
    /: a b \(at .*graph.ts:2:/,
  ],
  ["an export that is no graph", { "pawl.json": CONFIG, "graph.ts": "export const graph = {}" }, /is not a Pawl graph/],
  [
    "several graphs",
    { "pawl.json": '{ "graphs": { "a": "a.ts", "b": "b.ts" } }' },
    /Say which graph to draw. The config has a, b/,
  ],
])("%s is one line of error", async ([, files, message]) => {
  const { code, out, err } = await pawl(project(files), "draw").ended;
  expect(err.trimEnd().split("\n")).toEqual([expect.stringMatching(message)]);
  expect([code, out]).toEqual([1, ""]);
});

test("--help lists the commands", async () => {
  const { out } = await pawl(project({}), "--help").ended;
  expect([...out.matchAll(/^ {2}([a-z-]+) \[/gm)].map(([, name]) => name)).toEqual([
    "dev",
    "serve",
    "worker",
    "view",
    "draw",
    "check",
    "replay",
    "import",
    "adopt",
    "help",
  ]);
});
