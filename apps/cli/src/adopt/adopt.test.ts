import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parseTarGzip } from "nanotar";
import { expect, it, onTestFinished } from "vitest";
import { adopt } from "./adopt.ts";

// scripts/check-adopt.ts installs and runs what is written here.

const MANIFEST = { devDependencies: { "@langchain/langgraph": "^1.2.0" }, dependencies: { pawl: "^0.1.0" } };

function project(files: Record<string, object | string>): string {
  const root = mkdtempSync(join(tmpdir(), "pawl-adopt-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), typeof content === "string" ? content : `${JSON.stringify(content, null, "\t")}\n`);
  }
  return root;
}

const text = (root: string, file: string): string => readFileSync(join(root, file), "utf8");
const json = (root: string, file = "package.json") => JSON.parse(text(root, file));

const contents = (root: string): string[][] =>
  readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => [
    entry.name,
    entry.isFile() ? text(entry.parentPath, entry.name) : "",
  ]);

it("points each package at its stand-in, in the section that had it", () => {
  const root = project({ "package.json": MANIFEST });
  expect(adopt(root, {})).toContain("npm install");
  const { dependencies, devDependencies, overrides } = json(root);
  expect(devDependencies["@langchain/langgraph"]).toMatch(/^file:vendor\/pawl\/langgraph-\w{8}\.tgz$/);
  expect(existsSync(join(root, dependencies["@langchain/langgraph-checkpoint-sqlite"].slice(5)))).toBe(true);
  expect(overrides["@langchain/langgraph-checkpoint"]).toBe("$@langchain/langgraph-checkpoint");
});

it("keeps the types of the version that was installed", async () => {
  const root = project({
    "package.json": MANIFEST,
    "node_modules/@langchain/langgraph/package.json": { version: "1.2.9" },
  });
  adopt(root, {});
  const files = await parseTarGzip(
    readFileSync(join(root, json(root).devDependencies["@langchain/langgraph"].slice(5))),
  );
  expect(JSON.parse(files.find(({ name }) => name === "package/package.json")?.text ?? "")).toMatchObject({
    version: "1.2.9",
    dependencies: { "langgraph-types-for-pawl": "npm:@langchain/langgraph@1.2.9" },
  });
});

it.each<[string, Record<string, object | string>]>([
  [
    "npm",
    { "package.json": { ...MANIFEST, overrides: { "@langchain/langgraph": "1.2.1" } }, "vendor/other.txt": "Mine" },
  ],
  ["pnpm 10", { "package.json": MANIFEST, "pnpm-lock.yaml": "" }],
  ["pnpm 11", { "package.json": { ...MANIFEST, packageManager: "pnpm@11.0.0" } }],
  ["a pnpm workspace", { "package.json": MANIFEST, "pnpm-workspace.yaml": "# Ours\noverrides:\n  left-pad: 1.0.0\n" }],
])("changes nothing when run again, and is undone to the byte, with %s", (_, files) => {
  const root = project(files);
  const before = contents(root);
  adopt(root, {});
  const adopted = contents(root);
  adopt(root, {});
  expect(contents(root)).toEqual(adopted);
  adopt(root, { undo: true });
  expect(contents(root)).toEqual(before);
});

it("writes overrides where that version of pnpm reads them", () => {
  const old = project({ "package.json": MANIFEST, "pnpm-lock.yaml": "" });
  expect(adopt(old, {})).toContain("pnpm install");
  expect(json(old).pnpm.overrides["@langchain/langgraph"]).toMatch(/^file:vendor/);
  const recent = project({ "package.json": MANIFEST, "node_modules/.modules.yaml": "packageManager: pnpm@11.1.0\n" });
  adopt(recent, {});
  expect(text(recent, "pnpm-workspace.yaml")).toMatch(/^overrides:\n {2}"@langchain\/langgraph": file:vendor/);
});

it("takes the stand-ins and their dependents out of pnpm's lock file when it is undone", () => {
  const root = project({ "package.json": MANIFEST, "pnpm-lock.yaml": "" });
  adopt(root, {});
  const spec = json(root).devDependencies["@langchain/langgraph"];
  const kept = "snapshots:\n  zod@4.6.7: {}\n";
  const locked = `  langchain@1.6.7:\n    dependencies:\n      '@langchain/langgraph': ${spec}\n  '@langchain/langgraph@${spec}': {}\n`;
  writeFileSync(join(root, "pnpm-lock.yaml"), kept + locked);
  adopt(root, { undo: true });
  expect(text(root, "pnpm-lock.yaml")).toBe(kept);
});

it("keeps what was added since, when it is undone", () => {
  const root = project({ "package.json": MANIFEST });
  adopt(root, {});
  const manifest = json(root);
  writeFileSync(
    join(root, "package.json"),
    JSON.stringify({ ...manifest, overrides: { ...manifest.overrides, ms: "2" } }),
  );
  adopt(root, { undo: true });
  expect(json(root)).toEqual({ ...MANIFEST, overrides: { ms: "2" } });
});

it.each<[Record<string, object | string>, string, RegExp]>([
  [{ "index.js": "" }, "", /no package.json/],
  [{ "package.json": "{" }, "", /not valid JSON/],
  [{ "package.json": {} }, "", /does not list pawl/],
  [{ "package.json": MANIFEST, "yarn.lock": "" }, "", /uses yarn.*npm and pnpm/],
  [{ "package.json": { workspaces: ["app"] }, "app/package.json": MANIFEST }, "app", /part of a workspace/],
])("refuses a project that it cannot adopt, and writes nothing: %j", (files, folder, message) => {
  const root = project(files);
  const before = contents(root);
  expect(() => adopt(join(root, folder), {})).toThrow(message);
  expect(contents(root)).toEqual(before);
});

it("refuses to undo what was not done", () => {
  expect(() => adopt(project({ "package.json": MANIFEST }), { undo: true })).toThrow(/nothing to undo/);
});
