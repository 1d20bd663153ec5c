// Every export of LangGraph.js, and every member of its objects: each works, or is refused by name.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Document } from "@langchain/core/documents";
import * as lg from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { schemaMetaRegistry, withLangGraph } from "@langchain/langgraph/zod";
import * as schemas from "@langchain/langgraph/zod/schema";
import { BaseCache, InMemoryCache } from "@langchain/langgraph-checkpoint";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import * as pawl from "pawl";
import { z } from "zod";
import { adopted, collect, observe, onPawl, thread } from "./support/observe.js";

const require = createRequire(import.meta.url);
const words = (text: string): string[] => text.trim().split(/\s+/);

/** Whether some code throws Pawl's refusal, with this name in it and a way forward after it. */
function isRefused(name: string, code: () => unknown): boolean {
  try {
    Promise.resolve(code()).catch(() => undefined);
    return false;
  } catch (error) {
    const { code, message } = error as pawl.PawlError;
    return code === "NOT_IN_PAWL" && new RegExp(`${name}.* is not available on Pawl\\. .+`).test(message);
  }
}

/** Exports that are not Pawl's own of the same name. The programs beside this one, or the checks below, use each. */
const TRANSLATED = words(`StateGraph CompiledStateGraph StateSchema entrypoint ToolNode createReactAgent withAgentName
  createReactAgentAnnotation BaseStore MemorySaver SqliteSaver PostgresSaver PostgresStore NodeInterrupt DeltaValue
  MessagesDeltaValue messagesDeltaReducer getConfig getCurrentTaskInput getStore getWriter schemaMetaRegistry BaseCache
  getJsonSchemaFromSchema getSchemaDefaultGetter isStandardSchema getConfigTypeSchema getInputTypeSchema MemoryStore
  getOutputTypeSchema getStateTypeSchema BaseLangGraphError CommandInstance UnknownInterruptError createMessagesTransformer`);

for (const name of ["", "-checkpoint", "-checkpoint-sqlite", "-checkpoint-postgres"].map(
  (end) => `@langchain/langgraph${end}`,
)) {
  const subpaths = Object.keys(require(`${name}/package.json`).exports).filter((path) => !path.endsWith(".json"));
  for (const specifier of subpaths.map((path) => name + path.slice(1))) {
    await observe(`the exports of ${specifier}`, async () => {
      const exports: Record<string, unknown> = await import(specifier);
      assert.deepEqual(Object.keys(require(specifier)).sort(), Object.keys(exports));
      const isConstant = (value: unknown): boolean => typeof value === "string" || Array.isArray(value);
      const unaccounted = Object.entries(adopted ? exports : {}).filter(
        ([key, value]) =>
          value !== Reflect.get(pawl, key) &&
          !isConstant(value) &&
          !TRANSLATED.includes(key) &&
          !isRefused(key, () => new (value as new () => object)()),
      );
      assert.deepEqual(
        unaccounted.map(([key]) => key),
        [],
      );
      return Object.keys(exports);
    });
  }
}

await observe("constants", async () => {
  const { ERROR, INTERRUPT } = await import("@langchain/langgraph-checkpoint");
  const { META_EXTRAS_DESCRIPTION_PREFIX } = await import("@langchain/langgraph/zod");
  return [
    lg.START,
    lg.END,
    lg.INTERRUPT,
    lg.REMOVE_ALL_MESSAGES,
    lg.STREAM_EVENTS_V3_MODES,
    ERROR,
    INTERRUPT,
    META_EXTRAS_DESCRIPTION_PREFIX,
  ];
});

const State = new lg.StateSchema({ count: z.number().default(1) });
const builder = (options?: object) =>
  new lg.StateGraph(State, { context: z.object({ user: z.string().optional() }) })
    .addNode("add", ({ count }) => ({ count: count + 1 }), options)
    .addEdge(lg.START, "add");
const graph = builder().compile({ checkpointer: new lg.MemorySaver() });

