import { setImmediate } from "node:timers/promises";
import {
  Annotation,
  Command,
  chatModel,
  createReactAgent,
  createSupervisor,
  END,
  InMemoryStore,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  ReducedValue,
  START,
  StateGraph,
  StateSchema,
  tool,
} from "pawl";
import { SqliteSaver, SqliteStore } from "pawl/sqlite";
import { scriptedModel } from "pawl/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";

const builder = () => new StateGraph(MessagesAnnotation).addNode("a", () => ({})).addEdge(START, "a");

test.each([
  [/Did you mean "__start__"/, () => builder().addEdge("START", "a").compile()],
  [/Did you mean "__end__"/, () => builder().addEdge("a", "END").compile()],
  [/use addConditionalEdges/, () => builder().addEdge("a", () => END)],
  [/add an edge to each/, () => builder().addEdge(START, ["a", END])],
  [/Was `new` left out/, () => builder().compile({ checkpointer: MemorySaver })],
  [/store is a promise/, () => builder().compile({ store: Promise.resolve({}) })],
  [/zod object straight to StateGraph/, () => new StateSchema(z.object({ n: z.number() }))],
  [/needs a reducer/, () => new ReducedValue(z.number(), (a, b) => a + b)],
  [/default of "n" must be a function/, () => new StateGraph(Annotation.Root({ n: Annotation({ default: 0 }) }))],
  [/no field "goTo". Did you mean "goto"/, () => new Command({ goTo: "a" })],
  [/store is a checkpointer/, () => builder().compile({ store: new MemorySaver() })],
  [/Did you mean "baseURL"/, () => chatModel("openai:gpt-4o", { baseUrl: "http://127.0.0.1:1" })],
  [/Did you mean "readOnly"/, () => SqliteSaver.fromConnString(":memory:", { readonly: true })],
  [/Did you mean "readOnly"\?$/, () => SqliteStore.fromConnString(":memory:", { readonly: true })],
  [/Command takes an object/, () => new Command("a")],
])("a newcomer's mistake is refused with its remedy: %s", (message, mistake) => {
  expect(mistake).toThrow(message);
});

test("a Command can be spread into another", () => {
  expect(new Command({ ...new Command({ goto: "a" }), resume: 1 })).toMatchObject({ goto: ["a"], resume: 1 });
});

test("a forgotten await fails the run, and the call that this aborts does not end the process", async () => {
  const unhandled = vi.fn();
  process.on("unhandledRejection", unhandled);
  onTestFinished(() => void process.off("unhandledRejection", unhandled));
  const call = (signal) => new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("a", (_, { signal }) => ({ messages: [call(signal), call(signal)] }))
    .addEdge(START, "a")
    .compile();
  await expect(graph.invoke({})).rejects.toThrow(/await it first/);
  await setImmediate();
  expect(unhandled).not.toHaveBeenCalled();
});

test("a tool that asks without a checkpointer fails the run, and does not tell the model", async () => {
  const pay = tool(() => interrupt("Pay?"), { name: "pay" });
  const model = scriptedModel([{ tool_calls: [{ name: "pay", args: {} }] }, "Paid."]);
  await expect(createReactAgent({ model, tools: [pay] }).invoke({ messages: "Pay." })).rejects.toMatchObject({
    code: "MISSING_CHECKPOINTER",
  });
});

const thread = { configurable: { thread_id: "t" } };

test.each([
  [
    /interruptBefore, not interrupt_before/,
    () =>
      builder()
        .compile()
        .invoke({}, { interrupt_before: ["a"] }),
  ],
  [/Did you mean "filter"/, () => new InMemoryStore().search([], { filters: { user: "ada" } })],
  [/Did you mean "prefix"/, () => new InMemoryStore().listNamespaces({ prefixes: ["a"] })],
])("a misspelt option fails its call: %s", async (message, mistake) => {
  await expect(mistake()).rejects.toThrow(message);
});

test.each([
  [/Did you mean "threadId"/, { thread_id: "other" }],
  [/no option "configurable"/, { configurable: { thread_id: "other" } }],
  [/threadId is undefined/, { threadId: undefined }],
])("a prune that fails to name its thread removes nothing: %s", async (message, naming) => {
  const checkpointer = new MemorySaver();
  await builder().compile({ checkpointer }).invoke({ messages: "hi" }, thread);
  await expect(checkpointer.prune({ ...naming, keepLast: 1 })).rejects.toThrow(message);
  expect(await checkpointer.prune({ keepLast: 1 })).toBe(2);
});

test.each([
  [/pass new Command/, { resume: { decisions: [{ type: "approve" }] } }],
  [/Did you mean "messages"/, { message: "Go on." }],
  [/Send { decisions: .*{ type: "approve" }/, new Command({ resume: { decisions: [{ type: "accept" }] } })],
])("a wrong way to approve leaves the question open: %s", async (message, input) => {
  const pay = tool(() => "paid", { name: "pay", needsApproval: true });
  const model = scriptedModel([{ tool_calls: [{ name: "pay", args: {} }] }]);
  const agent = createReactAgent({ model, tools: [pay], checkpointer: new MemorySaver() });
  const { __interrupt__ } = await agent.invoke({ messages: "Pay." }, thread);
  await expect(agent.invoke(input, thread)).rejects.toThrow(message);
  expect((await agent.getState(thread)).interrupts).toEqual(__interrupt__);
});

test("a resume without its required context is told to pass it again, and can", async () => {
  const graph = new StateGraph(MessagesAnnotation, z.object({ user: z.string() }))
    .addNode("ask", (_, { context }) => ({ messages: `${interrupt("Go on?")}, ${context.user}` }))
    .addEdge(START, "ask")
    .compile({ checkpointer: new MemorySaver() });
  const asAda = { ...thread, context: { user: "ada" } };
  await graph.invoke({}, asAda);
  await expect(graph.invoke(new Command({ resume: "yes" }), thread)).rejects.toThrow(/pass it to every call/);
  expect((await graph.invoke(new Command({ resume: "yes" }), asAda)).messages[0].text).toBe("yes, ada");
});

test("a supervisor is drawn with its way to the end", () => {
  const model = scriptedModel([]);
  const team = createSupervisor({ model, agents: [createReactAgent({ name: "clerk", model, tools: [] })] });
  expect(team.compile().getGraph().edges).toContainEqual({ source: "supervisor", target: END, conditional: true });
});
