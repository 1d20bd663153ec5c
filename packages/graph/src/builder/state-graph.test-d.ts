import * as z from "zod";
import {
  Annotation,
  Command,
  type ConditionalEdgeRouter,
  draftReducer,
  END,
  edit,
  type GraphNode,
  type LangGraphRunnableConfig,
  Overwrite,
  ReducedValue,
  type Runtime,
  registry,
  Send,
  START,
  StateGraph,
  StateSchema,
  withLangGraph,
} from "../index.ts";

const is = <T>(value: T): T => value;

const State = new StateSchema({
  topic: z.string(),
  plan: z.object({ steps: z.array(z.string()) }),
  log: new ReducedValue(z.array(z.string()).default([]), {
    inputSchema: z.string(),
    reducer: (all, one) => [...all, one],
  }),
  seen: new ReducedValue(z.array(z.number()).default([]), {
    reducer: draftReducer((all, more) => void all.push(...more)),
  }),
});
const Context = z.object({ userId: z.string() });
const builder = () => new StateGraph(State, Context).addNode("a", () => ({ log: "a" })).addNode("b", () => undefined);

// State, context and updates are inferred.
builder()
  .addNode("reads", (state, runtime) => ({ topic: `${state.log[0]}${runtime.context.userId.length}` }))
  .addNode("async", async () => ({ log: new Overwrite(["x"]), plan: edit((plan) => void plan.steps.push("x")) }))
  .addNode("command", ({ topic }) => (topic ? new Command({ update: { log: "x" }, goto: "later" }) : { topic: "y" }))
  .addNode("list", () => [new Command({ goto: [END, new Send("a", {})] }), new Command({ update: { topic: "x" } })])
  .addNode("parent", () => new Command({ graph: Command.PARENT, goto: "elsewhere", update: { other: 1 } }))
  .addNode("worker", (input: { item: number }) => ({ seen: [input.item] }))
  .addNode("config", (_, config: LangGraphRunnableConfig) => ({ topic: config.configurable?.topic }))
  .addNode("later", (_, runtime: Runtime<{ userId: string }>) => ({ topic: runtime.context.userId }))
  .addNode("sub", builder().compile())
  .addConditionalEdges("a", (state) => (state.topic ? "b" : END), ["b", END])
  .addConditionalEdges("a", async (state) => state.seen.map((item) => new Send("worker", { item })))
  .addConditionalEdges("a", (state) => state.topic, { x: "b", y: END })
  .addConditionalEdges("a", (state) => state.topic === "", { true: "b", false: END })
  .addEdge(["a", "b"], "later")
  .compile({ interruptBefore: ["later"] });

// @ts-expect-error unknown key
builder().addNode("c", () => ({ lgo: "x" }));
// @ts-expect-error unknown key beside a known one
builder().addNode("c", async () => ({ topic: "x", lgo: "x" }));
// @ts-expect-error wrong type of write
builder().addNode("c", () => ({ log: ["x"] }));
// @ts-expect-error unknown key of the state
builder().addNode("c", (state) => ({ topic: state.tpoic }));
// @ts-expect-error unknown key of the context
builder().addNode("c", (_, runtime) => ({ topic: runtime.context.user }));
// @ts-expect-error unknown key in a Command
builder().addNode("c", () => new Command({ update: { topic: "x", lgo: 1 } }));
// @ts-expect-error wrong type in a Command
builder().addNode("c", () => new Command({ update: { topic: 1 } }));
// @ts-expect-error unknown key in an edit
builder().addNode("c", () => ({ plan: edit((plan) => void plan.stpes) }));
const lost = builder().addNode("c", () => new Command({ goto: "nowhere" }));
// @ts-expect-error unknown goto
lost.compile();
// @ts-expect-error unknown node
builder().addEdge("a", "c");
// @ts-expect-error unknown route
builder().addConditionalEdges("a", () => "c");
// @ts-expect-error unknown route among known ones
builder().addConditionalEdges("a", (state) => (state.topic ? "b" : "c"));
// @ts-expect-error unknown label
builder().addConditionalEdges("a", () => "z", { x: "b" });
// @ts-expect-error unknown path
builder().addConditionalEdges("a", () => "x", { x: "c" });
// @ts-expect-error Send to an unknown node
builder().addConditionalEdges("a", () => [new Send("c", {})]);
// @ts-expect-error unknown breakpoint
builder().compile({ interruptBefore: ["c"] });

// Runs and streams are typed.
const graph = builder().addEdge(START, "a").compile();
is<string[]>((await graph.invoke({ topic: "x" }, { context: { userId: "u" } })).log);
await graph.invoke(new Command({ resume: true }));
// @ts-expect-error unknown input key
await graph.invoke({ tpoic: "x" });
// @ts-expect-error wrong context
await graph.invoke({}, { context: { userId: 1 } });
for await (const chunk of await graph.stream({})) {
  is<string | undefined>(chunk.a?.topic);
  // @ts-expect-error unknown node
  chunk.c;
}
for await (const [mode, chunk] of await graph.stream({}, { streamMode: ["values", "custom"] })) {
  if (mode === "values") is<string[]>(chunk.log);
  // @ts-expect-error a mode that was not asked for
  is<"updates">(mode);
}
for await (const [ns, values] of await graph.stream({}, { streamMode: "values", subgraphs: true }))
  is<string[][]>([ns, values.log]);

// Built statement by statement, any node name fits, and updates are still checked.
const statements = new StateGraph(State);
statements.addNode("a", () => new Command({ goto: "b" }));
statements.addEdge(START, "a");
statements.addConditionalEdges("a", () => "b");
statements.compile();
// @ts-expect-error unknown key
statements.addNode("b", () => ({ lgo: 1 }));

// The other two forms, and nodes declared apart.
const Annotated = Annotation.Root({
  name: Annotation<string>,
  total: Annotation<number, string>({ reducer: (sum, text) => sum + text.length, default: () => 0 }),
});
const node: typeof Annotated.Node = (state) => ({ total: state.name });
const declared: GraphNode<typeof Annotated> = () => new Command({ update: { name: "x" } });
const router: ConditionalEdgeRouter<typeof Annotated, object, "node"> = () => "node";
new StateGraph(Annotated).addSequence({ node, declared }).addConditionalEdges(START, router).compile();
new StateGraph(Annotated).addNode("typed", (state: typeof Annotated.State): typeof Annotated.Update => ({
  name: state.name,
}));
new StateGraph(Annotated).addNode("partial", async (): Promise<Partial<Pick<typeof Annotated.State, "name">>> => ({}));
// @ts-expect-error wrong type of write
new StateGraph(Annotated).addNode("c", () => ({ total: 1 }));

const Zod = z.object({
  tags: z.array(z.string()).register(registry, { reducer: { fn: (a, b) => a.concat(b) }, default: () => [] }),
  count: withLangGraph(z.number(), { reducer: { schema: z.string(), fn: (n, text) => n + text.length } }),
});
new StateGraph(Zod).addNode("c", (state: z.infer<typeof Zod>) => ({ tags: ["x"], count: `${state.count}` }));
// @ts-expect-error unknown key
new StateGraph(Zod).addNode("c", () => ({ tags: [], cuont: "x" }));

const narrow = new StateGraph({
  state: State,
  input: z.object({ topic: z.string() }),
  output: z.object({ answer: z.string() }),
})
  .addNode("a", (state) => ({ answer: state.topic }))
  .compile();
is<string>((await narrow.invoke({ topic: "x" })).answer);
// @ts-expect-error not an output key
(await narrow.invoke({ topic: "x" })).log;
// @ts-expect-error not an input key
await narrow.invoke({ log: "x" });
