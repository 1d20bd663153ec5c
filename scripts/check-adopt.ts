// Installs the published packages of tests/adoption/project outside the checkout, and runs its programs on LangGraph.js,
// after `pawl adopt` and after `--undo`. They must compile and observe the same. With --bench, measures them instead.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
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
const PNPM = ["--ignore-scripts", "--no-frozen-lockfile", "--prefer-offline", "--loglevel=error"];
const BENCH_ROUNDS = 3;

async function run(cwd: string, [command = "", ...args]: string[], variables = {}): Promise<void> {
  const env = { ...process.env, LANGSMITH_TRACING: "false", ...variables };
  const [code] = await once(spawn(command, args, { cwd, env, stdio: "inherit" }), "exit");
  assert.equal(code, 0, `${command} ${args.join(" ")} failed in ${cwd}`);
}

type Json = Record<string, unknown>;

const readJson = (...path: string[]): Json => JSON.parse(readFileSync(join(...path), "utf8"));
const pawl = (project: string, ...args: string[]) => run(project, [join(project, "node_modules/.bin/pawl"), ...args]);
const npm = (project: string, ...args: string[]) => run(project, ["npm", ...args, ...NPM]);
const pnpm = (project: string) => run(project, ["npx", "-y", "pnpm@10.34.9", "install", ...PNPM]);
const compile = (project: string, ...flags: string[]) =>
  run(project, [process.execPath, join(root, "node_modules/typescript/bin/tsc"), ...flags]);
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

/** What each of the programs observes, by its name. Two run at a time. */
async function observe(project: string, programs: readonly string[]): Promise<Map<string, Json>> {
  const waiting = [...programs];
  const lane = async (): Promise<void> => {
    for (let program = waiting.pop(); program !== undefined; program = waiting.pop()) {
      await run(project, [process.execPath, join("out", program)], { OBSERVED: `${program}.json` });
    }
  };
  await Promise.all([lane(), lane()]);
  return new Map(programs.map((program) => [program, readJson(project, `${program}.json`)]));
}

async function compare(project: string, programs: readonly string[], expected: Map<string, Json>): Promise<void> {
  for (const [program, observed] of await observe(project, programs)) {
    const wanted = expected.get(program) ?? {};
    assert.deepEqual(Object.keys(observed), Object.keys(wanted));
    for (const name of Object.keys(observed)) assert.deepEqual({ [name]: observed[name] }, { [name]: wanted[name] });
    console.log(`${program}: ${Object.keys(observed).length} observations are the same`);
  }
}

/** An adopted copy of a project. LangGraph.js is there for its types alone, which removing its code proves. */
async function adoptedCopy(original: string): Promise<string> {
  const project = join(work, "adopted");
  cpSync(original, project, { recursive: true, verbatimSymlinks: true });
  await pawl(project, "adopt");
  await npm(project, "install");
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

async function checkNpm(original: string, expected: Map<string, Json>): Promise<void> {
  const project = await adoptedCopy(original);
  await compile(project);
  await compare(project, PROGRAMS, expected);
  await npm(project, "ci", "--dry-run");
  await pawl(project, "adopt", "--undo");
  assert.deepEqual(readJson(project, "package.json"), readJson(original, "package.json"));
  await npm(project, "install");
  assert.ok(!isAdopted(project));
  assert.deepEqual(readJson(project, "package-lock.json").packages, readJson(original, "package-lock.json").packages);
  await compare(project, ["commonjs.cjs"], expected);
}

async function checkPnpm(expected: Map<string, Json>): Promise<void> {
  const project = newProject("pnpm", "pnpm");
  await pnpm(project);
  await pawl(project, "adopt");
  await pnpm(project);
  assert.ok(isAdopted(project));
  await compile(project);
  await compare(project, ["deep-agent.js", "commonjs.cjs"], expected);
  await pawl(project, "adopt", "--undo");
  await pnpm(project);
  assert.ok(!isAdopted(project));
  await compare(project, ["commonjs.cjs"], expected);
}

async function check(original: string): Promise<void> {
  await compile(original);
  const expected = await observe(original, PROGRAMS);
  // Both end before their folders are removed.
  for (const result of await Promise.allSettled([checkNpm(original, expected), checkPnpm(expected)])) {
    if (result.status === "rejected") throw result.reason;
  }
}

/** The sides take turns, and each figure is the median of its rounds. */
async function bench(original: string): Promise<void> {
  await compile(original, "--noCheck");
  const sides = [original, await adoptedCopy(original)].map((project) => ({ project, rounds: [] as Json[] }));
  for (let round = 0; round < BENCH_ROUNDS; round++) {
    for (const { project, rounds } of sides) {
      await observe(project, ["benchmark.js"]);
      rounds.push(readJson(project, "figures.json"));
    }
  }
  for (const figure of Object.keys(sides[0]?.rounds[0] ?? {})) {
    const [before = 0, after = 0] = sides.map(
      ({ rounds }) => rounds.map((figures) => figures[figure] as number).sort((a, b) => a - b)[BENCH_ROUNDS >> 1],
    );
    console.log(`${figure}: ${[before, after, before / after].map((value) => value.toPrecision(3)).join(" | ")}×`);
  }
}

try {
  const original = newProject("original", "npm");
  await npm(original, "install");
  await (process.argv.includes("--bench") ? bench : check)(original);
} finally {
  rmSync(work, { recursive: true, force: true });
}
