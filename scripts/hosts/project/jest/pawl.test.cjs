const { mkdtempSync, readFileSync, writeFileSync } = require("node:fs");
const { Annotation, START, StateGraph } = require("pawl");
const { SqliteSaver } = require("pawl/sqlite");
const { record } = require("pawl/viewer");

const PATIENCE_MS = 120_000;
jest.setTimeout(PATIENCE_MS);

test.each(JSON.parse(process.env.ENTRIES))("%s can be required", (entry) => {
  expect(Object.keys(require(entry))).not.toEqual([]);
});

test("the scenario runs", async () => {
  const report = await require("../required/on-node.cjs").runOnNode(process.env.MODEL_URL);
  expect(report.agent.runs).not.toEqual([]);
  writeFileSync("jest-report.json", JSON.stringify(report));
});

test("a run is recorded", async () => {
  const graph = new StateGraph(Annotation.Root({ count: Annotation() }))
    .addNode("add", ({ count }) => ({ count: count + 1 }))
    .addEdge(START, "add")
    .compile();
  await record(graph, "run.html", (recorded) => recorded.invoke({ count: 1 }));
  expect(readFileSync("run.html", "utf8")).toContain('"nodeId":"add"');
});

// Node's own modules give objects of another realm than the one that a test runs in.
test("state keeps what structuredClone and fetch made", async () => {
  const checkpointer = SqliteSaver.fromConnString(`${mkdtempSync("threads-")}/threads.db`);
  const value = {
    ...structuredClone({ date: new Date(5), map: new Map([[1, new Set([2])]]) }),
    json: await new Response("[{}]").json(),
  };
  const graph = new StateGraph(Annotation.Root({ value: Annotation() }))
    .addNode("keep", () => ({ value }))
    .addEdge(START, "keep")
    .compile({ checkpointer });
  const thread = { configurable: { thread_id: "1" } };
  await graph.invoke({}, thread);
  const { values } = await graph.getState(thread);
  expect(values.value).toEqual({ date: new Date(5), map: new Map([[1, new Set([2])]]), json: [{}] });
  await checkpointer.close();
});
