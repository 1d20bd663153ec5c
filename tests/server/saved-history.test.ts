import {
  Annotation,
  createReactAgent,
  createSwarm,
  END,
  interrupt,
  MessagesAnnotation,
  START,
  StateGraph,
  tool,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { orgAuth, REFUNDED, shopServer } from "./chat-graphs.ts";
import { clientOf, eventually, newThread, serverForTest } from "./harness.ts";

const user = (content: string, id?: string) => ({ type: "human", content, id });
const result = (tool_call_id: string) => ({ type: "tool", content: "refunded", tool_call_id });
const NEEDS_WRITE = { status: 403, message: expect.stringContaining("state:write") };

/** A thread that waits for the approval of a refund. */
async function waitingRefund(name = "ada", graph = "agent") {
  const { url, ran } = await shopServer({ auth: orgAuth() });
  const client = clientOf(url, { "x-user": `${name}@acme` });
  const id = await newThread(client);
  const send = (messages: unknown, more = {}) => client.runs.wait(id, graph, { input: { messages }, ...more });
  const history = async () => (await client.threads.getState<{ messages }>(id)).values.messages;
  const texts = async () => (await history()).map(({ content }) => content);
  await send([user("Refund 7")]);
  const messages = await history();
  return { client, id, ran, send, texts, messages, callId: messages.at(-1).tool_calls?.[0].id };
}

describe("with auth, input", () => {
  const CHANGES = {
    "replaces a user message": ({ messages }) => [{ ...messages[0], content: "Other" }],
    "replaces a reply": ({ messages }) => [user("Other", messages[1].id)],
    "removes a message": ({ messages }) => [{ type: "remove", id: messages[0].id }, user("Hi")],
    "removes all messages": () => [
      { lc: 1, type: "constructor", id: ["RemoveMessage"], kwargs: { id: "__remove_all__" } },
      user("Hi"),
    ],
    "answers a call that waits for approval": ({ callId }) => [result(callId)],
    "asks for a tool call": () => ({
      role: "assistant",
      content: "",
      tool_calls: [{ id: "c", name: "refund", args: {} }],
    }),
  };

  test.each(Object.entries(CHANGES))("that %s needs state:write", async (_, change) => {
    const ada = await waitingRefund();
    await expect(ada.send(change(ada))).rejects.toMatchObject(NEEDS_WRITE);
    expect(await ada.texts()).toEqual(REFUNDED.slice(0, 4));
    const staff = await waitingRefund("staff");
    await staff.send(change(staff));
  });

  test("may repeat the history before a new message, and the saved messages stay as they are", async () => {
    const { send, texts, messages, callId, ran } = await waitingRefund();
    await send([
      ...messages.map((message) => ({ ...message, content: "Other" })),
      result(callId),
      { type: "ai", content: "Cut off", tool_calls: [{ id: "c", name: "refund", args: {} }] },
      user("Hi", "new"),
    ]);
    expect(await texts()).toEqual([...REFUNDED.slice(0, 4), expect.stringMatching(/cancel/i), "Hi", "You said Hi"]);
    expect(ran).toEqual(["find"]);
  });

  test("cannot answer a call by first ending its thread, or forking before it", async () => {
    const { client, id, send, callId } = await waitingRefund();
    const { checkpoint } = await client.threads.getState(id);
    await client.threads.updateState(id, { values: null, asNode: END });
    for (const more of [{}, { checkpoint }])
      await expect(send([result(callId)], more)).rejects.toMatchObject(NEEDS_WRITE);
  });

  test("cannot replace a message that only a paused subgraph has", async () => {
    const { client, id, send } = await waitingRefund("ada", "nested");
    const { tasks } = await client.threads.getState<{ messages }>(id, undefined, { subgraphs: true });
    const found = (tasks[0].state.values as { messages }).messages[2];
    await expect(send([user("Other", found.id)])).rejects.toThrow("Changing a saved message");
  });

  test("cannot replace a message that is saved while its run is queued", async () => {
    const { url } = await shopServer({ auth: orgAuth() });
    const client = clientOf(url, { "x-user": "ada@acme" });
    const id = await newThread(client);
    await client.runs.create(id, "agent", { input: { messages: [user("First", "m")] }, afterSeconds: 1 });
    await expect(client.runs.wait(id, "agent", { input: { messages: [user("Other", "m")] } })).rejects.toThrow(
      "state:write",
    );
    const { values, status } = await client.threads.get<{ messages }>(id);
    expect([status, values.messages.map(({ content }) => content)]).toEqual(["idle", ["First", "You said First"]]);
  });

  test("may bring a history of its own, and the result of a call that the graph left to the client", async () => {
    const locate = { type: "ai", content: "", tool_calls: [{ id: "c", name: "locate", args: {} }] };
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("model", ({ messages }) => ({ messages: [messages.at(-1).type === "tool" ? ["ai", "Oslo"] : locate] }))
      .addEdge(START, "model")
      .compile();
    const { url } = await serverForTest({ auth: orgAuth(), graphs: { graph } });
    const client = clientOf(url, { "x-user": "ada@acme" });
    const id = await newThread(client);
    const send = (...messages: unknown[]) => client.runs.wait(id, "graph", { input: { messages } });
    await send(user("Hi"), locate, result("c"), user("Where am I?"));
    expect((await send(result("c"))).messages.at(-1).content).toBe("Oslo");
    await expect(send(result("c"))).rejects.toMatchObject(NEEDS_WRITE);
  });

  test("replaces a list of messages that has no reducer", async () => {
    const graph = new StateGraph(Annotation.Root({ messages: Annotation }))
      .addNode("copy", () => ({}))
      .addEdge(START, "copy")
      .compile();
    const { url } = await serverForTest({ auth: orgAuth(), graphs: { graph: (_config) => graph } });
    const messages = [user("Hi", "m"), result("c")];
    expect(await clientOf(url, { "x-user": "ada@acme" }).runs.wait(null, "graph", { input: { messages } })).toEqual({
      messages,
    });
  });
});

test("choosing a swarm's agent needs state:write, and repeating the one that it has does not", async () => {
  const agents = ["desk", "fees"].map((name) =>
    createReactAgent({ name, model: scriptedModel(() => name), tools: [] }),
  );
  const swarm = createSwarm({ agents, defaultActiveAgent: "desk" }).compile();
  const auth = ({ headers }) => ({ identity: "ada", permissions: [headers.get("x-may")] });
  const { url, client } = await serverForTest({ auth, graphs: { swarm } });
  const id = await newThread(client);
  const input = { messages: "Hi", activeAgent: "fees" };
  await expect(client.runs.wait(id, "swarm", { input })).rejects.toMatchObject(NEEDS_WRITE);
  await clientOf(url, { "x-may": "state:write" }).runs.wait(id, "swarm", { input });
  expect((await client.runs.wait(id, "swarm", { input })).messages.at(-1).content).toBe("fees");
});

test("a thread stays with its graph, unless the user may write state", async () => {
  const { client, id, send } = await waitingRefund();
  const copy = (await client.threads.copy(id)).thread_id;
  const input = { messages: "Hi" };
  for (const act of [
    () => client.runs.create(id, "nested", { input }),
    () => client.runs.create(copy, "nested", { input }),
    () => client.crons.createForThread(id, "nested", { input, schedule: "@yearly" }),
    () => client.threads.update(id, { metadata: { graph_id: "nested" } }),
    () => client.threads.patchState(id, { graph_id: null }),
  ]) {
    await expect(act()).rejects.toMatchObject(NEEDS_WRITE);
  }
  await client.threads.update(id, { metadata: { title: "Refund", graph_id: "agent" } });
  const { assistant_id } = await client.assistants.create({ graphId: "agent" });
  await client.runs.wait(id, assistant_id, { input });
  await send("Hi");
  const staff = await waitingRefund("staff");
  await staff.client.runs.wait(staff.id, "nested", { input });
});

test("ending a subgraph, which would skip its review, needs state:write", async () => {
  const { client, id } = await waitingRefund("ada", "nested");
  const { checkpoint } = (await client.threads.getState(id)).tasks[0];
  await expect(client.threads.updateState(id, { values: null, asNode: END, checkpoint })).rejects.toMatchObject(
    NEEDS_WRITE,
  );
});

test.each(["agent", "nested"])(
  "goto __end__ closes the interrupts of %s, and keeps its finished calls",
  async (name) => {
    const ran: string[] = [];
    const schema = z.object({});
    const find = tool(() => `found ${ran.push("find")}`, { name: "find", schema });
    const pay = tool(() => `paid ${ran.push(interrupt("Pay?"))}`, { name: "pay", schema });
    const model = scriptedModel([{ tool_calls: ["find", "pay"].map((name) => ({ name, args: {} })) }]);
    const agent = createReactAgent({ model, tools: [find, pay] });
    const nested = new StateGraph(MessagesAnnotation).addNode("inner", agent).addEdge(START, "inner").compile();
    const { url } = await serverForTest({ auth: orgAuth(), graphs: { agent, nested } });
    const client = clientOf(url, { "x-user": "ada@acme" });
    const id = await newThread(client);
    await client.runs.wait(id, name, { input: { messages: "Go" } });
    const output = await client.runs.wait(id, name, { command: { goto: [END] } });
    expect(output).toEqual({
      messages: ["Go", "", "found 1", expect.stringMatching(/cancel/i)].map((content) =>
        expect.objectContaining({ content }),
      ),
    });
    await eventually(() => client.threads.get(id)).toMatchObject({ status: "idle", interrupts: {} });
    await expect(client.runs.wait(id, name, { command: { resume: "yes" } })).rejects.toThrow("No interrupt was open");
    expect(ran).toEqual(["find"]);
  },
);
