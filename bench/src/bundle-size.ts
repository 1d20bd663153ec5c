// Prints the size of a minified bundle of StateGraph, tool and createReactAgent, and where Pawl's bytes come from.
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { markdownTable } from "markdown-table";

const NAMES = "StateGraph, tool, createReactAgent";
const ZOD = 'export * as z from "zod";';
const PEER = `export { StateGraph } from "@langchain/langgraph"; export { tool } from "@langchain/core/tools";
export { createReactAgent } from "@langchain/langgraph/prebuilt";`;

const kilobytes = (bytes: number): string => `${Math.round(bytes / 1000).toLocaleString("en-US")} KB`;

async function bundle(contents: string, external: string[]) {
  const stdin = { contents, resolveDir: fileURLToPath(new URL("..", import.meta.url)) };
  const options = { bundle: true, minify: true, format: "esm", platform: "node", metafile: true } as const;
  const { outputFiles, metafile } = await build({
    ...options,
    stdin,
    external: [...external, "@ai-sdk/*"],
    write: false,
  });
  return {
    code: outputFiles[0]?.contents ?? new Uint8Array(),
    inputs: Object.values(metafile.outputs)[0]?.inputs ?? {},
  };
}

const bundles = {
  "Pawl without zod": await bundle(`export { ${NAMES} } from "../dist/index.js";`, ["zod"]),
  "Pawl with zod": await bundle(`export { ${NAMES} } from "../dist/index.js"; ${ZOD}`, []),
  "LangGraph.js with its dependencies and zod": await bundle(PEER + ZOD, []),
};
const sizes = Object.entries(bundles).map(([name, { code }]) => [
  name,
  ...[code, gzipSync(code)].map(({ length }) => kilobytes(length)),
]);
console.log(markdownTable([["Bundle", "Minified", "And gzipped"], ...sizes]));

// The built files mix the packages, so the breakdown is taken from the source.
const { inputs } = await bundle(`export { ${NAMES} } from "../src/index.ts";`, ["zod"]);
const parts = new Map<string, number>();
for (const [file, { bytesInOutput }] of Object.entries(inputs)) {
  const part = file.match(/.*(?:packages|node_modules)\/([^/]+)/)?.[1] ?? "other";
  parts.set(part, (parts.get(part) ?? 0) + bytesInOutput);
}
const largest = [...parts].filter(([, bytes]) => bytes >= 1000).sort((a, b) => b[1] - a[1]);
console.log(`\nOf Pawl without zod: ${largest.map(([part, bytes]) => `${part} ${kilobytes(bytes)}`).join(", ")}.`);
