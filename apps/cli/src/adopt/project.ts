import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Fields, fieldsOf } from "@pawl/base";
import { CliError } from "../errors.ts";
import { readSetting } from "./settings-file.ts";

/** The project that `pawl adopt` changes. */
export interface Project {
  readonly root: string;
  readonly manifest: Fields;
  readonly manager: "npm" | "pnpm";
  /** Where its package manager looks for overrides. */
  readonly overrides: { file: string; path: string[] };
}

const WORKSPACE = "pnpm-workspace.yaml";

const LOCK_FILES = {
  "pnpm-lock.yaml": "pnpm",
  [WORKSPACE]: "pnpm",
  "package-lock.json": "npm",
  "yarn.lock": "yarn",
  "bun.lock": "bun",
  "bun.lockb": "bun",
};

function readManifest(folder: string): Fields | undefined {
  const file = join(folder, "package.json");
  if (!existsSync(file)) return undefined;
  try {
    return fieldsOf(JSON.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, "")));
  } catch (error) {
    throw new CliError("INVALID_PROJECT", `${file} is not valid JSON: ${(error as Error).message}`);
  }
}

const ancestorsOf = (folder: string): string[] =>
  dirname(folder) === folder ? [] : [dirname(folder), ...ancestorsOf(dirname(folder))];

/** Package managers read overrides only at the root of a workspace. */
function checkIsRoot(root: string): void {
  if (Object.keys(LOCK_FILES).some((file) => existsSync(join(root, file)))) return;
  const above = ancestorsOf(root).find(
    (folder) => existsSync(join(folder, WORKSPACE)) || readManifest(folder)?.workspaces,
  );
  if (above === undefined) return;
  throw new CliError("INVALID_PROJECT", `This package is part of a workspace. Run pawl adopt at its root, ${above}.`);
}

/** Reads the project in a folder. */
export function readProject(root: string): Project {
  const manifest = readManifest(root);
  if (manifest === undefined) {
    throw new CliError("INVALID_PROJECT", `There is no package.json in ${root}. Run pawl adopt in your project.`);
  }
  checkIsRoot(root);
  const declared = manifest.packageManager ?? readSetting(root, "node_modules/.modules.yaml", ["packageManager"]);
  const [named, version = ""] = typeof declared === "string" ? declared.split("@") : [];
  const manager = named ?? Object.entries(LOCK_FILES).find(([file]) => existsSync(join(root, file)))?.[1] ?? "npm";
  if (manager === "npm") return { root, manifest, manager, overrides: { file: "package.json", path: ["overrides"] } };
  if (manager !== "pnpm") {
    throw new CliError("INVALID_PROJECT", `This project uses ${manager}, and pawl adopt works with npm and pnpm.`);
  }
  // pnpm 11 no longer reads its settings from package.json.
  const inWorkspace = Number.parseInt(version, 10) >= 11 || readSetting(root, WORKSPACE, ["overrides"]) !== undefined;
  const overrides = inWorkspace
    ? { file: WORKSPACE, path: ["overrides"] }
    : { file: "package.json", path: ["pnpm", "overrides"] };
  return { root, manifest, manager, overrides };
}

/** The manifest of an installed package. pnpm keeps one that the project does not name beside those that need it. */
export function installedManifest({ root }: Project, name: string): Fields | undefined {
  const besides = ["langchain", "@langchain/langgraph"]
    .map((other) => ({ other, link: join(root, "node_modules", other) }))
    .filter(({ link }) => existsSync(link))
    .map(({ other, link }) => realpathSync(link).slice(0, -other.length));
  const folders = [join(root, "node_modules"), ...besides, join(root, "node_modules/.pnpm/node_modules")];
  return folders.map((folder) => readManifest(join(folder, name))).find(Boolean);
}