const OBJECTS: Record<string, object> = {
  StateGraph: builder(),
  CompiledStateGraph: graph,
  drawing: await graph.getGraphAsync(),
  StateSchema: State,
  AnnotationRoot: lg.MessagesAnnotation,
  Command: new lg.Command({}),
  Send: new lg.Send("add", {}, { timeout: 1 }),
  Overwrite: new lg.Overwrite(1),
  RunControl: new lg.RunControl(),
  ToolNode: new ToolNode([]),
  MemorySaver: new lg.MemorySaver(),
  SqliteSaver: SqliteSaver.prototype,
  PostgresSaver: PostgresSaver.prototype,
  InMemoryCache: new InMemoryCache(),
};

/** What LangGraph.js's declarations mark as private or protected, the fields of its node wrapper, and JSON's hook. */
const NOT_PUBLIC =
  /^(_|lc_|lg_)|^(constructor|toJSON|migratePendingSends|func|tags|trace|recurse|bindContext)$|^(ToolNode\.config|InMemoryCache\.(cache|serde))$/;

function membersOf(object: object | null): string[] {
  if (object === null || object === Object.prototype) return [];
  return [...Object.getOwnPropertyNames(object), ...membersOf(Object.getPrototypeOf(object))];
}

// The run on LangGraph.js leaves the list for the run on Pawl.
const LIST = "members.json";
if (!adopted) {
  const members = Object.entries(OBJECTS).flatMap(([owner, object]) =>
    membersOf(object).map((member) => [owner, member]),
  );
  writeFileSync(
    LIST,
    JSON.stringify(
      members.filter(
        ([owner, member]) => ![member, `${owner}.${member}`].some((name) => NOT_PUBLIC.test(name as string)),
      ),
    ),
  );
}

await onPawl("every public member exists or is refused", () => {
  assert.ok(existsSync(LIST));
  const members: [string, string][] = JSON.parse(readFileSync(LIST, "utf8"));
  assert.ok(members.length > 100);
  assert.deepEqual(
    members.filter(([owner, member]) => !(member in (OBJECTS[owner] as object))),
    [],
  );
  assert.ok(isRefused("streamMode", () => Object.assign(graph, { streamMode: ["values"] })));
  assert.ok(isRefused("channels", () => graph.channels));
  assert.ok(isRefused("edges", () => builder().edges));
});

await observe("a graph's other methods", async () => {
  const ended: unknown[] = [];
  builder().validate();
  await graph.withListeners({ onEnd: ({ outputs }) => void ended.push(outputs) }).invoke({}, thread("listeners"));
  const patches = await collect(graph.streamLog({}, thread("log")));
  const streamed = patches.flatMap(({ ops }) => ops.filter(({ path }) => path === "/streamed_output/-"));
  const transformed = await collect(
    graph.transform(
      (async function* () {
        yield { count: 5 };
      })(),
      thread("transform"),
    ),
  );
  await graph.bulkUpdateState(thread("log"), [{ updates: [{ values: { count: 9 }, asNode: "add" }] }]);
  const { values } = await graph.getState(thread("log"));
  return [
    ended,
    streamed,
    transformed,
    values,
    graph.isInterrupted({}),
    graph.withConfig({ tags: ["a"] }).config?.tags,
    Object.keys(graph.nodes),
  ];
});

await observe("the options of a run", async () => {
  const run = (options: object) => graph.invoke({ count: 2 }, { ...thread(crypto.randomUUID()), ...options });
  const options = [
    { streamMode: "updates" },
    { streamMode: ["values"], subgraphs: true },
    { outputKeys: "count" },
    { interruptBefore: ["add"] },
    { interruptAfter: ["add"] },
    { checkpointDuring: false },
    { durability: "exit" },
    {
      store: new lg.InMemoryStore(),
      cache: new InMemoryCache(),
      context: { user: "ada" },
      control: new lg.RunControl(),
    },
    {
      recursionLimit: 5,
      maxConcurrency: 1,
      timeout: 60_000,
      tags: ["a"],
      metadata: { a: 1 },
      runName: "named",
      runId: crypto.randomUUID(),
    },
  ];
  const encoded = await collect(graph.stream({}, { ...thread("encoded"), encoding: "text/event-stream" }));
  return [
    await Promise.all(options.map(async (one) => ({ ...((await run(one)) as object), __interrupt__: null }))),
    Buffer.concat(encoded).toString(),
  ];
});

