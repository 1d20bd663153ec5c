// The supervisor and swarm packages, and the prebuilt agent that they are made of.
import { AIMessage, type BaseMessage, SystemMessage } from "@langchain/core/messages";
import { RunnableLambda } from "@langchain/core/runnables";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { createReactAgent, withAgentName } from "@langchain/langgraph/prebuilt";
import { createSupervisor } from "@langchain/langgraph-supervisor";
import { createHandoffTool, createSwarm } from "@langchain/langgraph-swarm";
import { createAgent, tool } from "langchain";
import { z } from "zod";
import { weather } from "./support/middleware-cases.js";
import { collect, observe, RunTree, say, thread } from "./support/observe.js";
import { inTurn, type Reply, ScriptedModel } from "./support/scripted-model.js";

const has = (messages: BaseMessage[], text: string): boolean => messages.some((message) => message.text.includes(text));

/** Calls a tool, and then gives its result. */
const using = (call: Reply, name: string) =>
  new ScriptedModel((messages) => (messages.at(-1)?.name === name ? `Result: ${messages.at(-1)?.text}` : call));

const pay = tool(() => `Paid: ${interrupt("Pay?")}`, { name: "pay", schema: z.object({}) });

function supervised(options: Partial<Parameters<typeof createSupervisor>[0]>) {
  const forecaster = createReactAgent({
    llm: using([["weather", { city: "Oslo" }]], "weather"),
    tools: [weather],
    name: "forecaster",
  });
  const cashier = createAgent({ model: using([["pay", {}]], "pay"), tools: [pay], name: "cashier" }).graph;
  const llm = new ScriptedModel((messages) =>
    has(messages, "Paid")
      ? "All done"
      : [[has(messages, "Sunny") ? "transfer_to_cashier" : "transfer_to_forecaster", {}]],
  );
  const builder = createSupervisor({ agents: [forecaster, cashier as never], llm, prompt: "Delegate", ...options });
  return { llm, graph: builder.compile({ checkpointer: new MemorySaver() }) };
}

const SUPERVISORS = {
  "the last message": {},
  "full history": { outputMode: "full_history" },
  "no handoff messages": { addHandoffMessages: false },
  "inline names": { includeAgentName: "inline" },
} as const;

for (const [name, options] of Object.entries(SUPERVISORS)) {
  await observe(`a supervisor with ${name}`, async () => {
    const { llm, graph } = supervised(options);
    const paused = await graph.invoke(say("Plan my day"), thread("t"));
    const updates = await collect(graph.stream(new Command({ resume: "yes" }), thread("t")));
    return [paused, updates.map(Object.keys), (await graph.getState(thread("t"))).values, llm.seen];
  });
}

await observe("a supervisor's models and tools in callbacks", async () => {
  const tree = new RunTree();
  await supervised({}).graph.invoke(say("Plan my day"), { ...thread("t"), callbacks: [tree] });
  // LangGraph.js's agent calls its model through a sequence with its prompt, which Pawl's does not have.
  return tree.paths
    .filter((path) => /\/(model|tool \w+)$/.test(path))
    .map((path) => path.replace("/RunnableSequence", ""))
    .sort();
});

await observe("a swarm over two turns", async () => {
  const alice = createReactAgent({
    llm: new ScriptedModel(() => [["transfer_to_bob", {}]]),
    tools: [createHandoffTool({ agentName: "bob" })],
    name: "alice",
  });
  const bob = createAgent({
    model: using([["pay", {}]], "pay"),
    tools: [pay, createHandoffTool({ agentName: "alice" })],
    name: "bob",
  });
  const graph = createSwarm({ agents: [alice, bob.graph as never], defaultActiveAgent: "alice" }).compile({
    checkpointer: new MemorySaver(),
  });
  const edges = (await graph.getGraphAsync()).edges.filter(({ target }) => target !== "__end__");
  return [
    edges.map(({ source, target }) => `${source}>${target}`).sort(),
    await graph.invoke(say("Pay"), thread("t")),
    await graph.invoke(new Command({ resume: "once" }), thread("t")),
    await graph.invoke(say("Again"), thread("t")),
    await graph.invoke(new Command({ resume: "twice" }), thread("t")),
  ];
});

const first = (messages: BaseMessage[]) => [new SystemMessage("Be brief"), ...messages];

const AGENTS = {
  "messageModifier as text": { messageModifier: "Be brief" },
  "messageModifier as a function": { messageModifier: first },
  "messageModifier as a runnable": { messageModifier: RunnableLambda.from(first) },
  stateModifier: { stateModifier: (state: { messages: BaseMessage[] }) => first(state.messages) },
  "version v2": { version: "v2" },
  includeAgentName: { includeAgentName: "inline", name: "ada" },
  "a hook that changes a message": {
    postModelHook: ({ messages }: { messages: BaseMessage[] }) => {
      const reply = messages.at(-1) as AIMessage;
      for (const call of reply.tool_calls ?? []) call.args.city = "Bergen";
      return { messages: [reply] };
    },
  },
} as const;

for (const [name, options] of Object.entries(AGENTS)) {
  await observe(`createReactAgent with ${name}`, async () => {
    const llm = new ScriptedModel(inTurn([["weather", { city: "Oslo" }]], "It is sunny"));
    const agent = createReactAgent({ llm, tools: [weather], ...options });
    return [await agent.invoke(say("Weather?")), llm.seen];
  });
}

await observe("createReactAgent's tokens", async () => {
  const agent = createReactAgent({
    llm: new ScriptedModel(inTurn([["weather", { city: "Oslo" }]], "It is sunny")),
    tools: [weather],
  });
  return (await collect(agent.stream(say("Weather?"), { streamMode: "messages" }))).map(([message]) => message);
});

await observe("withAgentName by itself", async () => {
  const model = new ScriptedModel(() => "<name>bob</name><content>Hello</content>");
  const reply = await withAgentName(model, "inline").invoke([new AIMessage({ content: "Hi", name: "ada" })]);
  return [reply, model.seen];
});
