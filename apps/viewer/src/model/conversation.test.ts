import { createAgent, createReactAgent, interrupt, MemorySaver, summarizationMiddleware, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import { expect, it } from "vitest";
import * as z from "zod";
import { traced } from "../fixtures/traced.ts";
import { conversationAt } from "./conversation.ts";

async function twoTurns() {
  const double = tool(({ n }) => String(n * 2), { name: "double", schema: z.object({ n: z.number() }) });
  const call = (n: unknown) => ({ tool_calls: [{ id: "same", name: "double", args: { n } }] });
  const agent = createReactAgent({ model: scriptedModel([call(2), call("x"), "It is four."]), tools: [double] });
  const { config, view } = traced(agent);
  await agent.invoke({ messages: "Double it" }, config);
  return view;
}

it("joins each result to its own call, though ids repeat across turns", async () => {
  expect(conversationAt((await twoTurns())().last, false)).toMatchObject([
    { role: "human", text: "Double it" },
    { name: "double", args: { n: 2 }, result: "4", status: "done" },
    { name: "double", args: { n: "x" }, status: "failed" },
    { role: "ai", text: "It is four.", model: "scripted", streaming: false },
  ]);
});

it("shows a reply while it streams, and a result before its step ends", async () => {
  const view = await twoTurns();
  const streaming = view((event) => event.type === "call:end" && event.output?.content === "It is four.");
  expect(conversationAt(streaming.last, true).at(-1)).toMatchObject({ text: "It is four.", streaming: true });
  let ends = 0;
  const early = view(({ type }) => type === "task:end" && ++ends === 2);
  expect(early.last.kind).toBe("open");
  expect(conversationAt(early.last, true).at(-1)).toMatchObject({ name: "double", result: "4" });
});

it("names the inner agent whose reply or call is not yet in the state", async () => {
  const ask = tool(() => interrupt("Which airport?"), { name: "ask" });
  const asking = { content: "Let me ask.", tool_calls: [{ name: "ask", args: {} }] };
  const scout = createAgent({ name: "scout", description: "Looks.", model: scriptedModel([asking]), tools: [ask] });
  const model = scriptedModel([{ tool_calls: [{ name: "scout", args: { task: "Rome" } }] }]);
  const lead = createAgent({ name: "lead", model, tools: [scout.asTool()], checkpointer: new MemorySaver() });
  const { config, view } = traced(lead);
  await lead.invoke({ messages: "Go" }, config);
  expect(conversationAt(view().last, false).slice(1)).toMatchObject([
    { name: "scout", by: "lead · scripted" },
    { name: "scout", text: "Let me ask." },
    { name: "ask", by: "scout · scripted", status: "waiting" },
  ]);
});

it("does not give a summary as the user's words", async () => {
  const summaries = { model: scriptedModel(["They met."]), trigger: { messages: 3 }, keep: { messages: 1 } };
  const agent = createAgent({ model: scriptedModel(["Bye."]), middleware: [summarizationMiddleware(summaries)] });
  const { config, view } = traced(agent);
  await agent.invoke({ messages: ["Hi", { role: "assistant", content: "Hello." }, "Bye"] }, config);
  expect(conversationAt(view().last, false)).toMatchObject([{ role: "summary" }, { role: "human" }, { role: "ai" }]);
});
