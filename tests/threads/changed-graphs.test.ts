import { END, interrupt, MemorySaver, START, StateGraph } from "pawl";
import { describe, expect, test } from "vitest";
import { chain, fan, historyOf, resume, State, say, thread } from "./graphs.ts";

const ask = () => ({ log: [interrupt("?")] });

describe("a join that is half met", () => {
  async function paused() {
    const checkpointer = new MemorySaver();
    const build = (sources) =>
      fan({ a: say("a"), lead: say("lead") })
        .addNode("b", ask)
        .addNode("c", say("c"))
        .addEdge("lead", "b")
        .addEdge(sources, "c")
        .compile({ checkpointer });
    await build(["a", "b"]).invoke({}, thread);
    return build;
  }

  test("fires after its sources are listed in another order", async () => {
    const build = await paused();
    expect((await build(["b", "a"]).invoke(resume("b"), thread)).log).toEqual(["a", "lead", "b", "c"]);
  });

  test("stops the thread, unharmed, after its sources have changed", async () => {
    const build = await paused();
    const changed = build(["a", "b", "lead"]);
    await expect(changed.invoke(resume("b"), thread)).rejects.toMatchObject({ code: "UNKNOWN_JOIN" });
    expect((await changed.getState(thread)).problems).toMatchObject([{ code: "UNKNOWN_JOIN" }]);
    expect((await build(["a", "b"]).invoke(resume("b"), thread)).log.at(-1)).toBe("c");
  });
});

describe("a deferred node that was renamed", () => {
  async function renamed() {
    const checkpointer = new MemorySaver();
    const build = (name) =>
      new StateGraph(State)
        .addNode("ask", ask)
        .addNode(name, say(name), { defer: true })
        .addEdge(START, "ask")
        .addEdge(START, name)
        .compile({ checkpointer });
    await build("report").invoke({}, thread);
    return build("summary");
  }

  test.each([resume("yes"), null])("is named by the error, and by getState", async (input) => {
    const graph = await renamed();
    const problem = { code: "UNKNOWN_NODE", message: expect.stringMatching(/deferred.*"report"/) };
    await expect(graph.invoke(input, thread)).rejects.toMatchObject(problem);
    expect(await graph.getState(thread)).toMatchObject({ problems: [problem], interrupts: [{ value: "?" }] });
  });

  test("does not stop updateState or new input", async () => {
    const graph = await renamed();
    await graph.updateState(thread, { log: ["by hand"] }, "ask");
    expect((await graph.getState(thread)).problems).toBeUndefined();
    await graph.invoke({}, thread);
    expect((await graph.invoke(resume("yes"), thread)).log).toEqual(["by hand", "yes", "summary"]);
  });
});

test("writes that conflict fail their run, and getState, updateState and new input still work", async () => {
  let conflicts = true;
  const write = (data) => () => (conflicts ? { data } : {});
  const graph = fan({ a: write(1), b: write(2) }).compile({ checkpointer: new MemorySaver() });
  await expect(graph.invoke({}, thread)).rejects.toMatchObject({ code: "INVALID_CONCURRENT_GRAPH_UPDATE" });
  expect((await graph.getState(thread)).tasks[0].error.message).toContain('"data"');
  await graph.updateState(thread, { data: 3 }, END);
  conflicts = false;
  expect((await graph.invoke({}, thread)).data).toBe(3);
});

test("a replay from an update does not run a task again whose writes the update took in", async () => {
  const graph = fan({ a: say("a"), ask }).compile({ checkpointer: new MemorySaver() });
  await graph.invoke({}, thread);
  const updated = await graph.updateState(thread, { data: 1 });
  await graph.invoke(resume("first"), thread);
  await graph.invoke(null, updated);
  expect((await graph.invoke(resume("second"), thread)).log).toEqual(["a", "second"]);
});

test("a TypeError that only sounds like a change to frozen state is thrown as it is", async () => {
  const error = new TypeError("replica is read only");
  await expect(
    chain({ a: () => Promise.reject(error) })
      .compile()
      .invoke({}),
  ).rejects.toBe(error);
});

test("config.runId is the run's id, and unlike an idempotencyKey it may be used again", async () => {
  const checkpointer = new MemorySaver();
  const graph = chain({ a: (_, { executionInfo }) => ({ log: [executionInfo.runId] }) }).compile({
    checkpointer,
    interruptBefore: ["a"],
  });
  for (const input of [{}, null, {}, null]) await graph.invoke(input, { ...thread, runId: "mine" });
  expect((await historyOf(graph))[0].values.log).toEqual(["mine", "mine"]);
  expect(await checkpointer.rollback("t", "mine")).toBe(true);
});

test("a name that is assigned to a graph names its runs", async () => {
  const graph = chain({ a: say("a") }).compile({ name: "first" });
  graph.name = "second";
  const names = [];
  await graph
    .withConfig({})
    .invoke({}, { listeners: [{ onEvent: (event) => event.type === "run:start" && names.push(event.name) }] });
  expect(names).toEqual(["second"]);
});
