// How long `pawl check` takes for 100,000 threads, all of which wait and need a migration.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { markdownTable } from "markdown-table";
import { CONTENTS, SqlSaver } from "../../packages/savers/src/index.ts";
import { openDatabase } from "../../packages/storage/src/sql/open.ts";
import { startPostgres } from "../../packages/storage/src/sql/postgres.fixture.ts";
import { orders, support } from "./check-graphs.ts";

const THREADS = Number(process.argv[2] ?? 100_000);
const KINDS = process.env.PAWL_TEST_POSTGRES_URL ? ["SQLite", "PostgreSQL"] : ["SQLite"];

/** The threads that really run. The rest are copies of their rows. */
const ORIGINALS = 100;
const COPIES_AT_ONCE = 20;

const inBench = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Half are orders. The others are chats that have had up to four turns before the one that waits. */
async function fill(url: string): Promise<void> {
  const db = openDatabase(url);
  const checkpointer = new SqlSaver(db);
  const [order, chat] = [orders(1), support(1)];
  for (let nth = 0; nth < ORIGINALS; nth++) {
    const config = { configurable: { thread_id: `thread-${nth}` }, checkpointer };
    const items = Array.from({ length: 1 + (nth % 7) }, (_, at) => ({ sku: `sku-${nth}-${at}`, count: at + 1 }));
    if (nth % 2 === 0) await order.invoke({ items, euros: nth }, config);
    else for (const messages of [...Array(nth % 5).fill("Help"), "Refund"]) await chat.invoke({ messages }, config);
  }
  await checkpointer.close();
  const [{ last = 0 } = {}] = await db.query<{ last: number }>("select max(key) as last from pawl_threads");
  const key = db.dialect.name === "postgres" ? "overriding system value" : "";
  for (let from = 1; from < THREADS / ORIGINALS; from += COPIES_AT_ONCE) {
    const to = Math.min(from + COPIES_AT_ONCE, THREADS / ORIGINALS) - 1;
    const copies = `with recursive n (i) as (select ${from} union all select i + 1 from n where i < ${to})`;
    await db.transaction("volatile", async (sql) => {
      await sql.query(`${copies} insert into pawl_threads (key, id, created_at, updated_at, seq, stamp, graph) ${key}
        select key + i * ${last}, id || '-' || i, created_at, updated_at, seq, stamp, graph
        from n, pawl_threads where key <= ${last}`);
      for (const [table, columns] of Object.entries(CONTENTS)) {
        await sql.query(`${copies} insert into pawl_${table} (thread, ${columns})
          select thread + i * ${last}, ${columns} from n, pawl_${table} where thread <= ${last}`);
      }
    });
  }
  await db.close();
}

const folder = mkdtempSync(join(tmpdir(), "pawl-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const [config, usage] = [join(folder, "pawl.json"), join(folder, "usage.mjs")];
// Outside the checkout, "pawl" is the built package.
const file = "./graphs.ts";
copyFileSync(inBench("check-graphs.ts"), join(folder, file));
writeFileSync(config, JSON.stringify({ graphs: { orders: `${file}:newOrders`, support: `${file}:newSupport` } }));
writeFileSync(usage, 'process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())));');

const rows = [["Database", "Threads", "Time", "The command's CPU", "Peak memory", "Load"]];
for (const kind of KINDS) {
  const postgres = kind === "PostgreSQL" ? await startPostgres() : undefined;
  const url = postgres?.url ?? join(folder, "threads.db");
  console.error(`Filling ${kind}`);
  await fill(url);
  const startedAt = performance.now();
  const command = ["--import", usage, inBench("../../dist/cli.js"), "check", "--config", config, "--db", url];
  const { status, stdout } = spawnSync(process.execPath, command, { encoding: "utf8", stdio: ["ignore", "pipe", 2] });
  const seconds = (performance.now() - startedAt) / 1000;
  await postgres?.close();
  const count = THREADS.toLocaleString("en-US");
  const lines = stdout.trim().split("\n");
  assert.deepEqual(
    [status, lines[0]],
    [0, `Checked ${count} threads: ${count} waiting, ${count} to migrate, 0 stranded.`],
  );
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(lines.at(-1) as string);
  const cpu = `${((userCPUTime + systemCPUTime) / 1e6).toFixed(1)} s`;
  rows.push([
    kind,
    count,
    `${seconds.toFixed(1)} s`,
    cpu,
    `${Math.round(maxRSS / 1024)} MB`,
    `${loadavg()[0]?.toFixed(1)}`,
  ]);
}
console.log(markdownTable(rows));
