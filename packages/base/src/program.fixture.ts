import { mkdtemp, readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build, type Plugin } from "esbuild";

const root = fileURLToPath(new URL("../../..", import.meta.url));

/** Libraries stay where they are installed, and each source file keeps its own `import.meta.url`. */
const sourceOnly: Plugin = {
  name: "source-only",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData || /^(node:|@pawl\/|pawl(\/|$))/.test(path)) return undefined;
      const found = await bundler.resolve(path, { kind, resolveDir, pluginData: true });
      return { path: found.errors.length > 0 ? path : found.path, external: true };
    });
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      const source = await readFile(path, "utf8");
      return { contents: source.replaceAll("import.meta.url", JSON.stringify(pathToFileURL(path))), loader: "ts" };
    });
  },
};

async function bundle(file: string): Promise<string> {
  const outdir = await mkdtemp(join(tmpdir(), "pawl-program-"));
  await build({
    entryPoints: { program: file },
    outdir,
    outExtension: { ".js": ".mjs" },
    tsconfig: join(root, "tsconfig.base.json"),
    bundle: true,
    splitting: true,
    platform: "node",
    format: "esm",
    // Otherwise esbuild prefers files that are meant for bundlers, which Node may be unable to load.
    conditions: [],
    plugins: [sourceOnly],
    logLevel: "error",
  });
  return join(outdir, "program.mjs");
}

const bundles = new Map<string, Promise<string>>();

/**
 * Bundles a TypeScript program with Pawl's source, and gives the path to run with `node`. It starts about ten times
 * sooner than under tsx, which loads each of Pawl's files by itself.
 */
export function bundledProgram(source: string | URL): Promise<string> {
  const file = typeof source === "string" ? source : fileURLToPath(source);
  const bundled = bundles.get(file) ?? bundle(file);
  bundles.set(file, bundled);
  return bundled;
}
