// Installs Pawl into a new project outside the checkout, and compiles and runs the programs of ./installed there.
// Then follows the tutorial in a second project.
// "tarball" packs the working tree; "git" installs the last commit. Further arguments are versions of zod to try in turn.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import manifest from "../package.json" with { type: "json" };
import { tarballIn } from "./tarball.ts";
import { followTutorial } from "./tutorial.ts";

const root = fileURLToPath(new URL("..", import.meta.url));

function run(cwd: string, command: string, ...args: string[]): void {
  execFileSync(command, args, { cwd, stdio: "inherit" });
}

const SOURCES: Record<string, (project: string) => string> = {
  git: () => `git+${pathToFileURL(root)}`,
  tarball: tarballIn,
};

const source = SOURCES[process.argv[2] ?? ""];
if (!source) throw new Error(`Say where to install from: ${Object.keys(SOURCES).join(" or ")}.`);

const zods = process.argv.length > 3 ? process.argv.slice(3) : ["4"];
const INSTALL = ["install", "--no-audit", "--no-fund", "--loglevel=error", "--allow-git=root"];

const project = mkdtempSync(join(tmpdir(), "pawl-install-"));
const tutorial = mkdtempSync(join(tmpdir(), "pawl-tutorial-"));
try {
  cpSync(join(root, "scripts/installed"), project, { recursive: true });
  const programs = readdirSync(project).filter((name) => name.endsWith(".ts"));
  const compilerOptions = {
    strict: true,
    declaration: true,
    module: "nodenext",
    target: "es2023",
    types: ["node"],
    skipLibCheck: false,
  };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify({ compilerOptions, files: programs }));
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));

  const pawl = source(project);
  const packages = [pawl, `zod@${zods[0]}`, `@types/node@${manifest.devDependencies["@types/node"]}`];
  run(project, "npm", ...INSTALL, ...packages);
  for (const zod of zods) {
    console.log(`Beside zod ${zod}:`);
    if (zod !== zods[0]) run(project, "npm", ...INSTALL, `zod@${zod}`);
    run(project, process.execPath, join(root, "node_modules/typescript/bin/tsc"));
    for (const program of programs) run(project, process.execPath, program.replace(/\.ts$/, ".js"));
  }
  await followTutorial(tutorial, pawl);
} finally {
  for (const folder of [project, tutorial]) rmSync(folder, { recursive: true, force: true });
}
