import { Codec } from "@pawl/storage";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { storeConformance } from "../conformance/stores.ts";
import { selectFields } from "../items/field-path.ts";
import { InMemoryStore } from "./in-memory-store.ts";
import { SortedStrings } from "./sorted-strings.ts";

describe("InMemoryStore", () => {
  for (const { name, run } of storeConformance((options) => new InMemoryStore(options))) test(name, run);

  test("decodes only the page that it returns", async () => {
    class Probe {}
    let decoded = 0;
    const classes = [{ name: "Probe", class: Probe, encode: () => 0, decode: () => ++decoded }];
    const store = new InMemoryStore({ classes });
    await store.batch(
      Array.from({ length: 3000 }, (_, n) => ({ namespace: [`u${n % 7}`], key: `${n}`, value: new Probe() })),
    );
    decoded = 0;
    await store.search([], { offset: 2000, limit: 3 });
    expect(decoded).toBe(3);
  });

  test("finds the best matches across many pages", async () => {
    const store = new InMemoryStore({
      index: {
        dims: 2,
        fields: ["n"],
        embeddings: (texts) => texts.map((n) => [Math.cos(+n / 1000), Math.sin(+n / 1000)]),
      },
    });
    await store.batch(
      Array.from({ length: 300 }, (_, n) => ({ namespace: ["n"], key: `${n * 10}`, value: { n: n * 10 } })),
    );
    await store.batch(
      Array.from({ length: 2500 }, (_, n) => ({ namespace: [n % 2 ? "a" : "z"], key: `${n}`, value: { n: 0 } })),
    );
    expect((await store.search([], { query: "1502", limit: 3 })).map(({ key }) => key)).toEqual([
      "1500",
      "1510",
      "1490",
    ]);
  });

  test("frees expired items when asked, and on a write once the interval has passed", async () => {
    let now = 0;
    const store = new InMemoryStore({ clock: () => now, ttl: { defaultTtl: 1 } });
    await store.put(["n"], "a", {});
    now = 60_000;
    expect(await store.sweepExpiredItems()).toBe(1);
    await store.put(["n"], "b", {});
    now = 6 * 60_000;
    await store.put(["other"], "c", {});
    expect(await store.sweepExpiredItems()).toBe(0);
  });

  test("refuses options that it cannot use", () => {
    expect(() => new InMemoryStore({ index: { dims: 0, embeddings: () => [] } })).toThrow('"index.dims"');
    expect(() => new InMemoryStore({ index: { dims: 1, embeddings: "openai:x" as never } })).toThrow(
      '"index.embeddings"',
    );
    expect(() => new InMemoryStore({ ttl: 5 as never })).toThrow("defaultTtl");
    expect(() => new Codec([{ name: "X" } as never])).toThrow("classes[0]");
  });
});

test.each([
  ["a.b", [1]],
  ["$.a.b", [1]],
  ["list[0].t", ["x"]],
  ["list[-1].t", ["y"]],
  ["list[*].t", ["x", "y"]],
  ["a.*", [1, 2]],
  ["{a.c, list[1].t}", [2, "y"]],
  ["a.missing.deeper", []],
  ["a.constructor", []],
])("the field path %s selects %j", (path, parts) => {
  expect(selectFields({ a: { b: 1, c: 2 }, list: [{ t: "x" }, { t: "y" }] }, [path])).toEqual(parts);
});

test("SortedStrings agrees with a sorted list through adds and deletes", () => {
  const sorted = new SortedStrings();
  const model = new Set<string>();
  const toggles = fc.sample(fc.nat(3000).map(String), { seed: 1, numRuns: 8000 });
  for (const text of [...toggles, ...toggles.filter((text) => text < "2")]) {
    if (model.delete(text)) sorted.delete(text);
    else {
      model.add(text);
      sorted.add(text);
    }
  }
  const listed: string[] = [];
  for (let text = sorted.firstFrom(""); text !== undefined; text = sorted.firstFrom(`${text} `)) listed.push(text);
  expect(listed.length).toBeGreaterThan(512);
  expect(listed).toEqual([...model].sort());
});

test("refuses a condition that it could not obey, and writes nothing", async () => {
  const store = new InMemoryStore();
  const item = { namespace: ["n"], key: "k" };
  const guarded = { ...item, value: 1, options: { ifVersion: null } };
  for (const refused of [
    () => store.put(["n"], "k", 1, undefined, { ifversion: null }),
    () => store.put(["n"], "k", 1, undefined, { ifVersion: 1 }),
    () => store.put(["n"], "k", 1, undefined, { ifVersion: undefined }),
    () => store.delete(["n"], "k", { ifVersion: undefined }),
    () => store.put(["n"], "k", 1, undefined, { keepSettings: true }),
    () => store.put(["n"], "k", 1, false, { ifVersion: "0", keepSettings: true }),
    () => store.delete(["n"], "k", { ttl: 1 }),
    () => store.batch([guarded, item]),
    () => store.batch([guarded, { ...item, value: 2 }]),
  ]) {
    await expect(refused()).rejects.toMatchObject({ code: "INVALID_STORE_ARGUMENT" });
  }
  expect(await store.search([])).toEqual([]);
});

test("embeds only the fields that an item had, when a put keeps its settings", async () => {
  const embedded: string[] = [];
  const embeddings = (texts: string[]) => texts.map((text) => [embedded.push(text)]);
  const store = new InMemoryStore({ index: { dims: 1, embeddings } });
  await store.put(["n"], "k", { title: "old" }, ["title"]);
  const options = { ifVersion: (await store.get(["n"], "k"))?.version, keepSettings: true };
  await store.put(["n"], "k", { title: "new", body: "secret" }, undefined, options);
  expect(embedded).toEqual(["old", "new"]);
});
