import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { type BuildOptions, build } from "esbuild";
import { findChromium, NO_CHROMIUM, OFFLINE } from "../../tests/browser/chromium.ts";
import { fetchReport, type HostCheck, node, type Project, whileRunning, withoutAsyncContext } from "./host.ts";

async function bundle({ folder }: Project, entry: string, options: BuildOptions): Promise<string> {
  const common: BuildOptions = {
    absWorkingDir: folder,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: "esm",
  };
  const { outputFiles, warnings } = await build({ ...common, ...options, write: false });
  assert.deepEqual(warnings, []);
  return outputFiles?.[0]?.text ?? "";
}

/** What esbuild needs for any CommonJS dependency in an ES module, such as `pg`. */
const REQUIRE = 'import { createRequire } from "node:module"; const require = createRequire(import.meta.url);';

/** Each bundle runs in a folder that has no other package than SQLite's addon. */
export const esbuild: HostCheck = async (project, expected) => {
  const folder = mkdtempSync(join(tmpdir(), "pawl-bundle-"));
  try {
    for (const name of ["libsql", "@libsql", "@neon-rs", "detect-libc"]) {
      cpSync(join(project.folder, "node_modules", name), join(folder, "node_modules", name), { recursive: true });
    }
    const formats = { "main.cjs": { format: "cjs" }, "main.mjs": { banner: { js: REQUIRE } } } as const;
    for (const [file, options] of Object.entries(formats)) {
      writeFileSync(join(folder, file), await bundle(project, "main.js", { platform: "node", ...options }));
      assert.deepEqual(JSON.parse(await node({ ...project, folder }, file)), expected);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
};

const workerdConfig = (flags: string[]): string => `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [
    (name = "main", worker = (
      modules = [(name = "worker", esModule = embed "worker.bundle")],
      compatibilityDate = "2025-09-01",
      compatibilityFlags = ${JSON.stringify(flags)})),
    (name = "internet", network = (allow = ["127.0.0.1/32"]))],
  sockets = [(name = "http", address = "127.0.0.1:0", service = "main")]);`;

/** The workerd binary itself, with a bundle that is resolved as Wrangler resolves it. */
export const workerd: HostCheck = async (project, expected) => {
  const { folder, modelUrl } = project;
  const conditions = ["workerd", "worker", "browser"];
  writeFileSync(join(folder, "worker.bundle"), await bundle(project, "worker.js", { conditions }));
  const binary: string = createRequire(join(folder, "package.json"))("workerd").default;
  for (const flags of [["nodejs_compat"], []]) {
    writeFileSync(join(folder, "worker.capnp"), workerdConfig(flags));
    const args = ["serve", "worker.capnp", "--control-fd=3"];
    const server = spawn(binary, args, { cwd: folder, stdio: ["ignore", "inherit", "inherit", "pipe"] });
    await whileRunning(server, async () => {
      const [line] = await once(createInterface(server.stdio[3] as Readable), "line");
      const url = `http://127.0.0.1:${JSON.parse(line).port}/?model=${modelUrl}`;
      for (const report of await Promise.all([fetchReport(url), fetchReport(url)])) {
        assert.deepEqual(report, flags.length > 0 ? expected : withoutAsyncContext(expected));
      }
    });
  }
};

/** Chromium, on a page of the model server's origin. */
export const browser: HostCheck = async (project, expected) => {
  const executablePath = findChromium();
  if (executablePath === undefined) throw new Error(NO_CHROMIUM);
  const content = await bundle(project, "scenario.js", { format: "iife", globalName: "scenario" });
  const { chromium } = createRequire(new URL("../../tests/", import.meta.url))("playwright-core");
  const launched = await chromium.launch({ executablePath, args: OFFLINE });
  try {
    const page = await launched.newPage();
    await page.goto(project.modelUrl);
    await page.addScriptTag({ content });
    const report = await page.evaluate("scenario.runScenario(location.href).then(JSON.stringify)");
    assert.deepEqual(JSON.parse(report), withoutAsyncContext(expected));
  } finally {
    await launched.close();
  }
};
