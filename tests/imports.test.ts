import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { importFaults } from "../scripts/import-rules.ts";
import { root } from "./type-check.ts";

test.for([
  ["packages/graph/src/a.ts", 'import { a } from "@pawl/messages"', "graph may import base"],
  ["packages/models/src/a.ts", 'export type { A } from "@pawl/tools"', "models may import base, graph, messages"],
  ["packages/tools/src/a.ts", 'import "../../graph/src/ids.ts"', "must stay inside packages/tools/"],
  ["packages/tools/src/a.test.ts", 'import "@pawl/graph/src/ids.ts"', "only by its name"],
  ["packages/models/src/a.ts", 'await import("@langchain/core/messages")', "only tests may import LangChain"],
  ["src/index.ts", 'export * from "langchain"', "only tests may import LangChain"],
  ["packages/agent/src/a.ts", 'import "pawl/testing"', "cannot import the root package"],
  ["packages/new/src/a.ts", 'import "zod"', "add new to the layout"],
  ["apps/examples/src/a.ts", 'import "@pawl/graph"', "as users do"],
] as const)("%s may not say %s", ([file, source, fault]) => {
  expect(importFaults(file, source)).toEqual([expect.stringContaining(fault)]);
});

test.for([
  ["packages/tools/src/a.ts", 'import "@pawl/graph"; import "./b.ts"; import "zod"'],
  ["packages/graph/src/a.ts", '// import "@pawl/messages"'],
  ["packages/graph/src/a.test.ts", 'import "@langchain/langgraph"; import "@pawl/memory"'],
] as const)("%s may say %s", ([file, source]) => {
  expect(importFaults(file, source)).toEqual([]);
});

test("the import check fails on a workspace with a wrong import, and names the file", () => {
  const workspace = mkdtempSync(join(tmpdir(), "pawl-imports-"));
  onTestFinished(() => rmSync(workspace, { recursive: true }));
  mkdirSync(join(workspace, "packages/graph/src"), { recursive: true });
  writeFileSync(join(workspace, "packages/graph/src/loop.ts"), 'import "@pawl/agent";');

  const args = ["--import", "tsx", "scripts/check-imports.ts", workspace];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  expect(stderr).toContain('packages/graph/src/loop.ts imports "@pawl/agent"');
  expect(status).toBe(1);
});
