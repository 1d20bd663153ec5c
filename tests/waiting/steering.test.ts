import {
  AIMessage,
  createAgent,
  createHandoffTool,
  createMiddleware,
  createSupervisor,
  createSwarm,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  REMOVE_ALL_MESSAGES,
  RemoveMessage,
  START,
  StateGraph,
  type SteerResult,
  sleep,
  tool,
} from "pawl";
import { PostgresSaver } from "pawl/postgres";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test } from "vitest";
import { freshName } from "../../packages/storage/src/sql/postgres.fixture.ts";
import { calls, decide, hi, till } from "../agents/desk.ts";
import { closedAfterTest, postgresUrl } from "../threads/databases.ts";
import { chain, resume, SAVERS, thread } from "../threads/graphs.ts";
import { DAY, returning, stoppedClock } from "./clock.ts";

const outline = (messages) => messages.map(({ type, text }) => (text === "" ? type : text));
const history = async (graph) => outline((await graph.getState(thread)).values.messages);

/** A tool that steers the thread while it runs, as a person might. */
const steering = (graph, text = "in French") =>
  tool(
    async () => {
      await graph().steer(thread, text);
      return "looked";
    },
    { name: "look" },
  );

describe.each(SAVERS)("on %s", (_, open) => {
  test.each(["sync", "exit"])(
    "a message joins a running agent after its tools, once, with durability %s",
    async (durability) => {
      const model = scriptedModel([calls(["look"]), "Voilà.", "Again."]);
      const agent = createAgent({ model, tools: [steering(() => agent)], checkpointer: await open() });
      await agent.invoke(hi, { ...thread, durability });
      expect(outline(model.calls[1].messages)).toEqual(["hi", "ai", "looked", "in French"]);
      await agent.invoke(hi, thread);
      expect(await history(agent)).toEqual(["hi", "ai", "looked", "in French", "Voilà.", "hi", "Again."]);
    },
  );

  test("one that comes during the last reply is answered by the same run", async () => {
    let steered: SteerResult | undefined;
    const model = scriptedModel(async (messages) => {
      steered ??= await agent.steer(thread, "and more");
      return `reply to ${messages.at(-1).text}`;
    });
    const agent = createAgent({ model, checkpointer: await open() });
    expect(outline((await agent.invoke(hi, thread)).messages)).toEqual([
      "hi",
      "reply to hi",
      "and more",
      "reply to and more",
    ]);
    expect(await steered.turn).toBeUndefined();
  });

  test("on a thread at rest, or one that is new, it starts a turn, once for one id", async () => {
    const agent = createAgent({ model: scriptedModel(["One.", "Two."]), checkpointer: await open() });
    expect(outline((await (await agent.steer(thread, "first")).turn).messages)).toEqual(["first", "One."]);
    await agent.steer(thread, { role: "user", content: "second" }, { id: "m2" });
    expect((await agent.steer(thread, "second", { id: "m2" })).duplicate).toBe(true);
    expect(await history(agent)).toEqual(["first", "One.", "second", "Two."]);
  });

  test("an open approval stays open, and the model reads the message after the call", async () => {
    const { refund, paid } = till(true);
    const agent = createAgent({
      model: scriptedModel([calls(["refund", { amount: 5 }]), "Done."]),
      tools: [refund],
      checkpointer: await open(),
    });
    const { __interrupt__ } = await agent.invoke(hi, thread);
    expect(await (await agent.steer(thread, "be brief")).turn).toBeUndefined();
    expect((await agent.getState(thread)).interrupts).toEqual(__interrupt__);
    await agent.invoke(decide({ type: "approve" }), thread);
    expect([await history(agent), paid]).toEqual([["hi", "ai", "paid 5", "be brief", "Done."], [5]]);
  });

  test.each([
    ["comes before later input", 2, [], ["hi", "in French", "in German", "Reply"]],
    ["comes after input that was queued first", 0, [], ["hi", "in German", "in French", "Reply"]],
    [
      "outlasts input that replaces the history",
      2,
      [new RemoveMessage({ id: REMOVE_ALL_MESSAGES })],
      ["in German", "in French", "Reply"],
    ],
  ])("a message to a paused thread %s", async (_, day, removal, expected) => {
    const clock = stoppedClock();
    const start = clock.now();
    const agent = createAgent({ model: scriptedModel(() => "Reply"), checkpointer: await open() });
    await agent.invoke(hi, { ...thread, interruptBefore: ["agent"] });
    await clock.advance(DAY);
    await agent.steer(thread, "in French");
    await clock.advance(DAY);
    await agent.invoke(
      { messages: [...removal, "in German"] },
      { ...thread, requestedAt: new Date(start + day * DAY) },
    );
    expect(await history(agent)).toEqual(expected);
    await agent.invoke(hi, thread);
    expect(await history(agent)).toEqual([...expected, "hi", "Reply"]);
  });

  test("a run that fails after reading it does not lose it", async () => {
    const model = scriptedModel([calls(["look"]), new Error("down"), "Voilà."]);
    let steered: SteerResult | undefined;
    const look = tool(
      async () => {
        steered = await agent.steer(thread, "in French");
        return "looked";
      },
      { name: "look" },
    );
    const agent = createAgent({ model, tools: [look], checkpointer: await open() });
    await expect(agent.invoke(hi, thread)).rejects.toThrow("down");
    expect(outline((await steered.turn).messages)).toEqual(["hi", "ai", "looked", "in French", "Voilà."]);
  });
});

