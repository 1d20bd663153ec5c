import {
  AIMessage,
  createAgent,
  MemorySaver,
  MessagesAnnotation,
  type ReviewPolicy,
  START,
  StateGraph,
  ToolNode,
  type WrapToolCall,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, test } from "vitest";
import { answers, calls, decide, editTo, hi, look, thread, till } from "./desk.ts";

const asking = (name: string, args = {}) => ({ messages: [new AIMessage({ tool_calls: [{ id: "1", name, args }] })] });

const noting =
  (name: string, log: string[]): WrapToolCall =>
  (request, handler) => {
    log.push(name);
    return handler(request);
  };

const review: ReviewPolicy = {
  covers: (name) => name === "refund",
  review: async () => ({ description: "Pay?", allowedDecisions: ["approve", "edit"] }),
};

test("an extended ToolNode wraps the wrappers of the first, which stays as it was", async () => {
  const log: string[] = [];
  const base = new ToolNode([], { wrapToolCall: noting("inner", log), name: "desk" });
  const node = base.extend([look], { wrapToolCall: [noting("outer", log)], name: undefined });
  expect(answers((await node.invoke(asking("look"))).messages)).toEqual(["seen"]);
  expect([log, node.name, base.tools]).toEqual([["outer", "inner"], "desk", []]);
});

test("a ToolNode asks for its review in a graph, and runs no covered call outside one", async () => {
  const { paid, refund } = till();
  const node = new ToolNode([refund], { review });
  await expect(node.invoke(asking("refund", { amount: 9 }))).rejects.toThrow("only in a graph");
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("tools", node)
    .addEdge(START, "tools")
    .compile({ checkpointer: new MemorySaver() });
  await graph.invoke(asking("refund", { amount: 9 }), thread);
  await graph.invoke(decide(editTo(2)), thread);
  expect(paid).toEqual([2]);
});

test("middleware keeps the review of the agent's ToolNode, and cannot replace it", async () => {
  const { paid, refund } = till();
  const model = scriptedModel([calls(["refund", { amount: 9 }])]);
  const options = { model, tools: new ToolNode([refund], { review }), checkpointer: new MemorySaver() };
  const state = await createAgent({ ...options, middleware: [{ name: "idle" }] }).invoke(hi, thread);
  expect([paid, state.__interrupt__?.length]).toEqual([[], 1]);
  expect(() => createAgent({ ...options, middleware: [{ name: "second", review }] })).toThrow("already has a review");
});

test("forTools gets the names of all tools, and its hooks run", async () => {
  const log: string[] = [];
  const forTools = (names: readonly string[]) => ({ beforeModel: () => void log.push(...names) });
  const middleware = [{ name: "m", tools: [till().refund], forTools }];
  await createAgent({ model: scriptedModel(["ok"]), tools: [look], middleware }).invoke(hi);
  expect(log).toEqual(["look", "refund"]);
});
