// PAWL_TEST_POSTGRES_URL=URL npm run bench:cluster -- [--concurrency N] [--seconds N]
// Commits and WAL are counted for the whole PostgreSQL server, so nothing else should use it.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { availableParallelism, cpus, loadavg } from "node:os";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import type { Client } from "@langchain/langgraph-sdk";
import { markdownTable } from "markdown-table";
import { Pool } from "pg";
import { PgBoss } from "pg-boss";
import * as z from "zod";
import { type Cluster, withCluster, withDatabase } from "./cluster-processes.ts";
import { median } from "./measure.ts";

const LATENCY_SAMPLES = 60;
const WARM_UP_SAMPLES = 20;
const WRITE_SAMPLES = 10;
/** Tool calls in the long run whose writes are set against those of a run with none. Each adds two steps. */
const LONG_RUN_CALLS = 10;

const { values } = parseArgs({ options: { concurrency: { type: "string" }, seconds: { type: "string" } } });
const whole = z.coerce.number().int().positive();
const options = z
  .object({
    concurrency: whole.default(5),
    seconds: whole.default(20),
    url: z.string("Set PAWL_TEST_POSTGRES_URL to a PostgreSQL server."),
  })
  .safeParse({ ...values, url: process.env.PAWL_TEST_POSTGRES_URL });
if (!options.success) {
  console.error(z.prettifyError(options.error));
  process.exit(1);
}
const { concurrency, seconds, url: connectionString } = options.data;
const admin = new Pool({ connectionString });

async function runAgent(client: Client, calls: number): Promise<void> {
  const output = await client.runs.wait(null, "agent", { input: { messages: `${calls}` } });
  assert.equal((output as { messages: unknown[] }).messages.length, 2 * calls + 2);
}

/** Twice as many clients as the workers have places keep the queue from running dry. */
async function throughput({ client, server, workers }: Cluster) {
  let ended = 0;
  let going = true;
  const clients = Array.from({ length: 2 * concurrency * workers.length }, async () => {
    for (; going; ended++) await runAgent(client, 1);
  });
  async function read() {
    const [serverMs = 0, ...each] = await Promise.all([server, ...workers].map((member) => member.cpuMs()));
    return { serverMs, workersMs: each.reduce((sum, ms) => sum + ms), ended, time: performance.now() };
  }
  await setTimeout(seconds * 500);
  const before = await read();
  await setTimeout(seconds * 1000);
  const after = await read();
  going = false;
  await Promise.all(clients);
  const runs = after.ended - before.ended;
  return {
    perSecond: (1000 * runs) / (after.time - before.time),
    serverMs: (after.serverMs - before.serverMs) / runs,
    workerMs: (after.workersMs - before.workersMs) / runs,
  };
}

/** The milliseconds from a request to the graph's first event. `metadata` comes before any worker has the run. */
async function firstEvent(client: Client): Promise<number> {
  const started = performance.now();
  let first: number | undefined;
  for await (const { event } of client.runs.stream(null, "agent", { input: { messages: "0" } })) {
    if (event === "values") first ??= performance.now() - started;
  }
  assert(first !== undefined);
  return first;
}

/** Runs and bare jobs take turns, so that both meet the same noise. */
async function latency({ client }: Cluster, db: string) {
  const boss = await new PgBoss({ connectionString: db, useListenNotify: true }).on("error", console.error).start();
  const handler = new EventEmitter();
  await boss.createQueue("bare", { notify: true });
  await boss.work("bare", async () => handler.emit("started"));
  const runs: number[] = [];
  const jobs: number[] = [];
  while (runs.length < WARM_UP_SAMPLES + LATENCY_SAMPLES) {
    runs.push(await firstEvent(client));
    await setTimeout(100);
    const sent = performance.now();
    await Promise.all([once(handler, "started"), boss.send("bare")]);
    jobs.push(performance.now() - sent);
    await setTimeout(100);
  }
  await boss.stop();
  return { run: median(runs.slice(WARM_UP_SAMPLES)), job: median(jobs.slice(WARM_UP_SAMPLES)) };
}

const WRITES = ["commits", "rows", "wal"] as const;

/** Counts of all that has been written. A connection has reported its rows by the time that it is gone. */
async function written(database: string): Promise<Record<(typeof WRITES)[number], number>> {
  const connected = "select 1 from pg_stat_activity where datname = $1";
  while ((await admin.query(connected, [database])).rowCount) await setTimeout(50);
  const text = `select pg_snapshot_xmax(pg_current_snapshot())::text::float8 as commits,
    (tup_inserted + tup_updated + tup_deleted)::float8 as rows, (pg_current_wal_insert_lsn() - '0/0')::float8 as wal
    from pg_stat_database where datname = $1`;
  return (await admin.query(text, [database])).rows[0];
}

/** What one run writes, with heartbeats. Runs go one at a time, so that none shares a commit with another. */
async function writesOfRun(db: string, name: string, calls: number, samples = WRITE_SAMPLES): Promise<number[]> {
  const before = await written(name);
  await withCluster(db, { workers: 1, concurrency }, async ({ client }) => {
    for (let nth = 0; nth < samples; nth++) await runAgent(client, calls);
  });
  const after = await written(name);
  return WRITES.map((kind) => (after[kind] - before[kind]) / samples);
}

const onNewCluster = <T>(workers: number, work: (cluster: Cluster, db: string) => Promise<T>): Promise<T> =>
  withDatabase(admin, (db) => withCluster(db, { workers, concurrency }, (cluster) => work(cluster, db)));

const loadBefore = loadavg()[0];
const idle = await onNewCluster(4, latency);
const one = await onNewCluster(1, throughput);
const four = await onNewCluster(4, throughput);
const [short, long] = await withDatabase(admin, async (db, name) => {
  // The first start makes the tables.
  await writesOfRun(db, name, 0, 1);
  return [await writesOfRun(db, name, 0), await writesOfRun(db, name, LONG_RUN_CALLS)];
});
const perStep = long.map((total, nth) => (total - (short[nth] as number)) / (2 * LONG_RUN_CALLS));
const { server_version } = (await admin.query("show server_version")).rows[0];
await admin.end();

const ratio = four.perSecond / one.perSecond;
const writes = ([commits = 0, rows = 0, wal = 0]: number[]): string =>
  `${commits.toFixed(1)} commits, ${rows.toFixed(1)} rows, ${(wal / 1000).toFixed(1)} kB of WAL`;
const machine = `${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadBefore?.toFixed(1)} at the start`;
console.log(`${machine}. Node ${process.versions.node}, PostgreSQL ${server_version}.
A scripted model that waits 200 ms. Workers have a concurrency of ${concurrency}.\n`);
console.log(
  markdownTable([
    ["Figure", "Measured"],
    ["Runs a second, 1 worker", one.perSecond.toFixed(1)],
    ["Runs a second, 4 workers", `${four.perSecond.toFixed(1)} (${ratio.toFixed(2)}×)`],
    ["CPU for each run, 1 worker", `${one.workerMs.toFixed(1)} ms in it, ${one.serverMs.toFixed(1)} ms in the server`],
    [
      "CPU for each run, 4 workers",
      `${four.workerMs.toFixed(1)} ms in them, ${four.serverMs.toFixed(1)} ms in the server`,
    ],
    ["Request to first event, median", `${idle.run.toFixed(1)} ms`],
    ["A bare pg-boss job's start, median", `${idle.job.toFixed(1)} ms`],
    ["Writes of a one-step run", writes(short)],
    ["Writes of each further step", writes(perStep)],
  ]),
);
