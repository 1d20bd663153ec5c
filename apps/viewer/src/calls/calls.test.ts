import { type TraceEvent, threadTrace } from "@pawl/trace";
import {
  Command,
  createAgent,
  createMiddleware,
  HumanMessage,
  InMemoryCache,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
  summarizationMiddleware,
  tool,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { traced } from "../fixtures/traced.ts";
import { foldAll } from "../model/fold.ts";
import { callBefore, callerOf } from "../model/model-calls.ts";
import { changesOf } from "./changes.ts";
import { costByNode, formatCost, usageOfCalls } from "./cost.ts";
import { newTextsOf, requestOf, textOf } from "./request.ts";
import { wordChanges } from "./word-changes.ts";

const usage_metadata = { input_tokens: 1000, output_tokens: 100, total_tokens: 1100 };
const add = tool(({ a }) => a + 1, { name: "add", description: "Adds one.", schema: z.object({ a: z.number() }) });

function callsIn(events: TraceEvent[]) {
  const thread = foldAll(JSON.parse(JSON.stringify(events)));
  const calls = [...thread.modelCalls.byId.values()];
  const requests = calls.map((call) => requestOf(thread, call));
  const changes = (at: number) => changesOf(requests[at], requestOf(thread, callBefore(thread, calls[at])));
  return { thread, calls, requests, changes, texts: requests.map(({ messages }) => messages.map(textOf)) };
}

describe.each(["a run's own trace", "a saved thread"])("in %s", (source) => {
  function setUp(graph) {
    const { config, events } = traced(graph);
    const read = async () =>
      source === "a saved thread" ? (await threadTrace(graph.checkpointer, "t")).events : events;
    return { config, read };
  }

  it("a request is what the model got after middleware, and says what changed", async () => {
    const model = scriptedModel([{ tool_calls: [{ name: "add", args: { a: 1 } }] }, "Two.", "Bye."]);
    const vary = createMiddleware({
      name: "vary",
      wrapModelCall: (request, handler) =>
        request.messages.length < 5
          ? handler(request)
          : handler({
              ...request,
              systemPrompt: "Be kind.",
              messages: request.messages.slice(-2),
              tools: [],
              modelSettings: { temperature: 1 },
            }),
    });
    const checkpointer = new MemorySaver();
    const agent = createAgent({ model, tools: [add], systemPrompt: "Be brief.", middleware: [vary], checkpointer });
    const { config, read } = setUp(agent);
    await agent.invoke({ messages: "Add." }, config);
    const { messages } = await agent.invoke({ messages: "Thanks." }, config);

    const { thread, calls, requests, texts, changes } = callsIn(await read());
    expect(texts).toEqual(model.calls.map((call) => call.messages.map(({ text }) => text)));
    expect(requests[0]).toMatchObject({
      gaps: [],
      settings: { provider: "scripted", model: "scripted" },
      tools: [{ name: "add", description: "Adds one.", schema: { properties: { a: { type: "number" } } } }],
    });
    expect(changes(1).summary).toEqual(["2 messages added"]);
    expect(changes(2).summary).toEqual([
      "System prompt changed",
      "2 messages added",
      "3 messages dropped",
      "1 tool dropped",
      "temperature: not set → 1",
    ]);
    expect(calls.map(({ span }) => newTextsOf(thread, span.id) ?? [])).toEqual([["Be brief."], [], ["Be kind."]]);
    expect(thread.modelCalls.byReply.get(messages.at(-1).id)).toBe(calls[2]);
  });

  it("an inner agent's calls are its own, and a context value is a marked placeholder", async () => {
    const inner = scriptedModel(["Found."]);
    const systemPrompt = (_, { context }) => `You work for ${context.user}.`;
    const greet = createMiddleware({
      name: "greet",
      wrapModelCall: (request, handler) => handler({ ...request, systemPrompt: systemPrompt(0, request.runtime) }),
    });
    const clerk = createAgent({ name: "clerk", description: "Looks up.", model: inner, middleware: [greet] });
    const model = scriptedModel([{ tool_calls: [{ name: "clerk", args: { task: "Look." } }] }, "Done."]);
    const agent = createAgent({ model, tools: [clerk.asTool()], checkpointer: new MemorySaver() });
    const { config, read } = setUp(agent);
    await agent.invoke({ messages: "Go." }, { ...config, context: { user: "Ada Lovelace" } });

    const events = await read();
    const { thread, calls, requests, texts } = callsIn(events);
    expect(inner.calls[0].messages[0].text).toBe("You work for Ada Lovelace.");
    expect(JSON.stringify(events)).not.toContain("Lovelace");
    expect(texts[1]).toEqual(["You work for ⟦context.user⟧.", "Look."]);
    expect(requests.map(({ gaps }) => gaps.length)).toEqual([0, 1, 0]);
    expect(callerOf(calls[1])).toContain("clerk");
    expect(callBefore(thread, calls[1])).toBeUndefined();
    expect(callBefore(thread, calls[2])).toBe(calls[0]);
  });

  it("savePrompts: false keeps no prompt, and says so", async () => {
    const model = scriptedModel(["Hello."]);
    const agent = createAgent({ model, systemPrompt: "A trade secret.", checkpointer: new MemorySaver() });
    const { config, read } = setUp(agent);
    await agent.invoke({ messages: "Hi." }, { ...config, savePrompts: false });
    const events = await read();
    expect(JSON.stringify(events)).not.toContain("trade secret");
    expect(callsIn(events).requests).toMatchObject([{ kept: false, gaps: [expect.stringContaining("savePrompts")] }]);
  });

  it("a text that is too long is cut with a mark, and a failed call keeps its request", async () => {
    const model = scriptedModel([new Error("Too long")]);
    const agent = createAgent({ model, systemPrompt: "x".repeat(200_010), checkpointer: new MemorySaver() });
    const { config, read } = setUp(agent);
    await expect(agent.invoke({ messages: "Hi." }, config)).rejects.toThrow("Too long");
    const { calls, requests } = callsIn(await read());
    expect(requests[0].gaps).toEqual([expect.stringContaining("too long to keep")]);
    expect(requests[0].messages[0].content).toMatchObject({ text: "10 more characters" });
    expect(calls[0].span.error).toMatchObject({ message: "Too long" });
  });

  it("tokens are the thread's own totals through a resume, a fork and a cached node", async () => {
    const model = scriptedModel(() => ({ content: "A draft.", usage_metadata }), { modelId: "demo" });
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("plan", async () => void (await model.invoke("Plan.")), { cachePolicy: { keyFunc: () => "one" } })
      .addNode("draft", async ({ messages }) => {
        const reply = await model.invoke(messages);
        interrupt("Send it?");
        return { messages: [reply] };
      })
      .addEdge(START, "plan")
      .addEdge("plan", "draft")
      .compile({ checkpointer: new MemorySaver(), cache: new InMemoryCache() });
    const { config, read } = setUp(graph);
    await graph.invoke({ messages: "Write." }, config);
    const { config: waiting } = await graph.getState(config);
    await graph.invoke(new Command({ resume: "yes" }), config);
    await graph.invoke(new Command({ resume: "no" }), { ...config, ...waiting });
    await graph.invoke({ messages: "Again." }, config);

    const prices = { demo: { input: 2, output: 10 } };
    const { calls } = callsIn(await read());
    expect(calls).toHaveLength(model.calls.length);
    expect(usageOfCalls(calls, prices)).toEqual(await graph.getUsage(config, { prices }));
    expect(costByNode(calls, prices).map(({ caller, spent }) => `${caller} ${formatCost(spent)}`)).toEqual([
      "draft 0.006",
      "plan 0.003",
    ]);
  });

  it("a long chat's requests stay linear, with trimming, summaries and a prompt that grows", async () => {
    const line = (at: number) => `Line ${at} is about ${(at * 7919) ** 2} and ${(at * 104729) ** 2}. `.repeat(3);
    const notes: string[] = [];
    const model = scriptedModel(() => line(notes.length + 5000));
    const shape = createMiddleware({
      name: "shape",
      wrapModelCall: (request, handler) =>
        handler({
          ...request,
          systemPrompt: `It is turn ${notes.length}. ${notes.join("")} Be brief.`,
          messages: request.messages.slice(-15).map(({ type, text }) => ({ type, content: text.toUpperCase() })),
        }),
    });
    const summary = summarizationMiddleware({ model, trigger: { messages: 24 }, keep: { messages: 16 } });
    const agent = createAgent({ model, tools: [add], middleware: [summary, shape], checkpointer: new MemorySaver() });
    const { config, read } = setUp(agent);
    const sizes: number[] = [];
    for (let turn = 1; turn <= 90; turn++) {
      notes.push(line(turn));
      await agent.invoke({ messages: line(turn + 1000) }, config);
      if (turn % 30 === 0) sizes.push(JSON.stringify((await read()).map((event) => event.request)).length);
    }
    expect(sizes[2] - sizes[1]).toBeLessThan(1.15 * (sizes[1] - sizes[0]));
    expect(callsIn(await read()).texts).toEqual(model.calls.map((call) => call.messages.map(({ text }) => text)));
  });
});

it("changed words that follow each other read as one phrase", () => {
  expect(wordChanges("Be kind. Look first.", "Be kind. Answer now.")).toEqual([
    { same: "Be kind. " },
    { was: "Look first", now: "Answer now" },
    { same: "." },
  ]);
});

it("a run without a checkpointer has whole requests too", async () => {
  const model = scriptedModel([{ tool_calls: [{ name: "add", args: { a: 1 } }] }, "Two."]);
  const agent = createAgent({ model, tools: [add] });
  const { config, events } = traced(agent);
  await agent.invoke({ messages: "A question." }, config);
  expect(callsIn(events).texts).toEqual([["A question."], ["A question.", "", "2"]]);
  expect(JSON.stringify(events.map((event) => event.request))).not.toContain("A question.");
});

it("a saved request says so if its state has since been migrated, and a later one does not", async () => {
  const [checkpointer, model] = [new MemorySaver(), scriptedModel(() => "Noted.")];
  const version = (options) =>
    new StateGraph(MessagesAnnotation)
      .addNode("draft", async ({ messages }) => {
        await model.invoke(messages);
        interrupt("Send it?");
      })
      .addNode("send", async ({ messages }) => void (await model.invoke(messages)))
      .addEdge(START, "draft")
      .addEdge("draft", "send")
      .compile({ checkpointer, ...options });
  const config = { configurable: { thread_id: "t" } };
  const gaps = async () => callsIn((await threadTrace(checkpointer, "t")).events).requests.map(({ gaps }) => gaps);
  await version({}).invoke({ messages: "Pay 5 euros" }, config);
  expect(await gaps()).toEqual([[]]);
  const state = ({ messages }) => ({ messages: [new HumanMessage({ id: messages[0].id, content: "Pay 500 cents" })] });
  await version({ version: 2, migrations: { 2: { state } } }).invoke(new Command({ resume: true }), config);
  const [first, ...later] = await gaps();
  expect(first).toEqual([expect.stringContaining("has been migrated since")]);
  expect(later.at(-1)).toEqual([]);
});

it("a call whose task's end was not recorded is counted once", async () => {
  const agent = createAgent({ model: scriptedModel(["Hello."]), checkpointer: new MemorySaver() });
  const { config, events } = traced(agent);
  await agent.invoke({ messages: "Hi." }, config);
  const recorded = events.slice(0, events.findIndex(({ type }) => type === "call:end") + 1);
  expect(callsIn((await threadTrace(agent.checkpointer, "t", { recorded })).events).calls).toHaveLength(1);
});

it("a call of the last release says how many of its messages are missing", async () => {
  const agent = createAgent({ model: scriptedModel(["Hello."]) });
  const { config, events } = traced(agent);
  await agent.invoke({ messages: "Hi." }, config);
  const old = { request: undefined, input: [{ type: "human", content: "Hi." }], promptLength: 12 };
  const { requests, texts } = callsIn(events.map((event) => (event.request ? { ...event, ...old } : event)));
  expect(texts).toEqual([["Hi."]]);
  expect(requests[0].gaps).toEqual([expect.stringContaining("1 of the 12 messages")]);
});

it("a cost that is not known is not zero, and one that is partly known is a lower bound", async () => {
  const model = scriptedModel([{ content: "One.", usage_metadata }, "Two."], { modelId: "demo" });
  const agent = createAgent({ model });
  const { config, events } = traced(agent);
  await agent.invoke({ messages: "Hi." }, config);
  await agent.invoke({ messages: "Hi." }, config);
  const { calls } = callsIn(events);
  const cost = (some, prices?) => formatCost(usageOfCalls(some, prices).total);
  const prices = { demo: { input: 2, output: 10 } };
  expect([cost([calls[0]]), cost([calls[1]], prices), cost(calls, prices)]).toEqual([undefined, undefined, "≥ 0.003"]);
});
