// Times search by meaning on clustered vectors. With --postgres URL, measures the approximate index and its recall.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { InMemoryStore } from "pawl";
import { PostgresStore } from "pawl/postgres";
import { SqliteStore } from "pawl/sqlite";
import pg from "pg";
import { clusteredModel } from "../../packages/memory/src/fixtures/clustered-model.fixture.ts";

type Store = Pick<InMemoryStore, "batch" | "search">;

const { values } = parseArgs({
  options: {
    items: { type: "string", default: "100000" },
    dims: { type: "string", default: "384" },
    queries: { type: "string", default: "20" },
    postgres: { type: "string" },
  },
});
const [items, dims] = [Number(values.items), Number(values.dims)];
const CLUSTERS = 101;
const index = { dims, embeddings: clusteredModel(dims, CLUSTERS), model: "clusters" };
const queries = Array.from({ length: Number(values.queries) }, (_, n) => `${items + 37 * n}`);

/** One namespace has whole clusters to itself, so most queries are far from all its items. The others share theirs. */
const labelOf = (n: number): string =>
  n % CLUSTERS < 25 ? "own clusters" : n % 100 === 0 ? "small" : n % 100 < 35 ? "medium" : "large";

async function fill(store: Store): Promise<void> {
  for (let start = 0; start < items; start += 1000) {
    const numbers = Array.from({ length: Math.min(1000, items - start) }, (_, n) => start + n);
    await store.batch(numbers.map((n) => ({ namespace: [labelOf(n)], key: `${n}`, value: n })));
  }
}

const medianText = (times: number[]): string => (times.sort((a, b) => a - b)[times.length >> 1] as number).toFixed(1);

async function timeCpu(name: string, store: Store): Promise<void> {
  await fill(store);
  const times: number[] = [];
  for (const query of queries) {
    const before = process.cpuUsage();
    await store.search([], { query });
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1000);
  }
  console.log(`${name}: first search ${times.shift()?.toFixed(0)} ms of CPU, then a median of ${medianText(times)} ms`);
}

async function measureRecall(url: string): Promise<void> {
  const schema = `pawl_bench_${Date.now()}`;
  const pool = new pg.Pool({ connectionString: url });
  const store = new PostgresStore(pool, { index, schema });
  const exact = new PostgresStore(pool, { index, schema, exactSearchLimit: Number.POSITIVE_INFINITY });
  try {
    await fill(store);
    await pool.query(`analyze ${schema}.pawl_store_items`);
    const built = `select 1 from pg_index where indexrelid = to_regclass('${schema}.pawl_store_hnsw_${dims}_1') and indisvalid`;
    while ((await pool.query(built)).rowCount === 0) {
      await store.search([], { query: "0" });
      await setTimeout(5000);
    }
    for (const prefix of [[], ["large"], ["medium"], ["own clusters"], ["small"]]) {
      const times: [number[], number[]] = [[], []];
      let found = 0;
      for (const query of queries) {
        const keys = new Set<string>();
        for (const [side, each] of [exact, store].entries()) {
          const start = performance.now();
          for (const { key } of await each.search(prefix, { query })) keys.add(key);
          times[side]?.push(performance.now() - start);
        }
        found += 20 - keys.size;
      }
      const size = Array.from({ length: items }, (_, n) => labelOf(n)).filter(
        (label) => label === (prefix[0] ?? label),
      ).length;
      const recall = (found / queries.length / 10).toFixed(3);
      console.log(
        `${prefix[0] ?? "all"}, ${size} items: recall@10 ${recall}, ${medianText(times[1])} ms (exact ${medianText(times[0])} ms)`,
      );
    }
  } finally {
    await store.close();
    await pool.query(`drop schema ${schema} cascade`);
    await pool.end();
  }
}

if (values.postgres) await measureRecall(values.postgres);
else {
  await timeCpu("In memory", new InMemoryStore({ index }));
  const folder = mkdtempSync(join(tmpdir(), "pawl-vectors-"));
  const store = new SqliteStore(join(folder, "store.db"), { index, synchronous: "normal" });
  await timeCpu("SQLite", store).finally(() => store.close());
  rmSync(folder, { recursive: true });
}
