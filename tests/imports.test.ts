import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { importFaults, layeringFaults } from "../scripts/import-rules.ts";
import { root } from "./type-check.ts";

test.for([
  ["packages/graph/src/a.ts", 'import { a } from "@pawl/messages"', "graph may import base"],
  ["packages/models/src/a.ts", 'export type { A } from "@pawl/tools"', "models may import base, graph, messages"],
  ["packages/tools/src/a.ts", 'import "../../graph/src/ids.ts"', "must stay inside packages/tools/"],
  ["packages/tools/src/a.test.ts", 'import "@pawl/graph/src/ids.ts"', "only by its name"],
  ["packages/models/src/a.ts", 'await import("@langchain/core/messages")', "only tests may import LangChain"],
  ["src/index.ts", 'export * from "langchain"', "only tests may import LangChain"],
  ["packages/agent/src/a.ts", 'import "pawl/testing"', "cannot import the root package"],
  ["packages/new/src/a.ts", 'import "zod/v4"', "add new to the layout"],
  ["packages/server/src/a.ts", 'import * as z from "zod"', 'import "zod/v4"'],
  ["apps/examples/src/a.ts", 'import "@pawl/graph"', "as users do"],
] as const)("%s may not say %s", ([file, source, fault]) => {
  expect(importFaults(file, source)).toEqual([expect.stringContaining(fault)]);
});

test.for([
  ["packages/tools/src/a.ts", 'import "@pawl/graph"; import "./b.ts"; import "zod/v4"'],
  ["packages/graph/src/a.ts", '// import "@pawl/messages"'],
  ["packages/graph/src/a.test.ts", 'import "@langchain/langgraph"; import "@pawl/memory"'],
] as const)("%s may say %s", ([file, source]) => {
  expect(importFaults(file, source)).toEqual([]);
});

const faultsOf = (files: Record<string, string>): string[] => layeringFaults(new Map(Object.entries(files)));

/** Files of the server package, by their paths under its src. */
const inServer = (files: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(files).map(([file, source]) => [`packages/server/src/${file}`, source]));

test.for<[string, Record<string, string>]>([
  ["two folders, through different files", { "a/x.ts": 'import "../b/x.ts"', "b/y.ts": 'import "../a/y.ts"' }],
  ["a type import", { "a/x.ts": 'import "../b/x.ts"', "b/x.ts": 'import type { A } from "../a/x.ts"' }],
  ["the root and a folder", { "x.ts": 'import "./a/x.ts"', "a/x.ts": 'export * from "../y.ts"' }],
  ["a folder and its subfolder", { "a/x.ts": 'import "./b/x.ts"', "a/b/x.ts": 'await import("../y.ts")' }],
  ["the index", { "index.ts": 'export * from "./a/x.ts"', "a/x.ts": 'import "../index.ts"' }],
  ["three folders", { "a/x.ts": 'import "../b/x.ts"', "b/x.ts": 'import "../c/x.ts"', "c/x.ts": 'import "../a/x.ts"' }],
])("a cycle of %s is refused, with each of its imports", ([, files]) => {
  const faults = faultsOf(inServer(files));
  expect(faults).toEqual([expect.stringContaining("cycle")]);
  for (const file of Object.keys(inServer(files))) expect(faults[0]).toContain(`${file} imports`);
});

test.for<[string, Record<string, string>]>([
  ["an index and the root", { "index.ts": 'export * from "./a/x.ts"', "a/x.ts": 'import "../errors.ts"' }],
  ["files of one folder", { "a/x.ts": 'import "./y.ts"', "a/y.ts": 'import "./x.ts"' }],
  ["a test", { "a/x.ts": 'import "../b/x.ts"', "b/x.test.ts": 'import "../a/x.ts"' }],
  ["two ways to one folder", { "a/x.ts": 'import "../b/x.ts"; import "../c/x.ts"', "b/x.ts": 'import "../c/x.ts"' }],
])("%s make no cycle of folders", ([, files]) => {
  expect(faultsOf(inServer(files))).toEqual([]);
});

test.for([
  ["packages/graph/src/a.ts", "node:util", 1],
  ["packages/base/src/a.ts", "crypto", 1],
  ["packages/base/src/platform/a.ts", "node:crypto", 0],
  ["packages/graph/src/a.test.ts", "node:util", 0],
  ["packages/server/src/a.ts", "node:http", 0],
] as const)("%s importing %s has %i faults", ([file, specifier, count]) => {
  const faults = faultsOf({ [file]: `import { a } from "${specifier}"` });
  expect(faults).toEqual(Array(count).fill(expect.stringContaining("only packages/base/src/platform/")));
});

test.for([
  ['import { task, hidden } from "@pawl/graph"', ["hidden"]],
  ['import { hidden as task } from "@pawl/graph"', ["hidden"]],
  ['export { hidden } from "@pawl/graph"', ["hidden"]],
  ['import { OnlyAType } from "@pawl/graph"', ["OnlyAType"]],
  ['import { task } from "@pawl/base"', ["task"]],
  ['import * as graph from "@pawl/graph"; await import("@pawl/base")', ["*", "*"]],
  [
    'import { task, renamed, type Hidden } from "@pawl/graph"; import type { Other } from "@pawl/base"',
    ["Hidden", "Other"],
  ],
  ['import { task, renamed, type OnlyAType } from "@pawl/graph"; import type { task as T } from "@pawl/graph"', []],
  ['import { anything } from "@pawl/tools"; import { z } from "zod"; import { own } from "./b.ts"', []],
] as const)("an agent file that says %s takes the private names %j", ([source, names]) => {
  const faults = faultsOf({
    "src/index.ts": 'export { task, renamed as other, type OnlyAType } from "@pawl/graph"',
    "src/tools.ts": 'export * from "@pawl/tools"',
    "packages/agent/src/a.ts": source,
    "packages/agent/src/a.test.ts": 'import { hidden } from "@pawl/graph"',
  });
  expect(faults).toEqual(names.map((name) => expect.stringContaining(`a.ts imports ${name} from`)));
});

test("the import check fails on a workspace with a wrong import, and names the file", () => {
  const workspace = mkdtempSync(join(tmpdir(), "pawl-imports-"));
  onTestFinished(() => rmSync(workspace, { recursive: true }));
  mkdirSync(join(workspace, "packages/graph/src"), { recursive: true });
  writeFileSync(join(workspace, "packages/graph/src/loop.ts"), 'import "@pawl/agent";');
  mkdirSync(join(workspace, "packages/messages/src"), { recursive: true });
  writeFileSync(join(workspace, "packages/messages/src/id.ts"), 'import "node:crypto";');

  const args = ["--import", "tsx", "scripts/check-imports.ts", workspace];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  expect(stderr).toContain('packages/graph/src/loop.ts imports "@pawl/agent"');
  expect(stderr).toContain('packages/messages/src/id.ts imports "node:crypto"');
  expect(status).toBe(1);
});
