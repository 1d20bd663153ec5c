import { LangGraphAgent } from "@ag-ui/langgraph";
import { expect, test } from "vitest";
import { REFUNDED, shopServer } from "./chat-graphs.ts";

test("AG-UI's LangGraph adapter streams a turn, and answers its approval after a restart", async () => {
  const { url, client, ran, restart, saved } = await shopServer();
  const threadId = crypto.randomUUID();
  const agent = new LangGraphAgent({ deploymentUrl: url, client, graphId: "agent", threadId });
  const events: { type: string; name?: string; delta?: string }[] = [];
  agent.subscribe({ onEvent: ({ event }) => void events.push(event) });
  const texts = () => agent.messages.map(({ content }) => content ?? "");
  agent.addMessage({ id: "m1", role: "user", content: "Refund 7" });
  await agent.runAgent();
  expect(events.filter(({ type }) => type === "RUN_ERROR")).toEqual([]);
  const tokens = events.filter(({ type }) => type === "TEXT_MESSAGE_CONTENT").map(({ delta }) => delta);
  // The scripted model sends its last word in one chunk with the tool call, and the adapter streams only one of the two.
  expect(tokens.slice(0, 2)).toEqual(["Let ", "me "]);
  expect(texts()).toEqual(REFUNDED.slice(0, 4));
  expect(events).toContainEqual(expect.objectContaining({ name: "on_interrupt" }));
  const both = { input: { messages: [{ id: "m2", role: "user", content: "New" }] }, command: { resume: "yes" } };
  await expect(client.runs.create(threadId, "agent", both)).rejects.toThrow(/422.*not both/);
  await restart();
  await agent.runAgent({ forwardedProps: { command: { resume: { decisions: [{ type: "approve" }] } } } });
  expect(texts()).toEqual(REFUNDED);
  expect(await saved(threadId)).toEqual(REFUNDED);
  expect(ran).toEqual(["find", "refund"]);
});
