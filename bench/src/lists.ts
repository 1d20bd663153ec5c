// What the server's large threads and long lists cost: what a turn stores, a thread's history, and a page of threads among many.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { markdownTable } from "markdown-table";
import { openDatabase } from "../../packages/storage/src/sql/open.ts";
import { GROWTH } from "./lists-growth.ts";
import { emptyDatabase, KINDS, postgresCpuMs, startServer } from "./lists-server.ts";

async function history(kind: string): Promise<string[]> {
  const database = await emptyDatabase(kind);
  const writer = await startServer(database.url);
  const updates = (messages: string) => ({ updates: [{ values: { messages }, as_node: "reply" }] });
  const supersteps = [updates(randomBytes(2_500_000).toString("hex")), ...Array(999).fill(updates("hi"))];
  await (await writer.post("/threads", { thread_id: "t", metadata: { graph_id: "chat" }, supersteps })).text();
  await writer.stop();

  const server = await startServer(database.url);
  const before = await server.usage();
  let bytes = 0;
  for await (const chunk of (await server.post("/threads/t/history", { limit: 1000 })).body ?? [])
    bytes += chunk.length;
  assert(bytes > 5e9);
  const { cpuMs, peakMb } = await server.usage();
  await server.stop();
  await database.close();
  return [
    kind,
    `${(bytes / 1e9).toFixed(1)} GB`,
    `${((cpuMs - before.cpuMs) / 1000).toFixed(1)} s`,
    `${Math.round(peakMb)} MB`,
  ];
}

const SEARCHES = {
  "All threads match": { metadata: { graph_id: "chat" } },
  "One in 100 match": { metadata: { graph_id: "chat", team: 7 } },
  "20 match": { metadata: { graph_id: "chat", user: { id: 7 } } },
  "All match, by `updated_at`": { metadata: { graph_id: "chat" }, sort_by: "updated_at" },
  "One in 100, by `updated_at`": { metadata: { graph_id: "chat", team: 7 }, sort_by: "updated_at" },
  "20 match, by `updated_at`": { metadata: { user: { id: 7 } }, sort_by: "updated_at" },
};

const REPEATS = 100;

/** The CPU time for a page of each search. The threads are written as the older format has them, and indexed at start. */
async function pages(kind: string, count: number): Promise<number[]> {
  const database = await emptyDatabase(kind);
  await (await startServer(database.url)).stop();
  const db = openDatabase(database.url);
  await db.write(`with recursive n (i) as (select 1 union all select i + 1 from n where i < ${count})
    insert into pawl_server_threads (id, status, transient, created_at, updated_at, metadata)
    select 't' || i, 'idle', 0, i, i,
      '{"graph_id":"chat","team":' || (i % 100) || ',"user":{"id":' || (i % ${count / 20}) || '}}' from n`);
  await db.close();

  const server = await startServer(database.url);
  async function repeat(search: object): Promise<void> {
    for (let nth = 0; nth < REPEATS; nth++) {
      assert.equal(((await (await server.post("/threads/search", search)).json()) as unknown[]).length, 10);
    }
  }
  for (const search of Object.values(SEARCHES)) await repeat(search);
  const figures = [];
  for (const search of Object.values(SEARCHES)) {
    const [postgres, { cpuMs }] = [await postgresCpuMs(database.url), await server.usage()];
    await repeat(search);
    let used = (await server.usage()).cpuMs - cpuMs;
    for (const [pid, ms] of await postgresCpuMs(database.url)) used += ms - (postgres.get(pid) ?? 0);
    figures.push(used / REPEATS);
  }
  await server.stop();
  await database.close();
  return figures;
}

const wanted = (name: string): boolean => (process.argv[2] ?? name) === name;

if (wanted("growth")) {
  const rows = [];
  for (const [name, measure] of Object.entries(GROWTH)) {
    const sizes = [];
    for (const kind of KINDS) sizes.push(await measure(kind));
    rows.push([
      name,
      ...sizes.map((bytes) => (bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`)),
    ]);
  }
  console.log(`${markdownTable([["Growth of the database", ...KINDS], ...rows])}\n`);
}

for (const kind of wanted("search") ? KINDS : []) {
  const [few, many] = [await pages(kind, 10_000), await pages(kind, 100_000)];
  const rows = Object.keys(SEARCHES).map((name, at) => {
    const [a = 0, b = 0] = [few[at], many[at]];
    return [name, `${a.toFixed(1)} ms`, `${b.toFixed(1)} ms`, (b / a).toFixed(2)];
  });
  console.log(`${markdownTable([[kind, "Among 10,000", "Among 100,000", "Ratio"], ...rows])}\n`);
}

for (const kind of wanted("history") ? KINDS : []) {
  console.log(`${markdownTable([["History", "Sent", "Server's CPU", "Server's peak memory"], await history(kind)])}\n`);
}
