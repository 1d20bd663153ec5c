// What every host must do alike. It reports what happened, and the caller compares that with Node's report.
import "./early-schema.js";
import * as pawl from "pawl";
import { scriptedModel } from "pawl/testing";
import * as z from "zod";

const { Annotation, Command, MemorySaver, START, StateGraph, task, tool, withRuntime } = pawl;

const NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo"];

/** A wait whose length differs from call to call, so that concurrent runs interleave. */
const pause = () => new Promise((resolve) => setTimeout(resolve, Math.random() * 4));
const threadOf = (id) => ({ configurable: { thread_id: id } });
const codeOf = (work) =>
  (async () => work())().then(
    () => "works",
    (error) => error.code ?? String(error),
  );
const Log = Annotation.Root({
  who: Annotation(),
  log: Annotation({ reducer: (a, b) => a.concat(b), default: () => [] }),
});
const graphOf = (node, options) => new StateGraph(Log).addNode("only", node).addEdge(START, "only").compile(options);

async function collect(stream) {
  const chunks = [];
  for await (const chunk of await stream) chunks.push(chunk);
  return chunks;
}

/** An agent with a model string, middleware that awaits, an approval, and an interrupt in its tool. */
async function agents(baseURL, checkpointer) {
  const paid = [];
  const pay = task("pay", async (who) => paid.push(who));
  const refund = tool(
    async ({ who }, runtime) => {
      await pause();
      await withRuntime(runtime, () => pay(who));
      return `${who} ${runtime.configurable.thread_id} ${runtime.interrupt(`Receipt for ${who}?`)}`;
    },
    { name: "refund", schema: z.object({ who: z.string() }), needsApproval: true },
  );
  const later = (request, handler) => pause().then(() => handler(request));
  const slow = pawl.createMiddleware({ name: "slow", beforeModel: pause, wrapModelCall: later, wrapToolCall: later });
  const model = pawl.chatModel("openai:gpt-4o", { baseURL, apiKey: "none" });
  const agent = pawl.createAgent({ model, tools: [refund], middleware: [slow], checkpointer });
  const runs = NAMES.map(async (who) => {
    const thread = threadOf(`agent-${who}`);
    const review = await agent.invoke({ messages: who }, thread);
    const asked = await agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), thread);
    const chunks = await collect(
      agent.stream(new Command({ resume: `for ${who}` }), { ...thread, streamMode: "messages" }),
    );
    const tokens = chunks.filter(([chunk]) => chunk.type === "ai").map(([chunk]) => chunk.text);
    return [review.__interrupt__[0].value.actionRequests[0].args, asked.__interrupt__[0].value, tokens];
  });
  return { runs: await Promise.all(runs), paid: paid.sort() };
}

/** A node that awaits before each use of its runtime: a task, a model, tools, a child graph and an interrupt. */
async function subgraphs(checkpointer) {
  const effects = [];
  const reserve = task("reserve", async (who) => void effects.push(`task ${who}`));
  const tools = new pawl.ToolNode([tool((who) => effects.push(`tool ${who}`), { name: "note" })]);
  const model = scriptedModel(([{ text }]) => {
    effects.push(`model ${text}`);
    return { tool_calls: [{ id: "1", name: "note", args: { input: text } }] };
  });
  const child = graphOf(async ({ who }, runtime) => {
    await pause();
    return { log: [runtime.interrupt(`Sure, ${who}?`)] };
  });
  const graph = graphOf(
    async ({ who }, runtime) => {
      await pause();
      runtime.writer(pawl.getCurrentTaskInput(runtime).who);
      await withRuntime(runtime, () => reserve(who));
      await tools.invoke([await model.invoke(who, runtime)], runtime);
      return { log: (await child.invoke({ who }, { ...runtime, tags: ["child"] })).log };
    },
    { checkpointer },
  );
  const runs = NAMES.map(async (who) => {
    const thread = threadOf(`graph-${who}`);
    const custom = await collect(graph.stream({ who }, { ...thread, streamMode: "custom" }));
    const { tasks } = await graph.getState(thread);
    return [custom, tasks[0].interrupts[0].value, await graph.invoke(new Command({ resume: `${who} is` }), thread)];
  });
  return { runs: await Promise.all(runs), effects: effects.sort() };
}

/** The ids of saved tasks are hashes of their arguments. */
async function savedWork(checkpointer) {
  const bytes = Uint8Array.from({ length: 20_000 }, (_, position) => position);
  const values = ["", "é😀\ud800", "x".repeat(500), bytes, new Date(0), new Map([[1n, new Set([-0])]])];
  const echo = task("echo", async (value) => value);
  const workflow = pawl.entrypoint({ name: "echoes", checkpointer }, async (_, runtime) => {
    const results = await Promise.all(values.map((value) => echo(value)));
    runtime.interrupt("Go on?");
    return [...results.slice(0, 2), results[3].at(-1), results[4].getTime(), results[5].get(1n).size];
  });
  await workflow.invoke({}, threadOf("hashes"));
  const { log } = await checkpointer.get("hashes", "");
  const ids = log.flatMap((record) => (record.kind === "unit" ? [record.id] : []));
  return {
    ids: [...new Set(ids)].sort(),
    result: await workflow.invoke(new Command({ resume: true }), threadOf("hashes")),
  };
}

/** What is loaded only when it is used. */
async function lazyParts(baseURL) {
  const index = pawl.createToolIndex([{ name: "book_table", description: "Reserve a seat" }, { name: "weather" }]);
  const file = { type: "file", mimeType: "text/csv", data: btoa("caf\xe9;\x80") };
  const model = await pawl.initChatModel("openai:gpt-4o", { baseURL, apiKey: "none" });
  const store = new pawl.InMemoryStore();
  await store.put(["users"], "ada", { likes: ["tea"] });
  return {
    found: (await index.search("the reservations")).map(({ name }) => name),
    decoded: (await model.invoke([new pawl.HumanMessage({ content: [file] })])).text,
    notInstalled: await codeOf(() => pawl.initChatModel("groq:llama", { baseURL, apiKey: "none" })),
    filtered: (await store.search(["users"], { filter: { likes: ["tea"] } })).map(({ key }) => key),
  };
}

/** What calls do that come after an await and are given no runtime, while other runs are under way. */
async function withoutRuntime() {
  const calls = {
    getConfig: (who) => pawl.getConfig().configurable.thread_id === who || Promise.reject("another run's config"),
    getContextVariable: (who) => pawl.getContextVariable("currentState").who === who || Promise.reject("another state"),
    task: task("effect", () => {}),
    toolNode: () => new pawl.ToolNode([]).invoke([new pawl.AIMessage("No calls.")]),
  };
  const outcomes = Object.entries(calls).map(async ([name, call]) => {
    const node = async ({ who }) => ({
      log: [await codeOf(() => call(who)), await pause().then(() => codeOf(() => call(who)))],
    });
    const graph = graphOf(node, { checkpointer: new MemorySaver() });
    const runs = await Promise.all(NAMES.map((who) => graph.invoke({ who }, threadOf(who))));
    return [name, [...new Set(runs.map(({ log }) => log.join(" then ")))].join()];
  });
  return Object.fromEntries(await Promise.all(outcomes));
}

export async function runScenario(baseURL, checkpointer = new MemorySaver()) {
  const [agent, graph, saved, lazy, ambient] = await Promise.all([
    agents(baseURL, checkpointer),
    subgraphs(checkpointer),
    savedWork(checkpointer),
    lazyParts(baseURL),
    withoutRuntime(),
  ]);
  return { agent, graph, saved, lazy, ambient };
}
