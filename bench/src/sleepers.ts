// What sleeping threads cost an idle server, and how late their timers fire.
import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import { markdownTable } from "markdown-table";
import type { Database } from "../../packages/storage/src/sql/database.ts";
import { openDatabase } from "../../packages/storage/src/sql/open.ts";
import { emptyDatabase, KINDS, postgresCpuMs, startServer } from "./lists-server.ts";

type Server = Awaited<ReturnType<typeof startServer>>;

const SIZES = [1000, 100_000];

/** Longer than the minute between two sweeps for expired threads. */
const IDLE_MS = 65_000;

const WARM_UP_MS = 10_000;

const TIMERS = 50;

const YEAR_MS = 365 * 86_400_000;

/** The tables in which a sleeping thread has rows, and what differs in the rows of copy `i`. */
const COPIED: Record<string, Record<string, string>> = {
  threads: { key: "1000000 + i", id: "'t' || i" },
  ...Object.fromEntries(["checkpoints", "log", "versions", "blobs"].map((name) => [name, { thread: "1000000 + i" }])),
  inbox: { seq: "1000000 + i", thread_id: "'t' || i" },
  server_runs: { id: "'r' || i", thread_id: "'t' || i", events_expired: "1" },
  server_requests: { run_id: "'r' || i" },
  server_threads: {
    id: "'t' || i",
    wake: `replace(wake, '"original"', '"t' || i || '"')`,
    // A third are past their TTL, and a third were made for one run: the sweeps would take them if they were awake.
    updated_at: "1",
    ttl_ms: "case when i % 3 = 1 then 1 end",
    transient: "case when i % 3 = 2 then 1 else 0 end",
  },
};

const sleepUntil = (server: Server, id: string, until: number): Promise<unknown> =>
  server
    .post(`/threads/${id}/runs/wait`, { assistant_id: "sleeper", input: { until }, if_not_exists: "create" })
    .then((response) => response.json());

async function copyRows(db: Database, count: number): Promise<void> {
  for (const [name, changed] of Object.entries(COPIED)) {
    const table = db.table(name);
    const columns = Object.keys((await db.query(`select * from ${table}`))[0] ?? {});
    if (columns.length === 0) continue;
    const overriding = db.dialect.name === "postgres" ? "overriding system value" : "";
    const [one] = await db.query<{ n: number }>(`select count(*) as n from ${table}`);
    const idColumn = Object.keys(changed)[0] as string;
    const [first] = await db.query(`select ${idColumn} from ${table}`);
    // In slices, so that no statement takes long enough to be taken for a lost connection.
    for (let from = 1; from < count; from += 10_000) {
      const text = `with recursive n (i) as (select ${from} union all select i + 1 from n where i < ${Math.min(from + 10_000, count) - 1})
        insert into ${table} (${columns}) ${overriding} select ${columns.map((column) => changed[column] ?? column)}
        from n, ${table} where ${idColumn} = $1`;
      await db.write(text, [first?.[idColumn] as string]);
    }
    assert.equal((await db.query(`select count(*) as n from ${table}`))[0]?.n, (one?.n ?? 0) * count);
  }
}

/** One thread goes to sleep through the server, with a signal in its inbox that it does not wait for. The rest are its copies. */
async function withSleepers(kind: string, count: number) {
  const database = await emptyDatabase(kind);
  const first = await startServer(database.url);
  await sleepUntil(first, "original", Date.now() + YEAR_MS);
  await first.post("/threads/original/signals", { name: "other" });
  await first.stop();
  const db = openDatabase(database.url);
  await copyRows(db, count);
  // As autovacuum soon would.
  if (kind === "PostgreSQL") await db.query("vacuum analyze");
  await db.close();
  return database;
}

async function idleCpuMs(server: Server, url: string): Promise<number> {
  await delay(WARM_UP_MS);
  const [postgres, { cpuMs }] = [await postgresCpuMs(url), await server.usage()];
  await delay(IDLE_MS);
  let used = (await server.usage()).cpuMs - cpuMs;
  for (const [pid, ms] of await postgresCpuMs(url)) used += ms - (postgres.get(pid) ?? 0);
  return (used / IDLE_MS) * 1000;
}

async function valuesWhenAwake(server: Server, id: string): Promise<{ lateMs: number }> {
  for (;;) {
    const found = await server.post("/threads/search", { ids: [id], status: "idle" });
    const [thread] = (await found.json()) as { values: { lateMs: number } }[];
    if (thread !== undefined) return thread.values;
    await delay(500);
  }
}

/** From each timer's time until its node goes on, in order. */
async function latenessMs(server: Server): Promise<number[]> {
  const start = Date.now() + 20_000;
  const ids = Array.from({ length: TIMERS }, (_, nth) => `timer-${nth}`);
  const outputs = await Promise.all(ids.map((id, nth) => sleepUntil(server, id, start + 137 * nth)));
  for (const output of outputs) assert("__waiting__" in Object(output), JSON.stringify(output));
  await delay(start + 137 * TIMERS - Date.now());
  const late = [];
  for (const id of ids) late.push((await valuesWhenAwake(server, id)).lateMs);
  return late.sort((a, b) => a - b);
}

const rows = [];
for (const kind of KINDS) {
  const databases = [];
  for (const count of SIZES) databases.push(await withSleepers(kind, count));
  const servers = await Promise.all(databases.map(async (each) => ({ ...each, server: await startServer(each.url) })));
  // Side by side, so that both meet the same machine.
  const idle = await Promise.all(servers.map(({ server, url }) => idleCpuMs(server, url)));

  for (const [nth, { server, close }] of servers.entries()) {
    const late = await latenessMs(server);
    // The copies are threads that can wake.
    await server.post("/threads/t999/signals", { name: "wake" });
    await valuesWhenAwake(server, "t999");
    await server.stop();
    await close();
    rows.push([
      kind,
      SIZES[nth]?.toLocaleString("en"),
      `${idle[nth]?.toFixed(2)} ms`,
      `${late[TIMERS >> 1]}, ${late.at(-1)} ms`,
    ]);
  }
}
console.log(
  markdownTable([["Database", "Sleeping threads", "Idle CPU a second", "Lateness, median and most"], ...rows]),
);
