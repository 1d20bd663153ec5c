import { Client } from "@langchain/langgraph-sdk";
import { serve, startWorker } from "pawl/server";
import { describe, expect, test } from "vitest";
import { CONFIG, graphSource, project, write } from "../../apps/cli/fixtures/project.ts";
import { pawl } from "../cli/command.ts";
import { graphs, oneNode } from "../server/graphs.ts";
import {
  clientOf,
  collect,
  databaseForTest,
  dataOf,
  eventually,
  logOf,
  newThread,
  type Part,
  serverForTest,
  startSlow,
  statusOf,
} from "../server/harness.ts";
import { connect, gatedChain, HAS_POSTGRES, listLogger, workerForTest } from "./cluster.ts";

test("a worker, or a server that executes nothing, refuses a SQLite path", async () => {
  const refusal = { code: "INVALID_OPTION", message: expect.stringContaining("postgres:// URL") };
  await expect(startWorker({ graphs, db: "threads.db" })).rejects.toMatchObject(refusal);
  await expect(serve({ graphs, db: ":memory:", port: 0, execute: false })).rejects.toMatchObject(refusal);
});

test("without pg-boss, a worker says what to install", async () => {
  const hook = `export const resolve = (name, context, next) => next(name === "pg-boss" ? "absent-package" : name, context);`;
  const hide = 'import { register } from "node:module"; register("./hook.mjs", import.meta.url);';
  const folder = project({ "pawl.json": CONFIG, "hook.mjs": hook, "graph.ts": graphSource('"hi"', hide) });
  const { code, err } = await pawl(folder, "worker", "--db", await databaseForTest("Postgres")).ended;
  expect([code, err]).toEqual([1, expect.stringMatching(/^error: .* Run: npm install pg-boss\n$/)]);
});

/** Two servers that execute nothing, on a new database. */
async function twoServers(served: Parameters<typeof serve>[0] = {}) {
  const db = await databaseForTest("Postgres");
  const options = { db, execute: false, ...served };
  const [one, two] = await Promise.all([serverForTest(options), serverForTest(options)]);
  return { db, one, two, thread: await newThread(one.client) };
}

