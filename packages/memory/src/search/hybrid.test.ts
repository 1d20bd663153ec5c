import { describe, expect, test } from "vitest";
import { scriptedModel } from "../fixtures/scripted-model.fixture.ts";
import { postgresPlaces, sqlitePlace } from "../fixtures/stores.fixture.ts";
import { InMemoryStore } from "../in-memory/in-memory-store.ts";
import type { StoreOptions } from "../store/store.ts";

const postgres = await postgresPlaces();

/** A scripted model that knows food and travel, and nothing of order numbers. */
const embeddings = (texts: string[]) => texts.map((text) => [+/pizza|hungry/.test(text), +/train/.test(text), 0.1]);

describe.each([
  ["in memory", (options?: StoreOptions) => new InMemoryStore(options)],
  ["on SQLite", (options?: StoreOptions) => sqlitePlace().open(options)],
  ["on PostgreSQL", (options?: StoreOptions) => postgres.place().open(options)],
])("hybrid search %s", { timeout: 60_000 }, (_, open) => {
  test("puts first what both rankings find, and obeys filters", async () => {
    const store = open({ index: { dims: 3, embeddings, fields: ["text"] } });
    await store.put(["n"], "hidden", { text: "pizza zx81" }, false);
    const texts = { neither: "a train", meaning: "a pizza", words: "train zx81", both: "pizza zx81" };
    for (const [key, text] of Object.entries(texts)) await store.put(["n"], key, { text, kind: key });
    const search = (options = {}) => store.search(["n"], { query: "hungry zx81", hybrid: true, ...options });
    const found = await search();
    expect(found.map(({ key }) => key)).toEqual(["both", "words", "meaning", "neither", "hidden"]);
    expect([found[0]?.score, found[4]?.score]).toEqual([1, undefined]);
    expect(await search({ filter: { kind: "words" } })).toMatchObject([{ key: "words" }]);
    expect(await search({ hybrid: false, limit: 1 })).toMatchObject([{ key: "meaning" }]);
  });

  test("gives pages that fit together", async () => {
    const store = open({ index: { dims: 16, embeddings: scriptedModel("") } });
    await store.batch(
      Array.from({ length: 240 }, (_, n) => ({ namespace: ["n"], key: `${n}`, value: `w${n % 2} ${n}` })),
    );
    const keys = async (offset: number, limit: number) =>
      (await store.search([], { query: "w1", hybrid: true, offset, limit })).map(({ key }) => key);
    const all = await keys(0, 240);
    expect(new Set(all).size).toBe(240);
    expect([...(await keys(0, 30)), ...(await keys(30, 130)), ...(await keys(160, 80))]).toEqual(all);
  });

  test("is refused without an index", async () => {
    await expect(open().search([], { query: "tea", hybrid: true })).rejects.toMatchObject({ argument: "hybrid" });
  });
});
