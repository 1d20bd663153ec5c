// Installs the published packages of tests/adoption/project outside the checkout, and runs its programs on LangGraph.js,
// after `pawl adopt` and after `--undo`. They must compile and observe the same. With --bench, measures them instead.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { tarballIn } from "./tarball.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const source = join(root, "tests/adoption/project");
const work = mkdtempSync(join(tmpdir(), "pawl-adopt-"));
const tarball = `file:${tarballIn(work)}`;

const PROGRAMS = readdirSync(source)
  .filter((file) => /\.c?ts$/.test(file) && !["types.ts", "benchmark.ts"].includes(file))
  .map((file) => file.replace(/ts$/, "js"));
const NPM = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=error"];
const BENCH_ROUNDS = 3;

function run(cwd: string, command: string, ...args: string[]): void {
  const env = { ...process.env, LANGSMITH_TRACING: "false", OBSERVED: "observed.json" };
  execFileSync(command, args, { cwd, env, stdio: "inherit" });
}

const readJson = (...path: string[]): Record<string, unknown> => JSON.parse(readFileSync(join(...path), "utf8"));
const pawl = (project: string, ...args: string[]): void =>
  run(project, join(project, "node_modules/.bin/pawl"), ...args);
const pnpm = (project: string): void =>
  run(
    project,
    "npx",
    "-y",
    "pnpm@10.34.9",
    "install",
    "--ignore-scripts",
    "--no-frozen-lockfile",
    "--prefer-offline",
    "--loglevel=error",
  );
const compile = (project: string, ...flags: string[]): void =>
  run(project, process.execPath, join(root, "node_modules/typescript/bin/tsc"), ...flags);
const isAdopted = (project: string): boolean =>
  readJson(project, "node_modules/@langchain/langgraph/package.json").pawlStandIn === true;

/** A copy of the programs, in a project that has Pawl among its dependencies. */
function newProject(name: string, manager: "npm" | "pnpm"): string {
  const project = join(work, name);
  mkdirSync(project);
  cpSync(source, project, { recursive: true });
  const { dependencies, overrides, ...rest } = readJson(source, "package.json");
  const settings = manager === "npm" ? { overrides } : { pnpm: { overrides } };
  const own = { ...rest, dependencies: { ...(dependencies as object), pawl: tarball }, ...settings };
  writeFileSync(join(project, "package.json"), `${JSON.stringify(own, null, 2)}\n`);
  return project;
}

function observe(project: string, program: string): Record<string, unknown> {
  run(project, process.execPath, join("out", program));
  return readJson(project, "observed.json");
}

function compare(project: string, program: string, expected: Record<string, unknown> | undefined): void {
  const observed = observe(project, program);
  assert.deepEqual(Object.keys(observed), Object.keys(expected ?? {}));
  for (const [name, value] of Object.entries(observed))
    assert.deepEqual({ [name]: value }, { [name]: expected?.[name] });
  console.log(`${program}: ${Object.keys(observed).length} observations are the same`);
}

/** An adopted copy of a project. LangGraph.js is there for its types alone, which removing its code proves. */
function adoptedCopy(original: string): string {
  const project = join(work, "adopted");
  cpSync(original, project, { recursive: true, verbatimSymlinks: true });
  pawl(project, "adopt");
  run(project, "npm", "install", ...NPM);
  const engines = Object.entries(readJson(project, "package-lock.json").packages as object).filter(([place]) =>
    /(^|\/)node_modules\/(pawl|@langchain\/langgraph)$/.test(place),
  );
  assert.equal(engines.length, 2);
  assert.ok(isAdopted(project));
  for (const name of ["langgraph", "langgraph-checkpoint"]) {
    const folder = join(project, `node_modules/${name}-types-for-pawl/dist`);
    for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
      if (/\.c?js$/.test(file)) rmSync(join(folder, file));
    }
  }
  return project;
}

function check(original: string): void {
  compile(original);
  const expected = new Map(PROGRAMS.map((program) => [program, observe(original, program)]));
  const adopted = adoptedCopy(original);
  compile(adopted);
  for (const program of PROGRAMS) compare(adopted, program, expected.get(program));
  run(adopted, "npm", "ci", "--dry-run", ...NPM);

  pawl(adopted, "adopt", "--undo");
  assert.deepEqual(readJson(adopted, "package.json"), readJson(original, "package.json"));
  run(adopted, "npm", "install", ...NPM);
  assert.ok(!isAdopted(adopted));
  assert.deepEqual(readJson(adopted, "package-lock.json").packages, readJson(original, "package-lock.json").packages);
  compare(adopted, "commonjs.cjs", expected.get("commonjs.cjs"));

  const other = newProject("pnpm", "pnpm");
  pnpm(other);
  pawl(other, "adopt");
  pnpm(other);
  assert.ok(isAdopted(other));
  compile(other);
  for (const program of ["deep-agent.js", "commonjs.cjs"]) compare(other, program, expected.get(program));
  pawl(other, "adopt", "--undo");
  pnpm(other);
  assert.ok(!isAdopted(other));
  compare(other, "commonjs.cjs", expected.get("commonjs.cjs"));
}

/** The sides take turns, and each figure is the median of its rounds. */
function bench(original: string): void {
  compile(original, "--noCheck");
  const sides = [original, adoptedCopy(original)];
  const rounds = Array.from({ length: BENCH_ROUNDS }, () =>
    sides.map((project) => {
      observe(project, "benchmark.js");
      return readJson(project, "figures.json") as Record<string, number>;
    }),
  );
  for (const figure of Object.keys(rounds[0]?.[0] ?? {})) {
    const median = (side: number): number =>
      rounds.map((round) => round[side]?.[figure] as number).sort((a, b) => a - b)[BENCH_ROUNDS >> 1] as number;
    const [before, after] = [median(0), median(1)];
    console.log(
      `${figure}: ${before.toPrecision(3)} before, ${after.toPrecision(3)} after, ${(before / after).toPrecision(3)}×`,
    );
  }
}

try {
  const original = newProject("original", "npm");
  run(original, "npm", "install", ...NPM);
  (process.argv.includes("--bench") ? bench : check)(original);
} finally {
  rmSync(work, { recursive: true, force: true });
}
