import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Command, interrupt, START, StateGraph } from "@pawl/graph";
import { MemorySaver } from "@pawl/savers";
import { JSDOM } from "jsdom";
import { afterAll, expect, test, vi } from "vitest";
import { endings, Log, statesOf } from "../fixtures/traces.ts";
import { record } from "./record.ts";

const folder = mkdtempSync(join(tmpdir(), "pawl-record-"));
afterAll(() => rmSync(folder, { recursive: true }));
const file = join(folder, "new", "run.html");

const single = (node, options) => new StateGraph(Log).addNode("only", node).addEdge(START, "only").compile(options);

/** The trace in the file, as an HTML parser finds it. */
const recorded = () =>
  JSON.parse(JSDOM.fragment(readFileSync(file, "utf8")).getElementById("pawl-recording").textContent);

test("a recording holds the graph and the run, and markup in it stays text", async () => {
  const markup = "</script><!-- <script> </body> $& $' \u2028 \ud83d";
  const result = await record(
    single(() => ({ log: [markup] }), { name: markup }),
    file,
    (graph) => graph.invoke({}),
  );
  const { version, title, graph, events } = recorded();
  expect(result).toEqual({ log: [markup] });
  expect([version, title, graph.nodes.length]).toEqual([1, markup, 3]);
  expect([...statesOf(events).values()].at(-1)).toEqual(result);
});

test("a run that fails is written, and its error is thrown on", async () => {
  const failing = single(() => Promise.reject(new Error("no")));
  await expect(record(failing, file, (graph) => graph.invoke({}))).rejects.toThrow("no");
  expect(endings(recorded().events)).toEqual(["only failed"]);
});

test("a pause and its resume go in one file", async () => {
  const asking = single(() => ({ log: [interrupt("Go on?")] }), { checkpointer: new MemorySaver() });
  await record(asking, file, async (graph) => {
    await graph.invoke({}, { configurable: { thread_id: "t" } });
    await graph.invoke(new Command({ resume: "yes" }), { configurable: { thread_id: "t" } });
  });
  expect(endings(recorded().events)).toEqual(["only paused", "only done"]);
});

test("a stream that is handed back is written once it has been read", async () => {
  const stream = await record(
    single(() => ({ log: ["a"] })),
    file,
    (graph) => graph.stream({}),
  );
  for await (const chunk of stream) expect(chunk).toEqual({ only: { log: ["a"] } });
  expect(recorded().events.at(-1)).toMatchObject({ type: "run:end", status: "done" });
});

test("a path that cannot be written is refused before anything runs", async () => {
  const use = vi.fn();
  await expect(record(single(vi.fn()), folder, use)).rejects.toMatchObject({
    code: "RECORDING_NOT_WRITTEN",
    file: folder,
  });
  expect(use).not.toHaveBeenCalled();
});
