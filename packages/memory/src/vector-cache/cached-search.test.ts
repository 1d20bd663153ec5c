import { describe, expect, onTestFinished, test, vi } from "vitest";
import { clusteredModel } from "../fixtures/clustered-model.fixture.ts";
import { sqlitePlace } from "../fixtures/stores.fixture.ts";
import { InMemoryStore } from "../in-memory/in-memory-store.ts";
import { SqlBackend } from "../sql/sql-backend.ts";
import type { Store, StoreOptions } from "../store/store.ts";
import { VectorCache } from "./vector-cache.ts";
import { VectorTable } from "./vector-table.ts";

vi.setConfig({ testTimeout: 120_000 });

const index = { dims: 21, embeddings: clusteredModel(21, 7), fields: ["parts[*]"], model: "clusters" };

/** Some items tie, some have two vectors, some have none, and some expire. */
const putOf = (n: number, shift = 0) => ({
  namespace: ["n", `${n % 2}`],
  key: `${n}`,
  value: { n, parts: n % 11 === 0 ? [] : n % 5 === 0 ? [n + shift, n + 5000] : [(n + shift) % 250] },
  options: { ttl: n % 3 === 0 ? 1 : null },
});
const range = (count: number) => Array.from({ length: count }, (_, n) => n);

function spyOnCandidates() {
  const spy = vi.spyOn(VectorTable.prototype, "candidates");
  onTestFinished(() => spy.mockRestore());
  return spy;
}

/** A page of more than 1,000 is found by comparing every vector. */
async function expectSameAsScan(store: Store, query: string): Promise<void> {
  for (const prefix of [["n"], ["n", "1"]]) {
    for (const filter of [undefined, { n: { $lt: 30 } }]) {
      const all = await store.search(prefix, { query, filter, limit: 1001, refreshTtl: false });
      for (const [offset, limit] of [
        [0, 1],
        [3, 10],
        [0, 1000],
      ] as const) {
        const page = await store.search(prefix, { query, filter, offset, limit, refreshTtl: false });
        expect(page.map(({ key, score }) => `${key} ${score}`)).toEqual(
          all.slice(offset, offset + limit).map(({ key, score }) => `${key} ${score}`),
        );
      }
    }
  }
}

describe.each([
  ["in memory", (options: StoreOptions) => Array<Store>(2).fill(new InMemoryStore(options))],
  [
    "on SQLite, where another connection writes",
    (options: StoreOptions) => {
      const { open } = sqlitePlace();
      return [open(options), open(options)];
    },
  ],
])("search by meaning %s", (_, open) => {
  test("gives what comparing every vector gives, through puts, deletes and expiry", async () => {
    let now = 0;
    const [reader, writer] = open({ index, clock: () => now }) as [Store, Store];
    const candidates = spyOnCandidates();
    await writer.batch(range(600).map((n) => putOf(n)));
    await expectSameAsScan(reader, "17");
    expect(candidates.mock.results[0]?.value.ids.length).toBeLessThan(100);
    await writer.batch(range(350).map((n) => (n % 4 ? putOf(2 * n + 1, 9) : { ...putOf(n), value: null })));
    await expectSameAsScan(reader, "26");
    now = 60_000;
    await expectSameAsScan(reader, "5015");
  });
});

test("a SQLite store reads its vectors again only when it is further behind than the log", async () => {
  const { open, database } = sqlitePlace();
  const [reader, writer] = [open({ index }), open({ index })];
  const [start, scan] = [vi.spyOn(VectorCache.prototype, "start"), vi.spyOn(SqlBackend.prototype, "scan")];
  onTestFinished(() => void vi.restoreAllMocks());
  const best = async (query: string) => (await reader.search([], { query, limit: 1 }))[0]?.key;
  await writer.batch(range(250).map((n) => putOf(n)));
  expect(await best("17")).toBe("17");
  await writer.put(["n"], "new", { parts: [9001] });
  expect([await best("9001"), start.mock.calls.length]).toEqual(["new", 1]);
  await writer.put(["n"], "missed", { parts: [9002] });
  for (let round = 0; round < 50; round++)
    await database.write("update pawl_store_items set vectors = vectors where item_key <> '\"missed\"'");
  expect(await database.query("select count(*) as n from pawl_store_vector_log")).toEqual([{ n: 10_000 }]);
  expect([await best("9002"), start.mock.calls.length]).toEqual(["missed", 2]);
  expect(scan).not.toHaveBeenCalled();
});

test("a cached SQLite store sees its batch's own writes, another model's write, and a reindex", async () => {
  const { open } = sqlitePlace();
  const store = open({ index });
  await store.batch(range(250).map((n) => putOf(n)));
  const search = { namespacePrefix: [], query: "9001", limit: 1 };
  await store.batch([search]);
  const [, found] = await store.batch([{ namespace: ["n"], key: "new", value: { parts: [9001] } }, search]);
  expect(found).toMatchObject([{ key: "new" }]);
  await open({ index: { ...index, model: "other" } }).put(["n"], "foreign", { parts: [3] });
  await expect(store.batch([search])).rejects.toMatchObject({ code: "EMBEDDING_MISMATCH", key: "foreign" });
  await open({ index }).reindex();
  expect(await store.batch([search])).toMatchObject([[{ key: "new" }]]);
});

test("the cache drops the least used prefix to stay within its size, and gives up one that cannot fit", () => {
  const cache = new VectorCache<number>(600_000);
  const item = { model: "m", vectors: [new Float32Array(1024).fill(1 / 32)] };
  const fill = (prefix: string, count: number) => {
    cache.start(prefix, 1024);
    return cache.add(
      prefix,
      range(count).map((n) => [n, item]),
    );
  };
  expect([fill("a ", 180), fill("b ", 180), cache.get("a ") !== undefined, fill("c ", 180)]).not.toContain(false);
  expect(["a ", "b ", "c "].map((prefix) => cache.has(prefix))).toEqual([true, false, true]);
  for (const n of range(1000)) {
    cache.update("c d ", n, item);
    expect(cache.bytes).toBeLessThanOrEqual(600_000);
  }
  expect([cache.has("c "), cache.get("c ")]).toEqual([true, undefined]);
});
