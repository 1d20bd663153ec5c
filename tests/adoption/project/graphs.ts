// Programs on LangGraph.js itself, with the habits and older spellings that Pawl's own API does not have.
import assert from "node:assert/strict";
import { AIMessage, type BaseMessage, HumanMessage, RemoveMessage } from "@langchain/core/messages";
import { Runnable, RunnableLambda } from "@langchain/core/runnables";
import * as lg from "@langchain/langgraph";
import { Annotation, Command, END, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import "@langchain/langgraph/zod";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { weather } from "./support/middleware-cases.js";
import { collect, observe, onPawl, say, thread } from "./support/observe.js";

const list = () => Annotation<string[]>({ reducer: (a, b) => a.concat(b), default: () => [] });
const Notes = Annotation.Root({ ...MessagesAnnotation.spec, notes: list(), plan: Annotation<{ steps: string[] }> });

const single = (node: typeof Notes.Node) =>
  new StateGraph(Notes).addNode("only", node).addEdge(START, "only").compile({ checkpointer: new MemorySaver() });

await observe("{ channels }", () =>
  new StateGraph<{ topic: string; notes: string[]; count: number }>({
    channels: {
      topic: null,
      notes: { value: (a, b) => a.concat(b), default: () => [] },
      count: { reducer: (a, b) => a + b, default: () => 1 },
    },
  })
    .addNode("note", ({ topic }) => ({ notes: [topic], count: 2 }))
    .addEdge(START, "note")
    .compile()
    .invoke({ topic: "hats", notes: ["first"] }),
);

await observe("a spec as the state, zod 3's .langgraph, and DeltaValue", async () => {
  const strings = z3.array(z3.string());
  const zod3 = z3.object({
    // biome-ignore lint/suspicious/noExplicitAny: LangGraph.js declares this for the module "zod" alone, which is zod 4 here.
    notes: (strings.default([]) as any).langgraph.reducer((a: string[], b: string[]) => a.concat(b), strings),
  });
  const notes = new lg.DeltaValue(z.array(z.string()).default([]), {
    reducer: (now, writes) => [...now, ...writes.flat()],
  });
  const states = [
    Notes.spec,
    zod3,
    new lg.StateSchema({ notes, messages: lg.MessagesDeltaValue }),
  ] as unknown as (typeof Notes)[];
  const graphs = states.map((state) =>
    new StateGraph(state)
      .addNode("a", () => ({ notes: ["b"] }))
      .addEdge(START, "a")
      .compile(),
  );
  return Promise.all(graphs.map((graph) => graph.invoke({ notes: ["a"], ...say("Hi") })));
});

await observe("NodeInterrupt", async () => {
  const graph = single(({ notes }) => {
    if (notes.length === 0) throw new lg.NodeInterrupt("No notes");
    return { notes: ["done"] };
  });
  const asked = async () =>
    (await graph.getState(thread("t"))).tasks.flatMap(({ interrupts }) => interrupts.map(({ value }) => value));
  await graph.invoke(say("Go"), thread("t"));
  const first = await asked();
  await graph.invoke(null, thread("t"));
  const second = await asked();
  await graph.updateState(thread("t"), { notes: ["given"] });
  return [first, second, await graph.invoke(null, thread("t"))];
});

await observe("unknown keys are dropped", () =>
  single(() => ({ notes: ["kept"], other: 1 }) as never).invoke(say("Go"), thread("t")),
);

await observe("changes in place, returned or not", async () => {
  const graph = new StateGraph(Notes)
    .addNode("change", (state) => {
      state.plan.steps.push("returned");
      state.notes.push("not returned");
      state.messages.push(new AIMessage("Added once"));
      (state.messages[0] as BaseMessage).content = "Changed";
      return { plan: state.plan, messages: state.messages };
    })
    .addNode("after", ({ notes }) => ({ notes: [`saw ${notes.length}`] }))
    .addEdge(START, "change")
    .addConditionalEdges("change", ({ notes }) => (notes.sort().length > 0 ? "after" : END))
    .compile({ checkpointer: new MemorySaver() });
  return graph.invoke({ ...say("Go"), plan: { steps: [] } }, thread("t"));
});

await onPawl("a change in place reaches neither history nor a sibling, and outlasts a pause", async () => {
  const graph = new StateGraph(Notes)
    .addNode("change", ({ plan }) => {
      plan.steps.push("changed");
      return {};
    })
    .addNode("sibling", async ({ plan }) => ({ notes: [`${lg.interrupt("Go on?")} ${plan.steps.length}`] }))
    .addEdge(START, "change")
    .addEdge(START, "sibling")
    .compile({ checkpointer: new MemorySaver() });
  await graph.invoke({ plan: { steps: [] } }, thread("t"));
  const { notes, plan } = await graph.invoke(new Command({ resume: "yes" }), thread("t"));
  assert.deepEqual([notes, plan], [["yes 0"], { steps: ["changed"] }]);
  const history = await collect(graph.getStateHistory(thread("t")));
  assert.deepEqual(
    history.map(({ values }) => values.plan?.steps),
    [["changed"], [], undefined],
  );
});

await observe("a reducer that changes its value", async () => {
  const State = Annotation.Root({
    seen: Annotation<Record<string, number>>({ reducer: Object.assign, default: () => ({}) }),
  });
  const graph = new StateGraph(State)
    .addNode("a", () => ({ seen: { a: 1 } }))
    .addEdge(START, "a")
    .compile();
  return graph.invoke({ seen: { input: 1 } });
});

await observe("a node changes its subgraph's result, across an interrupt", async () => {
  const child = new StateGraph(MessagesAnnotation)
    .addNode("reply", () => ({ messages: [new AIMessage(`Answer ${lg.interrupt("Which?")}`)] }))
    .addEdge(START, "reply")
    .compile();
  const graph = single(async (state, config) => {
    const result = await child.invoke(state, config);
    (result.messages.at(-1) as BaseMessage).name = "child";
    return result;
  });
  await graph.invoke(say("Go"), thread("t"));
  return graph.invoke(new Command({ resume: "one" }), thread("t"));
});

await observe("messages are LangChain's in every form", async () => {
  const graph = single(({ messages }) => ({
    messages: [new RemoveMessage({ id: messages[0]?.id as string }), ["ai", "Hi"]],
  }));
  const { messages } = await graph.invoke(
    { messages: ["Gone", new HumanMessage("Kept"), { role: "system", content: "Plain" }] },
    thread("t"),
  );
  return messages.map((message) => [
    message,
    message.toDict().data.content,
    JSON.parse(JSON.stringify(message)).kwargs.id === message.id,
  ]);
});

await observe("a node's config", () =>
  single((state, config) => {
    const { thread_id, checkpoint_ns } = config.configurable ?? {};
    const { metadata } = { ...config };
    const ambient = [
      lg.getConfig().metadata?.langgraph_node,
      lg.getCurrentTaskInput() === state,
      lg.getStore(),
      typeof lg.getWriter(),
    ];
    return { notes: [thread_id, checkpoint_ns, metadata?.langgraph_node, ...ambient.map(String)] };
  }).invoke(say("Go"), thread("t")),
);

await observe("graphs and tool nodes are runnables", async () => {
  const graph = new StateGraph(Notes)
    .addNode("a", () => ({ notes: ["a"] }))
    .addEdge(START, "a")
    .compile();
  const tools = new ToolNode([weather]);
  const count = RunnableLambda.from((state: typeof Notes.State) => state.notes.length);
  const input = { notes: ["in"] };
  const asked = [new AIMessage({ content: "", tool_calls: [{ id: "1", name: "weather", args: { city: "Oslo" } }] })];
  return {
    are: [graph, tools].map((one) => [one instanceof Runnable, Runnable.isRunnable(one)]),
    name: graph.getName(),
    compiled: graph.withConfig({ tags: ["x"] }) instanceof lg.CompiledStateGraph,
    pipe: await graph.pipe(count).invoke(input),
    piped: await collect(
      RunnableLambda.from(() => input)
        .pipe(graph as Runnable)
        .stream(null),
    ),
    withRetry: await graph.withRetry().invoke(input),
    withFallbacks: await RunnableLambda.from<typeof input, object>(() => assert.fail())
      .withFallbacks([graph as never])
      .invoke(input),
    pick: await graph.pick("notes").invoke(input),
    assign: await graph.assign({ count: count as never }).invoke(input),
    batch: await graph.batch([input, {}]),
    asTool: await graph
      .asTool({ name: "notes", schema: z.object({ notes: z.array(z.string()) }) as never })
      .invoke(input as never),
    tools: [await tools.invoke(asked), await tools.pipe((answers) => answers.length).invoke(asked)],
  };
});

await observe("an entrypoint with a task and a previous state", async () => {
  const double = lg.task("double", (n: number) => n * 2);
  const sum = lg.entrypoint({ name: "sum", checkpointer: new MemorySaver() }, async (n: number) => {
    const total = (lg.getPreviousState<number>() ?? 0) + (await double(n));
    return lg.entrypoint.final({ value: { total }, save: total });
  });
  return [await sum.invoke(1, thread("t")), await sum.pipe(({ total }) => total).invoke(2, thread("t"))];
});

await observe("a subclass of StateGraph, and its options", () => {
  class Logged extends StateGraph<typeof Notes> {}
  const typed = new StateGraph({ state: Notes, nodes: ["a"], interrupt: lg.interrupt, writer: lg.writer });
  return Promise.all(
    [new Logged(Notes), typed].map((builder) =>
      (builder as Logged)
        .addNode("a", () => ({ notes: ["a"] }))
        .addEdge(START, "a")
        .compile()
        .invoke({}),
    ),
  );
});

await onPawl("a ToolNode whose override would not be called is refused", () => {
  class Audited extends ToolNode {
    protected override async runTool(): Promise<never> {
      assert.fail();
    }
  }
  assert.throws(() => new Audited([weather]), /runTool\(\) in Audited.*wrapToolCall/);
});

await observe("a node that is a map of runnables, or returns a runnable", async () => {
  const notes = RunnableLambda.from(() => ["mapped"]);
  const returned = RunnableLambda.from(() => ({ notes: ["returned"] }));
  return Promise.all([{ notes }, () => returned].map((node) => single(node as never).invoke({}, thread("t"))));
});

await observe("an error's lc_error_code", async () => {
  const loop = new StateGraph(Notes)
    .addNode("a", () => ({}))
    .addEdge(START, "a")
    .addEdge("a", "a")
    .compile();
  return loop.invoke({}).catch((error) => [error instanceof lg.GraphRecursionError, error.lc_error_code]);
});

await observe("answers, task results, Maps and Sets may be changed", async () => {
  const State = Annotation.Root({ seen: Annotation<Map<string, Set<unknown>>> });
  const graph = new StateGraph(State)
    .addNode("a", async ({ seen }) => {
      const answer: string[] = lg.interrupt("Which?");
      const result = await lg.task("list", () => ["task"])();
      seen.get("old")?.add(answer.push("more"));
      seen.set("new", new Set([result.push("more")]));
      return {};
    })
    .addEdge(START, "a")
    .compile({ checkpointer: new MemorySaver() });
  await graph.invoke({ seen: new Map([["old", new Set()]]) }, thread("t"));
  const { seen } = await graph.invoke(new Command({ resume: ["answer"] }), thread("t"));
  return [...seen].map(([key, members]) => [key, [...members]]);
});

await observe("a writer and pushMessage", async () => {
  const graph = single(() => {
    lg.getWriter()?.("Working");
    lg.pushMessage(new AIMessage({ id: "early", content: "One moment" }));
    return { notes: ["done"] };
  });
  const chunks = await collect(graph.stream(say("Go"), { ...thread("t"), streamMode: ["custom", "messages"] }));
  const { values } = await graph.getState(thread("t"));
  return [chunks.map(([mode, data]) => (mode === "messages" ? data[0] : data)), values];
});
