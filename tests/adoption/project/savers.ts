// Savers and stores, read as LangGraph.js programs read them.
import assert from "node:assert/strict";
import { AIMessage } from "@langchain/core/messages";
import {
  BaseStore,
  InMemoryStore,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { BaseCheckpointSaver, type CheckpointTuple, type Operation } from "@langchain/langgraph-checkpoint";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { PostgresStore } from "@langchain/langgraph-checkpoint-postgres/store";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import { collect, observe, onPawl, say, thread } from "./support/observe.js";

const url = process.env.PAWL_TEST_POSTGRES_URL;
const schema = `adoption_${crypto.randomUUID().slice(0, 8)}`;

const child = new StateGraph(MessagesAnnotation)
  .addNode("inner", () => ({ messages: [new AIMessage("Hello")] }))
  .addEdge(START, "inner")
  .compile();

const builder = new StateGraph(MessagesAnnotation)
  .addNode("greet", child)
  .addNode("ask", () => interrupt("More?"))
  .addEdge(START, "greet")
  .addEdge("greet", "ask");

const summary = (tuple: CheckpointTuple | undefined) =>
  tuple && {
    where: [tuple.config.configurable?.thread_id, tuple.config.configurable?.checkpoint_ns],
    named: tuple.config.configurable?.checkpoint_id === tuple.checkpoint.id,
    ts: tuple.checkpoint.ts,
    messages: tuple.checkpoint.channel_values.messages ?? [],
    origin: [tuple.metadata?.source, tuple.metadata?.step, tuple.parentConfig !== undefined],
  };

async function read(checkpointer: BaseCheckpointSaver) {
  const graph = builder.compile({ checkpointer });
  for (const id of ["a", "b"]) await graph.invoke(say(id), thread(id));
  const root = { configurable: { thread_id: "a", checkpoint_ns: "" } };
  const list = async (...args: Parameters<BaseCheckpointSaver["list"]>) =>
    (await collect(checkpointer.list(...args))).map(summary);
  const latest = (await checkpointer.getTuple(thread("a"))) as CheckpointTuple;
  const result = {
    isSaver: checkpointer instanceof BaseCheckpointSaver,
    latest: summary(latest),
    pending: latest.pendingWrites?.map(([, channel, value]) => [channel, value]),
    get: (await checkpointer.get(thread("a")))?.channel_values.messages,
    parent: summary(await checkpointer.getTuple(latest.parentConfig ?? {})),
    missing: [
      await checkpointer.get(thread("none")),
      await checkpointer.getTuple({ configurable: { thread_id: "a", checkpoint_id: "none" } }),
    ],
    list: await list(root),
    limit: await list(root, { limit: 1 }),
    before: await list(root, { before: latest.config, limit: 1 }),
    filter: await list(root, { filter: { source: "input" } }),
    withSubgraphs: (await list(thread("a")))
      .map((tuple) => JSON.stringify([tuple?.where[1].split(":")[0], tuple?.origin]))
      .sort(),
    threads: [...new Set((await list({})).map((tuple) => tuple?.where[0]))].sort(),
  };
  await checkpointer.deleteThread("a");
  return { ...result, deleted: await checkpointer.getTuple(thread("a")) };
}

await observe("MemorySaver", () => read(new MemorySaver()));
await observe("SqliteSaver", () => read(SqliteSaver.fromConnString(":memory:")));

async function use(store: BaseStore) {
  await store.put(["users", "ada"], "likes", { what: "hats" });
  await store.put(["users", "bob"], "likes", { what: "caps" });
  await store.delete(["users", "bob"], "likes");
  const found = await store.search(["users"], { filter: { what: "hats" } });
  return [store instanceof BaseStore, (await store.get(["users", "ada"], "likes"))?.value, found.map(({ key }) => key)];
}

await observe("InMemoryStore", () => use(new InMemoryStore()));

await observe("a store of the program's own", async () => {
  const operations: Operation[] = [];
  const inner = new InMemoryStore();
  class Logging extends BaseStore {
    batch<Ops extends Operation[]>(given: Ops) {
      operations.push(...given);
      return inner.batch(given);
    }
  }
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("use", async (_, { store }) => void (await use(store as BaseStore)))
    .addEdge(START, "use");
  const store = new Logging();
  await graph.compile({ store }).invoke(say("Go"));
  await store.listNamespaces({ prefix: ["users"] });
  return operations;
});

if (url === undefined)
  console.log("PAWL_TEST_POSTGRES_URL is not set, so PostgresSaver and PostgresStore are left out.");
else {
  const saver = PostgresSaver.fromConnString(url, { schema });
  await saver.setup();
  await observe("PostgresSaver", () => read(saver));
  await saver.end();
  const store = PostgresStore.fromConnString(url, { schema });
  await store.setup();
  await observe("PostgresStore", () => use(store));
  await store.stop();
}

await onPawl("savers whose code would not be called are refused", async () => {
  // As the package for another database has it.
  const RedisSaver = class extends (BaseCheckpointSaver as unknown as new () => object) {};
  assert.throws(() => new RedisSaver(), /RedisSaver, a saver of LangGraph.js's own kind.*pawl import.*Checkpointer/);
  class Audited extends MemorySaver {
    override put(...args: Parameters<MemorySaver["put"]>) {
      return super.put(...args);
    }
  }
  assert.throws(() => new Audited(), /Overriding put\(\) in Audited.*checkpoints stream mode/);
  const checkpointer = Object.assign(new MemorySaver(), { putWrites: async () => undefined });
  await assert.rejects(builder.compile({ checkpointer }).invoke(say("Go"), thread("t")), /Overriding putWrites\(\)/);
  assert.throws(() => new MemorySaver().put({}, {} as never, {} as never), /MemorySaver.put\(\).*updateState/);
  assert.throws(() => SqliteSaver.fromConnString(":memory:").db, /SqliteSaver's db.*close\(\)/);
  await assert.rejects(
    PostgresSaver.fromConnString("postgres://127.0.0.1/unused").prune(["t"]),
    /prune\(\) with a list.*keepLast/,
  );
  assert.throws(() => new MemorySaver({} as never), /serializer.*classes/);
});

await observe("a subclass that only adds", async () => {
  class Counting extends MemorySaver {
    async count(id: string): Promise<number> {
      return (await collect(this.list(thread(id)))).length;
    }
  }
  const checkpointer = new Counting();
  await builder.compile({ checkpointer }).invoke(say("Go"), thread("t"));
  return checkpointer.count("t");
});
