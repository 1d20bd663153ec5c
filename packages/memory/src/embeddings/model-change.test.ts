import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { bundledProgram } from "@pawl/base/program.fixture";
import { describe, expect, test, vi } from "vitest";
import { scriptedModel } from "../fixtures/scripted-model.fixture.ts";
import { type Place, postgresPlaces, sqlitePlace } from "../fixtures/stores.fixture.ts";
import { InMemoryStore } from "../in-memory/in-memory-store.ts";
import type { Store, StoreOptions } from "../store/store.ts";

vi.setConfig({ testTimeout: 120_000 });
const postgres = await postgresPlaces();

const MISMATCH = { code: "EMBEDDING_MISMATCH", message: expect.stringContaining("reindex()") };
const model = (seed: string, rest = {}): StoreOptions => ({
  index: { dims: 16, embeddings: scriptedModel(seed), ...rest },
});
const fill = (store: Store, count: number) =>
  store.batch(Array.from({ length: count }, (_, n) => ({ namespace: ["n"], key: `${n}`, value: `text ${n}` })));
const best = async (store: Store, query: string, prefix: string[] = []) =>
  (await store.search(prefix, { query, limit: 1 }))[0]?.key;

/** The released version saved only the dims of a function. */
const asReleased = ({ database }: Place) =>
  database.write(`update ${database.table("store_items")} set model = '16 ""', version = '0'`);

