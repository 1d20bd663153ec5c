import { dispatchCustomEvent } from "@langchain/core/callbacks/dispatch";
import { AIMessage } from "@langchain/core/messages";
import { StringOutputParser } from "@langchain/core/output_parsers";
import { ChatPromptTemplate } from "@langchain/core/prompts";
import { tool } from "@langchain/core/tools";
import { FakeListChatModel, FakeRetriever } from "@langchain/core/utils/testing";
import * as langgraph from "@langchain/langgraph";
import * as prebuilt from "@langchain/langgraph/prebuilt";
import * as pawl from "pawl";
import { z } from "zod";

/** The two runtimes, for programs that run on both. */
export const PAWL = pawl;
export const PEER = { ...langgraph, ...prebuilt, tool };

export const thread = { configurable: { thread_id: "t", user: "ada" }, tags: ["shop"], metadata: { plan: "pro" } };

export async function collect(stream) {
  const items = [];
  for await (const item of stream instanceof Promise ? await stream : stream) items.push(item);
  return items;
}

/** A graph of one node over messages. */
export const oneNode = (lib, node, options = {}, nodeOptions = {}) =>
  new lib.StateGraph(lib.MessagesAnnotation).addNode("n", node, nodeOptions).addEdge(lib.START, "n").compile(options);

export const fakeModel = (text = "hi") => new FakeListChatModel({ responses: [text] });

/**
 * Tools of both libraries in a ToolNode and called directly, LangChain runnables, a task, a retried node, a child graph
 * as a node and one in a tool, and at the end an interrupt within a child graph. Its models are LangChain's fakes.
 */
export function shop(lib, options = { checkpointer: new lib.MemorySaver() }) {
  const schema = z.object({ item: z.string() });
  const helper = oneNode(lib, async () => ({ messages: [await fakeModel("ok").invoke("x")] }), { name: "helper" });
  const stock = tool(
    async function* ({ item }) {
      yield { looked: item };
      return "3 left";
    },
    { name: "stock", schema },
  );
  const price = lib.tool(async ({ item }) => (await helper.invoke({ messages: [item] })).messages.at(-1).text, {
    name: "price",
    schema,
  });
  const note = lib.tool(async () => (await fakeModel("no").invoke("x")).text, { name: "note", schema });
  const reserve = lib.task("reserve", async (item) => (await fakeModel(item).invoke("x")).text);
  const chain = ChatPromptTemplate.fromMessages([["human", "{q}"]])
    .pipe(fakeModel("yo"))
    .pipe(new StringOutputParser());
  const call = (name) => ({
    messages: [
      new AIMessage({ id: name, content: "", tool_calls: [{ id: `c-${name}`, name, args: { item: "tea" } }] }),
    ],
  });
  let tries = 0;

  const review = new lib.StateGraph(lib.MessagesAnnotation)
    .addNode("ask", () => ({ messages: [new AIMessage({ id: "answer", content: lib.interrupt("Pay?") })] }))
    .addEdge(lib.START, "ask")
    .compile();

  return new lib.StateGraph(lib.MessagesAnnotation)
    .addSequence([
      ["wantStock", () => call("stock")],
      ["stock", new lib.ToolNode([stock])],
      ["wantPrice", () => call("price")],
      ["price", new lib.ToolNode([price])],
      [
        "work",
        async (_state, config) => {
          config.writer({ step: "work" });
          await dispatchCustomEvent("progress", { done: 1 });
          await chain.invoke({ q: "a" });
          await collect(chain.stream({ q: "b" }, config));
          await new FakeRetriever().invoke("tea");
          await note.invoke({ type: "tool_call", id: "c-note", name: "note", args: { item: "tea" } });
          await reserve("tea");
          return { messages: [await fakeModel().invoke("x", { tags: ["final"] })] };
        },
      ],
    ])
    .addNode(
      "flaky",
      () => {
        if (++tries === 1) throw new Error("busy");
        return {};
      },
      { retryPolicy: { initialInterval: 1, jitter: false, logWarning: false } },
    )
    .addNode("review", review)
    .addEdge(lib.START, "wantStock")
    .addEdge("work", "flaky")
    .addEdge("flaky", "review")
    .compile(options);
}

const ID = /(run-)?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[0-9a-f]{32}/g;
const LEFT_OUT = ["timestamp", "versions", "ls_integration"];

/** A value without what the runtimes are not expected to share: ids, times, and the classes of messages. */
export function plain(value) {
  if (typeof value === "string") return value.replace(ID, "id");
  if (Array.isArray(value)) return value.map(plain);
  if (typeof value !== "object" || value === null) return value;
  if (typeof value._getType === "function") return `${value.type}: ${value.text}`;
  if (value instanceof Error) return value.name;
  if (value.lg_name === "Command" || pawl.isCommand(value)) return "Command";
  const entries = Object.entries(value).filter(([key, part]) => part !== undefined && !LEFT_OUT.includes(key));
  return Object.fromEntries(entries.map(([key, part]) => [key, plain(part)]));
}

/** A handler that records the tree of runs that it hears of. It leaves out LangGraph.js's hidden runs. */
export function recorder(fields = { awaitHandlers: true }) {
  const runs = new Map();
  const roots = [];
  const start = (kind, id, parentId, name, tags, metadata, input) => {
    if (runs.has(id)) throw new Error(`${name} started twice`);
    const run = { kind, name, tags: tags.toSorted(), metadata, input, heard: [], children: [] };
    runs.set(id, run);
    if (!tags.includes("langsmith:hidden")) (parentId === undefined ? roots : runs.get(parentId).children).push(run);
  };
  const hear = (what) => (value, id) => void runs.get(id).heard.push({ [what]: value });
  const named = (name, serialized) => name ?? serialized.id.at(-1);
  const handler = {
    name: "recorder",
    ...fields,
    handleChainStart: (of, input, id, parent, tags, metadata, _type, name) =>
      start("chain", id, parent, named(name, of), tags, metadata, input),
    handleChatModelStart: (of, input, id, parent, _extra, tags, metadata, name) =>
      start("model", id, parent, named(name, of), tags, metadata, input),
    handleToolStart: (of, input, id, parent, tags, metadata, name, toolCallId) =>
      start("tool", id, parent, named(name, of), tags, metadata, [input, toolCallId]),
    handleRetrieverStart: (of, input, id, parent, tags, metadata, name) =>
      start("retriever", id, parent, named(name, of), tags, metadata, input),
    handleLLMEnd: (result, id) => hear("end")(result.generations[0][0].message, id),
    handleLLMNewToken: (token, _index, id) => hear("token")(token, id),
    handleCustomEvent: (name, data, id) => hear(name)(data, id),
    handleToolEvent: hear("progress"),
    ...Object.fromEntries(["Chain", "Tool", "Retriever"].map((kind) => [`handle${kind}End`, hear("end")])),
    ...Object.fromEntries(["Chain", "Tool", "LLM"].map((kind) => [`handle${kind}Error`, hear("error")])),
  };
  const lines = (run, depth) => [
    `${"  ".repeat(depth)}${run.kind} ${run.name}: ${run.heard.flatMap(Object.keys).filter((what) => what !== "token")}`,
    ...run.children.flatMap((child) => lines(child, depth + 1)),
  ];
  return { handler, roots, runs, outline: () => roots.flatMap((run) => lines(run, 0)) };
}
