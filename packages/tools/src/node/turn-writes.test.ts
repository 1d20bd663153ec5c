import { sleep } from "@pawl/base";
import { Annotation, Command, START, StateGraph } from "@pawl/graph";
import {
  AIMessage,
  type BaseMessage,
  HumanMessage,
  MessagesAnnotation,
  REMOVE_ALL_MESSAGES,
  RemoveMessage,
  ToolMessage,
} from "@pawl/messages";
import { describe, expect, test } from "vitest";
import { type RunnableTool, ToolNode, type ToolRuntime, tool } from "../index.ts";

const State = Annotation.Root({
  ...MessagesAnnotation.spec,
  owner: Annotation<string>,
  log: Annotation<string[]>({ reducer: (log, more) => [...log, ...more], default: () => [] }),
});
type Runtime = ToolRuntime<typeof State.State>;

const named = (name: string, run: (answer: ToolMessage, runtime: Runtime) => unknown) =>
  tool((_, runtime: Runtime) => run(new ToolMessage(`${name} done`, runtime.toolCallId), runtime), { name });
const plain = named("plain", () => "plain done");
const shown = (messages: BaseMessage[]) => messages.map(({ type, text }) => `${type}: ${text}`);

/** A graph whose model node calls each of `tools` once. */
const calling = (tools: RunnableTool[]) =>
  new StateGraph(State)
    .addNode("model", () => ({
      messages: new AIMessage({
        content: "calls",
        tool_calls: tools.map(({ name }) => ({ id: name, name, args: {} })),
      }),
    }))
    .addNode("tools", new ToolNode(tools))
    .addEdge(START, "model")
    .addEdge("model", "tools")
    .compile();

const inParent = (tools: RunnableTool[]) =>
  new StateGraph(State)
    .addNode("child", calling(tools), { ends: ["billing"] })
    .addNode("billing", () => ({ log: ["billing ran"] }))
    .addEdge(START, "child")
    .compile()
    .invoke({ messages: "hi" });

describe("Commands for the current graph", () => {
  test("that write the same plain key apply in call order, whichever finishes first", async () => {
    const claim = (name: string, ms: number) =>
      named(name, (answer) => sleep(ms).then(() => new Command({ update: { owner: name, messages: [answer] } })));
    const { owner, messages } = await calling([claim("slow", 10), plain, claim("fast", 0)]).invoke({ messages: [] });
    expect(owner).toBe("fast");
    expect(shown(messages)).toEqual(["ai: calls", "tool: slow done", "tool: plain done", "tool: fast done"]);
  });

  test("put their other messages after every answer", async () => {
    const chatty = named(
      "chatty",
      (answer) => new Command({ update: { messages: [answer, new HumanMessage("note")] } }),
    );
    const { messages } = await calling([chatty, plain]).invoke({ messages: [] });
    expect(shown(messages)).toEqual(["ai: calls", "tool: chatty done", "tool: plain done", "human: note"]);
  });

  test("that rewrite the history keep a sibling's answer", async () => {
    const forget = named("forget", (answer, { state }) => {
      const kept = [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), ...state.messages.slice(-1), answer];
      return new Command({ update: { messages: kept } });
    });
    const { messages } = await calling([plain, forget]).invoke({ messages: "old" });
    expect(shown(messages)).toEqual(["ai: calls", "tool: plain done", "tool: forget done"]);
  });
});

describe("Commands for the parent", () => {
  test("from three tools all apply, in call order", async () => {
    const tools = ["a", "b", "c"].map((name) =>
      named(name, () => new Command({ graph: Command.PARENT, update: { log: [name], owner: name } })),
    );
    expect(await inParent(tools)).toMatchObject({ log: ["a", "b", "c"], owner: "c" });
  });

  test.each<[string, (answer: ToolMessage, history: BaseMessage[]) => BaseMessage[] | undefined, string]>([
    ["the history and its answer", (answer, history) => [...history, answer], "handoff done"],
    ["only its answer", (answer) => [answer], "handoff done"],
    ["only the history", (_, history) => history, "Control was handed over."],
    ["no messages", () => undefined, "Control was handed over."],
  ])("a handoff that carries %s loses no sibling's result", async (_, carried, text) => {
    const handoff = named("handoff", (answer, { state }) => {
      const messages = carried(answer, state.messages);
      return new Command({ graph: Command.PARENT, goto: "billing", update: messages && { messages } });
    });
    const claim = named("claim", (answer) => new Command({ update: { owner: "Ada", messages: [answer] } }));
    const { messages, owner, log } = await inParent([plain, handoff, claim]);
    expect(shown(messages)).toEqual([
      "human: hi",
      "ai: calls",
      "tool: plain done",
      `tool: ${text}`,
      "tool: claim done",
    ]);
    expect([owner, log]).toEqual(["Ada", ["billing ran"]]);
  });

  test("a lone handoff without messages leaves the parent's history alone", async () => {
    const handoff = named("handoff", () => new Command({ graph: Command.PARENT, goto: "billing" }));
    expect(shown((await inParent([handoff])).messages)).toEqual(["human: hi"]);
  });

  test("a parent without messages takes a handoff that has siblings", async () => {
    const handoff = named("handoff", () => new Command({ graph: Command.PARENT, update: { owner: "Ada" } }));
    const parent = new StateGraph(Annotation.Root({ owner: Annotation<string> }))
      .addNode("child", () =>
        calling([plain, handoff])
          .invoke({ messages: "hi" })
          .then(() => ({})),
      )
      .addEdge(START, "child");
    expect(await parent.compile().invoke({ owner: "nobody" })).toEqual({ owner: "Ada" });
  });

  test("from a graph that a tool runs apply to the tool's graph, and the call is answered", async () => {
    const inner = new StateGraph(State)
      .addNode("up", () => new Command({ graph: Command.PARENT, update: { owner: "inner" } }))
      .addEdge(START, "up")
      .compile();
    const { owner, messages } = await calling([named("nested", () => inner.invoke({})), plain]).invoke({
      messages: [],
    });
    expect(owner).toBe("inner");
    expect(shown(messages)).toEqual(["ai: calls", "tool: Control was handed over.", "tool: plain done"]);
  });
});
