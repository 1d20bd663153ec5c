// Checks the imports in a workspace: the folder given, or else the current one.
import { readFileSync } from "node:fs";
import { posix, resolve } from "node:path";
import ts from "typescript";
import { importFaults, layeringFaults } from "./import-rules.ts";

const root = resolve(process.argv[2] ?? ".").replaceAll("\\", "/");
const files = ts.sys.readDirectory(root, [".ts", ".tsx"], ["**/dist"], ["src", "packages", "apps"]);
const sources = new Map(files.map((file) => [posix.relative(root, file), readFileSync(file, "utf8")]));
const faults = [...[...sources].flatMap(([file, source]) => importFaults(file, source)), ...layeringFaults(sources)];

for (const fault of faults) console.error(fault);
console.log(`Checked the imports of ${files.length} files: ${faults.length} wrong.`);
if (faults.length > 0 || files.length === 0) process.exitCode = 1;
