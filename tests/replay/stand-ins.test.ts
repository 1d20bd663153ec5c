import { once } from "node:events";
import { createServer, get } from "node:http";
import type { AddressInfo } from "node:net";
import {
  Annotation,
  Command,
  createMiddleware,
  entrypoint,
  InMemoryCache,
  InMemoryStore,
  interrupt,
  type Loose,
  MemorySaver,
  MessagesAnnotation,
  ModelCallError,
  modelRetryMiddleware,
  START,
  StateGraph,
  StoreConflictError,
  sleep,
  summarizationMiddleware,
  ToolNode,
  task,
  tool,
  toolRetryMiddleware,
  waitFor,
} from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { replay, scriptedModel, testClock } from "pawl/testing";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { callingModel, chat, config, DAY, effects, messagesOf, PROMPT, refundTool, shopAgent } from "./shop.ts";

afterEach(() => void vi.useRealTimers());

const replayOf = (graph: Loose, checkpointer: Loose, options: Loose = {}) =>
  replay(graph as never, { threadId: "t", checkpointer: checkpointer as never, ...options });

async function expectClean(graph: Loose, checkpointer: Loose, options: Loose = {}) {
  effects.length = 0;
  const report = await replayOf(graph, checkpointer, options);
  expect([messagesOf(report), report.skipped, effects]).toEqual([[], [], []]);
  return report;
}

const oneNode = (code: Loose[string], options: Loose = {}, compiled: Loose = {}): Loose =>
  new StateGraph(MessagesAnnotation).addNode("work", code, options).addEdge(START, "work").compile(compiled);
const prompted = (text: (runtime: Loose) => unknown, options: Loose = {}) =>
  shopAgent({
    ...options,
    prompt: async ({ messages }: Loose, runtime: Loose) => [["system", await text(runtime)], ...messages],
  });

