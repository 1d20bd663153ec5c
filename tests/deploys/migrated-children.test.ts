import {
  Annotation,
  Command,
  createAgent,
  createHandoffTool,
  createSupervisor,
  createSwarm,
  entrypoint,
  getIdempotencyKey,
  getPreviousState,
  interrupt,
  MemorySaver,
  START,
  StateGraph,
  ToolMessage,
  task,
  tool,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { chain, historyOf, resume, SAVERS, State, say, thread } from "../threads/graphs.ts";
import { toV2, watched } from "./watched.ts";

const ask = () => ({ log: [interrupt("?")] });
const at = (checkpoint_ns) => ({ configurable: { thread_id: "t", checkpoint_ns } });
const APPROVE = { decisions: [{ type: "approve" }] };

describe.each(SAVERS)("a renamed node that holds a waiting subgraph, on %s", (_, newSaver) => {
  async function waiting() {
    const checkpointer = watched(await newSaver());
    const [effects, keys] = [[], []];
    const pay = () => void effects.push("pay");
    const wait = () => {
      keys.push(getIdempotencyKey());
      return ask();
    };
    const v1 = chain({ old: chain({ pay, wait }).compile() }).compile({ checkpointer });
    const child = (state = (old) => ({ ...old, data: "migrated" })) =>
      chain({ pay, ask: wait }).compile(toV2({ nodes: { wait: "ask" }, state }));
    const build = (state) => chain({ new: child(state) }).compile({ checkpointer, ...toV2({ nodes: { old: "new" } }) });
    const [{ id }] = (await v1.invoke({}, thread)).__interrupt__;
    checkpointer.commits.length = 0;
    return { checkpointer, v1, v2: build(), build, child, id, effects, keys };
  }

  test("goes on within it, and both migrate in one commit", async () => {
    const { checkpointer, v2, id, effects, keys } = await waiting();
    expect(await v2.invoke(resume({ [id]: "yes" }), thread)).toEqual({ log: ["yes"], data: "migrated" });
    expect(checkpointer.commits[0]).toEqual(["resumed", "answered", "migrated", "migrated"]);
    expect({ effects, keys }).toEqual({ effects: ["pay"], keys: [keys[0], keys[0]] });
  });

  test("shows the subgraph's state, and takes an update of it", async () => {
    const { checkpointer, v2, id, effects } = await waiting();
    const [{ name, state }] = (await v2.getState(thread, { subgraphs: true })).tasks;
    expect([name, state.next, state.values.data]).toEqual(["new", ["ask"], "migrated"]);
    expect(checkpointer.commits).toEqual([]);
    await v2.updateState(state.config, { log: ["edited"] });
    expect(await v2.invoke(resume({ [id]: "yes" }), thread)).toEqual({ log: ["edited", "yes"], data: "migrated" });
    expect(effects).toEqual(["pay"]);
  });

  test("is unchanged, with its parent, if the subgraph's migration fails", async () => {
    const { checkpointer, build } = await waiting();
    const broken = build(() => null);
    await expect(broken.invoke(resume("yes"), thread)).rejects.toMatchObject({ code: "MIGRATION_FAILED" });
    expect((await broken.getState(thread)).problems).toMatchObject([{ code: "MIGRATION_FAILED" }]);
    expect(checkpointer.commits).toEqual([]);
  });

  test("is left alone by code that has only an older subgraph", async () => {
    const { checkpointer, v1, child } = await waiting();
    await chain({ old: child() }).compile({ checkpointer }).invoke(null, thread);
    checkpointer.commits.length = 0;
    for (const input of [resume("yes"), null, { log: ["new input"] }]) {
      await expect(v1.invoke(input, thread)).rejects.toMatchObject({ code: "NEWER_THREAD" });
    }
    expect(checkpointer.commits).toEqual([]);
  });

  test("takes another answer on a fork, and survives pruning", async () => {
    const { checkpointer, v1, v2, effects } = await waiting();
    const [asked] = await historyOf(v1);
    await v1.invoke(resume("yes"), thread);
    expect(await v2.invoke(resume("no"), asked.config)).toEqual({ log: ["no"], data: "migrated" });
    expect(effects).toEqual(["pay"]);
    await v2.invoke({}, thread);
    await checkpointer.real.prune({ keepLast: 1 });
    expect((await v2.invoke(resume("again"), thread)).log).toEqual(["no", "again"]);
  });
});

test("older code saves no input over a declared subgraph whose newer version has other nodes", async () => {
  const checkpointer = watched(new MemorySaver());
  function build(node, options) {
    const child = chain({ [node]: ask }).compile({ name: "review", ...options });
    return new StateGraph(State)
      .addNode("call", (state) => child.invoke(state), { subgraphs: [child] })
      .addEdge(START, "call")
      .compile({ checkpointer });
  }
  await build("new", toV2({ nodes: { old: "new" } })).invoke({}, thread);
  checkpointer.commits.length = 0;
  await expect(build("old").invoke({ log: ["more"] }, thread)).rejects.toMatchObject({ code: "NEWER_THREAD" });
  expect(checkpointer.commits).toEqual([]);
});

test("a subgraph's copy of a key does not undo its parent's migration", async () => {
  const checkpointer = new MemorySaver();
  const build = (options) => chain({ child: chain({ ask }).compile() }).compile({ checkpointer, ...options });
  await build().invoke({ data: 5 }, thread);
  const v2 = build(toV2({ state: (old) => ({ ...old, data: old.data * 100 }) }));
  await v2.invoke(null, thread);
  expect(await v2.invoke(resume("yes"), thread)).toEqual({ data: 500, log: ["yes"] });
});

describe("a child with checkpointer: true", () => {
  const Diary = Annotation.Root({ days: Annotation({ reducer: (a, b) => [...a, ...b], default: () => [] }) });
  const diary = (word, options, node = "write") =>
    new StateGraph(Diary)
      .addNode(node, () => ({ days: [word] }))
      .addEdge(START, node)
      .compile({ checkpointer: true, ...options });
  const daysAt = async (graph, ns) => (await graph.getState(at(ns))).values.days;

  test("keeps its state under each new name of its node, and on a fork", async () => {
    const checkpointer = new MemorySaver();
    const v1 = chain({ a: diary("one") }).compile({ checkpointer });
    await v1.invoke({}, thread);
    const { config: afterOne } = await v1.getState(thread);
    const migrations = { 2: { nodes: { a: "b" } } };
    const v2 = chain({ b: diary("two") }).compile({ checkpointer, version: 2, migrations });
    expect(await daysAt(v2, "b")).toEqual(["one"]);
    await v2.invoke({}, thread);
    const later = { version: 3, migrations: { ...migrations, 3: { nodes: { b: "c" } } } };
    const v3 = chain({ c: diary("three") }).compile({ checkpointer, ...later });
    await v3.updateState(at("c"), { days: ["edited"] });
    await v3.invoke({}, thread);
    expect(await daysAt(v3, "c")).toEqual(["one", "two", "edited", "three"]);
    await v3.invoke({}, afterOne);
    expect(await daysAt(v3, "c")).toEqual(["one", "three"]);
  });

  test("does not pass its state to a new node that takes its old name", async () => {
    const checkpointer = new MemorySaver();
    await chain({ a: diary("one") })
      .compile({ checkpointer })
      .invoke({}, thread);
    const v2 = chain({ a: diary("new"), b: diary("two") }).compile({ checkpointer, ...toV2({ nodes: { a: "b" } }) });
    await v2.invoke({}, thread);
    expect([await daysAt(v2, "a@2"), await daysAt(v2, "b")]).toEqual([["new"], ["one", "two"]]);
  });

  test("migrates with the thread's next use, after which older code saves no input", async () => {
    const checkpointer = watched(new MemorySaver());
    const v1 = chain({ a: diary("one") }).compile({ checkpointer });
    await v1.invoke({}, thread);
    const state = ({ days }) => ({ days: days.map((day) => day.toUpperCase()) });
    const v2 = chain({ a: diary("two", toV2({ nodes: { write: "note" }, state }), "note") }).compile({ checkpointer });
    await v2.invoke({}, thread);
    expect(await daysAt(v2, "a")).toEqual(["ONE", "two"]);
    checkpointer.commits.length = 0;
    await expect(v1.invoke({}, thread)).rejects.toMatchObject({ code: "NEWER_THREAD" });
    expect(checkpointer.commits).toEqual([]);
  });
});

describe("with scripted models", () => {
  const schema = z.object({});
  const calling = (...names) =>
    scriptedModel((messages) =>
      messages.some((message) => message.tool_call_id === names[0])
        ? "Done"
        : { tool_calls: names.map((name) => ({ name, args: {}, id: name })) },
    );
  const refundTool = (effects) =>
    tool(() => `refund ${effects.push("refund")}`, { name: "refund", schema, needsApproval: true });

  test("an agent keeps its approval, and the update of a finished tool call is migrated", async () => {
    const [checkpointer, effects] = [new MemorySaver(), []];
    const charge = tool(
      () => {
        effects.push("charge");
        return new Command({
          update: { euros: 5, messages: [new ToolMessage({ content: "ok", tool_call_id: "charge" })] },
        });
      },
      { name: "charge", schema },
    );
    const build = (key, options) =>
      createAgent({
        model: calling("charge", "refund"),
        tools: [charge, refundTool(effects)],
        stateSchema: Annotation.Root({ [key]: Annotation({ reducer: (a, b) => a + b, default: () => 0 }) }),
        checkpointer,
        ...options,
      });
    const paused = await build("euros").invoke({ messages: "Hello", euros: 1 }, thread);
    const v2 = build("cents", toV2({ state: ({ euros, ...rest }) => ({ ...rest, cents: euros * 100 }) }));
    const { messages, ...rest } = await v2.invoke(resume({ [paused.__interrupt__[0].id]: APPROVE }), thread);
    expect({ effects, rest }).toEqual({ effects: ["charge", "refund"], rest: { cents: 600 } });
    expect(messages.map(({ text }) => text)).toEqual(["Hello", "", "ok", "refund 2", "Done"]);
    expect(messages.slice(0, 2)).toEqual(paused.messages.slice(0, 2));
  });

  describe("an agent that is another's tool", () => {
    async function waiting() {
      const [checkpointer, effects] = [new MemorySaver(), []];
      function build(options) {
        const billing = createAgent({
          name: "billing",
          model: calling("refund"),
          tools: [refundTool(effects)],
          ...options,
        });
        const model = scriptedModel(
          [{ tool_calls: [{ name: "billing", args: { task: "Refund" }, id: "b" }] }, "Done"].slice(options ? 1 : 0),
        );
        return createAgent({ model, tools: [billing.asTool()], checkpointer });
      }
      await build().invoke({ messages: "Hello" }, thread);
      return { build, effects };
    }

    test("migrates when it is called", async () => {
      const { build, effects } = await waiting();
      const seen = [];
      const v2 = build(
        toV2({
          state: (old) => {
            seen.push(old.messages[0].text);
            return old;
          },
        }),
      );
      expect((await v2.invoke(resume(APPROVE), thread)).messages.at(-1).text).toBe("Done");
      expect({ effects, seen }).toEqual({ effects: ["refund"], seen: ["Refund"] });
    });

    test.each([
      ["MIGRATION_FAILED", toV2({ state: () => null })],
      ["NEWER_THREAD", { version: 1 }],
    ])("stops the run with %s, which is not told to the model as the tool's error", async (code, options) => {
      const { build, effects } = await waiting();
      if (code === "NEWER_THREAD") await build({ version: 2 }).invoke(null, thread);
      await expect(build(options).invoke(resume(APPROVE), thread)).rejects.toMatchObject({ code });
      const { messages } = await build({ version: 2 }).invoke(null, thread);
      expect(messages.map(({ text }) => text)).toEqual(["Hello", "", "Done", "Done"]);
      expect(effects).toEqual(["refund"]);
    });
  });

  test("a supervisor's agent may be renamed while it waits", async () => {
    const [checkpointer, effects] = [new MemorySaver(), []];
    const build = (name, options) =>
      createSupervisor({
        agents: [createAgent({ name, model: calling("refund"), tools: [refundTool(effects)] })],
        model: calling("transfer_to_billing"),
      }).compile({ checkpointer, ...options });
    await build("billing").invoke({ messages: "Hello" }, thread);
    const v2 = build("payments", toV2({ nodes: { billing: "payments" } }));
    const result = await v2.invoke(resume(APPROVE), thread);
    expect([result.__interrupt__, result.messages.at(-1).text, effects]).toEqual([undefined, "Done", ["refund"]]);
  });

  test("a swarm's finished handoff reaches the agent under its new name", async () => {
    const [checkpointer, effects] = [new MemorySaver(), []];
    function build(name, options) {
      const handoff = createHandoffTool({ agentName: name, name: "transfer" });
      const desk = createAgent({
        name: "desk",
        model: calling("transfer", "refund"),
        tools: [handoff, refundTool(effects)],
      });
      const agents = [desk, createAgent({ name, model: scriptedModel(() => `I am ${name}`) })];
      return createSwarm({ agents, defaultActiveAgent: "desk" }).compile({ checkpointer, ...options });
    }
    await build("billing").invoke({ messages: "Hello" }, thread);
    const state = (old) => (old.activeAgent === "billing" ? { ...old, activeAgent: "payments" } : old);
    const v2 = build("payments", toV2({ nodes: { billing: "payments" }, state }));
    const { messages, activeAgent } = await v2.invoke(resume(APPROVE), thread);
    expect([messages.at(-1).text, activeAgent]).toEqual(["I am payments", "payments"]);
  });
});

test("an entrypoint keeps its tasks under a new name, and its input and previous result are migrated", async () => {
  const [checkpointer, effects] = [new MemorySaver(), []];
  const pay = task("pay", () => effects.push("pay"));
  const code = async (input) => ({ paid: await pay(), answer: interrupt("?"), input, last: getPreviousState()?.input });
  const v1 = entrypoint({ name: "order", checkpointer }, code);
  for (const input of [1, resume("first"), 2]) await v1.invoke(input, thread);
  const state = (old) => ({ ...old, input: old.input * 100, previous: { input: old.previous.input * 100 } });
  const v2 = entrypoint({ name: "purchase", checkpointer, ...toV2({ nodes: { order: "purchase" }, state }) }, code);
  expect(await v2.invoke(resume("second"), thread)).toEqual({ paid: 2, answer: "second", input: 200, last: 100 });
  expect(effects).toHaveLength(2);
});

test("a graph that a node calls is found again after its first node was renamed", async () => {
  const [checkpointer, effects] = [new MemorySaver(), []];
  function build(first, options) {
    const child = chain({ [first]: () => void effects.push("pay"), ask }).compile(options);
    return chain({ call: async () => ({ log: (await child.invoke({ data: 1 })).log }), end: say("end") }).compile({
      checkpointer,
    });
  }
  await build("pay").invoke({}, thread);
  expect((await build("charge", toV2({ nodes: { pay: "charge" } })).invoke(resume("yes"), thread)).log).toEqual([
    "yes",
    "end",
  ]);
  expect(effects).toEqual(["pay"]);
});
