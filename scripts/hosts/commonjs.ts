import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { type HostCheck, node } from "./host.ts";

/** Node's own `require`, and Jest with no config, so that nothing in node_modules is transformed. */
export const commonJs: HostCheck = async (project, expected) => {
  const { folder } = project;
  await node(project, "one-engine.cjs");
  await build({
    absWorkingDir: folder,
    entryPoints: ["on-node.js", "main.js"],
    bundle: true,
    packages: "external",
    platform: "node",
    outdir: "required",
    outExtension: { ".js": ".cjs" },
  });
  assert.deepEqual(JSON.parse(await node(project, "required/main.cjs")), expected);
  await node(project, "node_modules/jest/bin/jest.js", "--no-watchman", "--no-cache");
  assert.deepEqual(JSON.parse(readFileSync(join(folder, "jest-report.json"), "utf8")), expected);
};

/** Compiles and runs a program that uses every entry point, under each way of resolving modules. */
export const typeScript: HostCheck = async (project) => {
  const write = (name: string, text: string): void => writeFileSync(join(project.folder, name), text);
  const imports = project.entries.map((entry, position) => `export * as entry${position} from "${entry}";\n`);
  const source = imports.join("") + readFileSync(join(project.folder, "typed.ts.txt"), "utf8");
  const settings = [
    { module: "commonjs", moduleResolution: "node", files: ["old.cts"] },
    { module: "node16", moduleResolution: "node16", files: ["typed.cts", "typed.mts"] },
  ];
  for (const { files, ...resolution } of settings) {
    for (const file of files) write(file, source);
    const common = { strict: true, declaration: true, esModuleInterop: true, target: "es2022", types: ["node"] };
    write("types.json", JSON.stringify({ compilerOptions: { ...common, ...resolution }, files }));
    await node(project, "node_modules/typescript/bin/tsc", "-p", "types.json");
    for (const file of files) assert.equal(await node(project, file.replace(/ts$/, "js")), "2\n");
  }
};
