// Measures the store's word search and filters as it grows, and what a put costs.
// Usage: npm run bench:memory -- [SIZE...]. PAWL_TEST_POSTGRES_URL adds PostgreSQL, in a schema that is dropped afterwards.
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { markdownTable } from "markdown-table";
import { InMemoryStore } from "pawl";
import { PostgresStore } from "pawl/postgres";
import { SqliteStore } from "pawl/sqlite";
import pg from "pg";

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000, 100_000];
const url = process.env.PAWL_TEST_POSTGRES_URL;

/** Twelve words out of 20,000, the first of which are far more common, as in a language. */
function itemOf(n: number): { namespace: string[]; key: string; value: object } {
  const words = Array.from(
    { length: 12 },
    (_, at) => `w${Math.floor(20_000 ** Math.abs((Math.sin(n * 12 + at) * 1e4) % 1))}`,
  );
  // Each rare word and each ticket is in five items, whatever the size.
  const rare = n < 5000 ? n % 1000 : undefined;
  const text = [...words, rare === undefined ? "usual" : `rare${rare}`].join(" ");
  return { namespace: ["users", `u${Math.floor(n / 100)}`], key: `${n}`, value: { text, ticket: rare ?? -n } };
}

const SEARCHES: Record<string, (round: number) => [string[], { query?: string; filter?: { ticket: number } }]> = {
  "Rare word": (round) => [["users"], { query: `rare${round}` }],
  "Selective filter": (round) => [["users"], { filter: { ticket: round } }],
  "Common words, one user": (round) => [["users", `u${round % 50}`], { query: "w1 w2 w3" }],
};

/** The median of the milliseconds that `work` takes, after as many rounds to warm up. */
async function medianTime(rounds: number, work: (round: number) => Promise<unknown>): Promise<string> {
  const times: number[] = [];
  for (let round = 0; round < 2 * rounds; round++) {
    const start = performance.now();
    await work(round);
    times.push(performance.now() - start);
  }
  return (times.slice(rounds).sort((a, b) => a - b)[rounds >> 1] as number).toFixed(3);
}

const rows: string[][] = [];

async function measure(name: string, store: InMemoryStore, bytes: () => Promise<number>): Promise<void> {
  let filled = 0;
  for (const size of sizes) {
    while (filled < size)
      await store.batch(Array.from({ length: Math.min(5000, size - filled) }, () => itemOf(filled++)));
    const row = [name, size.toLocaleString("en")];
    for (const searchOf of Object.values(SEARCHES)) {
      const search = async (round: number): Promise<void> => {
        if ((await store.search(...searchOf(round))).length < 5) throw new Error("A search missed its items");
      };
      row.push(await medianTime(101, search));
    }
    row.push(await medianTime(101, () => store.batch([itemOf(filled++)])));
    rows.push([...row, ((await bytes()) / filled).toFixed(0)]);
  }
}

const heap = (): number => {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed;
};
const empty = heap();
await measure("Memory", new InMemoryStore(), async () => heap() - empty);

const folder = mkdtempSync(join(tmpdir(), "pawl-memory-"));
const file = join(folder, "store.db");
const sqlite = new SqliteStore(file, { synchronous: "normal" });
await measure("SQLite", sqlite, async () => statSync(file).size).finally(async () => {
  await sqlite.close();
  rmSync(folder, { recursive: true });
});

if (url) {
  const pool = new pg.Pool({ connectionString: url });
  const schema = `pawl_bench_${process.pid}`;
  const size = "select sum(pg_total_relation_size(relid)) as bytes from pg_stat_user_tables where schemaname = $1";
  const bytes = async (): Promise<number> => Number((await pool.query(size, [schema])).rows[0].bytes);
  await measure("PostgreSQL", new PostgresStore(pool, { schema }), bytes).finally(async () => {
    await pool.query(`drop schema if exists ${schema} cascade`);
    await pool.end();
  });
}

console.log("Times are medians, in milliseconds.\n");
console.log(markdownTable([["Store", "Items", ...Object.keys(SEARCHES), "Put", "Bytes an item"], ...rows]));