describe("side effects", () => {
  test("the checkpointer is only read, and the store, the cache and listeners are left alone", async () => {
    const [store, cache, heard] = [new InMemoryStore(), new InMemoryCache(), vi.fn()];
    const afterModel = async (_: Loose, runtime: Loose) => {
      await runtime.store.put(["seen"], "by runtime", { n: 1 });
      await store.put(["seen"], "directly", { n: 1 });
    };
    const agent = shopAgent({}, [createMiddleware({ name: "log", afterModel })]).withConfig({
      callbacks: [{ handleChainStart: heard }],
    });
    const graph = oneNode(agent, { cachePolicy: true }, { store, cache });
    const saver = await chat(graph);
    for (const key of ["by runtime", "directly"]) await store.delete(["seen"], key);
    expect(heard).toHaveBeenCalled();
    heard.mockClear();
    const cached = [vi.spyOn(cache, "get"), vi.spyOn(cache, "set")];
    expect((await expectClean(graph, { list: saver.list.bind(saver) })).modelCalls).toBe(4);
    expect(await store.search([])).toEqual([]);
    for (const spy of [heard, ...cached]) expect(spy).not.toHaveBeenCalled();
  });

  const earlyFetch = fetch;
  test.each<[string, (url: string) => Promise<unknown>]>([
    ["fetch", (url) => fetch(url)],
    ["a fetch that a client has kept", (url) => earlyFetch(url)],
    ["node:http", (url) => once(get(url, { agent: false }), "response")],
  ])("a request through %s is refused in replayed code, and works beside it", async (_, request) => {
    let served = 0;
    const server = createServer((_request, response) => response.end(String(++served))).listen(0, "127.0.0.1");
    await once(server, "listening");
    onTestFinished(() => void server.close());
    const ping = async () => void (await request(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
    const agent = shopAgent({}, [createMiddleware({ name: "audit", beforeModel: ping })]);
    const saver = await chat(agent);
    const [before, date] = [served, Date];
    const [{ differences, skipped }] = await Promise.all([replayOf(agent, saver), ping()]);
    expect([differences, skipped]).toEqual([[], [{ path: ["agent"], reason: expect.stringContaining("HTTP") }]]);
    await ping();
    expect([served - before, Date]).toEqual([2, date]);
  });

  test.each<[string, (graph: Loose, other: Loose) => Promise<unknown>]>([
    ["invoke", (graph, other) => graph.invoke({ messages: "Hi" }, other)],
    ["updateState", (graph, other) => graph.updateState(other, { messages: "Hi" })],
    ["sendSignal", (graph, other) => graph.sendSignal(other, "ping", 1)],
    ["steer", (graph, other) => graph.steer(other, "Hi")],
  ])("%s on another thread is refused", async (_, use) => {
    const saver = await chat(shopAgent());
    const other = oneNode(() => ({}), {}, { checkpointer: saver });
    const beforeModel = async () => void (await use(other, { configurable: { thread_id: "other" } }));
    const [acquire, add] = [vi.spyOn(saver, "acquire"), vi.spyOn(saver.inbox, "add")];
    const report = await replayOf(shopAgent({}, [createMiddleware({ name: "tell", beforeModel })]), saver);
    expect([report.skipped.length, acquire.mock.calls, add.mock.calls]).toEqual([1, [], []]);
  });

  test("code that tries for ever to reach the outside does not hold the replay up", async () => {
    const saver = await chat(shopAgent());
    const send = task("send", async () => effects.push("send"));
    let tries = 0;
    async function beforeModel(): Promise<undefined> {
      while (tries < 5000 && !(await send().catch(() => 0)))
        await new Promise((resolve) => setImmediate(resolve, tries++));
    }
    const { difference } = await replayOf(shopAgent({}, [createMiddleware({ name: "insist", beforeModel })]), saver);
    tries = 5000;
    expect(difference?.summary).toBe('It calls the task "send", which it did not call here.');
  });
});

describe("what stands in", () => {
  test("a prompt gets the time and the memories that it got", async () => {
    const store = new InMemoryStore();
    await store.put(["ada"], "taste", { likes: "tea", since: new Date(5) });
    const agent = prompted(
      async (runtime) =>
        `${new Date().toISOString()} ${new Date().getFullYear()} ${JSON.stringify(await runtime.store.search(["ada"], { query: "tea" }))}`,
      { store },
    );
    vi.useFakeTimers({ toFake: ["Date"], now: new Date("2020-02-03"), shouldAdvanceTime: true, advanceTimeDelta: 1 });
    const saver = await chat(agent);
    vi.useRealTimers();
    await store.put(["ada"], "taste", { likes: "green tea" });
    await expectClean(agent, saver);
  });

  test("a conditional write meets the conflict that it met, and no other", async () => {
    const store = new InMemoryStore();
    const agent = prompted(
      async (runtime) => {
        const claim = (): Promise<string> =>
          runtime.store.put(["greeted"], "ada", { secret: 1 }, false, { ifVersion: null }).then(
            () => "Greet her.",
            (error: unknown) => (error instanceof StoreConflictError ? `${error.key} was greeted.` : "Unknown."),
          );
        return `${await claim()} ${await claim()} ${(await runtime.store.get(["greeted"], "ada")).value.secret}`;
      },
      { store },
    );
    await expectClean(agent, await chat(agent));
  });

  test("a prompt gets the metadata of its run", async () => {
    const agent = prompted(({ metadata }) => `Write for ${metadata.channel}.`);
    await expectClean(agent, await chat(agent, { metadata: { channel: "sms" } }));
  });

  test("a read that the thread lacks goes to the given store", async () => {
    const saver = await chat(shopAgent());
    const store = new InMemoryStore();
    await store.put(["prompts"], "clerk", { text: PROMPT });
    const agent = prompted(async (runtime) => (await runtime.store.get(["prompts"], "clerk")).value.text);
    expect((await replayOf(agent, saver)).skipped).toMatchObject([{ reason: expect.stringMatching(/Give a store/) }]);
    await expectClean(agent, saver, { store });
  });

  test("failed model calls and tools fail again, and their retries do not wait", async () => {
    const build = (initialDelayMs: number, maxRetries = 2) => {
      const failures = new Set(["model", "tool"]);
      const model = scriptedModel(async (messages) => {
        if (failures.delete("model")) throw new ModelCallError("scripted", "Busy.", { status: 429, retryable: false });
        return messages.at(-1)?.type === "tool" ? "Done." : { tool_calls: [{ name: "refund", args: {} }] };
      });
      const flaky = tool(() => (failures.delete("tool") ? Promise.reject(new Error("Down.")) : "Refunded."), {
        name: "refund",
        schema: z.looseObject({}),
      });
      const retry = { initialDelayMs, maxDelayMs: DAY };
      const onModel = modelRetryMiddleware({ ...retry, retryOn: [ModelCallError] });
      return shopAgent({ model, tools: [flaky] }, [onModel, toolRetryMiddleware({ ...retry, maxRetries })]);
    };
    const saver = await chat(build(0));
    expect((await expectClean(build(DAY), saver)).modelCalls).toBe(5);
    expect((await replayOf(build(DAY, 0), saver)).difference?.message).toContain(
      '+ Tool "refund" failed after 1 attempt',
    );
  });

  test("a saved error is of the user's class once that is listed", async () => {
    class OutOfStock extends Error {}
    const fails = tool(() => Promise.reject(new OutOfStock("None left.")), {
      name: "refund",
      schema: z.looseObject({}),
    });
    const handleToolErrors = (error: unknown) => (error instanceof OutOfStock ? "Try later." : "Unknown.");
    const agent = shopAgent({ tools: new ToolNode([fails], { handleToolErrors }) });
    const saver = await chat(agent);
    expect((await replayOf(agent, saver)).difference?.detail).toContain('class "OutOfStock"');
    await expectClean(agent, saver, { errors: [OutOfStock] });
  });

  test("a failed run fails again, and a fix shows as a difference", async () => {
    const build = (broken: boolean) =>
      shopAgent({}, [
        createMiddleware({
          name: "check",
          afterModel: () => (broken ? Promise.reject(new TypeError("No id.")) : undefined),
        }),
      ]);
    const checkpointer = new MemorySaver();
    await expect(build(true).invoke({ messages: "Refund A1" }, { ...config, checkpointer })).rejects.toThrow("No id.");
    await expectClean(build(true), checkpointer);
    expect((await replayOf(build(false), checkpointer)).difference?.message).toContain(
      "It no longer fails.\n- TypeError: No id.",
    );
  });

  test("a node that was retried gets the reply of its last try", async () => {
    const model = scriptedModel(["not JSON", '{"ok":true}']);
    const graph = oneNode(
      async ({ messages }: Loose, { executionInfo }: Loose) => ({
        messages: `${JSON.parse((await model.invoke(messages)).text).ok} at try ${executionInfo.nodeAttempt}`,
      }),
      { retryPolicy: { initialInterval: 0 } },
    );
    const checkpointer = new MemorySaver();
    await graph.invoke({ messages: "Hi" }, { ...config, checkpointer });
    expect((await replayOf(graph, checkpointer)).skipped).toMatchObject([
      { reason: expect.stringMatching(/name "work" under run/) },
    ]);
    await expectClean(graph, checkpointer, { run: ["work"] });
  });

  test("a summary's model call and a steered message are given again", async () => {
    const summary = summarizationMiddleware({
      model: scriptedModel(() => "So far."),
      trigger: { messages: 5 },
      keep: { messages: 1 },
    });
    const checkpointer = new MemorySaver();
    const steers = tool(async () => (await agent.steer(config, "Hurry")) && "Refunded.", {
      name: "refund",
      schema: z.looseObject({}),
    });
    const model = scriptedModel((messages) =>
      messages.at(-1)?.text.startsWith("Refund ") ? { tool_calls: [{ name: "refund", args: {} }] } : "Done.",
    );
    const agent: Loose = shopAgent({ model, tools: [steers], checkpointer }, [summary]);
    await chat(agent, { checkpointer });
    expect(model.calls.filter(({ messages }) => messages.at(-1)?.text === "Hurry")).toHaveLength(2);
    expect((await expectClean(agent, checkpointer)).modelCalls).toBeGreaterThan(4);
  });

  test("a race has the winner that it had", async () => {
    const slow = task("slow", async () => void (await sleep(2 * DAY)));
    const graph = entrypoint("race", async () => [
      await Promise.race([slow().then(() => "task"), sleep(DAY).then(() => "timer")]),
      await Promise.race([waitFor("never"), sleep(5 * DAY).then(() => "timer")]),
      await Promise.race([sleep(9 * DAY), waitFor("early")]),
    ]);
    const given = { ...config, checkpointer: new MemorySaver() };
    const clock = testClock();
    onTestFinished(() => clock.restore());
    await graph.sendSignal(given, "early", "signal");
    expect(await clock.run(graph.invoke({}, given))).toEqual(["timer", "timer", "signal"]);
    clock.restore();
    await expectClean(graph, given.checkpointer);
  });

  test("an agent that a user's tool calls is checked once the tool is named", async () => {
    const build = (prompt: string) => {
      const inner = shopAgent({ prompt });
      const ask = tool(async () => (await inner.invoke({ messages: "Refund C3" })).messages.at(-1).text, {
        name: "ask",
      });
      return shopAgent({ model: callingModel("ask", () => ({})), tools: [ask] });
    };
    const saver = await chat(build(PROMPT));
    expect((await replayOf(build("Other."), saver)).skipped).toMatchObject([
      { reason: expect.stringMatching(/name "ask" under run/) },
    ]);
    await expectClean(build(PROMPT), saver, { run: ["ask"] });
    expect((await replayOf(build("Other."), saver, { run: ["ask"] })).difference?.path).toEqual(["tools", "agent"]);
  });
});

describe("context", () => {
  const contextSchema = z.object({ user: z.string(), tone: z.string().default("kind") });
  const context = { user: "Ada Lovelace" };

  test("one that replayed code does not read need not be given, and one that it reads must be", async () => {
    await expectClean(shopAgent({ contextSchema }), await chat(shopAgent({ contextSchema }), { context }));
    const agent = prompted((runtime) => `Be ${runtime.context.tone} to ${runtime.context.user}.`, { contextSchema });
    const saver = await chat(agent, { context });
    await expect(replayOf(agent, saver)).rejects.toMatchObject({ code: "MISSING_CONTEXT" });
    await expectClean(agent, saver, { context });
    await expectClean(agent, saver, { context: { user: "A test user" } });
    const changed = prompted((runtime) => `Be ${runtime.context.user} to ${runtime.context.tone}.`, { contextSchema });
    expect((await replayOf(changed, saver, { context })).difference?.detail).toBe(
      "- Be kind to Ada Lovelace.\n+ Be Ada Lovelace to kind.",
    );
  });

  test("a function gives each run its own, down to a subgraph", async () => {
    const graph = oneNode(prompted((runtime) => (runtime.context.staff ? "Waive fees." : "Charge fees.")));
    const checkpointer = new MemorySaver();
    for (const staff of [true, false]) {
      await graph.invoke(
        { messages: "Refund A1" },
        { ...config, checkpointer, context: { staff }, metadata: { staff } },
      );
    }
    await expectClean(graph, checkpointer, { context: ({ metadata }: Loose) => ({ staff: metadata.staff }) });
    expect((await replayOf(graph, checkpointer, { context: { staff: true } })).differences).toHaveLength(2);
  });
});

describe("versions", () => {
  function build(version: 1 | 2, { limit = 500, prompt = PROMPT } = {}): Loose {
    const [key, ask, unit] = version === 1 ? ["euros", "ask", 1] : ["cents", "confirm", 100];
    const State = Annotation.Root({ ...MessagesAnnotation.spec, [key]: Annotation<number> });
    const migrations = {
      2: {
        nodes: { ask: "confirm" },
        state: ({ euros, ...old }: Loose) => ({ ...old, ...(euros && { cents: euros * 100 }) }),
      },
    };
    const graph: Loose = new StateGraph(State as never);
    return graph
      .addNode("quote", () => ({ [key]: 7 * unit }))
      .addNode("talk", shopAgent({ prompt, tools: [refundTool({ needsApproval: true })] }))
      .addNode(ask, () => ({ messages: interrupt("Sure?") }))
      .addEdge(START, "quote")
      .addEdge("quote", "talk")
      .addConditionalEdges("talk", (state: Loose) => (state[key] * (100 / unit) > limit ? ask : "__end__"))
      .compile(version === 1 ? {} : { version, migrations });
  }

  test.each(["would migrate", "has migrated"])(
    "a thread that today's code %s replays in today's terms",
    async (when) => {
      const checkpointer = SqliteSaver.fromConnString(":memory:");
      onTestFinished(() => checkpointer.close());
      const given = { ...config, checkpointer };
      await build(1).invoke({ messages: "Refund A1" }, given);
      const later = build(when === "has migrated" ? 2 : 1);
      await later.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), given);
      await later.invoke(new Command({ resume: "Yes" }), given);
      await expectClean(build(2), checkpointer, { run: "*" });
      expect((await replayOf(build(2, { limit: 800 }), checkpointer)).difference?.summary).toBe(
        'It goes to the end, and went to "confirm".',
      );
      expect((await replayOf(build(2, { prompt: "Other." }), checkpointer)).differences).toHaveLength(2);
      if (when === "has migrated") await expect(replayOf(build(1), checkpointer)).rejects.toThrow(/version 2/);
    },
  );
});

