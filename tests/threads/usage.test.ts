import { startModelServer, USAGE } from "@pawl/model-server";
import { realClients } from "@pawl/model-server/clients.fixture";
import {
  type Checkpointer,
  Command,
  createAgent,
  createSupervisor,
  entrypoint,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  priceUsage,
  recordUsage,
  START,
  StateGraph,
  summarizationMiddleware,
  sumUsage,
  task,
  tool,
  type UsageReport,
  waitFor,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { DATABASES } from "./databases.ts";

const thread = { configurable: { thread_id: "1" } };
const usage_metadata = {
  input_tokens: 100,
  output_tokens: 10,
  total_tokens: 110,
  input_token_details: { cache_read: 40, cache_creation: 20 },
  output_token_details: { reasoning: 4 },
};
const says = (content: string) => ({ content, usage_metadata });
const calls = (name: string, args = {}) => ({ tool_calls: [{ name, args }], usage_metadata });
const chatty = (modelId: string) => scriptedModel(() => says("Fine."), { modelId });

/** The counts of so many of the replies above. */
const counts = (n: number) => ({
  calls: n,
  unreported_calls: 0,
  input_tokens: 100 * n,
  cache_read_tokens: 40 * n,
  cache_write_tokens: 20 * n,
  output_tokens: 10 * n,
  reasoning_tokens: 4 * n,
});

type Reader = { getUsage(config: object, options?: object): Promise<{ models: Record<string, { calls: number }> }> };

async function callsOf(graph: Reader, runId?: string, config: object = thread): Promise<Record<string, number>> {
  const { models } = await graph.getUsage(config, { runId });
  return Object.fromEntries(Object.entries(models).map(([model, { calls }]) => [model, calls]));
}

function graphOf(node: () => unknown, checkpointer: Checkpointer = new MemorySaver(), options = {}) {
  return new StateGraph(MessagesAnnotation)
    .addNode("work", async () => void (await node()), options)
    .addEdge(START, "work")
    .compile({ checkpointer });
}

describe.each(DATABASES)("on $name", (database) => {
  it("keeps a thread's totals and each run's through an approval, a summary, restarts and pruning", async () => {
    const open = await database.create();
    const pay = tool(() => "Paid.", { name: "pay", description: "Pays.", schema: z.object({}), needsApproval: true });
    const model = scriptedModel([calls("pay"), says("Done."), says("Bye.")], { modelId: "big" });
    const middleware = [
      summarizationMiddleware({ model: chatty("small"), trigger: { messages: 5 }, keep: { messages: 1 } }),
    ];
    const restarted = () => createAgent({ model, tools: [pay], middleware, checkpointer: open() });

    await restarted().invoke({ messages: "Pay" }, { ...thread, runId: "ask" });
    expect(await callsOf(restarted())).toEqual({ big: 1 });
    await restarted().invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), {
      ...thread,
      runId: "answer",
    });
    const { messages } = await restarted().invoke({ messages: "Thanks" }, { ...thread, runId: "last" });

    expect(messages).toHaveLength(3);
    expect(await callsOf(restarted(), "ask")).toEqual({ big: 1 });
    expect(await callsOf(restarted(), "answer")).toEqual({ big: 1 });
    expect(await callsOf(restarted(), "last")).toEqual({ big: 1, small: 1 });
    await open().prune({ keepLast: 1 });
    expect(await restarted().getUsage(thread)).toMatchObject({ total: counts(4), models: { big: counts(3) } });
    await expect(callsOf(restarted(), "ask")).rejects.toMatchObject({ code: "RUN_NOT_FOUND" });
  });
});