await onPawl("the options of a run that Pawl lacks", async () => {
  await assert.rejects(graph.invoke({}, { debug: true }), /debug option is not available.*streamMode/);
  await assert.rejects(graph.stream({}, { inputKeys: "count" }), /inputKeys option is not available.*input schema/);
});

await observe("the options of a node, with a cache of the program's own", async () => {
  const entries = new Map<string, unknown>();
  class MapCache extends BaseCache {
    get = async (keys: [string[], string][]) =>
      keys.filter((key) => entries.has(key.join())).map((key) => ({ key, value: entries.get(key.join()) }));
    set = async (pairs: { key: [string[], string]; value: unknown }[]) =>
      void pairs.map(({ key, value }) => entries.set(key.join(), value));
    clear = async () => entries.clear();
  }
  const options = {
    input: State,
    metadata: { a: 1 },
    ends: [],
    defer: true,
    subgraphs: [],
    retryPolicy: {},
    timeout: 60_000,
    cachePolicy: true,
  };
  const cached = builder(options).compile({ cache: new MapCache(), name: "cached", description: "Adds" });
  await cached.invoke({});
  const errorHandler = (state: typeof State.State) => Object.assign(state, { count: 0 });
  const failing = new lg.StateGraph(State)
    .addNode("fail", () => assert.fail(), { errorHandler })
    .addEdge(lg.START, "fail")
    .compile();
  return [await collect(cached.stream({})), await failing.invoke({})];
});

await observe("the smaller translations", async () => {
  const { MemoryStore } = await import("@langchain/langgraph-checkpoint");
  const keys = (schema: unknown) => Object.keys((schema as { properties: object }).properties);
  const { getConfigTypeSchema, getInputTypeSchema, getOutputTypeSchema, getStateTypeSchema } = schemas;
  const zodGraph = new lg.StateGraph(z.object({ a: z.number() }), z.object({ user: z.string() }))
    .addNode("n", () => ({}))
    .addEdge(lg.START, "n")
    .compile();
  return [
    [getConfigTypeSchema, getInputTypeSchema, getOutputTypeSchema, getStateTypeSchema].map((describe) =>
      keys(describe(zodGraph)),
    ),
    [keys(State.getJsonSchema()), keys(State.getInputJsonSchema()), State.getAllKeys(), State.getChannelKeys()],
    [
      keys(lg.getJsonSchemaFromSchema(z.object({ a: z.string() }))),
      lg.getSchemaDefaultGetter(z.number().default(3))?.(),
      lg.isStandardSchema(z.string()),
    ],
    lg.messagesDeltaReducer([], [["one"], "two"]),
    schemaMetaRegistry.get(withLangGraph(z.number(), { default: () => 4 }))?.default?.(),
    new lg.Command({}) instanceof lg.CommandInstance,
    [await new MemoryStore().get(["a"], "b"), lg.getConfig()],
  ];
});

await onPawl("a Document comes back from a saver in its class", async () => {
  const Docs = lg.Annotation.Root({ docs: lg.Annotation<Document[]> });
  const checkpointer = SqliteSaver.fromConnString(":memory:");
  const saving = new lg.StateGraph(Docs)
    .addNode("n", () => ({}))
    .addEdge(lg.START, "n")
    .compile({ checkpointer });
  await saving.invoke({ docs: [new Document({ pageContent: "Text" })] }, thread("t"));
  const [saved] = (await saving.getState(thread("t"))).values.docs;
  assert.deepEqual(saved, new Document({ pageContent: "Text" }));
});

await onPawl("an answer to an unknown interrupt has LangGraph.js's error classes", async () => {
  const asking = new lg.StateGraph(State)
    .addNode("ask", () => lg.interrupt("Well?"))
    .addEdge(lg.START, "ask")
    .compile({ checkpointer: new lg.MemorySaver() });
  await asking.invoke({}, thread("t"));
  const refusal = await asking
    .invoke(new lg.Command({ resume: { ["0".repeat(32)]: 1 } }), thread("t"))
    .catch((error) => error);
  assert.ok(refusal instanceof lg.UnknownInterruptError && refusal instanceof lg.BaseLangGraphError);
});
