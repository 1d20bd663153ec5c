import { execFile } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { builtProgram } from "../scripts/bundling/test-package.ts";

/** A bundle of some names of the built package, and the files that have code in it. */
async function bundle(names: string): Promise<{ code: string; files: string }> {
  const stdin = { contents: `export { ${names} } from "./index.js";`, resolveDir: dirname(await builtProgram("cli")) };
  const options = { bundle: true, minify: true, format: "esm", platform: "node", metafile: true } as const;
  const { outputFiles, metafile } = await build({ ...options, stdin, external: ["@ai-sdk/*"], write: false });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  const files = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 100).map(([file]) => file);
  return { code: outputFiles[0]?.text ?? "", files: files.join("\n") };
}

test("a bundle has immer and zod's schemas only if the program uses what needs them", {
  timeout: 120_000,
}, async () => {
  const [plain, more] = [await bundle("StateGraph, Annotation"), await bundle("StateGraph, edit, MessagesZodState")];
  for (const library of [/immer\.mjs/, /zod\/v4\/classic\/schemas/]) {
    expect(plain.files).not.toMatch(library);
    expect(more.files).toMatch(library);
  }
});

test("two bundles in one process each run their own graphs", { timeout: 120_000 }, async () => {
  const folder = await mkdtemp(join(tmpdir(), "pawl-bundle-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, "pawl.mjs"), (await bundle("StateGraph, Annotation, START")).code);
  const program = `
    const copies = [await import("./pawl.mjs?first"), await import("./pawl.mjs?second")];
    const langChainStorage = globalThis[Symbol.for("ls:tracing_async_local_storage")];
    const readNode = () => langChainStorage.getStore().extra[Symbol.for("lc:child_config")].metadata.langgraph_node;
    for (const [nth, { StateGraph, Annotation, START }] of copies.entries()) {
      const builder = new StateGraph(Annotation.Root({ seen: Annotation() }));
      const graph = builder.addNode("node" + nth, () => ({ seen: readNode() })).addEdge(START, "node" + nth).compile();
      console.log((await graph.invoke({})).seen);
    }`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program], {
    cwd: folder,
  });
  expect(stdout).toBe("node0\nnode1\n");
});
