import { createReactAgent, interrupt, Send, START, StateGraph } from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test } from "vitest";
import { threadTrace } from "../../packages/trace/src/index.ts";
import { chain, fan, historyOf, resume, SAVERS, State, say, thread } from "./graphs.ts";

/** The config of the oldest checkpoint of any child after which `node` ran, and whose state passes `where`. */
async function innerAt(graph, node, where = (_values) => true) {
  const { events } = await threadTrace(graph.checkpointer, "t");
  for (const { type, ns, id, next } of events) {
    if (type !== "checkpoint" || ns === "" || !next.some((task) => task.node === node)) continue;
    const config = { configurable: { thread_id: "t", checkpoint_ns: ns, checkpoint_id: id } };
    if (where((await graph.getState(config)).values)) return config;
  }
}

const pick = ({ data }) => ({ data: data ?? "Oslo", log: ["picked"] });
const book = ({ data }) => ({ log: [`to ${data}`] });
const ask = ({ data }) => ({ log: [`${data}: ${interrupt(`Go to ${data}?`)}`] });

describe.each(SAVERS)("an edit within a subgraph, on %s", (_, saver) => {
  const compile = async (builder) => builder.compile({ checkpointer: await saver() });

  test.each([undefined, true])(
    "forks the graphs above it, which go on from it (checkpointer: %s)",
    async (checkpointer) => {
      const middle = chain({ trip: chain({ pick, book }).compile({ checkpointer }), pay: say("paid") }).compile();
      const graph = await compile(chain({ middle, mail: say("mailed") }));
      await graph.invoke({}, thread);
      const [first] = await historyOf(graph);
      await graph.updateState(await innerAt(graph, "book"), { data: "Lima" });
      expect((await graph.getState(thread)).next).toEqual(["middle"]);
      expect(await graph.invoke(null, thread)).toEqual({ data: "Lima", log: ["picked", "to Lima", "paid", "mailed"] });
      expect((await graph.getState(first.config)).values.log).toContain("to Oslo");
    },
  );

  test("changes one of several Sends, also when it is run from the config that it gives", async () => {
    const trip = chain({ pick, book }).compile();
    const builder = new StateGraph(State)
      .addNode("trip", async (input) => ({ log: (await trip.invoke(input)).log.slice(-1) }), { subgraphs: [trip] })
      .addConditionalEdges(START, () => ["Oslo", "Rome"].map((data) => new Send("trip", { data })));
    const graph = await compile(builder);
    await graph.invoke({}, thread);
    const fork = await graph.updateState(await innerAt(graph, "book", ({ data }) => data === "Rome"), { data: "Lima" });
    expect((await graph.invoke(null, fork)).log).toEqual(["to Oslo", "to Lima"]);
  });

  test("that has returned takes effect while its sibling waits", async () => {
    const graph = await compile(fan({ trip: chain({ pick, book }).compile(), wait: () => void interrupt("Wait") }));
    await graph.invoke({}, thread);
    const { checkpoint_ns } = (await innerAt(graph, "book")).configurable;
    await graph.updateState({ configurable: { thread_id: "t", checkpoint_ns } }, { data: "Lima" });
    await graph.invoke(null, thread);
    expect((await graph.invoke(resume("ok"), thread)).data).toBe("Lima");
  });

  test("that waits leaves the old question on its branch, if an earlier step is edited", async () => {
    const graph = await compile(chain({ trip: chain({ pick, book, ask }).compile() }));
    await graph.invoke({}, thread);
    const waiting = await graph.getState(thread);
    await graph.updateState(await innerAt(graph, "book"), { data: "Lima" });
    expect((await graph.invoke(null, thread)).__interrupt__).toMatchObject([{ value: "Go to Lima?" }]);
    expect((await graph.invoke(resume("yes"), thread)).log).toEqual(["picked", "to Lima", "Lima: yes"]);
    expect((await graph.invoke(resume("no"), waiting.config)).log).toEqual(["picked", "to Oslo", "Oslo: no"]);
  });

  test("makes no fork at the step where it waits, and is in the trace at once", async () => {
    const graph = await compile(chain({ trip: chain({ pick, ask }).compile() }));
    await graph.invoke({}, thread);
    const steps = (await historyOf(graph)).length;
    const { configurable } = await graph.updateState(await innerAt(graph, "ask"), { log: ["noted"] });
    expect(await historyOf(graph)).toHaveLength(steps);
    const { events } = await threadTrace(graph.checkpointer, "t");
    expect(events.at(-1)).toMatchObject({ id: configurable.checkpoint_id, ns: configurable.checkpoint_ns });
    expect((await graph.invoke(resume("yes"), thread)).log).toEqual(["picked", "noted", "Oslo: yes"]);
  });

  test("reaches an agent that is a tool, whose caller gets the new answer", async () => {
    const echo = createReactAgent({
      name: "echo",
      tools: [],
      model: scriptedModel((sent) => `Heard ${sent.at(-1).text}`),
    });
    const model = scriptedModel((sent) =>
      sent.length === 1 ? { tool_calls: [{ name: "echo", args: { task: "Oslo" } }] } : `So: ${sent.at(-1).text}`,
    );
    const graph = createReactAgent({
      model,
      tools: [echo.asTool({ description: "Echoes" })],
      checkpointer: await saver(),
    });
    await graph.invoke({ messages: "Go" }, thread);
    await graph.updateState(await innerAt(graph, "agent"), { messages: [{ role: "user", content: "Lima" }] });
    expect((await graph.invoke(null, thread)).messages.at(-1).text).toBe("So: Heard Lima");
  });

  test("that nothing declares is refused, and saves nothing", async () => {
    const trip = chain({ pick, book }).compile();
    const graph = await compile(chain({ trip: (state) => trip.invoke(state) }));
    await graph.invoke({}, thread);
    await expect(graph.updateState(await innerAt(graph, "book"), {})).rejects.toMatchObject({
      code: "UNKNOWN_SUBGRAPH",
    });
    expect((await graph.getState(thread)).next).toEqual([]);
  });
});
