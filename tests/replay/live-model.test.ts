import { startModelServer } from "@pawl/model-server";
import { chatModel, type Loose, MemorySaver, MessagesAnnotation, START, StateGraph } from "pawl";
import { replay, scriptedModel } from "pawl/testing";
import { afterAll, expect, test } from "vitest";
import { chat, config, effects, messagesOf, refundTool, shopAgent } from "./shop.ts";

const server = await startModelServer();
afterAll(() => server.close());
const live = chatModel("anthropic:claude-sonnet-4-5", { baseURL: server.baseURL, apiKey: "test", maxRetries: 0 });
const refunding = (order: string, amount: number) => ({ toolCalls: [{ name: "refund", args: { order, amount } }] });

async function replayed(agent: Loose, options: Loose) {
  const checkpointer = await chat(shopAgent());
  effects.length = 0;
  const report = await replay(agent as never, { threadId: "t", checkpointer, ...options });
  expect(effects).toEqual([]);
  return report;
}

test("a live model gets today's prompt and the saved results, and other wording is no difference", async () => {
  server.script([refunding("A1", 20), "That is refunded.", refunding("B2", 20), "This too."]);
  const tools = [refundTool(), { type: "web_search_20250305", name: "web_search" }];
  const report = await replayed(shopAgent({ prompt: "Be generous.", tools }), { model: live });
  expect(report).toMatchObject({ differences: [], modelCalls: 4 });
  const { system, messages, tools: offered } = (server.requests[3] as Loose).body;
  expect(JSON.stringify([system, messages])).toMatch(/Be generous.*Done: Refunded A1.*Refunded B2/);
  expect(offered.map(({ name }: Loose) => name)).toEqual(["refund"]);
});

test("each reply that acts otherwise is reported, with the code's own model too", async () => {
  server.script([refunding("A1", 99), "Done.", "I cannot do that.", "Done."]);
  expect(messagesOf(await replayed(shopAgent({ model: live }), { model: true }))).toEqual([
    'In "agent", step 1: The model calls "refund" with other arguments.\n' +
      '- ai: refund({"order":"A1","amount":20})\n+ ai: refund({"order":"A1","amount":99})',
    'In "agent", step 6: The model answers, where it called "refund".\n' +
      '- ai: refund({"order":"B2","amount":20})\n+ ai: I cannot do that.',
  ]);
});

test("sameReply decides what counts as the same", async () => {
  server.script([refunding("A1", 99), "Done: Refunded A1.", refunding("B2", 99), "Sorry."]);
  const sameReply = (saved: Loose, now: Loose) => saved.text === now.text;
  const { differences } = await replayed(shopAgent(), { model: live, sameReply });
  expect(differences).toMatchObject([{ kind: "reply", step: 8, summary: "The model gives another answer." }]);
});

test("a route that follows from the live text is reported", async () => {
  const model = scriptedModel(["billing"]);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("sort", async ({ messages }) => ({ messages: await model.invoke(messages) }))
    .addNode("billing", () => ({}))
    .addNode("support", () => ({}))
    .addEdge(START, "sort")
    .addConditionalEdges("sort", ({ messages }) => messages.at(-1)?.text as string)
    .compile({ checkpointer: new MemorySaver() });
  await graph.invoke({ messages: "My card fails" }, config);
  server.script(["support"]);
  expect(messagesOf(await replay(graph, { threadId: "t", run: ["sort"], model: live }))).toEqual([
    'In "sort", step 1: It goes to "support", and went to "billing".',
  ]);
});

test("a live model that fails ends the replay, and is not taken for a difference", async () => {
  server.script([{ status: 401 }]);
  await expect(replayed(shopAgent(), { model: live })).rejects.toMatchObject({
    code: "MODEL_CALL_FAILED",
    status: 401,
  });
});