describe.each([
  ["SQLite", sqlitePlace],
  ["PostgreSQL", () => postgres.place()],
])("on %s", (_, newPlace) => {
  test.each([false, true])("a changed function is noticed, and the same one is not (released: %s)", async (old) => {
    const place = newPlace();
    await fill(place.open(model("old")), 20);
    if (old) await asReleased(place);
    await expect(best(place.open(model("new")), "text 7")).rejects.toMatchObject(MISMATCH);
    expect(await best(place.open(model("old")), "text 7")).toBe("7");
  });

  test("a released store that two functions wrote to fits neither", async () => {
    const place = newPlace();
    await fill(place.open(model("old")), 20);
    await place.open(model("new")).put(["n"], "late", "late");
    await asReleased(place);
    for (const seed of ["old", "new"]) await expect(best(place.open(model(seed)), "x")).rejects.toMatchObject(MISMATCH);
  });

  test("two open stores with different functions never compare each other's vectors", async () => {
    const place = newPlace();
    const [one, other] = [place.open(model("old")), place.open(model("new"))];
    await Promise.all([one.put(["one"], "a", "a"), other.put(["other"], "b", "b")]);
    expect([await best(one, "a", ["one"]), await best(other, "b", ["other"])]).toEqual(["a", "b"]);
    await other.put(["one"], "c", "c");
    await expect(best(one, "a", ["one"])).rejects.toMatchObject({ ...MISMATCH, key: "c" });
    await expect(best(other, "c", ["one"])).rejects.toMatchObject({ ...MISMATCH, key: "a" });
  });

  test("noise is no change, restarts add no tag, and a tag is tested once", async () => {
    const place = newPlace();
    let calls = 0;
    const embeddings = vi.fn((texts: string[]) =>
      scriptedModel("old")(texts).map((vector) => vector.map((number) => number + 2 * Math.sin(++calls))),
    );
    for (const key of "abc") await place.open(model("", { embeddings })).put(["n"], key, key);
    const { database } = place;
    expect(await database.query(`select distinct model from ${database.table("store_items")}`)).toHaveLength(1);
    const store = place.open(model("", { embeddings }));
    const [, found] = await store.batch([
      { namespace: ["n"], key: "d", value: "d", index: false },
      { namespacePrefix: [], query: "b" },
    ]);
    expect(found.map(({ key }) => key)).toEqual(["b", expect.anything(), expect.anything(), "d"]);
    embeddings.mockClear();
    expect(await best(store, "c")).toBe("c");
    expect(embeddings.mock.calls).toEqual([[["c"]]]);
  });

  test("other default fields are no change of function, and only indexed fields are sent again", async () => {
    const place = newPlace();
    await place.open(model("old", { fields: ["title"] })).put(["n"], "k", { title: "tea", secret: "1234" });
    const embeddings = vi.fn(scriptedModel("old"));
    expect(await best(place.open(model("", { embeddings })), "tea")).toBe("k");
    expect(embeddings.mock.calls.flat(2)).toEqual(["tea", "tea"]);
  });

  test("reindex reports progress, embeds items that had no vectors, and changes nothing else", async () => {
    const place = newPlace();
    await fill(place.open(model("old", { model: "old" })), 4);
    const plain = place.open();
    await plain.put(["n"], "plain", "plain", undefined, { ttl: 5 });
    await plain.put(["n"], "hidden", "hidden", false);
    const { database } = place;
    const rows = () =>
      database.query(
        `select seq, value, version, updated_at, expires_at from ${database.table("store_items")} order by seq`,
      );
    const before = await rows();
    const store = place.open(model("", { dims: 8, embeddings: scriptedModel("new", 8) }));
    const onProgress = vi.fn();
    expect(await store.reindex({ batchSize: 2, onProgress })).toEqual({ done: 5, total: 5 });
    expect(onProgress.mock.calls.flat()).toEqual([0, 2, 4, 5].map((done) => ({ done, total: 5 })));
    expect(await rows()).toEqual(before);
    expect([await best(store, "text 2"), await best(store, "plain")]).toEqual(["2", "plain"]);
    expect(await store.reindex()).toEqual({ done: 0, total: 0 });
  });

  test("reindex keeps what is put or deleted while it embeds, also by the old model", async () => {
    const place = newPlace();
    const old = place.open(model("old"));
    await fill(old, 4);
    await asReleased(place);
    let interfere = false;
    async function embeddings(texts: string[]): Promise<number[][]> {
      if (interfere)
        await Promise.all([old.put(["n"], "1", "changed"), old.delete(["n"], "2"), old.put(["a"], "b", "b")]);
      interfere = false;
      return scriptedModel("new")(texts);
    }
    const store = place.open(model("", { embeddings }));
    expect(await store.reindex({ onProgress: ({ done }) => (interfere = done === 0) })).toEqual({ done: 4, total: 4 });
    const found = await store.search([], { query: "changed" });
    expect(found[0]).toMatchObject({ key: "1", value: "changed", score: expect.closeTo(1) });
    expect(found.map(({ key }) => key).sort()).toEqual(["0", "1", "3", "b"]);
  });

  test("reindex goes on where a killed process, or a signal, stopped it", async () => {
    const place = newPlace();
    await fill(place.open(model("old")), 45);
    const script = await bundledProgram(new URL("reindexer.fixture.ts", import.meta.url));
    const killed = promisify(execFile)(process.execPath, [script, ...place.args]);
    await expect(killed).rejects.toMatchObject({ signal: "SIGKILL" });
    const store = place.open(model("new"));
    const stop = new AbortController();
    const stopped = store.reindex({
      batchSize: 10,
      signal: stop.signal,
      onProgress: ({ done }) => done && stop.abort(),
    });
    await expect(stopped).rejects.toMatchObject({ name: "AbortError" });
    expect(await store.reindex()).toEqual({ done: 15, total: 15 });
    expect([await best(store, "text 3"), await best(store, "text 44")]).toEqual(["3", "44"]);
  });
});

test("a mismatch names both models", async () => {
  const place = sqlitePlace();
  await fill(place.open(model("old")), 1);
  await expect(best(place.open(model("old", { model: "small" })), "x")).rejects.toThrow(
    `by a function with no name (16 dims), but the store's index has the model "small" (16 dims)`,
  );
});

test.each(["embed", "distanceMetric", "feilds"])("an index refuses the unknown option %s", (option) => {
  expect(() => new InMemoryStore(model("old", { [option]: "x" }))).toThrow(`no option "${option}"`);
});

test("reindex refuses a store with no index, and options that it cannot use", async () => {
  await expect(new InMemoryStore().reindex()).rejects.toMatchObject({ argument: "index" });
  const store = new InMemoryStore(model("old"));
  await expect(store.reindex({ batchSize: 0 })).rejects.toMatchObject({ argument: "batchSize" });
  await expect(store.reindex({ progress() {} } as never)).rejects.toMatchObject({ argument: "options" });
});

test("scores do not depend on bytea_output", async () => {
  const stores = [postgres.place("-c bytea_output=escape").open(model("old")), new InMemoryStore(model("old"))];
  const scores = [];
  for (const store of stores) {
    await fill(store, 30);
    scores.push((await store.search([], { query: "text 1", limit: 30 })).map(({ score }) => score));
  }
  expect(scores[0]).toEqual(scores[1]);
});
