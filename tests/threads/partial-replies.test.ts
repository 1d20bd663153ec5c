import { once } from "node:events";
import { startModelServer } from "@pawl/model-server";
import { realClients } from "@pawl/model-server/clients.fixture";
import {
  type BaseMessage,
  type Checkpointer,
  chatModel,
  createAgent,
  createHandoffTool,
  createSupervisor,
  createSwarm,
  entrypoint,
  getPreviousState,
  HumanMessage,
  type Loose,
  MemorySaver,
  MessagesAnnotation,
  RemoveMessage,
  START,
  StateGraph,
  tool,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { afterAll, describe, expect, it } from "vitest";
import { z } from "zod";
import { DATABASES } from "./databases.ts";

const server = await startModelServer();
afterAll(() => server.close());
const client = realClients(server).find(({ name }) => name === "ChatOpenAI, chat")?.model;
const model = chatModel(client);

const thread = { configurable: { thread_id: "1" } };
const TEXT = "Once upon a time";
const HANGS = { text: TEXT, toolCalls: [{ name: "look", args: {} }], breakStream: "hang" } as const as never;
const LOOKS = { toolCalls: [{ name: "look", args: {} }] };
const PARTIAL = `ai (partial): ${TEXT}`;

let looks = 0;
const look = tool(() => ++looks && "Look", { name: "look", description: "Looks.", schema: z.object({}) });

const outline = (messages: BaseMessage[]): string[] =>
  messages.map(
    ({ type, text, response_metadata }) => `${type}${response_metadata.partial ? " (partial)" : ""}: ${text}`,
  );

const shown = async (graph: Loose): Promise<string[]> => outline((await graph.getState(thread)).values.messages);

/** Streams a turn until the text has come, and then leaves the stream or aborts it. */
async function cancel(
  graph: Loose,
  how: "leave" | "abort" = "leave",
  input: unknown = { messages: "Tell" },
): Promise<void> {
  const stop = new AbortController();
  const config = { ...thread, streamMode: "messages", subgraphs: true, signal: stop.signal };
  let text = "";
  try {
    for await (const [, [chunk]] of await graph.stream(input, config)) {
      text += chunk.text;
      if (!text.endsWith(TEXT)) continue;
      if (how === "leave") return;
      stop.abort();
    }
  } catch (error) {
    if (stop.signal.aborted) return;
    throw error;
  }
  throw new Error("The run ended by itself.");
}

function graphOf(node: Loose[string], checkpointer: Checkpointer | false = new MemorySaver()) {
  return new StateGraph(MessagesAnnotation).addNode("work", node).addEdge(START, "work").compile({ checkpointer });
}

const agent = (options: Loose = {}): Loose[string] => createAgent({ model, tools: [look], ...options });

describe.each(DATABASES)("on $name", (database) => {
  it.each(["leave", "abort"] as const)("keeps the text of a reply, and runs none of its calls (%s)", async (how) => {
    const open = await database.create();
    server.script([HANGS, "Hello."]);
    const before = looks;
    await cancel(agent({ checkpointer: open() }), how);

    const restarted = agent({ checkpointer: open() });
    expect(await shown(restarted)).toEqual(["human: Tell", PARTIAL]);
    const { messages } = await restarted.invoke({ messages: "Stop" }, thread);
    expect(outline(messages)).toEqual(["human: Tell", PARTIAL, "human: Stop", "ai: Hello."]);
    expect(messages[1].tool_calls).toEqual([]);
    expect(looks).toBe(before);
  });
});

const checkpointer = () => ({ checkpointer: new MemorySaver() });
const worker = () => agent({ name: "worker" });
const handsOver = () =>
  scriptedModel((messages) =>
    messages.length > 1 ? "Hello." : { tool_calls: [{ name: "transfer_to_worker", args: {} }] },
  );

const NESTED: Record<string, () => Loose> = {
  "a subgraph": () => graphOf(worker()),
  "a subgraph of a subgraph": () =>
    graphOf(new StateGraph(MessagesAnnotation).addNode("inner", worker()).addEdge(START, "inner").compile()),
  "a graph that a node calls": () => graphOf((state: Loose) => worker().invoke(state)),
  "a subgraph that keeps its state": () => graphOf(agent({ name: "worker", checkpointer: true })),
  "a supervisor's agent": () => createSupervisor({ agents: [worker()], model: handsOver() }).compile(checkpointer()),
  "a swarm's agent": () => {
    const first = createAgent({
      name: "first",
      model: handsOver(),
      tools: [createHandoffTool({ agentName: "worker" })],
    });
    return createSwarm({ agents: [first, worker()], defaultActiveAgent: "first" }).compile(checkpointer());
  },
};

describe.each(Object.entries(NESTED))("in %s", (name, build) => {
  it("keeps the reply after the finished calls, and the next turn builds on what was shown", async () => {
    const graph = build();
    server.script([LOOKS, HANGS, "Hello."]);
    await cancel(graph);
    const kept = await shown(graph);
    expect(kept.slice(-3)).toEqual(["ai: ", "tool: Look", PARTIAL]);
    expect((await graph.getState(thread)).values.messages.at(-1).name).toBe("worker");
    const { messages } = await graph.invoke({ messages: "Stop" }, thread);
    expect(outline(messages)).toEqual([...kept, "human: Stop", "ai: Hello."]);
  });

  it("asks again when the run is continued, and the whole reply takes the partial one's place", async () => {
    const graph = build();
    server.script([LOOKS, HANGS, "The whole story."]);
    const before = looks;
    await cancel(graph);
    const { messages } = await graph.invoke(null, thread);
    expect(outline(messages)).toContain("ai: The whole story.");
    expect(outline(messages)).not.toContain(PARTIAL);
    expect(looks).toBe(before + 1);
  });

  // Such a subgraph has a history of its own, which an update of its parent does not reach.
  it.skipIf(name.includes("keeps its state"))("lets updateState remove the reply for good", async () => {
    const graph = build();
    server.script([LOOKS, HANGS, "Hello."]);
    await cancel(graph);
    const kept = await shown(graph);
    const { id } = (await graph.getState(thread)).values.messages.at(-1);
    await graph.updateState(thread, { messages: [new RemoveMessage({ id })] });
    expect(await shown(graph)).toEqual(kept.slice(0, -1));
    const { messages } = await graph.invoke({ messages: "Stop" }, thread);
    expect(outline(messages)).toEqual([...kept.slice(0, -1), "human: Stop", "ai: Hello."]);
  });
});

describe("what is kept", () => {
  it.each([
    ["a LangChain client that a node calls itself", () => graphOf(() => client.invoke("Tell"))],
    ["a child that saves nothing", () => graphOf(agent({ checkpointer: false }))],
  ])("keeps the text of %s", async (_, build) => {
    const graph = build();
    server.script([HANGS]);
    await cancel(graph);
    expect(await shown(graph)).toEqual(["human: Tell", PARTIAL]);
  });

  it("keeps a reply that had ended while its node had not, without its calls", async () => {
    const slow = {
      name: "slow",
      afterModel: (_: unknown, { signal }: Loose) =>
        new Promise((__, reject) => signal.addEventListener("abort", reject)),
    };
    const graph = agent({
      model: scriptedModel([{ content: TEXT, tool_calls: [{ name: "look", args: {} }] }]),
      middleware: [slow],
      ...checkpointer(),
    });
    await cancel(graph);
    expect(await shown(graph)).toEqual(["human: Tell", PARTIAL]);
  });

  it("keeps the reply before what an update adds", async () => {
    const graph = agent(checkpointer());
    server.script([HANGS, "Short."]);
    await cancel(graph);
    await graph.updateState(thread, { messages: [{ role: "user", content: "Shorter" }] }, START);
    expect(outline((await graph.invoke(null, thread)).messages)).toEqual([
      "human: Tell",
      PARTIAL,
      "human: Shorter",
      "ai: Short.",
    ]);
  });

  it("keeps only the latest try when a continued run is cancelled again", async () => {
    const graph = agent(checkpointer());
    server.script([HANGS, HANGS]);
    await cancel(graph);
    await cancel(graph, "leave", null);
    expect(await shown(graph)).toEqual(["human: Tell", PARTIAL]);
  });

  it("puts the text of an agent that is a tool in the answer to its call", async () => {
    const outer = scriptedModel([{ tool_calls: [{ name: "worker", args: { task: "Tell" } }] }, "Hello."]);
    const graph = agent({ model: outer, tools: [worker().asTool()], ...checkpointer() });
    server.script([HANGS]);
    await cancel(graph);
    const { messages } = await graph.invoke({ messages: "Stop" }, thread);
    expect(messages.map(({ type }: BaseMessage) => type)).toEqual(["human", "ai", "tool", "human", "ai"]);
    expect(messages[2].text).toContain(`partial reply: ${TEXT}`);
  });

  it("leaves out a tool's own model call, and a child's private conversation", async () => {
    const asks = tool(() => model.invoke("Tell"), { name: "ask", description: "Asks.", schema: z.object({}) });
    const outer = scriptedModel([{ tool_calls: [{ name: "ask", args: {} }] }]);
    for (const graph of [
      agent({ model: outer, tools: [asks], ...checkpointer() }),
      graphOf(() => worker().invoke({ messages: "Private" })),
    ]) {
      server.script([HANGS]);
      await cancel(graph);
      expect((await shown(graph)).join()).not.toContain(TEXT);
    }
  });

  it("leaves out a call tagged nostream, half of a structured answer, and a request that failed", async () => {
    const graph = graphOf(async () => {
      await scriptedModel(["Secret"]).invoke("Hi", { tags: ["nostream"] });
      await scriptedModel(['{"route":1}']).invoke("Hi", { responseFormat: { schema: z.object({}) } });
      await model.invoke("Hi").catch(String);
      await model.invoke("Hi");
    });
    server.script([{ text: "Broken", breakStream: "error" }, HANGS]);
    await cancel(graph);
    expect(await shown(graph)).toEqual(["human: Tell", PARTIAL]);
  });

  it("adds nothing to the messages that an entrypoint saved", async () => {
    const chat = entrypoint({ name: "chat", ...checkpointer() }, async (text: string) => {
      const asked = [...(getPreviousState<BaseMessage[]>() ?? []), new HumanMessage(text)];
      return [...asked, await model.invoke(asked)];
    });
    server.script(["Hello.", HANGS, "Bye."]);
    await chat.invoke("Hi", thread);
    await cancel(chat, "leave", "Tell");
    expect(outline(await chat.invoke("Stop", thread))).toEqual(["human: Hi", "ai: Hello.", "human: Stop", "ai: Bye."]);
  });

  it("keeps the reply before a message that is steered in afterwards", async () => {
    const graph = agent(checkpointer());
    server.script([HANGS, "Hello."]);
    await cancel(graph);
    await graph.steer(thread, "Stop");
    await expect.poll(() => shown(graph)).toEqual(["human: Tell", PARTIAL, "human: Stop", "ai: Hello."]);
  });

  it("keeps nothing when another node fails, which is no cancel", async () => {
    const streamed = new EventTarget();
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("talk", async () => ({ messages: [await model.invoke("Tell")] }))
      .addNode("fail", () => once(streamed, "text").then(() => Promise.reject(new Error("Broken"))))
      .addEdge(START, "talk")
      .addEdge(START, "fail")
      .compile(checkpointer());
    server.script([HANGS]);
    const read = async () => {
      for await (const [chunk] of await graph.stream({ messages: "Tell" }, { ...thread, streamMode: "messages" }))
        if (chunk.text) streamed.dispatchEvent(new Event("text"));
    };
    await expect(read()).rejects.toThrow("Broken");
    expect(await shown(graph)).toEqual(["human: Tell"]);
  });
});
