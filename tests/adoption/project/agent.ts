// `langchain`'s createAgent: its options, methods, streams and callbacks.
import assert from "node:assert/strict";
import {
  Command,
  InMemoryStore,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  ReducedValue,
  START,
  StateGraph,
  StateSchema,
} from "@langchain/langgraph";
import { withLangGraph } from "@langchain/langgraph/zod";
import {
  type BaseMessage,
  createAgent,
  createMiddleware,
  modelCallLimitMiddleware,
  providerStrategy,
  ToolMessage,
  type ToolRuntime,
  tool,
  toolStrategy,
} from "langchain";
import { z } from "zod";
import { weather } from "./support/middleware-cases.js";
import { collect, observe, onPawl, RunTree, say, textsOf, thread } from "./support/observe.js";
import { inTurn, ScriptedModel } from "./support/scripted-model.js";

const asking = () => new ScriptedModel(inTurn([["weather", { city: "Oslo" }]], "It is sunny"));
const forecaster = () =>
  createAgent({ model: asking(), tools: [weather], checkpointer: new MemorySaver(), name: "forecaster" });
const calling = (name: string) => new ScriptedModel(inTurn([[name, {}]], "Done"));
const nothing = z.object({});

await observe("invoke", async () => {
  const messages: BaseMessage[] = (await forecaster().invoke(say("Weather?"), thread("t"))).messages;
  return { messages, serialized: messages.map((message) => message.toJSON().id) };
});

for (const streamMode of ["values", "updates"] as const) {
  await observe(`stream ${streamMode}`, () =>
    collect(forecaster().stream(say("Weather?"), { ...thread("t"), streamMode })),
  );
}

await observe("stream messages", async () => {
  const chunks = await collect(forecaster().stream(say("Weather?"), { ...thread("t"), streamMode: "messages" }));
  return chunks.map(([message, { langgraph_node }]) => [message.constructor.name, message.content, langgraph_node]);
});

await observe("stream tools", () =>
  collect(forecaster().stream(say("Weather?"), { ...thread("t"), streamMode: "tools" })),
);

await observe("streamEvents v2", async () => {
  const events = await collect(forecaster().streamEvents(say("Weather?"), { ...thread("t"), version: "v2" }));
  const shown = events.filter(({ name }) => !/^(RunnableLambda|Branch<|ChannelWrite|__start__)/.test(name));
  // In LangGraph.js a graph's own chunk races with the start of its next step.
  const chunks = shown.filter(({ event }) => event === "on_chain_stream");
  const others = shown.filter((event) => !chunks.includes(event));
  return [chunks, others].map((list) =>
    list.map(({ event, name, data }) => [event, name, data.chunk?.content ?? Object.keys(data.chunk ?? {})]),
  );
});

await observe("streamEvents v3", async () => {
  const run = await forecaster().streamEvents(say("Weather?"), { ...thread("t"), version: "v3" });
  const [texts, calls] = await Promise.all([
    collect(run.messages).then((replies) => Promise.all(replies.map((reply) => reply.text))),
    collect(run.toolCalls).then((all) =>
      Promise.all(all.map(async (call) => [call.name, call.input, await call.output])),
    ),
  ]);
  return { texts, calls, output: textsOf((await run.output).messages) };
});

await observe("callbacks", async () => {
  const tree = new RunTree();
  const middleware = [createMiddleware({ name: "Noting", beforeModel: () => undefined })];
  await createAgent({ model: asking(), tools: [weather], middleware }).invoke(say("Weather?"), { callbacks: [tree] });
  return tree.paths;
});

await observe("a tracePolicy, which is for LangSmith alone", async () => {
  const inputs: unknown[] = [];
  const tracePolicy = { processInputs: () => ({ hidden: true }) };
  const middleware = [createMiddleware({ name: "Quiet", tracePolicy, beforeModel: () => undefined })];
  const handleChainStart = (...args: unknown[]) => void (args[7] === "Quiet.before_model" && inputs.push(args[1]));
  const callbacks = [{ awaitHandlers: true, handleChainStart }];
  await createAgent({ model: new ScriptedModel(() => "Hi"), middleware }).invoke(say("Secret"), { callbacks });
  return inputs;
});

await observe("getState, getStateHistory, updateState and withConfig", async () => {
  const agent = forecaster().withConfig(thread("t"));
  await agent.invoke(say("Weather?"));
  const { values } = await agent.graph.getState(thread("t"));
  values.messages.at(-1).content = "It is raining";
  await agent.graph.updateState(thread("t"), { messages: [values.messages.at(-1)] });
  const history = await collect(agent.graph.getStateHistory(thread("t")));
  return history.map(({ values, next, metadata }) => [values.messages, next, metadata?.source, metadata?.step]);
});

await observe("assigning checkpointer and store", async () => {
  const remember = tool((_, { store }: ToolRuntime) => store && "There is a store", {
    name: "remember",
    schema: nothing,
  });
  const agent = createAgent({ model: calling("remember"), tools: [remember] });
  agent.checkpointer = new MemorySaver();
  agent.store = new InMemoryStore();
  await agent.invoke(say("One"), thread("t"));
  return agent.invoke(say("Two"), thread("t"));
});

