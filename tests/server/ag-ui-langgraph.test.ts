import { LangGraphAgent } from "@ag-ui/langgraph";
import { expect, test } from "vitest";
import { orgAuth, REFUNDED, shopServer } from "./chat-graphs.ts";
import { clientOf, eventually } from "./harness.ts";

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

test.each(["agent", "nested"])(
  "an ordinary user's adapter for %s reloads mid-run, answers, and takes another turn",
  async (graphId) => {
    const { url, ran, hold, release } = await shopServer({ auth: orgAuth() });
    const client = clientOf(url, { "x-user": "ada@acme" });
    const threadId = crypto.randomUUID();
    const errors: unknown[] = [];
    function openPage() {
      const agent = new LangGraphAgent({ deploymentUrl: url, client, graphId, threadId });
      agent.subscribe({ onRunErrorEvent: ({ event }) => void errors.push(event) });
      return agent;
    }
    const first = openPage();
    hold("find");
    first.addMessage({ id: "m1", role: "user", content: "Refund 7" });
    const left = first.runAgent();
    await eventually(() => ran).toEqual(["find"]);
    await first.detachActiveRun();
    await left;

    // The adapter cannot join a run, so a page waits for it and loads the thread with the SDK.
    const second = openPage();
    const [{ run_id, status }] = await client.runs.list(threadId);
    expect(status).toBe("running");
    release();
    await client.runs.join(threadId, run_id);
    const state = await client.threads.getState(threadId, undefined, { subgraphs: true });
    const { messages } = (state.tasks[0]?.state ?? state).values as { messages };
    const ROLES = { human: "user", ai: "assistant", tool: "tool" };
    second.setMessages(
      messages.map(({ id, type, content, tool_call_id: toolCallId }) => ({
        id,
        role: ROLES[type],
        content,
        toolCallId,
      })),
    );
    const asked: unknown[] = [];
    await second.runAgent({}, { onCustomEvent: ({ event }) => void asked.push(event.name) });
    expect(asked).toEqual(["on_interrupt"]);
    await second.runAgent({ forwardedProps: { command: { resume: { decisions: [{ type: "approve" }] } } } });
    second.addMessage({ id: "m2", role: "user", content: "thanks" });
    await second.runAgent();
    const all = [...REFUNDED, "thanks", "You said thanks"];
    const textsOf = (list) => list.map(({ content }) => content ?? "");
    expect(textsOf((await client.threads.getState<{ messages }>(threadId)).values.messages)).toEqual(all);
    // The client keeps a streamed message where it came, and learns of a subgraph's other messages only at its end.
    if (graphId === "nested") expect(textsOf(second.messages).sort()).toEqual(all.sort());
    else expect(textsOf(second.messages)).toEqual(all);
    expect([ran, errors]).toEqual([["find", "refund"], []]);
  },
);
