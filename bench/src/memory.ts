// Measures a store's word search and filters as it grows, and what a put costs. Each row is printed once it is measured.
// Usage: npm run bench:memory -- memory|sqlite|postgres [SIZE...] [--words N]
// PostgreSQL is the one at PAWL_TEST_POSTGRES_URL, in a schema that is dropped afterwards.
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { InMemoryStore } from "pawl";
import { PostgresStore } from "pawl/postgres";
import { SqliteStore } from "pawl/sqlite";
import pg from "pg";

interface Subject {
  store: InMemoryStore;
  bytes(): Promise<number>;
  /** The milliseconds of CPU that a database server has used so far. */
  serverCpu?(): number;
  drop?(): Promise<void>;
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { words: { type: "string", default: "12" } },
});
const BATCH_SIZE = 5000;
const PUT_ROUNDS = 201;

const BACK_ENDS: Record<string, () => Subject> = {
  memory() {
    const heap = (): number => {
      globalThis.gc?.();
      return process.memoryUsage().heapUsed;
    };
    const empty = heap();
    return { store: new InMemoryStore(), bytes: async () => heap() - empty };
  },
  sqlite() {
    const folder = mkdtempSync(join(tmpdir(), "pawl-memory-"));
    const file = join(folder, "store.db");
    const store = new SqliteStore(file, { synchronous: "normal" });
    return {
      store,
      bytes: async () => statSync(file).size,
      drop: () => store.close().finally(() => rmSync(folder, { recursive: true })),
    };
  },
  postgres() {
    const connectionString = process.env.PAWL_TEST_POSTGRES_URL;
    if (!connectionString) throw new Error("Set PAWL_TEST_POSTGRES_URL");
    const pool = new pg.Pool({ connectionString, idleTimeoutMillis: 0 });
    const pids: unknown[] = [];
    pool.on("connect", (client) => pids.push(Reflect.get(client, "processID")));
    const schema = `pawl_bench_${process.pid}`;
    const size = "select sum(pg_total_relation_size(relid)) as bytes from pg_stat_user_tables where schemaname = $1";
    return {
      store: new PostgresStore(pool, { schema }),
      bytes: async () => Number((await pool.query(size, [schema])).rows[0].bytes),
      serverCpu: () => pids.reduce<number>((sum, pid) => sum + cpuOfProcess(pid), 0),
      drop: () => pool.query(`drop schema if exists ${schema} cascade`).then(() => pool.end()),
    };
  },
};

/** In milliseconds. NaN unless the process is on this machine, and that runs Linux. */
function cpuOfProcess(pid: unknown): number {
  try {
    return Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / 1e6;
  } catch {
    return Number.NaN;
  }
}

/** Some words out of 20,000, the first of which are far more common, as in a language. */
function itemOf(n: number): { namespace: string[]; key: string; value: object } {
  const words = Array.from(
    { length: Number(values.words) },
    (_, at) => `w${Math.floor(20_000 ** Math.abs((Math.sin(n * 12 + at) * 1e4) % 1))}`,
  );
  // Each of 1,000 rare words and tickets is in five items, whatever the size.
  const rare = n < 5000 ? n % 1000 : undefined;
  const text = [...words, rare === undefined ? "usual" : `rare${rare}`].join(" ");
  return { namespace: ["users", `u${Math.floor(n / 100)}`], key: `${n}`, value: { text, ticket: rare ?? -n } };
}

const SEARCHES: Record<string, (round: number) => [string[], { query?: string; filter?: { ticket: number } }]> = {
  "Rare word": (round) => [["users"], { query: `rare${round % 1000}` }],
  "Selective filter": (round) => [["users"], { filter: { ticket: round % 1000 } }],
  "Common words, one user": (round) => [["users", `u${round % 50}`], { query: "w1 w2 w3" }],
};

function cpuOf({ serverCpu }: Subject): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000 + (serverCpu?.() ?? 0);
}

/** The median time and the mean CPU time of `work`, after as many rounds to warm up. */
async function time(subject: Subject, rounds: number, work: (round: number) => Promise<unknown>): Promise<string> {
  for (let round = 0; round < rounds; round++) await work(round);
  const times: number[] = [];
  const cpuBefore = cpuOf(subject);
  for (let round = rounds; round < 2 * rounds; round++) {
    const start = performance.now();
    await work(round);
    times.push(performance.now() - start);
  }
  const cpu = (cpuOf(subject) - cpuBefore) / rounds;
  return `${times.sort((a, b) => a - b)[rounds >> 1]?.toFixed(3)} (${cpu.toFixed(3)})`;
}

const printRow = (cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);

async function measure(subject: Subject, sizes: number[], searchRounds: number): Promise<void> {
  const { store, bytes } = subject;
  const columns = ["Items", ...Object.keys(SEARCHES), "Put", "Put in a batch, CPU", "Bytes an item"];
  console.log("Times are in milliseconds: the median by the clock, and in brackets the mean CPU time.\n");
  printRow(columns);
  printRow(columns.map(() => "---"));
  let filled = 0;
  for (const size of sizes) {
    const [before, cpuBefore] = [filled, cpuOf(subject)];
    while (filled < size) {
      await store.batch(Array.from({ length: Math.min(BATCH_SIZE, size - filled) }, () => itemOf(filled++)));
      if (filled % 100_000 < BATCH_SIZE) console.error(`${filled} items after ${process.uptime().toFixed(0)} s`);
    }
    const batchedPut = ((cpuOf(subject) - cpuBefore) / (filled - before)).toFixed(3);
    // In memory this also collects the garbage of loading, which would slow the searches.
    const bytesPerItem = ((await bytes()) / filled).toFixed(0);
    const row = [size.toLocaleString("en")];
    for (const searchOf of Object.values(SEARCHES)) {
      const search = async (round: number): Promise<void> => {
        if ((await store.search(...searchOf(round))).length < 5) throw new Error("A search missed its items");
      };
      row.push(await time(subject, searchRounds, search));
    }
    printRow([
      ...row,
      await time(subject, PUT_ROUNDS, () => store.batch([itemOf(filled++)])),
      batchedPut,
      bytesPerItem,
    ]);
  }
}

const [name = "", ...sizes] = positionals;
const subject = BACK_ENDS[name]?.();
if (!subject) throw new Error(`Name a back end: ${Object.keys(BACK_ENDS).join(", ")}`);
// A search in memory is so short that it takes more rounds for the compiler to finish with it.
const searchRounds = name === "memory" ? 2001 : 501;
await measure(subject, sizes.length > 0 ? sizes.map(Number) : [10_000, 100_000], searchRounds).finally(subject.drop);
