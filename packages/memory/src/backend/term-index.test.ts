import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { queryWords, splitWords, wordForms } from "@pawl/base";
import type { PutOperation, SearchOperation } from "@pawl/graph";
import { Codec, type Database, PostgresDatabase, SqliteDatabase } from "@pawl/storage";
import { freshName, startPostgres } from "@pawl/storage/postgres.fixture";
import fc from "fast-check";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { InMemoryStore } from "../in-memory/in-memory-store.ts";
import { compileFilter } from "../items/filter.ts";
import { placeOf, scopesOf } from "../sql/sql-index-tables.ts";
import { SqlStore } from "../sql/sql-stores.ts";
import type { Store, StoreOptions } from "../store/store.ts";

vi.setConfig({ testTimeout: 300_000 });

const folder = mkdtempSync(join(tmpdir(), "pawl-terms-"));
const postgres = await startPostgres();

afterAll(async () => {
  rmSync(folder, { recursive: true });
  await postgres.close();
}, 60_000);

function openDatabase(title: string): Database {
  const database =
    title === "SQLite"
      ? new SqliteDatabase(join(folder, freshName()), { synchronous: "normal" })
      : new PostgresDatabase(postgres.url, { schema: freshName() });
  onTestFinished(() => database.close());
  return database;
}

const open = (title: string, options?: StoreOptions): Store =>
  title === "memory" ? new InMemoryStore(options) : new SqlStore(openDatabase(title), options);

const TITLES = ["memory", "SQLite", "PostgreSQL"];

/** Two labels whose postings lie in one place. */
const TWINS = ((): string[] => {
  const labels = new Map<string, string>();
  for (let n = 0; ; n++) {
    const place = placeOf(scopesOf(`t${n} `));
    if (labels.has(place)) return [labels.get(place) as string, `t${n}`];
    labels.set(place, `t${n}`);
  }
})();

const maybe = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const WORDS = ["cat", "Cat", "dog", "café", "CAFE", "서울", "서울에", "北京", "北京市", "东京", "x".repeat(40), "\0?"];
const text = fc.array(fc.constantFrom(...WORDS), { maxLength: 5 }).map((words) => words.join(" "));
const tag = fc.constantFrom<unknown>(0, -0, "0", 0n, Number.NaN, null, undefined, true, new Date(0), ["a"], { a: 0 });
const label = fc.constantFrom(...TWINS, "l".repeat(700));
const address = { namespace: fc.array(label, { minLength: 1, maxLength: 2 }), key: fc.constantFrom("a", "b", "c") };
const write = fc.record({
  ...address,
  value: fc.option(fc.record({ text, title: text, tag, in: fc.record({ tag }, { noNullPrototype: true }) }), {
    freq: 5,
  }),
  index: maybe(fc.constantFrom<false | string[]>(false, ["text"], ["text", "title"])),
  options: fc.record({ ttl: fc.constantFrom(null, 1, 3) }),
});
const condition = fc.oneof(
  tag,
  tag.map(($eq) => ({ $eq })),
  tag.map(($ne) => ({ $ne })),
  fc.array(tag, { maxLength: 4 }).map(($in) => ({ $in })),
  fc.constantFrom({ 0: "a" }, { length: 1 }),
);
const filter = fc.oneof(
  condition.map((tag) => ({ tag })),
  condition.map((tag) => ({ in: { tag } })),
  fc.tuple(condition, condition).map(([tag, inner]) => ({ tag, in: { tag: inner } })),
);
const search = fc.record({
  namespacePrefix: fc.array(label, { maxLength: 2 }),
  query: maybe(text.filter((query) => query !== "")),
  filter: maybe(filter),
  limit: fc.integer({ min: 1, max: 8 }),
  offset: fc.constantFrom(0, 0, 1),
});
const step = fc.record({
  wait: fc.nat(40_000),
  writes: fc.array(write, { maxLength: 8 }),
  byVersion: fc.boolean(),
  searches: fc.array(search, { minLength: 3, maxLength: 5 }),
});

/** The strings and numbers of the values above. */
function textsIn(value: unknown): string[] {
  if (typeof value === "object") return Object.values(value ?? {}).flatMap(textsIn);
  return value === undefined || typeof value === "boolean" ? [] : [String(value)];
}

/** The oracle. It lists every item under the prefix, and filters and scores them as a textbook would. */
async function byScan(store: Store, operation: SearchOperation, fieldsOf: Map<string, PutOperation["index"]>) {
  const { namespacePrefix, query, filter, offset = 0, limit = 10 } = operation;
  const items = (await store.search(namespacePrefix, { limit: Infinity })).map((item) => {
    const fields = fieldsOf.get(`${item.namespace}/${item.key}`);
    const parts = fields === undefined ? item.value : (fields || []).map((field) => item.value[field]);
    const words = textsIn(parts).flatMap(splitWords);
    return { item, length: words.length, forms: words.flatMap(wordForms), score: 0 };
  });
  const worded = items.filter(({ length }) => length > 0);
  const average = worded.reduce((sum, { length }) => sum + length, 0) / worded.length;
  for (const word of queryWords(query ?? "")) {
    const holders = worded.filter(({ forms }) => forms.includes(word));
    const idf = Math.log((worded.length + 1) / (holders.length + 0.5));
    for (const each of holders) {
      const tf = each.forms.filter((form) => form === word).length;
      each.score += (idf * tf * 2.2) / (tf + 1.2 * (0.25 + (0.75 * each.length) / average));
    }
  }
  return items
    .filter(({ item, score }) => (!query || score > 0) && (!filter || compileFilter(filter)(item.value)))
    .sort((left, right) => (Math.abs(right.score - left.score) < 1e-12 ? 0 : right.score - left.score))
    .slice(offset, offset + limit)
    .map(({ item, score }) => ({ ...item, ...(query && { score: expect.closeTo(score, 10) }) }));
}

