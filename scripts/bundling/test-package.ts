// A process starts several times sooner from the built package than from the source, and it is what users run.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { copyFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildViewer } from "../../apps/viewer/build.ts";
import { buildOnce } from "../../apps/viewer/build-once.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));
const cache = join(root, "node_modules/.cache/pawl-package");

/** The programs that tests run as processes. They are built together with the package. */
const PROGRAMS = [
  "apps/examples/src/start.ts",
  "tests/crashes/worker.ts",
  "tests/server/server-process.ts",
  "tests/waiting/killed-order.ts",
] as const;

const SOURCES = ["src", "packages", "apps/cli", "apps/examples/src", "scripts/bundling", "tests"];

const sourceFilesIn = (folder: string): string[] =>
  readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return /^(node_modules|\..*)$/.test(entry.name) ? [] : sourceFilesIn(path);
    return /(?<!\.test)\.ts$/.test(entry.name) ? [path] : [];
  });

function sourceHash(page: string): string {
  const settings = ["package.json", "pnpm-lock.yaml", "tsdown.config.ts"].map((name) => join(root, name));
  const files = [...settings, ...SOURCES.flatMap((folder) => sourceFilesIn(join(root, folder)))];
  const hash = createHash("sha256").update(page);
  for (const file of files.sort()) hash.update(readFileSync(file));
  return hash.digest("hex").slice(0, 16);
}

async function buildInto(folder: string, page: string): Promise<void> {
  const [{ build }, { forNode }] = await Promise.all([import("tsdown"), import("../../tsdown.config.ts")]);
  const programs = Object.fromEntries(PROGRAMS.map((path) => [basename(path, ".ts"), path]));
  const outDir = join(folder, "dist");
  const entry = [...forNode.entry, programs];
  await build({ ...forNode, config: false, cwd: root, entry, outDir, dts: false, logLevel: "error" });
  await writeFile(join(outDir, "viewer-page.cjs"), `exports.html = ${JSON.stringify(page)};\n`);
  await copyFile(join(root, "package.json"), join(folder, "package.json"));
}

async function buildPackage(): Promise<string> {
  const page = await buildViewer();
  const folder = join(cache, sourceHash(page));
  await buildOnce(folder, (draft) => buildInto(draft, page));
  return folder;
}

let built: Promise<string> | undefined;

/** The path of the built `pawl` command, or of a test program. They are built again only when the source has changed. */
export async function builtProgram(name: "cli" | (typeof PROGRAMS)[number]): Promise<string> {
  built ??= buildPackage();
  return join(await built, "dist", `${basename(name, ".ts")}.js`);
}
