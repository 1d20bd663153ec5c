import { Annotation, END, type Loose, START } from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { replay } from "pawl/testing";
import { expect, test } from "vitest";
import { StateGraph } from "../../packages/langchain/src/stand-in/state-graph.ts";

test("an adopted router that changes the state replays from what its node wrote", async () => {
  const take = (next: string) => (state: Loose) => (state.todo.shift() ? next : END);
  const graph = new StateGraph(Annotation.Root({ todo: Annotation<number[]> }))
    .addNode("plan", () => ({ todo: [1, 2] }))
    .addNode("work", () => ({}))
    .addConditionalEdges(START, take("plan"))
    .addConditionalEdges("plan", take("work"))
    .addConditionalEdges("work", take("work"))
    .compile({ checkpointer: SqliteSaver.fromConnString(":memory:") });
  expect(await graph.invoke({ todo: [9] }, { configurable: { thread_id: "t" } })).toEqual({ todo: [] });
  expect(await replay(graph, { threadId: "t" })).toMatchObject({ differences: [], passed: true });
});