test("every back end finds and scores as a scan does, through writes, deletes, expiry and batches", async () => {
  let now = 0;
  let hits = 0;
  const options = { clock: () => now, ttl: { sweepIntervalMinutes: 2, refreshOnRead: false } };
  const stores = TITLES.map((title) => open(title, options));
  const fieldsOf = new Map<string, PutOperation["index"]>();
  for (const { wait, writes, byVersion, searches } of fc.sample(step, { seed: 16, numRuns: 60 })) {
    now += wait;
    for (const { namespace, key, index } of writes) fieldsOf.set(`${namespace}/${key}`, index);
    const answers = [];
    for (const store of stores) {
      for (const each of byVersion ? writes : []) {
        const ifVersion = (await store.get(each.namespace, each.key))?.version ?? null;
        await store.batch([{ ...each, options: { ...each.options, ifVersion } }]);
      }
      const found = (await store.batch([...(byVersion ? [] : writes), ...searches])).slice(-searches.length);
      for (const [at, each] of searches.entries()) expect(found[at]).toEqual(await byScan(store, each, fieldsOf));
      answers.push(found.flat().map((item) => ({ ...item, version: undefined })));
    }
    for (const answer of answers) expect(answer).toEqual(answers[0]);
    hits += answers[0]?.length ?? 0;
  }
  expect(hits).toBeGreaterThan(100);
});

describe.each(TITLES)("in %s", (title) => {
  test("the items of one namespace change no score in another", async () => {
    let now = 0;
    const store = open(title, { clock: () => now });
    const [own, other] = TWINS as [string, string];
    await store.put([own], "a", "secret plan");
    await store.put([own, "deep"], "b", "a plan for lunch");
    const search = () => store.search([own], { query: "secret plan" });
    const before = await search();
    await store.put([other], "a", "secret secret and many more words");
    await store.put([`${own}0`], "b", "plan", undefined, { ttl: 1 });
    expect(await search()).toEqual(before);
    now = 60_000;
    expect(await search()).toEqual(before);
    expect(before).toHaveLength(2);
  });

  test("among thousands of items, a search decodes few and a common filter misses none", async () => {
    const store = open(title);
    const values = Array.from({ length: 4400 }, (_, n) => ({ n, late: n >= 2950, odd: n % 2 === 1, all: true }));
    await store.batch(values.map((value) => ({ namespace: ["n"], key: `${value.n}`, value, index: ["n", "x"] })));
    const keysOf = async (options: object) => (await store.search([], options)).map(({ key }) => Number(key));
    const decode = vi.spyOn(Codec.prototype, "decode");
    onTestFinished(() => decode.mockRestore());
    expect(await keysOf({ query: "4321" })).toEqual([4321]);
    expect(await keysOf({ filter: { all: true, n: { $in: [4321, 7] } } })).toEqual([7, 4321]);
    expect(decode.mock.calls.length).toBeLessThan(10);
    const expected = values.filter(({ late, odd }) => late && odd).map(({ n }) => n);
    expect(await keysOf({ filter: { late: true, odd: true }, limit: Infinity })).toEqual(expected);
    const query = values.map(({ n }) => n).join(" ");
    expect(await keysOf({ query, filter: { late: true, odd: true }, limit: Infinity })).toEqual(expected);
  });

  test("writers at once leave the scores that one writer would", async () => {
    const [store, model] = [open(title), new InMemoryStore()];
    const put = (n: number) => store.put(["n", `${n % 3}`], `${n % 20}`, n % 7 ? `cat ${"dog ".repeat(n % 5)}` : null);
    await Promise.all(Array.from({ length: 120 }, (_, n) => put(n)));
    for (const { namespace, key, value } of await store.search([], { limit: 100 }))
      await model.put(namespace, key, value);
    const scores = async (from: Store) =>
      (await from.search(["n"], { query: "cat dog", limit: 100 })).map(({ score }) => score);
    expect(await scores(store)).toEqual(await scores(model));
  });
});

test.each(TITLES.slice(1))("on %s, deleted and swept items leave nothing in the index", async (title) => {
  let now = 0;
  const database = openDatabase(title);
  const store = new SqlStore(database, { clock: () => now });
  await store.put(["a", "b"], "deleted", { text: "first" });
  await store.put(["a", "b"], "deleted", { text: "second words" });
  await store.put(["c"], "swept", { text: "third" }, undefined, { ttl: 1 });
  await store.delete(["a", "b"], "deleted");
  now = 60_000;
  await store.sweepExpiredItems();
  for (const table of ["postings", "terms", "totals"]) {
    expect(await database.query(`select * from ${database.table(`store_${table}`)}`)).toEqual([]);
  }
});