test.each(["sync", "async"])(
  "on PostgreSQL, a message from another saver comes before the next call, with durability %s",
  async (durability) => {
    const [url, schema] = [await postgresUrl(), freshName()];
    const open = () => closedAfterTest(PostgresSaver.fromConnString(url, { schema }));
    const model = scriptedModel([calls(["look"]), "Voilà."]);
    const other = createAgent({ model, checkpointer: open() });
    await createAgent({ model, tools: [steering(() => other)], checkpointer: open() }).invoke(hi, {
      ...thread,
      durability,
    });
    expect(outline(model.calls[1].messages)).toEqual(["hi", "ai", "looked", "in French"]);
  },
);

test("an agent that is used as a tool does not take its caller's message", async () => {
  const inner = scriptedModel([calls(["look"]), "Found."]);
  const helper = createAgent({ name: "helper", model: inner, tools: [steering(() => lead)] });
  const lead = createAgent({
    model: scriptedModel([calls(["helper", { task: "find" }]), "Voilà."]),
    tools: [helper.asTool()],
    checkpointer: new MemorySaver(),
  });
  await lead.invoke(hi, thread);
  expect([outline(inner.calls[1].messages), await history(lead)]).toEqual([
    ["find", "ai", "looked"],
    ["hi", "ai", "Found.", "in French", "Voilà."],
  ]);
});

test("in a swarm the active agent reads it, and it stays through a pause and a handoff", async () => {
  const { refund } = till(true);
  const first = scriptedModel([calls(["look"]), calls(["refund", { amount: 5 }]), calls(["transfer_to_billing"])]);
  const desk = createAgent({
    name: "desk",
    model: first,
    tools: [steering(() => swarm), refund, createHandoffTool({ agentName: "billing" })],
  });
  const billing = createAgent({ name: "billing", model: scriptedModel(["Voilà."]) });
  const swarm = createSwarm({ agents: [desk, billing], defaultActiveAgent: "desk" }).compile({
    checkpointer: new MemorySaver(),
  });
  await swarm.invoke(hi, thread);
  expect(first.calls[1].messages.at(-1).text).toBe("in French");
  await swarm.invoke(decide({ type: "approve" }), thread);
  expect((await history(swarm)).filter((text) => ["in French", "Voilà."].includes(text))).toEqual([
    "in French",
    "Voilà.",
  ]);
});

test("a supervisor reads it when its worker has handed back", async () => {
  const worker = createAgent({
    name: "worker",
    model: scriptedModel([calls(["look"]), "Found."]),
    tools: [steering(() => team)],
  });
  const model = scriptedModel([calls(["transfer_to_worker"]), "Voilà."]);
  const team = createSupervisor({ agents: [worker], model }).compile({ checkpointer: new MemorySaver() });
  await team.invoke(hi, thread);
  expect((await history(team)).slice(-2)).toEqual(["in French", "Voilà."]);
});

