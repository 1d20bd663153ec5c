import { expect, onTestFinished, test, vi } from "vitest";
import { clusteredModel } from "../fixtures/clustered-model.fixture.ts";
import { type Place, postgresPlaces } from "../fixtures/stores.fixture.ts";
import type { Store } from "../store/store.ts";
import { HnswSearch } from "./hnsw.ts";

vi.setConfig({ testTimeout: 180_000 });
const postgres = await postgresPlaces();
const withPgvector = test.skipIf(!postgres.hasPgvector);

const index = { dims: 16, embeddings: clusteredModel(16, 20), fields: ["parts[*]"], model: "clusters" };
const PATIENTLY = { timeout: 120_000, interval: 100 };

const fill = (store: Store, count: number, partsOf: (n: number) => number[]) =>
  store.batch(
    Array.from({ length: count }, (_, n) => ({
      namespace: [n % 23 === 0 ? "small" : n % 3 === 0 ? "third" : "large"],
      key: `${n}`,
      value: { n, parts: partsOf(n) },
    })),
  );

async function graphs({ database }: Place): Promise<boolean[]> {
  const rows = await database.query<{ valid: boolean }>(
    `select indisvalid as valid from pg_index
    where indrelid = cast($1 as regclass) and cast(cast(indexrelid as regclass) as text) like '%pawl_store_hnsw%'`,
    [database.table("store_items")],
  );
  return rows.map(({ valid }) => valid);
}

const searchUntilBuilt = (store: Store, place: Place, count: number) =>
  vi.waitFor(async () => {
    await store.search([], { query: "1" });
    expect(await graphs(place)).toEqual(Array(count).fill(true));
  }, PATIENTLY);

withPgvector("recall is at least 0.95 in small and large namespaces, for items of one vector or several", async () => {
  const place = postgres.place();
  const [store, exact] = [300, Number.POSITIVE_INFINITY].map((exactSearchLimit) =>
    place.open({ index, exactSearchLimit }),
  ) as [Store, Store];
  await fill(store, 1200, (n) => (n % 100 === 1 ? [n, n + 10_000, n + 20_000] : n % 2 ? [n, n + 10_000] : [n]));
  await searchUntilBuilt(store, place, 2);
  const shortlist = vi.spyOn(HnswSearch.prototype, "shortlist");
  onTestFinished(() => shortlist.mockRestore());
  for (const prefix of [[], ["large"], ["third"], ["small"]]) {
    let found = 0;
    for (const query of ["50001", "50002", "50003", "10005", "20101"]) {
      const wanted = (await exact.search(prefix, { query })).map(({ key, score }) => `${key} ${score}`);
      found += (await store.search(prefix, { query })).filter(({ key, score }) =>
        wanted.includes(`${key} ${score}`),
      ).length;
      expect(shortlist.mock.settledResults.at(-1)?.value !== undefined).toBe(prefix[0] !== "small");
    }
    expect(found / 50).toBeGreaterThanOrEqual(0.95);
  }
  expect(await store.search([], { query: "20101", limit: 1 })).toMatchObject([{ key: "101" }]);
  expect(await store.search([], { query: "3", filter: { n: 8 } })).toMatchObject([{ key: "8" }]);
  const other = { ...index, dims: 4, embeddings: clusteredModel(4, 20) };
  await place.open({ index: other }).put(["large"], "foreign", { parts: [1] });
  await expect(store.search([], { query: "1" })).rejects.toMatchObject({ code: "EMBEDDING_MISMATCH", key: "foreign" });
});

withPgvector("a build holds up no write, search or close, and one that was cut off is made again", async () => {
  const place = postgres.place();
  const { database } = place;
  const first = place.open({ index, exactSearchLimit: 100 });
  await fill(first, 150, (n) => [n]);
  const table = database.table("store_items");
  const BUILDERS =
    "from pg_stat_progress_create_index where relid = cast($1 as regclass) and datname = current_database()";
  // A build waits for older snapshots, so this one keeps it from ending.
  await database.transaction("read", async (sql) => {
    await sql.query("select 1");
    await vi.waitFor(async () => {
      await first.search([], { query: "1" });
      expect(await database.query(`select 1 ${BUILDERS} and phase like '%old snapshots'`, [table])).toHaveLength(1);
    }, PATIENTLY);
    await first.put(["large"], "meanwhile", { parts: [7000] });
    expect(await first.search([], { query: "7000", limit: 1 })).toMatchObject([{ key: "meanwhile" }]);
    await first.close();
    await database.query(`select pg_cancel_backend(pid) ${BUILDERS}`, [table]);
    await vi.waitFor(async () => expect(await database.query(`select 1 ${BUILDERS}`, [table])).toEqual([]), PATIENTLY);
  });
  const second = place.open({ index, exactSearchLimit: 100 });
  await searchUntilBuilt(second, place, 1);
  expect(
    await database.query("select 1 from pg_index where indrelid = cast($1 as regclass) and not indisvalid", [table]),
  ).toEqual([]);
  expect(await second.search([], { query: "7000", limit: 1 })).toMatchObject([{ key: "meanwhile" }]);
});

test("exactSearchLimit must be a number of items", () => {
  for (const exactSearchLimit of [0, 1.5, "9" as never]) {
    expect(() => postgres.place().open({ exactSearchLimit })).toThrow("exactSearchLimit");
  }
});
