import { createOpenAI } from "@ai-sdk/openai";
import { BaseCallbackHandler } from "@langchain/core/callbacks/base";
import { awaitAllCallbacks } from "@langchain/core/callbacks/promises";
import { RunnableLambda } from "@langchain/core/runnables";
import { tool as langChainTool } from "@langchain/core/tools";
import { ChatOpenAI } from "@langchain/openai";
import { startModelServer } from "@pawl/model-server";
import { Command, chatModel, createAgent, entrypoint, MemorySaver, task, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import { afterAll, describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { collect, fakeModel, oneNode, PAWL, PEER, plain, recorder, shop, thread } from "./program.ts";

const server = await startModelServer();
afterAll(() => server.close());
const connection = { baseURL: server.baseURL, apiKey: "test" };
const chatOpenAI = () => new ChatOpenAI({ model: "gpt-4o", apiKey: "test", configuration: connection });

/** In LangGraph.js a task follows its node as a child of the graph, with labels of its own. In Pawl it is in the node. */
function comparable(run, inTask = false) {
  const isTask = ({ name }) => name === "reserve";
  const { tags, metadata, children, ...rest } = run;
  const moved = children.flatMap((child) => [
    { ...child, children: child.children.filter((inner) => !isTask(inner)) },
    ...child.children.filter(isTask),
  ]);
  const unlabelled = inTask || isTask(run);
  return { ...rest, ...(!unlabelled && { tags, metadata }), children: moved.map((one) => comparable(one, unlabelled)) };
}

async function treeOf(lib, play) {
  const { handler, roots } = recorder();
  await play(lib, [handler]);
  return plain(roots.map((run) => comparable(run)));
}

describe("handlers hear the same tree as in LangGraph.js", () => {
  it.each([
    [
      "for a run that pauses, and its resume",
      async (lib, callbacks) => {
        const graph = shop(lib);
        await graph.invoke({ messages: ["hi"] }, { ...thread, callbacks });
        await graph.invoke(new lib.Command({ resume: "yes" }), { ...thread, callbacks });
      },
    ],
    [
      "for a failure in a child graph",
      (lib, callbacks) => {
        const child = oneNode(lib, () => Promise.reject(new RangeError("no")));
        return expect(oneNode(lib, child).invoke({ messages: [] }, { callbacks })).rejects.toThrow("no");
      },
    ],
    [
      "for a graph that a runnable calls without its config",
      (lib, callbacks) => {
        const graph = oneNode(lib, async () => ({ messages: [await fakeModel().invoke("x")] }));
        return RunnableLambda.from(() => graph.invoke({ messages: [] })).invoke(0, { ...thread, callbacks });
      },
    ],
    [
      "for a graph that a runnable is piped into",
      (lib, callbacks) =>
        RunnableLambda.from((text) => ({ messages: [text] }))
          .pipe(oneNode(lib, () => ({}), { name: "inner" }))
          .invoke("x", { callbacks }),
    ],
    [
      "for a graph that a runnable calls inside a node",
      (lib, callbacks) => {
        const child = oneNode(lib, () => ({}));
        const between = RunnableLambda.from((state) => child.invoke(state)).withConfig({ tags: ["between"] });
        return oneNode(lib, (state) => between.invoke(state)).invoke({ messages: [] }, { callbacks });
      },
    ],
    [
      "when only a child graph has them",
      (lib, callbacks) => {
        const child = oneNode(lib, () => ({})).withConfig({ callbacks });
        return oneNode(lib, (state) => child.invoke(state)).invoke({ messages: [] });
      },
    ],
  ])("%s", async (_name, play) => {
    const ours = await treeOf(PAWL, play);
    expect(ours.length).toBeGreaterThan(0);
    expect(ours).toEqual(await treeOf(PEER, play));
  });
});

const add = (make) => make(({ a }) => `${a + 1}`, { name: "add", schema: z.object({ a: z.number() }) });

describe.each([
  ["an AI SDK model", () => createOpenAI(connection).chat("gpt-4o"), "gpt-4o"],
  ["a LangChain client", chatOpenAI, "ChatOpenAI"],
])("an agent over %s", (_name, model, name) => {
  it.each([
    ["invoke", tool, (agent, config) => agent.invoke({ messages: "Hi" }, config)],
    ["stream", langChainTool, (agent, config) => collect(agent.stream({ messages: "Hi" }, config))],
  ])("reports each model and tool call once, through %s", async (way, make, run) => {
    server.script([{ toolCalls: [{ id: "c", name: "add", args: { a: 1 } }] }, "It is 2."]);
    const { handler, outline, runs } = recorder();
    const agent = createAgent({ name: "desk", model: model(), tools: [add(make)] });
    await run(agent, { callbacks: [handler], ...(way === "stream" && { streamMode: ["messages", "tools"] }) });
    expect(outline()).toEqual([
      "chain desk: end",
      "  chain agent: end",
      `    model ${name}: end`,
      "  chain tools: end",
      "    tool add: end",
      "  chain agent: end",
      `    model ${name}: end`,
    ]);
    const last = [...runs.values()].at(-1);
    expect(last.metadata).toMatchObject({ ls_model_name: "gpt-4o", langgraph_node: "agent", langgraph_step: 3 });
    expect(last.heard.at(-1).end.usage_metadata.total_tokens).toBeGreaterThan(0);
    expect(last.heard.map(({ token }) => token ?? "").join("")).toBe(way === "stream" ? "It is 2." : "");
  });
});

it("a model or tool reports to its own callbacks, in a run or outside one", async () => {
  const { handler, outline } = recorder();
  const callbacks = [handler];
  const model = scriptedModel(() => "Hi").withConfig({ callbacks });
  const ask = tool(async () => (await scriptedModel(["Hi"]).invoke("x")).text, { name: "ask", schema: z.object({}) });
  await model.invoke("x");
  await ask.invoke({}, { callbacks });
  await collect(oneNode(PAWL, async () => void (await model.invoke("x"))).stream({}, { streamMode: "messages" }));
  await RunnableLambda.from(() => model.invoke("x")).invoke(0, { callbacks });
  expect(outline()).toEqual([
    "model scripted: end",
    "tool ask: end",
    "  model scripted: end",
    "model scripted: end",
    "chain RunnableLambda: end",
    "  model scripted: end",
  ]);
});

it("calls that go on side by side each have their own parent", async () => {
  const { handler, roots } = recorder();
  const ask = task("ask", async (text) => (await fakeModel(text).invoke(text)).text);
  const flow = entrypoint("flow", (texts) => Promise.all(texts.map((text) => ask(text))));
  await flow.invoke(["a", "b"], { callbacks: [handler] });
  expect(roots[0].heard).toEqual([{ end: { output: ["a", "b"] } }]);
  const tasks = roots[0].children[0].children;
  expect(tasks.map(({ input, children }) => [input.input[0], plain(children.map((one) => one.input))])).toEqual([
    ["a", [[["human: a"]]]],
    ["b", [[["human: b"]]]],
  ]);
});

it("a resume reports only the work that runs again", async () => {
  const graph = oneNode(
    PAWL,
    async () => {
      await task("charge", () => 1)();
      PAWL.interrupt("Sure?");
      await task("ship", () => 2)();
    },
    { checkpointer: new MemorySaver() },
  );
  await graph.invoke({ messages: [] }, thread);
  const { handler, outline } = recorder();
  await graph.invoke(new Command({ resume: true }), { ...thread, callbacks: [handler] });
  expect(outline()).toEqual(["chain LangGraph: end", "  chain n: end", "    chain ship: end"]);
});

it("the handlers of withConfig and of a call add up, each once, and runId names the graph's run", async () => {
  const [first, second] = [recorder(), recorder()];
  const runId = crypto.randomUUID();
  const graph = oneNode(PAWL, () => ({})).withConfig({ callbacks: [first.handler] });
  await graph.invoke({}, { runId, callbacks: [first.handler, second.handler] });
  for (const { outline, runs } of [first, second]) {
    expect(outline()).toEqual(["chain LangGraph: end", "  chain n: end"]);
    expect(runs.has(runId)).toBe(true);
  }
});

it("a slow handler in the background gets its calls in order, after those of the runnable around the graph", async () => {
  const heard = [];
  const slowly = async (what) => {
    for (let turn = 0; turn < 3; turn++) await new Promise(setImmediate);
    heard.push(what);
  };
  const handler = BaseCallbackHandler.fromMethods({
    handleChainStart: (...args) => slowly(args[7]),
    handleChatModelStart: () => slowly("model"),
    handleChainEnd: () => slowly("end"),
  });
  const graph = oneNode(PAWL, async () => void (await chatModel(fakeModel()).invoke("x")));
  await RunnableLambda.from(() => graph.invoke({})).invoke(0, { callbacks: [handler], runName: "outer" });
  await awaitAllCallbacks();
  expect(heard).toEqual(["outer", "LangGraph", "n", "model", "end", "end", "end"]);
});

it("a handler that throws is only warned of, unless it has raiseError, which keeps the tool from running", async () => {
  const warned = vi.spyOn(process, "emitWarning").mockImplementation(() => undefined);
  const pay = vi.fn(() => "paid");
  const graph = oneNode(PAWL, async () => void (await tool(pay, { name: "pay", schema: z.object({}) }).invoke({})));
  const handleToolStart = () => Promise.reject(new Error("Not allowed."));
  await expect(graph.invoke({}, { callbacks: [{ handleToolStart, raiseError: true }] })).rejects.toThrow(
    "Not allowed.",
  );
  expect(pay).not.toHaveBeenCalled();
  await graph.invoke({}, { callbacks: [{ handleToolStart }] });
  expect(pay).toHaveBeenCalledOnce();
  expect(String(warned.mock.calls[0][0])).toContain("threw in handleToolStart");
  warned.mockRestore();
});

it("a cancelled run ends every run that had started", async () => {
  const { handler, outline } = recorder();
  const controller = new AbortController();
  const hang = scriptedModel(() => new Promise(() => controller.abort()));
  const graph = oneNode(PAWL, () => task("wait", () => hang.invoke("x"))());
  await expect(graph.invoke({}, { callbacks: [handler], signal: controller.signal })).rejects.toThrow();
  expect(outline().map((line) => line.trim())).toEqual([
    "chain LangGraph: error",
    "chain n: error",
    "chain wait: error",
    "model scripted: error",
  ]);
});

it("callbacks that are no handlers are refused", async () => {
  const graph = oneNode(PAWL, () => ({}));
  await expect(graph.invoke({}, { callbacks: [BaseCallbackHandler] })).rejects.toThrow("is a list of handlers");
});

it("a node can pass its config on to getState, and to a graph with another thread", async () => {
  const other = oneNode(PAWL, () => ({ messages: ["other"] }), { checkpointer: new MemorySaver() });
  const graph = oneNode(
    PAWL,
    async (_state, config) => {
      const own = await graph.getState(config);
      const apart = await other.invoke({ messages: [] }, { configurable: { ...config.configurable, thread_id: "u" } });
      return { messages: [`${own.next} ${apart.messages[0].text}`] };
    },
    { checkpointer: new MemorySaver() },
  );
  expect(plain((await graph.invoke({ messages: [] }, thread)).messages)).toEqual(["human: n other"]);
});
