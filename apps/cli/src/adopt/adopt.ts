import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { fieldsOf, stringOf } from "@pawl/base";
import { STAND_IN_VERSIONS, standInFiles } from "@pawl/langchain";
import { createTar } from "nanotar";
import { CliError } from "../errors.ts";
import { installedManifest, type Project, readProject } from "./project.ts";
import { readSetting, unlockTarballs, writeSetting } from "./settings-file.ts";

/** The flags of `pawl adopt`. */
export interface AdoptFlags {
  undo?: boolean;
}

const FOLDER = "vendor/pawl";
const RECORD = `${FOLDER}/undo.json`;
const NPM_LOCK = "package-lock.json";
const SECTIONS = ["dependencies", "devDependencies", "optionalDependencies"];

/** A value in one of the project's files, as it was before the first `pawl adopt`. */
interface Setting {
  readonly file: string;
  readonly path: string[];
  readonly value?: unknown;
}

/** What `--undo` needs, and what a later `pawl adopt` can no longer find out. */
interface AdoptionRecord {
  readonly versions: Record<string, string>;
  readonly before: Setting[];
}

const readRecord = (root: string): AdoptionRecord | undefined =>
  existsSync(join(root, RECORD)) ? JSON.parse(readFileSync(join(root, RECORD), "utf8")) : undefined;

const sectionOf = ({ manifest }: Project, name: string): string | undefined =>
  SECTIONS.find((section) => name in fieldsOf(manifest[section]));

/** Writes a stand-in. The digest in its name keeps a package manager from using an older one that it has cached. */
function writeTarball(root: string, name: string, version: string): string {
  const files = Object.entries(standInFiles(name, version)).map(([path, data]) => ({ name: `package/${path}`, data }));
  const tarball = gzipSync(createTar(files, { attrs: { mtime: 0, mode: "644" } }));
  const digest = createHash("sha256").update(tarball).digest("hex").slice(0, 8);
  const path = `${FOLDER}/${name.replace("@langchain/", "")}-${digest}.tgz`;
  writeFileSync(join(root, path), tarball);
  return path;
}

function removeTarballs(root: string): void {
  for (const file of readdirSync(join(root, FOLDER))) {
    if (/^langgraph[a-z-]*-[0-9a-f]{8}\.tgz$/.test(file)) rmSync(join(root, FOLDER, file));
  }
}

/** The places in npm's lock file that hold one of the packages. */
const lockedCopies = (root: string): string[] =>
  Object.keys(fieldsOf(readSetting(root, NPM_LOCK, ["packages"]))).filter((place) =>
    Object.keys(STAND_IN_VERSIONS).some((name) => `/${place}`.endsWith(`/node_modules/${name}`)),
  );

const startRecord = (project: Project): AdoptionRecord => ({
  versions: Object.fromEntries(
    Object.entries(STAND_IN_VERSIONS).map(([name, latest]) => [
      name,
      stringOf(
        installedManifest(project, name)?.version ??
          readSetting(project.root, NPM_LOCK, ["packages", `node_modules/${name}`, "version"]),
      ) ?? latest,
    ]),
  ),
  before: lockedCopies(project.root).map((place) => {
    const path = ["packages", place];
    return { file: NPM_LOCK, path, value: readSetting(project.root, NPM_LOCK, path) };
  }),
});

function adoptProject(project: Project): string {
  const { root, manager, overrides } = project;
  const home = sectionOf(project, "pawl");
  if (home === undefined) {
    throw new CliError("INVALID_PROJECT", "package.json does not list pawl. Install it in this project first.");
  }
  const record = readRecord(root) ?? startRecord(project);
  mkdirSync(join(root, FOLDER), { recursive: true });
  removeTarballs(root);
  const settings = Object.entries(record.versions).flatMap(([name, version]): Setting[] => {
    const spec = `file:${writeTarball(root, name, version)}`;
    return [
      { file: "package.json", path: [sectionOf(project, name) ?? home, name], value: spec },
      { file: overrides.file, path: [...overrides.path, name], value: manager === "npm" ? `$${name}` : spec },
    ];
  });
  for (const { file, path } of settings) {
    const known = record.before.some((old) => old.file === file && old.path.join() === path.join());
    if (!known) record.before.push({ file, path, value: readSetting(root, file, path) });
  }
  // First, so that whatever follows can be undone.
  writeFileSync(join(root, RECORD), `${JSON.stringify(record, null, 2)}\n`);
  for (const { file, path, value } of settings) writeSetting(root, file, path, value);
  return [
    `Wrote stand-ins for LangGraph.js to ${FOLDER}, and pointed package.json at them. Commit both.`,
    `Next, run: ${manager} install`,
    "Threads that LangGraph.js saved are copied by pawl import. To go back, run: pawl adopt --undo",
    ...(home === "dependencies"
      ? []
      : [`The stand-ins need pawl in production too: move it from ${home} to dependencies.`]),
  ].join("\n");
}

function undoAdoption({ root, manager }: Project): string {
  const record = readRecord(root);
  if (record === undefined) throw new CliError("NOT_ADOPTED", `There is nothing to undo: ${RECORD} does not exist.`);
  // npm would keep a stand-in, whose version satisfies every range that the original does.
  for (const place of lockedCopies(root)) writeSetting(root, NPM_LOCK, ["packages", place], undefined);
  for (const name of manager === "npm" ? Object.keys(record.versions) : []) {
    const installed = `node_modules/${name}`;
    if (readSetting(root, `${installed}/package.json`, ["pawlStandIn"]))
      rmSync(join(root, installed), { recursive: true });
  }
  // pnpm 11 refuses a lock file that names local packages which no override explains.
  unlockTarballs(join(root, "pnpm-lock.yaml"), FOLDER);
  for (const { file, path, value } of record.before) {
    if (existsSync(join(root, file))) writeSetting(root, file, path, value);
  }
  removeTarballs(root);
  rmSync(join(root, RECORD));
  for (const folder of [FOLDER, dirname(FOLDER)].map((path) => join(root, path))) {
    if (readdirSync(folder).length === 0) rmdirSync(folder);
  }
  return [
    "Removed the stand-ins, and restored package.json.",
    `Next, run: ${manager} install`,
    "LangGraph.js does not read the threads that Pawl saved.",
  ].join("\n");
}

/** Puts the project in a folder on Pawl's engine, or takes it off again. Gives what to tell the user. */
export function adopt(folder: string, { undo }: AdoptFlags): string {
  const project = readProject(folder);
  return `${undo ? undoAdoption(project) : adoptProject(project)}\n`;
}
