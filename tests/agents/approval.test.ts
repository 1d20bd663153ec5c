import { ChatAnthropic } from "@langchain/anthropic";
import { tool as langChainTool } from "@langchain/core/tools";
import { ChatOpenAI } from "@langchain/openai";
import { startModelServer } from "@pawl/model-server";
import {
  AIMessage,
  Command,
  createAgent,
  createMiddleware,
  humanInTheLoopMiddleware,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
  ToolMessage,
  ToolNode,
  tool,
  toolRetryMiddleware,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { answers, calls, decide, editTo, hi, look, thread, till } from "./desk.ts";

const refunds = (...amounts: unknown[]) => calls(...amounts.map((amount): [string, object] => ["refund", { amount }]));

describe.each(["needsApproval", "humanInTheLoopMiddleware"])("%s", (way) => {
  function desk(amount: unknown, options: object = {}) {
    const { paid, refund } = till(way === "needsApproval");
    const model = scriptedModel([refunds(amount), "done"]);
    const middleware = way === "needsApproval" ? [] : [humanInTheLoopMiddleware({ interruptOn: { refund: true } })];
    return {
      paid,
      model,
      agent: createAgent({ model, tools: [refund], middleware, checkpointer: new MemorySaver(), ...options }),
    };
  }

  test("the question describes the call, which runs once when approved", async () => {
    const { agent, paid } = desk(120);
    const { __interrupt__, messages } = await agent.invoke(hi, thread);
    expect(__interrupt__?.[0]?.value).toMatchObject({
      actionRequests: [{ id: "call_1", name: "refund", args: { amount: 120 }, description: expect.any(String) }],
      reviewConfigs: [{ actionName: "refund", argsSchema: { required: ["amount"] } }],
    });
    expect([messages.at(-1)?.type, paid]).toEqual(["ai", []]);
    await agent.invoke(decide({ type: "approve" }), thread);
    await expect(agent.invoke(decide({ type: "approve" }), thread)).rejects.toThrow("no open interrupt");
    expect(paid).toEqual([120]);
  });

  test("invalid arguments go back to the model, and nobody is asked", async () => {
    const result = await desk("lots").agent.invoke(hi, thread);
    expect([result.__interrupt__, ...answers(result.messages)]).toEqual([undefined, expect.stringContaining("amount")]);
  });

  test("after an edit from 120 to 20 the history says 20", async () => {
    const { agent, paid, model } = desk(120);
    await agent.invoke(hi, thread);
    const { messages } = await agent.invoke(decide(editTo(20)), thread);
    expect([paid, messages.length]).toEqual([[20], 4]);
    expect(model.calls[1]?.messages[1]).toMatchObject({ tool_calls: [{ args: { amount: 20 } }] });
  });

  test.each([
    ["an unknown decision", { decisions: [{ type: "maybe" }] }],
    ["no decision", { decisions: [] }],
    ["too many decisions", { decisions: [{ type: "approve" }, { type: "reject" }] }],
    ["a bare word", "yes"],
    ["an edit of the wrong type", { decisions: [editTo("lots")] }],
    ["an edit that breaks a refinement", { decisions: [editTo(5000)] }],
    ["an edit to another tool", { decisions: [{ type: "edit", editedAction: { name: "look", args: {} } }] }],
  ])("%s is refused, and the question stays open", async (_, resume) => {
    const { agent, paid } = desk(120);
    await agent.invoke(hi, thread);
    await expect(agent.invoke(new Command({ resume }), thread)).rejects.toMatchObject({ code: "INVALID_ANSWER" });
    expect((await agent.getState(thread)).tasks[0]?.interrupts).toHaveLength(1);
    await agent.invoke(decide(editTo(20)), thread);
    expect(paid).toEqual([20]);
  });

  test("without a checkpointer the run fails and the tool does not run", async () => {
    const { agent, paid } = desk(120, { checkpointer: undefined });
    await expect(agent.invoke(hi)).rejects.toThrow("needs approval");
    expect(paid).toEqual([]);
  });

  test.each([
    ["ChatOpenAI", (baseURL: string) => new ChatOpenAI({ model: "m", apiKey: "k", configuration: { baseURL } })],
    [
      "ChatAnthropic",
      (_: string, origin: string) => new ChatAnthropic({ model: "m", apiKey: "k", anthropicApiUrl: origin }),
    ],
  ])("an edit reaches every copy of the call that %s keeps", async (_, client) => {
    const server = await startModelServer([{ toolCalls: [{ name: "refund", args: { amount: 120.25 } }] }, "done"]);
    onTestFinished(() => server.close());
    const { agent } = desk(0, { model: client(server.baseURL, server.origin) });
    await agent.invoke(hi, thread);
    const { messages } = await agent.invoke(decide(editTo(20.5)), thread);
    expect(JSON.stringify(server.requests[1]?.body)).toContain("20.5");
    expect(JSON.stringify([server.requests[1]?.body, messages])).not.toContain("120.25");
  });
});

describe("needsApproval", () => {
  test("each call is its own question, and calls that need none are not held up", async () => {
    const { paid, refund } = till(({ amount }) => amount > 50);
    const agent = createAgent({
      model: scriptedModel([refunds(100, 5, 200), "done"]),
      tools: [refund],
      checkpointer: new MemorySaver(),
    });
    const { __interrupt__: open = [] } = await agent.invoke(hi, thread);
    const idOf = (amount: number) =>
      open.find(({ value }) => value.actionRequests[0].args.amount === amount)?.id as string;
    expect([open.length, paid]).toEqual([2, [5]]);
    await agent.invoke(new Command({ resume: { [idOf(200)]: { decisions: [editTo(60)] } } }), thread);
    expect(paid).toEqual([5, 60]);
    const { messages } = await agent.invoke(decide({ type: "reject", message: "No." }), thread);
    expect([paid, answers(messages)]).toEqual([
      [5, 60],
      ["No.", "paid 5", "paid 60"],
    ]);
    expect((messages[1] as AIMessage).tool_calls?.map(({ args }) => args.amount)).toEqual([100, 5, 60]);
  });

  test("a rejection holds in a plain ToolNode when the test has since changed its mind", async () => {
    const { paid, refund } = till(vi.fn().mockReturnValueOnce(true).mockReturnValue(false));
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("tools", new ToolNode([refund]))
      .addEdge(START, "tools")
      .compile({ checkpointer: new MemorySaver() });
    await graph.invoke({ messages: new AIMessage(refunds(9)) }, thread);
    const { messages } = await graph.invoke(decide({ type: "reject" }), thread);
    expect([paid, answers(messages)]).toEqual([[], [expect.stringContaining("rejected")]]);
  });

  test("it fails closed outside a graph", async () => {
    const { paid, refund } = till(true);
    await expect(refund.invoke({ amount: 1 })).rejects.toThrow("needs approval");
    await expect(new ToolNode([refund]).invoke([new AIMessage(refunds(1))])).rejects.toThrow("needs approval");
    expect(paid).toEqual([]);
  });

  test("a retry asks once and keeps its idempotency key, and a catch-all wrapper cannot swallow the question", async () => {
    const keys: unknown[] = [];
    const flaky = tool(
      (_, { idempotencyKey }) => (keys.push(idempotencyKey) < 3 ? Promise.reject(new Error("503")) : "up"),
      { name: "flaky", needsApproval: true },
    );
    const catchAll = createMiddleware({
      name: "catchAll",
      wrapToolCall: (request, handler) => handler(request).catch(() => new ToolMessage("failed", "")),
    });
    const middleware = [toolRetryMiddleware({ initialDelayMs: 1 }), catchAll].reverse();
    const agent = createAgent({
      model: scriptedModel([calls(["flaky"]), "done"]),
      tools: [flaky],
      middleware,
      checkpointer: new MemorySaver(),
    });
    expect((await agent.invoke(hi, thread)).__interrupt__).toHaveLength(1);
    expect(answers((await agent.invoke(decide({ type: "approve" }), thread)).messages)).toEqual(["up"]);
    expect(keys).toEqual([expect.any(String), keys[0], keys[0]]);
  });

  test("new input keeps the edit of a call that ran, and cancels the one still waiting", async () => {
    const agent = createAgent({
      model: scriptedModel([refunds(100, 200), "ok"]),
      tools: [till(true).refund],
      checkpointer: new MemorySaver(),
    });
    const { __interrupt__: [first] = [] } = await agent.invoke(hi, thread);
    await agent.invoke(new Command({ resume: { [first?.id as string]: { decisions: [editTo(1)] } } }), thread);
    const { messages } = await agent.invoke({ messages: "stop" }, thread);
    expect(answers(messages)).toEqual(["paid 1", expect.stringContaining("cancelled")]);
    expect((messages[1] as AIMessage).tool_calls?.map(({ args }) => args.amount)).toEqual([1, 200]);
  });
});

describe("humanInTheLoopMiddleware", () => {
  test("a rule for a tool that the agent lacks is refused when the agent is built", () => {
    const middleware = [humanInTheLoopMiddleware({ interruptOn: { refunds: true } })];
    expect(() => createAgent({ model: scriptedModel([]), tools: [till().refund], middleware })).toThrow(
      'Did you mean "refund"?',
    );
  });

  test("one bare answer decides each of a turn's calls, and needsApproval does not ask again", async () => {
    const { paid, refund } = till(true);
    const model = scriptedModel([
      { tool_calls: [...calls(["look"]).tool_calls, ...refunds(1, 2, 3, 4).tool_calls] },
      "done",
    ]);
    const middleware = [humanInTheLoopMiddleware({ interruptOn: { refund: true, look: false } })];
    const agent = createAgent({ model, tools: [refund, look], middleware, checkpointer: new MemorySaver() });
    expect((await agent.invoke(hi, thread)).__interrupt__?.[0]?.value.actionRequests).toHaveLength(4);
    const resume = decide({ type: "approve" }, { type: "reject", message: "No." }, editTo(30), {
      type: "respond",
      message: "Cash.",
    });
    expect(answers((await agent.invoke(resume, thread)).messages)).toEqual([
      "seen",
      "paid 1",
      "No.",
      "paid 30",
      "Cash.",
    ]);
    expect(paid).toEqual([1, 30]);
  });

  test("it follows when, description and allowedDecisions, for a LangChain tool too", async () => {
    const refund = langChainTool(({ amount }) => `paid ${amount}`, {
      name: "refund",
      schema: z.object({ amount: z.number() }),
    });
    const ask = humanInTheLoopMiddleware({
      interruptOn: {
        refund: {
          allowedDecisions: ["approve"],
          when: ({ toolCall }) => toolCall.args.amount !== 5,
          description: ({ args }) => `Pay ${args.amount}?`,
        },
      },
    });
    const agent = createAgent({
      model: scriptedModel([refunds(5, "x", 99), "done"]),
      tools: [refund],
      middleware: [ask],
      checkpointer: new MemorySaver(),
    });
    expect((await agent.invoke(hi, thread)).__interrupt__?.[0]?.value.actionRequests).toMatchObject([
      { description: "Pay 99?" },
    ]);
    await expect(agent.invoke(decide(editTo(1)), thread)).rejects.toThrow("still open");
    const { messages } = await agent.invoke(decide({ type: "approve" }), thread);
    expect(answers(messages)).toEqual(["paid 5", expect.stringContaining("amount"), "paid 99"]);
  });
});