test("a message that a subgraph had read is read again when new input drops that subgraph's step", async () => {
  const agent = createAgent({ model: scriptedModel((messages) => `${messages.length} seen`) });
  const reviewed = new StateGraph(MessagesAnnotation)
    .addSequence({ agent, review: () => void interrupt("Send?") })
    .addEdge(START, "agent")
    .compile();
  let steered: SteerResult | undefined;
  const greet = async () => {
    steered ??= await graph.steer(thread, "in French");
  };
  const graph = new StateGraph(MessagesAnnotation)
    .addSequence({ greet, reviewed })
    .addEdge(START, "greet")
    .compile({ checkpointer: new MemorySaver() });
  await graph.invoke(hi, thread);
  await steered.turn;
  await graph.invoke({ messages: "again" }, thread);
  await graph.invoke(resume("yes"), thread);
  expect(await history(graph)).toEqual(["hi", "in French", "again", "3 seen"]);
});

test("a reply that waits for review is not taken for the answer to a later message", async () => {
  const review = createMiddleware({
    name: "review",
    afterModel: ({ messages }) => void (messages.length === 2 && interrupt("Send?")),
  });
  const agent = createAgent({
    model: scriptedModel(["Hello.", "Bonjour."]),
    middleware: [review],
    checkpointer: new MemorySaver(),
  });
  await agent.invoke(hi, thread);
  await agent.steer(thread, "in French");
  await agent.invoke(resume("yes"), thread);
  expect(await history(agent)).toEqual(["hi", "Hello.", "in French", "Bonjour."]);
});

test("a sleeping tool and a breakpoint stay as they are", async () => {
  const clock = stoppedClock();
  const nap = tool(() => sleep(DAY).then(() => "woke"), { name: "nap" });
  const agent = createAgent({
    model: scriptedModel([calls(["nap"]), "Done."]),
    tools: [nap],
    interruptBefore: ["tools"],
    checkpointer: new MemorySaver(),
  });
  await agent.invoke(hi, returning);
  await agent.steer(returning, "one");
  await agent.invoke(null, returning);
  await agent.steer(returning, "two");
  await clock.advance(DAY);
  await agent.invoke(null, returning);
  expect(await history(agent)).toEqual(["hi", "ai", "woke", "one", "two", "Done."]);
});

test("the input that a pre-model hook chose gets it too", async () => {
  const model = scriptedModel([calls(["look"]), "Voilà."]);
  const preModelHook = ({ messages }) => ({ llmInputMessages: messages.slice(0, 1) });
  const agent = createAgent({ model, tools: [steering(() => agent)], preModelHook, checkpointer: new MemorySaver() });
  await agent.invoke(hi, thread);
  expect(outline(model.calls[1].messages)).toEqual(["hi", "in French"]);
});

test("what a turn could not start with is refused, and nothing is left waiting", async () => {
  const checkpointer = new MemorySaver();
  const agent = createAgent({ model: scriptedModel(["Hello."]), checkpointer });
  await expect(agent.steer(thread, new AIMessage("I agree"))).rejects.toThrow("human or system message");
  await expect(agent.steer(thread, "")).rejects.toThrow("empty");
  await expect(agent.steer(thread, { role: "nobody" })).rejects.toThrow();
  await expect(
    chain({ a: () => ({}) })
      .compile({ checkpointer })
      .steer(thread, "hi"),
  ).rejects.toMatchObject({ code: "INVALID_STEERING" });
  expect(outline((await agent.invoke(hi, thread)).messages)).toEqual(["hi", "Hello."]);
});

test("a node steers another thread of its own checkpointer through an agent that has none", async () => {
  const agent = createAgent({ model: scriptedModel(() => "Yes."), tools: [] });
  const checkpointer = new MemorySaver();
  const other = { configurable: { thread_id: "other" } };
  const boss = chain({
    ask: async () => ({ log: outline((await (await agent.steer(other, "Ready?")).turn).messages) }),
  });
  expect(await boss.compile({ checkpointer }).invoke({}, thread)).toEqual({ log: ["Ready?", "Yes."] });
});
