import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Annotation, START, StateGraph } from "pawl";
import { record } from "pawl/viewer";

const counter = new StateGraph(Annotation.Root({ count: Annotation<number> }))
  .addNode("add", ({ count }) => ({ count: count + 1 }))
  .addEdge(START, "add")
  .compile();
const { count } = await record(counter, "run.html", (graph) => graph.invoke({ count: 1 }));
assert.equal(count, 2);
const recording = /<script type="application\/json" id="pawl-recording">[^<]*"nodeId":"add"[^<]*<\/script>/;
assert.match(readFileSync("run.html", "utf8"), recording);
const viewer = readFileSync("run.html", "utf8").replace(recording, "");

// A CommonJS project with a Pawl of its own, which must not be the one that its graph gets.
const project = await mkdtemp(join(tmpdir(), "pawl-project-"));
mkdirSync(join(project, "node_modules/pawl"), { recursive: true });
writeFileSync(join(project, "node_modules/pawl/index.js"), 'throw new Error("This is a second copy of Pawl.");');
writeFileSync(join(project, "package.json"), "{}");
writeFileSync(join(project, "pawl.json"), '{ "graphs": { "ask": "./ask.ts:graph" } }');
writeFileSync(
  join(project, "ask.ts"),
  `import { Annotation, interrupt, START, StateGraph } from "pawl";
   export const graph = new StateGraph(Annotation.Root({ answer: Annotation<string> }))
     .addNode("ask", () => ({ answer: interrupt("Go on?") }))
     .addEdge(START, "ask")
     .compile();`,
);

for (const command of ["serve", "dev"]) {
  const args = [command, "--config", join(project, "pawl.json"), "--port", "0"];
  const server = spawn("node_modules/.bin/pawl", args, { stdio: ["ignore", "pipe", "inherit"], timeout: 60_000 });
  const exited = once(server, "exit");
  try {
    const first = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const url = String(first.value).match(/http:\S+/)?.[0];
    assert.ok(url, `pawl ${command} did not start.`);
    assert.equal(await (await fetch(url)).text(), viewer);
    const body = JSON.stringify({ assistant_id: "ask", input: { answer: "" } });
    const headers = { "content-type": "application/json" };
    const run = await fetch(new URL("runs/wait", url), { method: "POST", headers, body });
    assert.match(await run.text(), /"__interrupt__".*Go on\?/);
  } finally {
    server.kill();
    await exited;
  }
}
await rm(project, { recursive: true });

console.log("The installed package recorded a run, and served the viewer and a TypeScript graph.");
