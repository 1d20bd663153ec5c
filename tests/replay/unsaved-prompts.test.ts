import { createAgent, MemorySaver, MessagesAnnotation, START, StateGraph } from "pawl";
import { replay, savedModelCalls, scriptedModel } from "pawl/testing";
import { expect, test } from "vitest";

test("with savePrompts: false a thread has no prompt of a subgraph's agent, and a replay says that it checked none", async () => {
  const checkpointer = new MemorySaver();
  const agent = createAgent({ model: scriptedModel(["Hello."]), systemPrompt: "HOUSE-RULES" });
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("agent", agent)
    .addEdge(START, "agent")
    .compile({ checkpointer });
  await graph.invoke({ messages: "Hi" }, { configurable: { thread_id: "t" }, savePrompts: false });
  const calls = await savedModelCalls(checkpointer, "t");
  expect([calls.length, JSON.stringify(calls).includes("HOUSE-RULES")]).toEqual([1, false]);
  const { differences, skipped } = await replay(graph, { threadId: "t" });
  expect([differences, JSON.stringify(skipped)]).toEqual([[], expect.stringContaining("savePrompts")]);
});
