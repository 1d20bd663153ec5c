import type { Loose } from "@pawl/base";
import { Annotation, END, START } from "@pawl/graph";
import { MemorySaver } from "@pawl/savers";
import { expect, test } from "vitest";
import { StateGraph } from "./state-graph.ts";

// The expected values are those that LangGraph.js 1.7.5 gives.

const State = Annotation.Root({
  plain: Annotation<unknown[]>(),
  log: Annotation<unknown[]>({ reducer: (all, more) => all.concat(more), default: () => [] }),
  last: Annotation<unknown[]>({ reducer: (_, next) => next }),
});
const thread = { configurable: { thread_id: "t" } };
const each = (value: unknown[]) => ({ plain: value, log: value, last: value });

const routed = (node: (state: Loose) => unknown, router: (state: Loose) => string): Loose =>
  new StateGraph(State)
    .addNode("a", node)
    .addEdge(START, "a")
    .addConditionalEdges("a", router)
    .compile({ checkpointer: new MemorySaver() });

function pushing(state: Loose): string {
  for (const key of ["plain", "log", "last"]) state[key].push("router");
  return END;
}

test.each([
  ["writes nothing", () => ({}), each([1, "router"])],
  ["writes the keys", () => each([2]), { ...each([2, "router"]), log: [1, 2] }],
  [
    "changes a key in place",
    ({ plain }: Loose) => void plain.push(2),
    { ...each([1, "router"]), plain: [1, 2, "router"] },
  ],
])("a router's changes are saved as in LangGraph.js after a node that %s", async (_, node, expected) => {
  const graph = routed(node, pushing);
  expect(await graph.invoke(each([1]), thread)).toEqual(expected);
  expect((await graph.getState(thread)).values).toEqual(expected);
});

test("a router may take work from a nested list, and earlier checkpoints keep theirs", async () => {
  const graph = routed(
    () => ({ log: ["ran"] }),
    ({ plain }) => (plain[0].todo.shift() ? "a" : END),
  );
  expect(await graph.invoke({ plain: [{ todo: [1, 2] }] }, thread)).toEqual({
    plain: [{ todo: [] }],
    log: ["ran", "ran", "ran"],
  });
  const left: number[] = [];
  for await (const { values } of graph.getStateHistory(thread)) left.push(values.plain?.[0].todo.length);
  expect(left).toEqual([0, 0, 1, 2, undefined]);
});

test("the changes of two routers, and of one that updateState asks, are all saved", async () => {
  const graph = new StateGraph(State)
    .addNode("a", () => ({}))
    .addEdge(START, "a")
    .addConditionalEdges("a", ({ plain }: Loose) => plain.push("one") && END)
    .addConditionalEdges("a", async function second({ plain }: Loose) {
      return plain.push("two") && END;
    })
    .compile({ checkpointer: new MemorySaver() });
  expect((await graph.invoke({ plain: [] }, thread)).plain).toEqual(["one", "two"]);
  await graph.updateState(thread, { plain: [0] }, "a");
  expect((await graph.getState(thread)).values.plain).toEqual([0, "one", "two"]);
});
