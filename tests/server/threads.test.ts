import type { Client } from "@langchain/langgraph-sdk";
import { InMemoryStore, START, StateGraph } from "pawl";
import { describe, expect, test } from "vitest";
import { Log, oneNode } from "./graphs.ts";
import {
  collect,
  DATABASES,
  databaseForTest,
  dataOf,
  logOf,
  newThread,
  refusal,
  serverForTest,
  startSlow,
  statusOf,
} from "./harness.ts";

const idsOf = async (client: Client, query: Parameters<Client["threads"]["search"]>[0]): Promise<string[]> =>
  (await client.threads.search(query)).map(({ thread_id }) => thread_id);

describe.each(DATABASES)("on %s", (kind) => {
  const setUp = async (options: Parameters<typeof serverForTest>[0] = {}) =>
    serverForTest({ db: await databaseForTest(kind), ...options });

  test("threads are created, changed, searched, counted, copied and deleted", async () => {
    const { client } = await setUp();
    await client.threads.create({ threadId: "a", metadata: { team: "red", size: 1, nested: { team: "blue" } } });
    await client.threads.create({ threadId: "b", metadata: { team: "blue", size: 10, odd: "\0" } });
    await client.threads.create({ threadId: "c" });
    await expect(client.threads.create({ threadId: "a" })).rejects.toMatchObject(refusal(409, "THREAD_EXISTS"));
    expect((await client.threads.create({ threadId: "a", ifExists: "do_nothing" })).metadata).toMatchObject({
      size: 1,
    });
    expect((await client.threads.update("b", { metadata: { seen: true } })).metadata).toMatchObject({
      size: 10,
      seen: true,
    });
    await client.runs.wait("b", "ask", { input: { log: ["b"] } });

    expect(await idsOf(client, {})).toEqual(["c", "b", "a"]);
    expect(await idsOf(client, { sortBy: "thread_id", sortOrder: "asc", offset: 1, limit: 1 })).toEqual(["b"]);
    expect(await idsOf(client, { metadata: { team: "blue" } })).toEqual(["b"]);
    expect(await idsOf(client, { metadata: { size: 1 } })).toEqual(["a"]);
    expect(await idsOf(client, { metadata: { nested: { team: "blue" } } })).toEqual(["a"]);
    expect(await idsOf(client, { status: "interrupted", ids: ["a", "b"] })).toEqual(["b"]);
    expect(await idsOf(client, { values: { log: ["b"] } })).toEqual(["b"]);
    expect(await client.threads.search({ ids: ["c"], select: ["status"] })).toEqual([{ status: "idle" }]);
    expect([await client.threads.count(), await client.threads.count({ metadata: { graph_id: "ask" } })]).toEqual([
      3, 1,
    ]);

    const copy = await client.threads.copy("b");
    expect(copy).toMatchObject({ status: "interrupted", metadata: { team: "blue" } });
    expect(await client.runs.wait(copy.thread_id, "ask", { command: { resume: "yes" } })).toEqual({
      log: ["b", "yes"],
    });
    expect(await logOf(client, "b")).toEqual(["b"]);

    await startSlow(client, "b");
    await client.threads.delete("b");
    await expect(client.threads.get("b")).rejects.toMatchObject(refusal(404, "THREAD_NOT_FOUND"));
    expect((await client.threads.create({ threadId: "b" })).values).toEqual({});
    expect(await client.runs.list("b")).toEqual([]);
  });

  test("state is read at any checkpoint, edited and forked, but not under a run", async () => {
    const { client, url } = await setUp();
    const thread = await newThread(client);
    await expect(client.threads.updateState(thread, { values: {} })).rejects.toMatchObject(
      refusal(409, "THREAD_HAS_NO_GRAPH"),
    );
    await client.runs.wait(thread, "slow", { input: {}, context: { ms: 0 } });

    const history = await client.threads.getHistory(thread);
    expect(history.map(({ next }) => next)).toEqual([[], ["second"], ["first"], ["__start__"]]);
    const { checkpoint } = history[1] as (typeof history)[number];
    const checkpointId = checkpoint.checkpoint_id as string;
    expect(history[0]?.parent_checkpoint).toEqual(checkpoint);
    expect(await client.threads.getState(thread, checkpoint)).toEqual(history[1]);
    expect(await client.threads.getState(thread, checkpointId)).toEqual(history[1]);
    const before = { configurable: { checkpoint_id: checkpointId } };
    expect(await client.threads.getHistory(thread, { before, limit: 1 })).toEqual([history[2]]);
    await expect(client.threads.getState(thread, "none")).rejects.toMatchObject(refusal(404, "CHECKPOINT_NOT_FOUND"));

    const { configurable } = await client.threads.updateState(thread, { values: { log: ["edit"] }, checkpointId });
    expect((await client.threads.getState(thread)).checkpoint.checkpoint_id).toBe(configurable?.checkpoint_id);
    expect([await logOf(client, thread), await statusOf(client, thread)]).toEqual([["first", "edit"], "interrupted"]);
    await expect(client.threads.updateState(thread, { values: { lgo: [] } })).rejects.toMatchObject(
      refusal(422, "lgo"),
    );

    const body = JSON.stringify({ values: { log: ["only"] }, overwrite: true });
    await fetch(`${url}/threads/${thread}/state`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
    });
    expect(await logOf(client, thread)).toEqual(["only"]);

    await startSlow(client, thread);
    await expect(client.threads.updateState(thread, { values: {} })).rejects.toMatchObject(refusal(409, "THREAD_BUSY"));
  });

  test("an assistant gives its runs defaults, and describes its graph", async () => {
    const settings = oneNode((_, { context, configurable }) => ({ log: [context, configurable.tone] }));
    const outer = new StateGraph(Log).addNode("inner", settings).addEdge(START, "inner").compile();
    const { client } = await setUp({ graphs: { settings, outer } });
    const made = {
      graphId: "settings",
      name: "Polite",
      context: { a: 1, b: 1 },
      config: { configurable: { tone: "kind" } },
    };
    const { assistant_id: id } = await client.assistants.create(made);
    expect(await client.runs.wait(null, id, { input: {}, context: { b: 2 } })).toEqual({
      log: [{ a: 1, b: 2 }, "kind"],
    });
    expect(await client.assistants.update(id, { metadata: { x: 1 } })).toMatchObject({ name: "Polite", version: 2 });
    expect(await client.assistants.search({ metadata: { x: 1 }, name: "pol" })).toMatchObject([{ assistant_id: id }]);
    expect(await client.assistants.search({ limit: 2, includePagination: true })).toMatchObject({ next: "2" });
    expect(await client.assistants.count({ graphId: "settings" })).toBe(2);
    await client.assistants.delete(id);
    await expect(client.assistants.get(id)).rejects.toMatchObject(refusal(404, "The graphs are: settings, outer"));
    await expect(client.assistants.delete("outer")).rejects.toMatchObject(refusal(403, "BUILT_IN_ASSISTANT"));
    await expect(client.assistants.create({ graphId: "none" })).rejects.toMatchObject(refusal(404, "GRAPH_NOT_FOUND"));

    for (const xray of [true, false, 1]) {
      expect(await client.assistants.getGraph("outer", { xray })).toEqual(outer.getGraph({ xray }).toJSON());
    }
    expect((await client.assistants.getSchemas("outer")).input_schema).toEqual(outer.getJsonSchemas().input);
    expect(Object.keys(await client.assistants.getSubgraphs("outer", { recurse: true }))).toEqual(["inner"]);
    expect(await client.assistants.getSubgraphs("outer", { namespace: "other" })).toEqual({});
  });

  test("graphs share the store of the store routes, unless they have their own", async () => {
    const own = new InMemoryStore();
    await own.put(["notes"], "a", { text: "own" });
    const builder = new StateGraph(Log)
      .addNode("read", async (_, { store }) => ({ log: [(await store?.get(["notes"], "a"))?.value.text] }))
      .addEdge(START, "read");
    const { client } = await setUp({ graphs: { shared: builder.compile(), own: builder.compile({ store: own }) } });
    await client.store.putItem(["notes"], "a", { text: "red apples" });
    await client.store.putItem(["notes", "old"], "b", { text: "pears" });

    expect(await client.runs.wait(null, "shared", { input: {} })).toEqual({ log: ["red apples"] });
    expect(await client.runs.wait(null, "own", { input: {} })).toEqual({ log: ["own"] });
    expect(await client.store.getItem(["notes", "old"], "b")).toMatchObject({
      value: { text: "pears" },
      createdAt: expect.any(String),
    });
    expect((await client.store.searchItems(["notes"], { query: "apples" })).items).toMatchObject([{ key: "a" }]);
    expect(await client.store.listNamespaces({ suffix: ["old"] })).toEqual({ namespaces: [["notes", "old"]] });
    await client.store.deleteItem(["notes"], "a");
    expect(await client.store.getItem(["notes"], "a")).toBeNull();
    await expect(client.store.putItem([""], "a", {})).rejects.toMatchObject(refusal(422, "INVALID_NAMESPACE"));
  });
});

test("a paused subgraph's state is reached through its task", async () => {
  const { client } = await serverForTest();
  const thread = await newThread(client);
  await client.runs.wait(thread, "nested", { input: {} });
  const [task] = (await client.threads.getState(thread, undefined, { subgraphs: true })).tasks;
  expect(task?.state?.next).toEqual(["ask"]);
  expect(await client.threads.getState(thread, task?.checkpoint ?? undefined)).toEqual(task?.state);
});

test.each([true, false])("with trace: %s, a thread's trace has its graph and tasks", async (trace) => {
  const { client, url } = await serverForTest({ trace });
  const thread = await newThread(client);
  const { run_id } = await client.runs.create(thread, "agent", { input: { messages: "2 + 3?" } });
  const streamed = dataOf(
    await collect(client.runs.joinStream(thread, run_id, { streamMode: "trace" as never })),
    "trace",
  );
  const { graph, events } = await (await fetch(`${url}/threads/${thread}/trace`)).json();

  const ended = (all: { type: string }[]) => all.filter(({ type }) => type === "task:end").length;
  expect(graph).toEqual(await client.assistants.getGraph("agent", { xray: true }));
  expect([ended(events), ended(streamed)]).toEqual([3, trace ? 3 : 0]);
});
