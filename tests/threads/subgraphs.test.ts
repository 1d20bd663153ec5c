import { Annotation, interrupt, MemorySaver, Send, START, StateGraph } from "pawl";
import { describe, expect, test } from "vitest";
import { historyOf, resume, SAVERS, thread } from "./graphs.ts";

const reduced = (reducer, initial) => Annotation({ reducer, default: () => initial });
const sum = () => reduced((a, b) => a + b, 0);
const list = () => reduced((a, b) => [...a, ...b], []);
const latest = () => reduced((_, b) => b, 0);
const graphOf = (value, nodes) =>
  new StateGraph(Annotation.Root({ value })).addSequence(nodes).addEdge(START, Object.keys(nodes)[0]);

describe("a parent's reducer does not get its own value back", () => {
  const CALLS = {
    "as a node": (child) => child,
    "from a function": (child) => (state) => child.invoke(state),
    "two deep": (child, key) => graphOf(key, { inner: child }).compile(),
  };

  describe.each(Object.entries(CALLS))("from a child that is called %s", (_, call) => {
    test.each([
      ["a sum", sum(), sum(), 5, () => 1, 7],
      ["a list", list(), list(), ["in"], () => ["x"], ["in", "x", "x"]],
      [
        "a list that the child appends items to",
        list(),
        reduced((a, b) => a.concat(b), []),
        ["in"],
        () => "item",
        ["in", "item", "item"],
      ],
      ["a list that the child rebuilds", list(), Annotation(), ["in"], (value) => [...value, "x"], ["in", "x", "x"]],
      ["a list that the child replaces", list(), Annotation(), ["in"], () => ["x"], ["in", "x"]],
      ["a last value that the child sums", latest(), sum(), 5, () => 1, 7],
    ])("for %s", async (_, parentKey, childKey, given, write, expected) => {
      const step = ({ value }) => ({ value: write(value) });
      const child = graphOf(childKey, { first: step, second: step }).compile();
      expect(
        (
          await graphOf(parentKey, { sub: call(child, parentKey) })
            .compile()
            .invoke({ value: given })
        ).value,
      ).toEqual(expected);
    });
  });

  test("from children that run side by side, or whose output a node takes apart", async () => {
    const child = graphOf(list(), { add: () => ({ value: ["x"] }) }).compile();
    const graph = new StateGraph(Annotation.Root({ value: list() }))
      .addNode("child", child)
      .addNode("picks", async (state) => ({ value: (await child.invoke(state)).value }))
      .addConditionalEdges(START, (state) => ["child", "picks", new Send("child", state)]);
    expect((await graph.compile().invoke({ value: ["in"] })).value).toEqual(["in", "x", "x", "x"]);
  });

  test("from a child that paused after it wrote", async () => {
    const child = graphOf(sum(), { add: () => ({ value: 1 }), ask: () => ({ value: interrupt("?") }) }).compile();
    const graph = graphOf(sum(), { child }).compile({ checkpointer: new MemorySaver() });
    await graph.invoke({ value: 5 }, thread);
    expect((await graph.invoke(resume(10), thread)).value).toBe(16);
  });

  test("but it does get what a Send gave the child", async () => {
    const child = graphOf(list(), { add: () => ({ value: ["x"] }) }).compile();
    const graph = new StateGraph(Annotation.Root({ value: list() }))
      .addNode("child", child)
      .addConditionalEdges(START, () => new Send("child", { value: ["sent"] }));
    expect((await graph.compile().invoke({ value: ["in"] })).value).toEqual(["in", "sent", "x"]);
  });
});

describe.each(SAVERS)("on %s, a child with checkpointer: true", (_, saver) => {
  async function afterTwoTurns() {
    const Child = Annotation.Root({ ask: Annotation, heard: list(), reply: Annotation });
    const child = new StateGraph(Child)
      .addNode("listen", ({ ask, heard }) => ({ heard: [ask], reply: [...heard, ask].join(" | ") }))
      .addEdge(START, "listen")
      .compile({ checkpointer: true });
    const checkpointer = await saver();
    const graph = new StateGraph(Annotation.Root({ ask: Annotation, reply: Annotation }))
      .addNode("child", child)
      .addEdge(START, "child")
      .compile({ checkpointer });
    for (const ask of ["hello", "pay 1000"]) await graph.invoke({ ask }, thread);
    const history = await historyOf(graph);
    const [second, first] = history.filter(({ next }) => next[0] === "child");
    const fork = async ({ config }, ask) => (await graph.invoke(null, await graph.updateState(config, { ask }))).reply;
    return { graph, checkpointer, first, second, end: history[0], fork };
  }

  test("is rewound by a fork, and each branch keeps its own", async () => {
    const { graph, first, second, end, fork } = await afterTwoTurns();
    expect(await fork(second, "pay 10")).toBe("hello | pay 10");
    expect((await graph.invoke({ ask: "thanks" }, thread)).reply).toBe("hello | pay 10 | thanks");
    expect(await fork(first, "hi")).toBe("hi");
    expect((await graph.invoke({ ask: "again" }, end.config)).reply).toBe("hello | pay 1000 | again");
  });

  test("stays rewound when the thread is pruned before the fork runs", async () => {
    const { graph, checkpointer, second } = await afterTwoTurns();
    await graph.updateState(second.config, { ask: "pay 10" });
    await checkpointer.prune({ keepLast: 1 });
    const child = await graph.getState({ configurable: { thread_id: "t", checkpoint_ns: "child" } });
    expect(child.values.heard).toEqual(["hello"]);
    expect((await graph.invoke(null, thread)).reply).toBe("hello | pay 10");
  });
});
