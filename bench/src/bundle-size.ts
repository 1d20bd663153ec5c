// Prints the size of a minified bundle of a graph and of an agent, and where Pawl's bytes come from.
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { markdownTable } from "markdown-table";

const AGENT = "StateGraph, tool, createReactAgent";
/** Zod as a program uses it, so that a bundler can drop the rest of it. */
const ZOD = 'import * as z from "zod"; export const schema = z.object({ name: z.string(), count: z.number() });';
const PEER_GRAPH = 'export { StateGraph } from "@langchain/langgraph";';
const PEER_AGENT = `${PEER_GRAPH} export { tool } from "@langchain/core/tools";
export { createReactAgent } from "@langchain/langgraph/prebuilt";`;

const kilobytes = (bytes: number): string => `${Math.round(bytes / 1000).toLocaleString("en-US")} KB`;

async function bundle(contents: string, external: string[] = []) {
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

async function sizeOf(imports: string): Promise<string> {
  const { code } = await bundle(imports + ZOD);
  return `${kilobytes(code.length)}, ${kilobytes(gzipSync(code).length)} gzipped`;
}

const rows = [["Bundle, with zod", "Pawl", "LangGraph.js"]];
for (const [names, peer] of [
  ["StateGraph", PEER_GRAPH],
  [AGENT, PEER_AGENT],
] as const) {
  rows.push([names, await sizeOf(`export { ${names} } from "../dist/index.js";`), await sizeOf(peer)]);
}
console.log(markdownTable(rows));

// The built files mix the packages, so the breakdown is taken from the source.
const { inputs } = await bundle(`export { ${AGENT} } from "../src/index.ts";`, ["zod", "stopword"]);
const parts = new Map<string, number>();
for (const [file, { bytesInOutput }] of Object.entries(inputs)) {
  const part = file.match(/.*(?:packages|node_modules)\/([^/]+)/)?.[1] ?? "other";
  parts.set(part, (parts.get(part) ?? 0) + bytesInOutput);
}
const largest = [...parts].filter(([, bytes]) => bytes >= 1000).sort((a, b) => b[1] - a[1]);
console.log(
  `\nOf Pawl's agent, without zod: ${largest.map(([part, bytes]) => `${part} ${kilobytes(bytes)}`).join(", ")}.`,
);
