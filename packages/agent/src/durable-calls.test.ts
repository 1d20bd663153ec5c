import { sleep } from "@pawl/base";
import { Command, interrupt, START, StateGraph } from "@pawl/graph";
import { AIMessage, type BaseMessage, MessagesAnnotation, MessagesZodState, ToolMessage } from "@pawl/messages";
import { scriptedModel } from "@pawl/models";
import { MemorySaver } from "@pawl/savers";
import { ToolNode, tool } from "@pawl/tools";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { createReactAgent } from "./index.ts";

const thread = { configurable: { thread_id: "t" } };
const calls = (...names: string[]) => ({ tool_calls: names.map((name) => ({ name, args: {} })) });
const answers = (messages: readonly BaseMessage[] = []) => messages.filter((m) => m.type === "tool").map((m) => m.text);
const ask = tool(() => interrupt("Sure?"), { name: "ask" });

test("a resume repeats neither a finished call nor one whose error was handled", async () => {
  const send = vi.fn(() => sleep(5).then(() => "sent"));
  const fail = vi.fn(() => Promise.reject(new Error("down")));
  const agent = createReactAgent({
    llm: scriptedModel([calls("ask", "send", "fail"), "ok"]),
    tools: [ask, tool(send, { name: "send" }), tool(fail, { name: "fail" })],
    checkpointer: new MemorySaver(),
  });
  await agent.invoke({ messages: "go" }, thread);
  const { messages } = await agent.invoke(new Command({ resume: "yes" }), thread);
  expect(answers(messages)).toEqual(["yes", "sent", expect.stringContaining("down")]);
  expect([send.mock.calls.length, fail.mock.calls.length]).toEqual([1, 1]);
});

test("two questions both show, and each answer reaches its own call when their timing flips", async () => {
  const delays = [10, 0, 0, 10];
  const asker = (name: string) => tool(() => sleep(delays.shift() ?? 0).then(() => interrupt(name)), { name });
  const llm = scriptedModel([calls("a", "b"), "ok"]);
  const agent = createReactAgent({ llm, tools: [asker("a"), asker("b")], checkpointer: new MemorySaver() });
  const { __interrupt__: open = [] } = await agent.invoke({ messages: "go" }, thread);
  const resume = Object.fromEntries(open.map(({ id, value }) => [id, `for ${value}`]));
  expect(answers((await agent.invoke(new Command({ resume }), thread)).messages)).toEqual(["for a", "for b"]);
});

test("a retried node runs only the call that failed, under the same idempotency key", async () => {
  const keys: unknown[] = [];
  const send = vi.fn(() => "sent");
  const flaky = tool(
    (_, { idempotencyKey }) => (keys.push(idempotencyKey) < 2 ? Promise.reject(new Error("503")) : "up"),
    {
      name: "flaky",
    },
  );
  const node = new ToolNode([flaky, tool(send, { name: "send" })], { handleToolErrors: false });
  const { messages } = await new StateGraph(MessagesAnnotation)
    .addNode("tools", node, { retryPolicy: { initialInterval: 1, jitter: false } })
    .addEdge(START, "tools")
    .compile()
    .invoke({ messages: new AIMessage(calls("flaky", "send")) });
  expect(answers(messages)).toEqual(["up", "sent"]);
  expect(send).toHaveBeenCalledOnce();
  expect(keys).toEqual([expect.any(String), keys[0]]);
});

test("a call whose arguments change between attempts is a new unit", async () => {
  const paid: number[] = [];
  const pay = tool(({ cents }) => paid.push(cents), { name: "pay", schema: z.object({ cents: z.number() }) });
  const amounts = [120, 120, 20];
  const attempt = async () => {
    const tool_calls = [{ id: "c", name: "pay", args: { cents: amounts.shift() } }];
    await new ToolNode([pay]).invoke([new AIMessage({ id: "m", tool_calls })]);
    if (amounts.length > 0) throw new Error("again");
  };
  await new StateGraph(MessagesAnnotation)
    .addNode("tools", attempt, { retryPolicy: { initialInterval: 1, jitter: false } })
    .addEdge(START, "tools")
    .compile()
    .invoke({ messages: [] });
  expect(paid).toEqual([120, 20]);
});

test("new input on a paused thread keeps finished results and updates, and cancels the rest", async () => {
  const book = tool(
    (_, { toolCallId }) => new Command({ update: { seat: "4A", messages: [new ToolMessage("booked", toolCallId)] } }),
    { name: "book" },
  );
  const agent = createReactAgent({
    llm: scriptedModel([calls("book", "ask"), "ok"]),
    tools: [book, ask],
    stateSchema: MessagesZodState.extend({ seat: z.string().optional() }),
    checkpointer: new MemorySaver(),
  });
  await agent.invoke({ messages: "go" }, thread);
  const { messages, seat } = await agent.invoke({ messages: "never mind" }, thread);
  expect(messages.map(({ type }) => type)).toEqual(["human", "ai", "tool", "tool", "human", "ai"]);
  expect([seat, ...answers(messages)]).toEqual(["4A", "booked", expect.stringContaining("cancelled")]);
});

test("after an abort during a tool, the next turn's model sees the finished result and a cancellation", async () => {
  const controller = new AbortController();
  const hang = tool(
    async (_, { signal }) => {
      await sleep(10);
      controller.abort();
      signal?.throwIfAborted();
    },
    { name: "hang" },
  );
  const llm = scriptedModel([calls("send", "hang"), "ok"]);
  const agent = createReactAgent({
    llm,
    tools: [tool(() => "sent", { name: "send" }), hang],
    checkpointer: new MemorySaver(),
  });
  await expect(agent.invoke({ messages: "go" }, { ...thread, signal: controller.signal })).rejects.toThrow(/abort/i);
  await agent.invoke({ messages: "and now?" }, thread);
  expect(answers(llm.calls[1]?.messages)).toEqual(["sent", expect.stringContaining("cancelled")]);
});

test("a tool that was not offered stays refused when another agent resumes from the saved thread", async () => {
  const wipe = vi.fn();
  const checkpointer = new MemorySaver();
  const look = tool(() => "seen", { name: "look" });
  const tools = [look, tool(wipe, { name: "wipe" })];
  const first = scriptedModel([calls("look", "wipe")]).bindTools([look]);
  await createReactAgent({ llm: () => first, tools, checkpointer, interruptBefore: ["tools"] }).invoke(
    { messages: "go" },
    thread,
  );
  const { messages } = await createReactAgent({ llm: scriptedModel(["ok"]), tools, checkpointer }).invoke(null, thread);
  expect(answers(messages)).toEqual(["seen", expect.stringContaining("not offered this turn. Available tools: look.")]);
  expect(wipe).not.toHaveBeenCalled();
});

test("interruptAfter pauses once the tools have answered", async () => {
  const agent = createReactAgent({
    llm: scriptedModel([calls("look"), "ok"]),
    tools: [tool(() => "seen", { name: "look" })],
    checkpointSaver: new MemorySaver(),
    interruptAfter: ["tools"],
  });
  expect((await agent.invoke({ messages: "go" }, thread)).messages.at(-1)?.text).toBe("seen");
  expect((await agent.invoke(null, thread)).messages.at(-1)?.text).toBe("ok");
});
