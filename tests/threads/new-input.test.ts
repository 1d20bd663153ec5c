import { setTimeout as delay } from "node:timers/promises";
import {
  AIMessage,
  Annotation,
  Command,
  createAgent,
  createSupervisor,
  createSwarm,
  END,
  HumanMessage,
  MemorySaver,
  MessagesAnnotation,
  RemoveMessage,
  START,
  StateGraph,
  ToolMessage,
  ToolNode,
  task,
  tool,
  toolRetryMiddleware,
  toolsCondition,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { failingSaver, hurryClock } from "./faults.ts";
import { chain, SAVERS, thread } from "./graphs.ts";

const call = (...names) => ({ tool_calls: names.map((name) => ({ name, args: {} })) });
const simple = (name, run, options = {}) => tool(run, { name, schema: z.object({}), ...options });
const texts = ({ messages }) => messages.map(({ text }) => text);
const only = (node, state = MessagesAnnotation) => new StateGraph(state).addNode("only", node).addEdge(START, "only");

/** An agent that charges unless its history shows a charge, and then asks about an e-mail. */
function billing(charge) {
  const model = scriptedModel((messages) => {
    if (!messages.some(({ text }) => text === "charged")) return call("charge");
    return messages.at(-1).text === "charged" ? call("email") : "done";
  });
  const tools = [simple("charge", charge), simple("email", () => "sent", { needsApproval: true })];
  return createAgent({ name: "billing", description: "Bills.", model, tools });
}

const NESTINGS = {
  "a node": (agent) => only(agent),
  "a node of a node": (agent) => only(only(agent).compile()),
  "a function that calls it": (agent) => only((state) => agent.invoke(state)),
  "a swarm": (agent) => createSwarm({ agents: [agent], defaultActiveAgent: "billing" }),
  "a supervisor": (agent) =>
    createSupervisor({
      agents: [agent],
      model: scriptedModel((m) => (m.at(-1).type === "human" ? call("transfer_to_billing") : "done")),
    }),
};

describe.each(SAVERS)("on %s", (_, saver) => {
  test.each(Object.entries(NESTINGS))(
    "an agent in %s keeps its charge when a message comes in place of an approval",
    async (_, nest) => {
      const charge = vi.fn(() => "charged");
      const graph = nest(billing(charge)).compile({ checkpointer: await saver() });
      await graph.invoke({ messages: "Pay my bill" }, thread);
      const said = texts(await graph.invoke({ messages: "No e-mail" }, thread));
      expect(charge).toHaveBeenCalledOnce();
      const kept = said.slice(said.indexOf("charged"), said.indexOf("No e-mail"));
      expect(kept).toEqual(["charged", "", "This tool call was cancelled before it returned a result."]);
    },
  );

  test("a tool's update that a reducer refuses fails one turn, and getState says why", async () => {
    const forget = vi.fn(
      (_, { toolCallId }) =>
        new Command({ update: { messages: [new RemoveMessage({ id: "nope" }), new ToolMessage("ok", toolCallId)] } }),
    );
    const model = scriptedModel((messages) => (messages.at(-1).text === "Forget" ? call("forget") : "hello"));
    const agent = createAgent({ model, tools: [simple("forget", forget)], checkpointer: await saver() });
    for (const moveOn of [() => undefined, () => agent.updateState(thread, null, END)]) {
      for (const input of [{ messages: "Forget" }, null])
        await expect(agent.invoke(input, thread)).rejects.toThrow("nope");
      expect((await agent.getState(thread)).tasks[0].error.message).toContain("nope");
      await moveOn();
      expect(texts(await agent.invoke({ messages: "Hi" }, thread)).slice(-3)).toEqual([
        expect.stringMatching(/^ok\n.*refused/),
        "Hi",
        "hello",
      ]);
    }
    expect(forget).toHaveBeenCalledTimes(2);
  });
});

test("the answer for an agent that is a tool lists what that agent had finished", async () => {
  const model = scriptedModel([{ tool_calls: [{ name: "billing", args: { task: "Pay" } }] }, "done"]);
  const desk = createAgent({ model, tools: [billing(() => "charged").asTool()], checkpointer: new MemorySaver() });
  await desk.invoke({ messages: "Pay my bill" }, thread);
  expect(texts(await desk.invoke({ messages: "No e-mail" }, thread))[2]).toMatch(/cancelled.*\n- charge: charged\n/s);
});

test.each([
  ["the messages reducer", MessagesAnnotation],
  [
    "a reducer that only appends",
    Annotation.Root({ messages: Annotation({ reducer: (a, b) => a.concat(b), default: () => [] }) }),
  ],
])("a ToolNode inside a function keeps its finished calls, with %s", async (_, state) => {
  const tools = new ToolNode([
    simple("charge", () => "charged"),
    simple("email", () => "sent", { needsApproval: true }),
  ]);
  const tool_calls = ["charge", "email"].map((name) => ({ id: name, name, args: {} }));
  const graph = new StateGraph(state)
    .addNode("model", ({ messages }) => ({
      messages: [new AIMessage({ content: "", tool_calls: messages.length === 1 ? tool_calls : [] })],
    }))
    .addNode("tools", (given) => tools.invoke(given))
    .addEdge(START, "model")
    .addConditionalEdges("model", toolsCondition)
    .compile({ checkpointer: new MemorySaver() });
  await graph.invoke({ messages: [new HumanMessage("Pay")] }, thread);
  const said = texts(await graph.invoke({ messages: [new HumanMessage("No e-mail")] }, thread));
  expect(said).toEqual(["Pay", "", "charged", expect.stringContaining("cancelled"), "No e-mail", ""]);
});

describe("when a run is cancelled during a tool call", () => {
  async function cancelled(run, options = {}) {
    const stop = new AbortController();
    const charge = simple("charge", () => {
      stop.abort();
      return run();
    });
    const agent = createAgent({
      model: scriptedModel([call("charge"), "done"]),
      tools: [charge],
      checkpointer: new MemorySaver(),
      ...options,
    });
    await agent.invoke({ messages: "Pay" }, { ...thread, signal: stop.signal }).catch(() => undefined);
    return async () => texts(await agent.invoke({ messages: "And?" }, thread))[2];
  }

  test("a call that finishes soon after is kept", async () => {
    expect(await (await cancelled(() => delay(30, "charged")))()).toBe("charged");
  });

  test("so is one that finishes after the run has given up on it", async () => {
    hurryClock();
    const late = delay(100, "charged");
    const goOn = await cancelled(() => late);
    await late.then(() => delay(5));
    expect(await goOn()).toBe("charged");
  });

  test("the model is told that the outcome of one that never finishes is unknown", async () => {
    hurryClock();
    expect(await (await cancelled(() => new Promise(() => undefined)))()).toMatch(/outcome is unknown/);
  });

  test("it is not told so of a call that had not started", async () => {
    expect(await (await cancelled(() => "charged", { interruptBefore: ["tools"] }))()).toBe(
      "This tool call was cancelled before it returned a result.",
    );
  });
});

test.each([
  ["task()", (hang) => task("hang", hang)()],
  ["a child graph", (hang) => chain({ hang }).compile().invoke({})],
])("a ToolNode's timeout ends a tool that waits in %s", async (_, wait) => {
  const slow = simple("slow", () => wait(() => new Promise(() => undefined)));
  const model = scriptedModel([call("slow"), "done"]);
  const agent = createAgent({ model, tools: new ToolNode([slow], { timeout: 20 }), checkpointer: new MemorySaver() });
  expect(texts(await agent.invoke({ messages: "Go" }, thread)).slice(2)).toEqual([
    expect.stringContaining("did not finish within 20 ms"),
    "done",
  ]);
});

test.each([[[]], [[toolRetryMiddleware()]]])("new input keeps a result whose save failed", async (middleware) => {
  const checkpointer = failingSaver(new MemorySaver());
  const charge = simple("charge", () => [checkpointer.failNext(), "charged"][1]);
  const agent = createAgent({
    model: scriptedModel([call("charge"), "done"]),
    tools: [charge],
    middleware,
    checkpointer,
  });
  await expect(agent.invoke({ messages: "Go" }, thread)).rejects.toThrow("disk full");
  expect(texts(await agent.invoke({ messages: "Well?" }, thread)).slice(2)).toEqual(["charged", "Well?", "done"]);
});
