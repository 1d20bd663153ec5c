// A library or a project with `declaration` on must be able to export what it builds, so each type needs a public name.
import assert from "node:assert/strict";
import {
  Annotation,
  Command,
  chatModel,
  createAgent,
  createMiddleware,
  createToolIndex,
  END,
  edit,
  humanInTheLoopMiddleware,
  InjectedState,
  InMemoryStore,
  MemorySaver,
  MessagesAnnotation,
  MessagesValue,
  MessagesZodState,
  ReducedValue,
  START,
  StateGraph,
  StateSchema,
  ToolNode,
  task,
  tool,
  toolRetryMiddleware,
  toolStrategy,
  UntrackedValue,
  withLangGraph,
} from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { scriptedModel } from "pawl/testing";
import * as z from "zod";

export const Annotated = Annotation.Root({ ...MessagesAnnotation.spec, topic: Annotation<string> });
export const Checked = new StateSchema({
  messages: MessagesValue,
  total: new ReducedValue(z.number(), { reducer: (a, b) => a + b }),
  cache: new UntrackedValue<Map<string, string>>(),
  plan: z.object({ done: z.boolean() }),
});
export const Zod = MessagesZodState.extend({ n: withLangGraph(z.number(), { reducer: { fn: (a, b) => a + b } }) });

export const finish = () => ({ plan: edit<{ done: boolean }>((plan) => void Object.assign(plan, { done: true })) });
export const leave = () => new Command({ goto: END });
export const builder = new StateGraph(Checked)
  .addNode("finish", finish)
  .addNode("leave", leave)
  .addEdge(START, "finish")
  .addEdge("finish", "leave");
export const graph = builder.compile({ checkpointer: new MemorySaver(), store: new InMemoryStore() });
export const others = [new StateGraph(Annotated).compile(), new StateGraph(Zod).compile()] as const;
export const effect = task("effect", (n: number) => n);

export const look = tool(({ id }) => id, {
  name: "look",
  schema: z.object({ id: z.string(), state: InjectedState() }),
});
export const node = new ToolNode([look]);
export const index = createToolIndex([look]);
export const model = chatModel(scriptedModel(["A scripted reply."]));
export const structured = model.withStructuredOutput(z.object({ ok: z.boolean() }));
export const format = toolStrategy(z.object({ ok: z.boolean() }));
export const counting = createMiddleware({ name: "counting", stateSchema: z.object({ calls: z.number().default(0) }) });
export const middleware = [toolRetryMiddleware(), humanInTheLoopMiddleware({ interruptOn: { look: true } })] as const;
export const agent = createAgent({ model, tools: [look], middleware: [counting], responseFormat: format });
export const asTool = agent.asTool({ name: "helper", description: "Helps." });
export const saver = () => SqliteSaver.fromConnString(":memory:");

const thread = { configurable: { thread_id: "t" } };
export const result = await graph.invoke({ plan: { done: false } }, thread);
export const snapshot = await graph.getState(thread);
export const edited = () => graph.updateState(thread, {});
export const stream = () => graph.stream({}, { streamMode: ["updates", "messages", "tasks", "debug"] });
export const drawing = graph.getGraph();
assert.equal(result.plan.done, true);