describe("what is counted", () => {
  it("counts a team, an agent as a tool and one with a thread of its own, once each", async () => {
    const checkpointer = new MemorySaver();
    const apart = createAgent({ model: chatty("apart"), tools: [], checkpointer });
    const other = { configurable: { thread_id: "other" } };
    const consult = tool(async () => (await apart.invoke({ messages: "Hi" }, other)).messages.length, {
      name: "consult",
      description: "Asks.",
      schema: z.object({}),
    });
    const helper = createAgent({ name: "helper", model: chatty("helper"), tools: [] });
    const model = scriptedModel([calls("helper", { task: "Go" }), calls("consult"), says("Done.")], {
      modelId: "worker",
    });
    const worker = createAgent({ name: "worker", model, tools: [helper.asTool(), consult] });
    const boss = scriptedModel([calls("transfer_to_worker"), says("All done.")], { modelId: "boss" });
    const team = createSupervisor({ agents: [worker], model: boss }).compile({ checkpointer });
    const reports: UsageReport[] = [];

    await team.invoke({ messages: "Go" }, { ...thread, onUsage: (report) => reports.push(report) });

    expect(await callsOf(team)).toEqual({ boss: 2, worker: 3, helper: 1, apart: 1 });
    expect(await callsOf(apart, undefined, other)).toEqual({ apart: 1 });
    expect(reports.at(-1)?.run.total).toEqual(counts(7));
    expect(sumUsage(reports.map(({ call }) => call))).toEqual(reports.at(-1)?.run);
  });

  it("does not count a reply that a restarted entrypoint or task gets from the log", async () => {
    const model = chatty("m");
    const draft = task("draft", async () => (await model.invoke("Draft")).text);
    const flow = entrypoint({ name: "flow", checkpointer: new MemorySaver() }, async (_: string) => {
      await model.invoke("Plan");
      await draft();
      interrupt("Go on?");
      return (await model.invoke("Finish")).text;
    });
    await flow.invoke("x", thread);
    await flow.invoke(new Command({ resume: true }), thread);
    expect(model.calls).toHaveLength(3);
    expect(await callsOf(flow)).toEqual({ m: 3 });
  });

  it.each(["sync", "async", "exit"] as const)(
    "counts each try of a node that fails, with durability %s",
    async (durability) => {
      const model = chatty("m");
      const fails = () => model.invoke("Hi").then(() => Promise.reject(new Error("Unusable")));
      const graph = graphOf(fails, undefined, { retryPolicy: { maxAttempts: 2, initialInterval: 0, jitter: false } });
      for (const input of [{ messages: "Hi" }, null, { messages: "Again" }]) {
        await expect(graph.invoke(input, { ...thread, durability })).rejects.toThrow("Unusable");
      }
      expect(await callsOf(graph)).toEqual({ m: 6 });
    },
  );

  it("keeps the totals through a wait for a signal and a migration", async () => {
    const [model, checkpointer] = [chatty("m"), new MemorySaver()];
    const release = (options: object) =>
      new StateGraph(MessagesAnnotation)
        .addNode("work", async () => {
          const reply = await model.invoke("Hi");
          await waitFor("go");
          return { messages: [reply] };
        })
        .addEdge(START, "work")
        .compile({ checkpointer, ...options });
    await release({}).invoke({ messages: "Hi" }, { ...thread, onWait: "return" });
    const next = release({ version: 2, migrations: { 2: { state: (old: object) => old } } });
    for (const _ of ["first", "second"]) await next.sendSignal(thread, "go", true);
    await next.invoke(null, thread);
    await next.invoke({ messages: "Again" }, thread);
    expect(model.calls).toHaveLength(2);
    expect(await callsOf(next)).toEqual({ m: 2 });
  });

  it("counts every branch, whichever is forked, reopened or edited", async () => {
    const model = chatty("m");
    const graph = graphOf(async () => [await model.invoke("Hi"), interrupt("Sure?"), await model.invoke("Bye")]);
    await graph.invoke({ messages: "Hi" }, thread);
    const waiting = (await graph.getState(thread)).config;
    await graph.invoke(new Command({ resume: "yes" }), thread);
    await graph.invoke(new Command({ resume: "no" }), waiting);
    await graph.invoke(null, waiting);
    await graph.updateState(waiting, { messages: "Edited" });
    expect(model.calls).toHaveLength(4);
    expect(await callsOf(graph)).toEqual({ m: 4 });
  });

  it("counts a call that reports nothing, or is cut off, as unreported, and a refused one not at all", async () => {
    const stop = new AbortController();
    const hangs = scriptedModel(() => new Promise(() => stop.abort()));
    const graph = graphOf(async () => {
      await scriptedModel(["No figures."]).invoke("Hi");
      await scriptedModel([new Error("Refused")])
        .invoke("Hi")
        .catch(String);
      await hangs.invoke("Hi");
    });
    await expect(graph.invoke({ messages: "Hi" }, { ...thread, signal: stop.signal })).rejects.toThrow();
    expect((await graph.getUsage(thread)).total).toMatchObject({ calls: 2, unreported_calls: 2, input_tokens: 0 });
  });

  it("counts a LangChain client that a node calls itself, and what recordUsage is told", async () => {
    const server = await startModelServer(() => "Hello.");
    onTestFinished(() => server.close());
    const client = realClients(server).find(({ name }) => name === "ChatOpenAI, chat")?.model;
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("work", async (_, config) => {
        await client.invoke("Hi");
        await client.invoke("Hi", config);
        recordUsage("__proto__", { input_tokens: 5, output_tokens: 1 });
        expect(() => recordUsage("m", { inputTokens: 5 } as never)).toThrow("input_tokens");
        return {};
      })
      .addEdge(START, "work")
      .compile({ checkpointer: new MemorySaver() });
    await graph.invoke({ messages: "Hi" }, thread);
    await graph.invoke({ messages: "Hi" }, { ...thread, streamMode: "messages" });
    expect(Object.entries((await graph.getUsage(thread)).models)).toMatchObject([
      ["gpt-4o", { calls: 4, input_tokens: 4 * USAGE.input, output_tokens: 4 * USAGE.output }],
      ["__proto__", { calls: 2, input_tokens: 10 }],
    ]);
  });

  it("takes tokens that are only in the total for reasoning, as LangChain's Gemini client reports them", async () => {
    const graph = graphOf(() => recordUsage("gemini", { input_tokens: 10, output_tokens: 5, total_tokens: 45 }));
    await graph.invoke({ messages: "Hi" }, thread);
    expect((await graph.getUsage(thread)).total).toMatchObject({ output_tokens: 35, reasoning_tokens: 30 });
  });

  it("reports a run that has no thread, and goes on if onUsage throws", async () => {
    const reports: UsageReport[] = [];
    const onUsage = (report: UsageReport) => Promise.reject(reports.push(report));
    const { messages } = await createAgent({ model: chatty("m"), tools: [] }).invoke({ messages: "Hi" }, { onUsage });
    expect(messages).toHaveLength(2);
    expect(reports).toMatchObject([{ node: "agent", run: { total: counts(1) } }]);
  });

  it("costs a plain turn no commit and no record", async () => {
    const saver = new MemorySaver();
    const saved: string[] = [];
    const checkpointer: Checkpointer = {
      get: (...given) => saver.get(...given),
      list: (...given) => saver.list(...given),
      async acquire(...given) {
        const lease = await saver.acquire(...given);
        return {
          release: () => lease.release(),
          commit: () => void (saved.push("commit") && lease.commit()),
          stage(entries) {
            saved.push(...entries.map((entry) => ("record" in entry ? entry.record.kind : "checkpoint")));
            lease.stage(entries);
          },
        };
      },
    };
    await createAgent({ model: chatty("m"), tools: [], checkpointer }).invoke({ messages: "Hi" }, thread);
    expect(saved).toEqual(["checkpoint", "checkpoint", "commit", "done", "checkpoint", "commit"]);
  });
});

describe("prices", () => {
  const usage = { total: counts(3), models: { big: counts(2), constructor: counts(1) } };
  const big = { input: 10, output: 100, cacheRead: 1, cacheWrite: 20 };

  it("prices cached tokens at their own rates, or else as input", () => {
    const { total, models, unpriced } = priceUsage(usage, { big, constructor: { input: 10, output: 100 } });
    expect(models.big?.cost).toBe((80 * 10 + 80 * 1 + 40 * 20 + 20 * 100) / 1e6);
    expect(total.cost).toBeCloseTo((3680 + 100 * 10 + 10 * 100) / 1e6, 12);
    expect(unpriced).toEqual([]);
  });

  it("gives no total cost while a model has no price", () => {
    expect(priceUsage(usage, { big })).toMatchObject({ total: { cost: null }, unpriced: ["constructor"] });
  });

  it.each([{ input: 1 }, { ...big, cached: 1 }, { ...big, output: "2" }, { ...big, input: -1 }, null])(
    "refuses the price %j",
    (price) => expect(() => priceUsage(usage, { big: price as never })).toThrow('The price of "big"'),
  );
});
