import { existsSync, readFileSync } from "node:fs";
import Module, { isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { isProjectFile, resolveAlias } from "./path-aliases.ts";

/** Whether a file is CommonJS, by its extension or its package.json. One outside any package is an ES module. */
export function isCommonJs(file: string): boolean {
  if (/\.[cm][jt]s$/.test(file)) return /\.c[jt]s$/.test(file);
  for (let below = file; dirname(below) !== below; below = dirname(below)) {
    const manifest = join(dirname(below), "package.json");
    if (existsSync(manifest))
      return JSON.parse(readFileSync(manifest, "utf8").replace(/^\uFEFF/, "")).type !== "module";
  }
  return false;
}

/** Whether these files, or the user's files that they import, have a top-level await. None of them is run. */
export async function hasTopLevelAwait(files: string[]): Promise<boolean> {
  const { build } = await import("esbuild");
  const options = { bundle: true, packages: "external", platform: "node", format: "cjs", logLevel: "silent" } as const;
  // Any other fault is reported when the file loads.
  return await build({ ...options, entryPoints: files, outdir: "unwritten", write: false }).then(
    () => false,
    ({ errors = [] }: { errors?: { text: string }[] }) => errors.some(({ text }) => /top-level await/i.test(text)),
  );
}

/** The parts of Node's CommonJS loader that have no public equal on Node 20. */
interface Internals {
  _load(request: string, parent: Module | undefined, isMain?: boolean): unknown;
  _resolveFilename(request: string, parent: Module | undefined): string;
}

/** Requires the command's own ES module. tsx would turn it into CommonJS, and so make a second copy. */
function requireOwn(specifier: string): unknown {
  const file = fileURLToPath(import.meta.resolve(specifier));
  const module = new Module(file) as Module & { _compile(source: string, file: string, format: string): void };
  module._compile(readFileSync(file, "utf8"), file, "module");
  return module.exports;
}

/** Does for `require` what module-hooks.ts does for `import`. */
export function hookRequire(onFile: (file: string) => void): void {
  const internals = Module as unknown as Internals;
  const load = internals._load;
  internals._load = (request, parent, ...rest) => {
    if (/^pawl(\/[\w-]+)?$/.test(request)) return requireOwn(request);
    if (isBuiltin(request) || !isProjectFile(parent?.filename ?? ""))
      return load.call(Module, request, parent, ...rest);
    const target = resolveAlias(request, parent?.filename ?? "") ?? request;
    const file = internals._resolveFilename(target, parent);
    if (isProjectFile(file)) onFile(file);
    return load.call(Module, target, parent, ...rest);
  };
}
