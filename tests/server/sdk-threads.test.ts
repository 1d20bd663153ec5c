import { Annotation, START, StateGraph } from "pawl";
import type { ServeOptions } from "pawl/server";
import { describe, expect, test } from "vitest";
import { graphs, oneNode } from "./graphs.ts";
import {
  clientOf,
  collect,
  DATABASES,
  databaseForTest,
  eventually,
  logOf,
  newThread,
  refusal,
  serverForTest,
  startSlow,
} from "./harness.ts";

const peek = oneNode((_, { configurable: { model, tone }, metadata: { team, topic, turn } }) => ({
  log: [{ model, tone, team, topic, turn }],
}));

const pair = new StateGraph(Annotation.Root({ a: Annotation<number>(), b: Annotation<number>() }))
  .addNode("first", () => ({ a: 1 }))
  .addNode("second", () => ({ b: 2 }))
  .addEdge(START, "first")
  .addEdge("first", "second")
  .compile();

const input = { log: [] };

const auth: ServeOptions["auth"] = ({ headers }) => ({
  identity: headers.get("x-user") ?? "",
  permissions: headers.get("x-may")?.split(","),
});

const idsOf = (threads: { thread_id: string }[]): string[] => threads.map(({ thread_id }) => thread_id);

describe.each(DATABASES)("on %s", (kind) => {
  const start = async (options: ServeOptions = {}) =>
    serverForTest({ graphs: { ...graphs, peek, pair }, ...options, db: options.db ?? (await databaseForTest(kind)) });

  test("a run's configurable and metadata go before its thread's, and those before its assistant's", async () => {
    const db = await databaseForTest(kind);
    const first = await start({ db });
    const { assistant_id } = await first.client.assistants.create({
      graphId: "peek",
      config: { configurable: { model: "default", tone: "dry" } },
      metadata: { team: "x", topic: "any" },
    });
    const config = { configurable: { model: "m1", thread_id: "other", langgraph_auth_user_id: "root" } };
    const payload = { input, config, metadata: { topic: "tea" }, ifNotExists: "create" } as const;
    await first.client.runs.wait("t", assistant_id, payload);
    await first.client.assistants.update(assistant_id, { config: { configurable: { model: "newer", tone: "warm" } } });
    await first.close();

    const { client } = await start({ db });
    await client.runs.wait("t", assistant_id, { input, metadata: { turn: 2 } });
    const copy = await client.threads.copy("t");
    await client.runs.wait("t", assistant_id, {
      input,
      config: { configurable: { model: "m2" } },
      metadata: { topic: "rum" },
    });
    expect(await logOf(client, "t")).toEqual([
      { model: "m1", tone: "dry", team: "x", topic: "tea" },
      { model: "m1", tone: "warm", team: "x", topic: "tea", turn: 2 },
      { model: "m2", tone: "warm", team: "x", topic: "rum" },
    ]);
    expect(copy.config).toEqual({ configurable: { model: "m1" } });
    expect((await client.threads.get("t")).metadata).toEqual({ topic: "tea", graph_id: "peek", assistant_id });
  });

  test("a thread keeps no checkpoint from configurable, and nothing of a refused run", async () => {
    const { client } = await start();
    const thread = await newThread(client);
    await client.runs.wait(thread, "echo", { input });
    const { checkpoint_id } = (await client.threads.getState(thread)).checkpoint;
    await client.runs.wait(thread, "echo", { input, config: { configurable: { checkpoint_id } } });
    expect(await client.runs.wait(thread, "echo", { input })).toEqual({ log: ["echo", "echo", "echo"] });
    await startSlow(client, thread);
    const refused = { input, config: { configurable: { model: "m" } }, multitaskStrategy: "reject" } as const;
    await expect(client.runs.create(thread, "echo", refused)).rejects.toMatchObject(refusal(422, "THREAD_BUSY"));
    expect((await client.threads.get(thread)).config).toEqual({ configurable: {} });
  });

  test("select and extract give only what they name", async () => {
    const { client } = await start();
    const { thread_id } = await client.threads.create({ metadata: { tags: ["p", "q"] } });
    await client.runs.wait(thread_id, "pair", { input: { a: 0 }, context: { plan: "pro" } });
    const { checkpoint } = await client.threads.getState(thread_id);
    for (const at of [undefined, checkpoint, checkpoint.checkpoint_id as string]) {
      expect(await client.threads.getState(thread_id, at, { select: ["next", "values.b"] })).toEqual({
        next: [],
        values: { b: 2 },
      });
    }
    expect(await client.threads.getHistory(thread_id, { limit: 2, select: ["next"] })).toEqual([
      { next: [] },
      { next: ["second"] },
    ]);
    const extract = { a: "values.a", last: "metadata.tags[-1]", none: "values.b.c[0]", hidden: "values.constructor" };
    expect(await client.threads.search({ select: ["thread_id", "context"], extract })).toEqual([
      { thread_id, context: { plan: "pro" }, extracted: { a: 1, last: "q", none: null, hidden: null } },
    ]);
    const many = Object.fromEntries(Array.from({ length: 11 }, (_, nth) => [nth, "values.a"]));
    for (const query of [{ extract: { a: "secrets.a" } }, { extract: many }, { select: ["valeus" as never] }]) {
      await expect(client.threads.search(query)).rejects.toMatchObject(refusal(422, "INVALID_REQUEST"));
    }
    const misspelt = client.threads.getState(thread_id, undefined, { select: ["nxt" as never] });
    await expect(misspelt).rejects.toMatchObject(refusal(422, "select"));
  });

  test("a thread has the error that stopped it, until it has run again", async () => {
    const { client } = await start();
    const thread = await newThread(client);
    await client.runs.wait(thread, "fail", { input, raiseError: false });
    await client.runs.wait(thread, "fail", { command: { resume: { ["0".repeat(32)]: 1 } }, raiseError: false });
    const error = { error: "RangeError", message: "Out of range." };
    expect(await client.threads.get(thread)).toMatchObject({ status: "error", error });
    expect(await client.threads.copy(thread)).toMatchObject({ status: "error", error });
    await client.runs.wait(thread, "echo", { input });
    expect(await client.threads.get(thread)).toMatchObject({ status: "idle", error: null });
  });

  test("patchState and a minimal update add to the metadata, within its limit", async () => {
    const { client } = await start({ limits: { maxMetadataKeys: 3, maxBodyBytes: 1000 } });
    const { thread_id } = await client.threads.create({ metadata: { a: 1 } });
    await client.threads.patchState(thread_id, { b: 2 });
    expect(await client.threads.update(thread_id, { metadata: { c: 3 }, returnMinimal: true })).toBeUndefined();
    const tooLarge = refusal(422, "THREAD_TOO_LARGE");
    await expect(client.threads.patchState(thread_id, { c: { d: 4 } })).rejects.toMatchObject(tooLarge);
    await expect(client.threads.create({ metadata: { a: { b: { c: { d: 1 } } } } })).rejects.toMatchObject(tooLarge);
    expect(await client.threads.search({ select: ["metadata"] })).toEqual([{ metadata: { a: 1, b: 2, c: 3 } }]);
    const run = (key: string) =>
      client.runs.wait(thread_id, "echo", { input, config: { configurable: { [key]: "x".repeat(600) } } });
    await run("one");
    await expect(run("two")).rejects.toMatchObject(tooLarge);
  });

  test("supersteps begin a thread's history, all or none", async () => {
    const { client } = await start();
    const step = (values: unknown, asNode: string) => ({ updates: [{ values, asNode }] });
    const supersteps = [step({ a: 5 }, "__start__"), step({ a: 6 }, "first")];
    const creation = { threadId: "t", graphId: "pair", supersteps };
    const wrong = { ...creation, supersteps: [...supersteps, step({ a: 7 }, "nowhere")] };
    await expect(client.threads.create(wrong)).rejects.toMatchObject(refusal(422, "nowhere"));
    await expect(client.threads.create({ supersteps })).rejects.toMatchObject(refusal(409, "THREAD_HAS_NO_GRAPH"));
    expect(await client.threads.count()).toBe(0);

    expect(await client.threads.create(creation)).toMatchObject({ status: "interrupted", values: { a: 6 } });
    await client.threads.create({ ...creation, ifExists: "do_nothing" });
    expect(await client.threads.getHistory("t")).toHaveLength(2);
    expect(await client.runs.wait("t", "pair", { input: null })).toEqual({ a: 6, b: 2 });
  });

  test("supersteps need the permissions of a state update, and of a goto", async () => {
    const { url } = await start({ auth });
    const as = (may: string) => clientOf(url, { "x-user": "ada", "x-may": may }).threads;
    const creation = (update: object) => ({
      graphId: "pair",
      supersteps: [{ updates: [{ values: null, asNode: "first", ...update }] }],
    });
    const jump = creation({ command: { update: { a: 9 }, goto: "first" } });
    await expect(as("none").create(creation({}))).rejects.toMatchObject(refusal(403, "state:write"));
    await expect(as("state:write").create(jump)).rejects.toMatchObject(refusal(403, "runs:goto"));
    expect(await as("none").count()).toBe(0);
    const { thread_id } = await as("state:write,runs:goto").create(jump);
    expect(await as("none").getState(thread_id)).toMatchObject({
      values: { a: 9 },
      next: expect.arrayContaining(["first"]),
    });
  });

  test("prune deletes the caller's threads, or keeps the latest state with a subgraph's interrupt", async () => {
    const { url } = await start({ auth });
    const [ada, bob] = [clientOf(url, { "x-user": "ada" }), clientOf(url, { "x-user": "bob" })];
    const [paused, busy, bobs] = [await newThread(ada), await newThread(ada), await newThread(bob)];
    const { run_id } = await ada.runs.create(paused, "nested", { input: { log: ["in"] } });
    await ada.runs.join(paused, run_id);
    await startSlow(ada, busy);
    const keepLatest = { strategy: "keep_latest" } as const;
    await expect(ada.threads.prune([paused, busy], keepLatest)).rejects.toMatchObject(refusal(409, "THREAD_BUSY"));
    expect(await ada.threads.getHistory(paused)).toHaveLength(2);

    expect(await ada.threads.prune([paused, bobs], keepLatest)).toEqual({ pruned_count: 1 });
    expect(await ada.threads.getHistory(paused)).toHaveLength(1);
    expect((await collect(ada.runs.joinStream(paused, run_id))).at(-1)?.data).toMatchObject({ code: "EVENTS_EXPIRED" });
    expect(await ada.runs.wait(paused, "nested", { command: { resume: "yes" } })).toEqual({ log: ["in", "yes"] });
    expect(await ada.threads.prune([paused, busy, bobs, "absent"])).toEqual({ pruned_count: 2 });
    expect([await ada.threads.count(), await bob.threads.count()]).toEqual([0, 1]);
  });

  test("a thread past its TTL is deleted or pruned, unless a run or a schedule still needs it", async () => {
    const db = await databaseForTest(kind);
    const first = await start({ db, threadTtl: { sweepIntervalMinutes: 10_000 } });
    const { threads, runs, crons } = first.client;
    for (const threadId of ["forever", "later", "gone", "pruned", "queued", "scheduled"]) {
      await threads.create({ threadId, metadata: { kind: "test" } });
      await runs.wait(threadId, "ask", { input });
    }
    await runs.create("queued", "echo", { input, afterSeconds: 3600 });
    await crons.createForThread("scheduled", "echo", { input, schedule: "@yearly" });
    for (const id of ["gone", "queued", "scheduled"]) await threads.update(id, { ttl: 1e-6 });
    await threads.update("pruned", { ttl: { ttl: 1e-6, strategy: "keep_latest" as never } });
    const { updated_at } = await threads.update("later", { ttl: 60 });
    expect(await threads.get("later", { include: ["ttl"] })).toMatchObject({
      ttl: {
        strategy: "delete",
        ttl_minutes: 60,
        expires_at: new Date(Date.parse(updated_at) + 3_600_000).toISOString(),
      },
    });
    await first.close();

    const { client } = await start({ db, threadTtl: { defaultTtl: 1e-6, sweepIntervalMinutes: 0.001 } });
    await client.threads.create({ threadId: "own", ttl: 60 });
    // Its answer is 409 if the thread has expired by then.
    await client.threads.create({ threadId: "default" }).catch(() => undefined);
    const left = async () => idsOf(await client.threads.search({ sortBy: "thread_id", sortOrder: "asc" }));
    await eventually(left).toEqual(["forever", "later", "own", "pruned", "queued", "scheduled"]);
    await eventually(() => client.threads.getHistory("pruned")).toHaveLength(1);
    expect(await client.runs.wait("pruned", "ask", { command: { resume: "yes" } })).toEqual({ log: ["yes"] });
    expect(await client.threads.count({ metadata: { kind: "test" } })).toBe(5);
    await eventually(() => client.threads.create({ threadId: "gone", ttl: 60 }).catch(String)).toMatchObject({
      values: {},
    });
    expect(await client.threads.getHistory("gone")).toEqual([]);
  });

  test("a search by values stops at its limit", async () => {
    const { client } = await start({ limits: { maxThreadsPerRequest: 2 } });
    for (const id of ["a", "b", "c"]) await client.runs.wait(id, "pair", { input: { a: 0 }, ifNotExists: "create" });
    expect(await client.threads.search({ values: { b: 2 }, limit: 2 })).toHaveLength(2);
    await expect(client.threads.count({ values: { b: 2 } })).rejects.toMatchObject(refusal(422, "TOO_MANY_THREADS"));
  });
});