describe("what cannot be replayed is said", () => {
  test.each<[Loose, RegExp]>([
    [{ threadId: "nobody" }, /no thread "nobody"/],
    [{ threadId: undefined }, /Give the id of the thread/],
    [{ checkpointer: undefined }, /Give the checkpointer/],
    [{ nodes: ["agent"] }, /has no option "nodes"/],
    [{ run: "agent" }, /run is a list/],
    [{ sameReply: () => true }, /needs a live model/],
    [{ fixture: "thread.json" }, /a threadId and its checkpointer, or a fixture/],
  ])("%j is refused", async (options, message) => {
    await expect(replayOf(shopAgent(), await chat(shopAgent()), options)).rejects.toThrow(message);
  });

  test("a thread without steps is refused, and a pruned one replays those that it has", async () => {
    const bare = await chat(shopAgent(), { durability: "exit" });
    await expect(replayOf(shopAgent(), bare)).rejects.toMatchObject({ code: "NOTHING_TO_REPLAY" });
    const pruned = await chat(shopAgent());
    await pruned.prune({ keepLast: 3 });
    expect(await expectClean(shopAgent(), pruned)).toMatchObject({ steps: 2, modelCalls: 1 });
  });

  test("a name to run that nothing has is listed", async () => {
    const { skipped } = await replayOf(shopAgent(), await chat(shopAgent()), { run: ["refnud"] });
    expect(skipped).toMatchObject([{ reason: expect.stringMatching(/"refnud"/) }]);
  });

  test("control characters in a difference are escaped", async () => {
    const { difference } = await replayOf(shopAgent({ prompt: "\u001b[2Jgone" }), await chat(shopAgent()));
    expect(difference?.message).toContain("+ \\u001b[2Jgone");
  });
});