function clusterTests(): void {
  test("a server that executes nothing leaves a run pending until a worker comes", async () => {
    const { db, one, two, thread } = await twoServers();
    const { run_id } = await one.client.runs.create(thread, "echo", { input: {} });
    expect(await two.client.runs.get(thread, run_id)).toMatchObject({ status: "pending" });
    const worker = await workerForTest({ db });
    expect(await two.client.runs.join(thread, run_id)).toEqual({ log: ["echo"] });
    expect(worker.lines[0]).toMatchObject({ msg: "run started", run_id, attempt: 1 });
  });

  test("a run whose job cannot be sent is not recorded", async () => {
    const { db, one, thread } = await twoServers({ onError() {} });
    await connect(db).query("alter table pawl_queue.job add constraint refuses check (false)");
    await expect(one.client.runs.create(thread, "echo", { input: {} })).rejects.toMatchObject({ status: 500 });
    expect(await one.client.runs.list(thread)).toEqual([]);
  });

  test("a stream that is left on one server goes on from there on another", async () => {
    const chain = gatedChain();
    const { db, one, two, thread } = await twoServers({ graphs: chain.graphs });
    await workerForTest({ db, graphs: chain.graphs });
    const before: Part[] = [];
    for await (const part of one.client.runs.stream(thread, "chain", { input: {}, streamMode: "updates" })) {
      if (before.push(part) === 2) break;
    }
    const runId = before[0]?.data.run_id;
    const after = collect(two.client.runs.joinStream(thread, runId, { lastEventId: before[1]?.id }));
    chain.open();
    const parts = [...before, ...(await after)];
    expect(dataOf(parts, "updates").flatMap(Object.keys)).toEqual(["a", "b", "c"]);
    expect(await collect(two.client.runs.joinStream(thread, runId))).toEqual(parts);
  });

  test("when a server closes, the SDK gets the rest from another, even if the run ends meanwhile", async () => {
    const chain = gatedChain();
    const { db, one, two, thread } = await twoServers({ graphs: chain.graphs });
    await workerForTest({ db, graphs: chain.graphs });
    const { run_id } = await two.client.runs.create(thread, "chain", { input: {}, streamMode: "updates" });
    let requests = 0;
    /** A load balancer whose first request goes to the server that will close. */
    async function balanced(url: string, init: RequestInit): Promise<Response> {
      if (requests++ === 0) return fetch(url, init);
      chain.open();
      await two.client.runs.join(thread, run_id);
      return fetch(url.replace(one.url, two.url), init);
    }
    const client = new Client({ apiUrl: one.url, apiKey: null, callerOptions: { fetch: balanced, maxRetries: 0 } });
    const parts: Part[] = [];
    for await (const part of client.runs.joinStream(thread, run_id)) if (parts.push(part) === 2) await one.close();
    expect(dataOf(parts, "updates").flatMap(Object.keys)).toEqual(["a", "b", "c"]);
  });

  test.for([
    ["interrupt", ["slow", "first", "echo"]],
    ["rollback", ["echo"]],
  ] as const)("any server cancels a worker's run with %s, and the next run starts", async ([action, log]) => {
    const { db, one, two, thread } = await twoServers();
    await workerForTest({ db });
    const runId = await startSlow(one.client, thread);
    const next = await one.client.runs.create(thread, "echo", { input: {} });
    await two.client.runs.cancel(thread, runId, true, action);
    expect(await one.client.runs.join(thread, next.run_id)).toEqual({ log });
  });

  test("a thread's runs keep their order across servers and workers, past runs that fail", async () => {
    const { db, one, two, thread } = await twoServers();
    await Promise.all([workerForTest({ db }), workerForTest({ db })]);
    const names = Array.from({ length: 12 }, (_, nth) => (nth % 4 === 0 ? "fail" : "echo"));
    for (const [nth, name] of names.entries()) {
      await (nth % 2 ? one : two).client.runs.create(thread, name, { input: { log: [nth] } });
    }
    await eventually(() => statusOf(one.client, thread)).toBe("idle");
    expect(await logOf(two.client, thread)).toEqual(
      names.flatMap((name, nth) => (name === "echo" ? [nth, name] : nth)),
    );
    const statuses = (await one.client.runs.list(thread, { limit: 20 })).map(({ status }) => status);
    expect(statuses.reverse()).toEqual(names.map((name) => (name === "echo" ? "success" : "error")));
  });

  test("a worker executes no more runs at once than its concurrency", async () => {
    let running = 0;
    let most = 0;
    const busy = oneNode(async () => {
      most = Math.max(most, ++running);
      await eventually(() => most).toBeGreaterThan(1);
      running--;
      return {};
    });
    const { db, one } = await twoServers({ graphs: { busy } });
    const runs = await Promise.all(
      Array.from({ length: 8 }, () => one.client.runs.create(null, "busy", { input: {} })),
    );
    await workerForTest({ db, graphs: { busy }, concurrency: 2 });
    for (const { thread_id, run_id } of runs) await one.client.runs.join(thread_id, run_id);
    expect(most).toBe(2);
  });

  test("a paused thread holds no worker, and any other continues it", async () => {
    const { db, one, two, thread } = await twoServers();
    const first = await workerForTest({ db, concurrency: 1 });
    await one.client.runs.wait(thread, "ask", { input: {} });
    expect(await one.client.runs.wait(null, "echo", { input: {} })).toEqual({ log: ["echo"] });
    await first.close();
    expect(await connect(db).query("select id from pawl_queue.job")).toEqual([]);
    await workerForTest({ db });
    expect(await two.client.runs.wait(thread, "ask", { command: { resume: "yes" } })).toEqual({ log: ["yes"] });
  });

  test("a run that outlasts one term of its claim stays with its worker", async () => {
    const { db, one, thread } = await twoServers();
    await Promise.all([workerForTest({ db }), workerForTest({ db })]);
    const runId = await startSlow(one.client, thread, 15_000);
    expect(await one.client.runs.join(thread, runId)).toEqual({ log: ["slow", "first", "second"] });
    expect(await connect(db).query("select attempts from pawl_server_runs")).toEqual([{ attempts: 1 }]);
  });

  test("the next attempt logs the updates of steps that were saved but never logged", async () => {
    const chain = gatedChain();
    const { db, one, thread } = await twoServers({ graphs: chain.graphs });
    await one.client.runs.create(thread, "echo", { input: {}, streamMode: "updates" });
    const first = await workerForTest({ db, graphs: chain.graphs });
    const { run_id } = await one.client.runs.create(thread, "chain", { input: {}, streamMode: "updates" });
    await eventually(() => chain.ran).toEqual(["a", "b"]);
    const closed = first.close({ graceMs: 60_000 });
    chain.open();
    await closed;
    // This is what a kill between the two writes leaves.
    await connect(db).query("delete from pawl_server_events where run_id = $1", [run_id]);

    await workerForTest({ db, graphs: chain.graphs });
    const updates = dataOf(await collect(one.client.runs.joinStream(thread, run_id)), "updates");
    expect(updates).toEqual(["a", "b", "c"].map((name) => ({ [name]: { log: [name] } })));
    expect(chain.ran).toEqual(["a", "b", "c"]);
  });

  test("SIGTERM lets a worker finish its step, and another takes the next", async () => {
    const source = `import { existsSync } from "node:fs";
      import { setTimeout } from "node:timers/promises";
      import { Annotation, START, StateGraph } from "pawl";
      const State = Annotation.Root({ log: Annotation({ reducer: (all, more) => all.concat(more), default: () => [] }) });
      const step = (name) => async () => {
        console.log("in", name);
        while (!existsSync("open")) await setTimeout(10);
        return { log: [name] };
      };
      export const graph = new StateGraph(State).addSequence({ a: step("a"), b: step("b") }).addEdge(START, "a");`;
    const folder = project({ "pawl.json": CONFIG, "graph.ts": source });
    const db = await databaseForTest("Postgres");
    const server = pawl(folder, "serve", "--db", db, "-p", "0", "--no-execute");
    const old = pawl(folder, "worker", "--db", db, "--grace", "60", "--metrics-port", "0");
    const ready = `${await old.sees(/Metrics: (\S+)\/metrics\n/)}/ready`;
    const client = clientOf(await server.url());
    const { thread_id, run_id } = await client.runs.create(await newThread(client), "main", { input: {} });
    await old.sees(/in a\n/);
    const successor = pawl(folder, "worker", "--db", db);
    old.stop("SIGTERM");
    await eventually(async () => (await fetch(ready)).status).toBe(503);
    write(folder, { open: "" });

    expect(await client.runs.join(thread_id, run_id)).toEqual({ log: ["a", "b"] });
    const [before, after] = [await old.ended, await successor.stop()];
    expect([before, after].map(({ code, out }) => [code, out.match(/^in .*/gm)])).toEqual([
      [0, ["in a"]],
      [0, ["in b"]],
    ]);
    expect(await connect(db).query("select crashes from pawl_server_runs")).toEqual([{ crashes: 0 }]);
  });

  test("a run that keeps killing its worker is failed, and its thread goes on", { timeout: 180_000 }, async () => {
    const folder = project({
      "pawl.json": '{ "graphs": { "fail": "./graph.ts:graph" } }',
      "graph.ts": graphSource('process.kill(process.pid, "SIGKILL")'),
    });
    const { db, one, thread } = await twoServers();
    const poison = await one.client.runs.create(thread, "fail", { input: {} });
    const next = await one.client.runs.create(thread, "echo", { input: {} });
    expect(await pawl(folder, "worker", "--db", db).ended).toMatchObject({ code: null });

    await workerForTest({ db, limits: { maxAttempts: 1 } });
    expect(await one.client.runs.join(thread, next.run_id)).toEqual({ log: ["echo"] });
    const failed = { status: "error", error: { code: "TOO_MANY_ATTEMPTS" } };
    expect(await one.client.runs.get(thread, poison.run_id)).toMatchObject(failed);
  });

  test("a worker whose event loop is blocked for 20 seconds keeps that run, and the one beside it", async () => {
    const block = `await import("node:timers/promises").then((timers) => timers.setTimeout(runtime.context.after)),
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, runtime.context.ms)`;
    const source = graphSource(block).replace("(_, runtime)", "async (_, runtime)");
    const { db, one } = await twoServers({ graphs: { main: graphs.echo } });
    const contexts = [
      { after: 500, ms: 20_000 },
      { after: 2000, ms: 0 },
    ];
    const runs = await Promise.all(
      contexts.map(async (context) =>
        one.client.runs.create(await newThread(one.client), "main", { input: {}, context }),
      ),
    );
    const blocked = pawl(project({ "pawl.json": CONFIG, "graph.ts": source }), "worker", "--db", db);
    await blocked.sees(/run started.*\n.*run started/);
    const other = await workerForTest({ db, graphs: { main: graphs.echo } });
    for (const { thread_id, run_id } of runs) {
      expect(await one.client.runs.join(thread_id, run_id)).toEqual({ log: [null, "timed-out"] });
    }
    expect(other.lines).toEqual([]);
  }, 120_000);

  test("a read-only database gives 503, and what onError returns or throws does no harm", async () => {
    const db = await databaseForTest("Postgres");
    let faults = 0;
    const onError = () => (++faults % 2 === 1 ? "an id" : Promise.reject(new Error("The reporter is down")));
    const { client } = await serverForTest({ db, onError, logger: listLogger().logger });
    async function setReadOnly(value: string) {
      const name = new URL(db).pathname.slice(1);
      const admin = connect(process.env.PAWL_TEST_POSTGRES_URL);
      await admin.query(`alter database ${name} set default_transaction_read_only = ${value}`);
      await admin.query("select pg_terminate_backend(pid) from pg_stat_activity where datname = $1", [name]);
    }
    const statusOfWrite = () =>
      client.threads.create().then(
        () => 200,
        ({ status }) => status,
      );
    await setReadOnly("on");
    await eventually(() => client.threads.count().catch(() => undefined)).toBe(0);
    expect([await statusOfWrite(), await statusOfWrite()]).toEqual([503, 503]);
    await eventually(() => faults).toBeGreaterThan(3);
    await setReadOnly("off");
    await eventually(statusOfWrite).toBe(200);
    expect(await client.runs.wait(null, "echo", { input: {} })).toEqual({ log: ["echo"] });
  });

  test("deployments in different schemas of one database keep their runs apart", async () => {
    const db = await databaseForTest("Postgres");
    await connect(db).query("create schema other");
    const elsewhere = `${db}?options=${encodeURIComponent("-c search_path=other")}`;
    const waiting = await serverForTest({ db: elsewhere, execute: false });
    const { thread_id, run_id } = await waiting.client.runs.create(null, "echo", { input: {} });
    const { client } = await serverForTest({ db });
    await client.runs.wait(null, "echo", { input: {} });
    expect(await waiting.client.runs.get(thread_id, run_id)).toMatchObject({ status: "pending" });
    await workerForTest({ db: elsewhere });
    expect(await waiting.client.runs.join(thread_id, run_id)).toEqual({ log: ["echo"] });
  });
}

if (HAS_POSTGRES) describe("servers and workers on PostgreSQL", clusterTests);
else console.warn("The cluster tests will not run. Set PAWL_TEST_POSTGRES_URL to a PostgreSQL server.");