await observe("the graph's shape", async () => {
  const agent = forecaster();
  const { nodes, edges } = await agent.graph.getGraphAsync();
  assert.match(await agent.drawMermaid(), /model_request/);
  const subgraphs = await collect(agent.graph.getSubgraphsAsync());
  const keys = Object.keys(agent.graph.builder.channels);
  return [Object.keys(nodes).sort(), edges.map(({ source, target }) => `${source}>${target}`).sort(), subgraphs, keys];
});

await onPawl("drawMermaidPng is refused", () =>
  assert.rejects(forecaster().drawMermaidPng(), /drawMermaidPng.*drawMermaid\(\)/),
);

await observe("stateSchema, contextSchema, store and a tool's runtime", async () => {
  const stateSchema = new StateSchema({
    visits: new ReducedValue(z.number().default(0), { reducer: (a, b) => a + b }),
  });
  const contextSchema = z.object({ user: z.string() });
  const visit = tool(
    (_, { state, context, toolCallId, writer }: ToolRuntime<{ visits: number }, typeof contextSchema>) => {
      writer?.("visiting");
      const answer = new ToolMessage({ content: `${context.user} after ${state.visits}`, tool_call_id: toolCallId });
      return new Command({ update: { visits: 1, messages: [answer] } });
    },
    { name: "visit", schema: nothing },
  );
  const model = new ScriptedModel(
    inTurn(
      [
        ["visit", {}],
        ["visit", {}],
      ],
      [["visit", {}]],
      "Done",
    ),
  );
  const agent = createAgent({ model, tools: [visit], stateSchema, contextSchema, store: new InMemoryStore() });
  const visits: number = (await agent.invoke(say("Go"), { context: { user: "Ada" } })).visits;
  const chunks = await collect(agent.stream(say("Go"), { context: { user: "Ada" }, streamMode: "custom" }));
  return { visits, chunks, sent: model.seen.at(-1) };
});

await observe("a zod state with a reducer", () => {
  const notes = withLangGraph(z.array(z.string()), {
    reducer: { fn: (a: string[], b: string[]) => [...a, ...b] },
    default: (): string[] => [],
  });
  const note = tool(
    (_, { toolCallId }: ToolRuntime) =>
      new Command({
        update: { notes: [toolCallId], messages: [new ToolMessage({ content: "", tool_call_id: toolCallId })] },
      }),
    { name: "note", schema: nothing },
  );
  const model = new ScriptedModel(
    inTurn(
      [
        ["note", {}],
        ["note", {}],
      ],
      "Done",
    ),
  );
  return createAgent({ model, tools: [note], stateSchema: z.object({ notes }) }).invoke({ ...say("Go"), notes: [] });
});

await observe("responseFormat", async () => {
  const schema = z.object({ degrees: z.number() });
  const byTool = new ScriptedModel((messages, tools) => [
    [tools[0] as string, { degrees: messages.length > 1 ? 20 : "warm" }],
  ]);
  const first = await createAgent({ model: byTool, responseFormat: toolStrategy(schema) }).invoke(say("How warm?"));
  const native = createAgent({
    model: new ScriptedModel(() => '{"degrees":21}'),
    responseFormat: providerStrategy(schema),
  });
  const degrees: number[] = [first, await native.invoke(say("How warm?"))].map(
    (result) => result.structuredResponse.degrees,
  );
  return { degrees, first };
});

await observe("systemPrompt, name, description, includeAgentName and version", async () => {
  const model = asking();
  const options = {
    systemPrompt: "Be brief",
    name: "ada",
    description: "Forecasts",
    includeAgentName: "inline",
    version: "v1",
  } as const;
  const agent = createAgent({ model, tools: [weather], ...options });
  return [await agent.invoke(say("Weather?")), model.seen, agent.graph.name, agent.graph.description];
});

await observe("signal", () =>
  assert.rejects(
    createAgent({ model: asking(), signal: AbortSignal.abort(new Error("Stopped")) }).invoke(say("Go")),
    /Stopped/,
  ),
);

await observe("an agent as a node, with an interrupt in one of two tool calls", async () => {
  const ran: string[] = [];
  const pay = tool(() => `Paid: ${interrupt("Pay?")}`, { name: "pay", schema: nothing });
  const book = tool(() => `Booked ${ran.push("book")}`, { name: "book", schema: nothing });
  const agent = createAgent({
    model: new ScriptedModel(
      inTurn(
        [
          ["book", {}],
          ["pay", {}],
        ],
        "Done",
      ),
    ),
    tools: [book, pay],
  });
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("agent", agent.graph)
    .addEdge(START, "agent")
    .compile({ checkpointer: new MemorySaver() });
  return [
    await graph.invoke(say("Go"), thread("t")),
    await graph.invoke(new Command({ resume: "yes" }), thread("t")),
    ran,
  ];
});

await observe("a sub-agent that keeps its own state", async () => {
  const middleware = [modelCallLimitMiddleware({ threadLimit: 2, exitBehavior: "end" })];
  const agent = createAgent({
    model: new ScriptedModel(({ length }) => `Seen ${length}`),
    middleware,
    checkpointer: true,
  });
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("ask", async (_, config) => ({ messages: (await agent.invoke(say("Well?"), config)).messages.slice(-1) }))
    .addEdge(START, "ask")
    .compile({ checkpointer: new MemorySaver() });
  for (const turn of ["One", "Two"]) await graph.invoke(say(turn), thread("t"));
  return graph.invoke(say("Three"), thread("t"));
});
