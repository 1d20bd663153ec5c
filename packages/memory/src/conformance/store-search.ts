import assert from "node:assert/strict";
import { keysOf, putAll, type StoreCases } from "./case.ts";

/** A stand-in for an embedding model: it counts three words. */
const embeddings = (texts: string[]): number[][] =>
  texts.map((text) => ["cat", "dog", "fish"].map((word) => text.split(word).length - 1));

/** Order, paging, filters, and search by words and by meaning. */
export const searchCases: StoreCases = {
  async "orders by namespace, then oldest first, and a replaced item keeps its place"(open) {
    const store = await open({ clock: () => 0 });
    await store.put(["n", "deeper"], "first", {});
    await putAll(store, { z: {}, a: {}, m: {} });
    await store.put(["n"], "z", { again: true });
    await store.delete(["n"], "a");
    await store.put(["n"], "a", {});
    assert.deepEqual(await keysOf(store.search(["n"])), ["z", "m", "a", "first"]);
  },

  async "pages after filtering, ten at a time by default"(open) {
    const store = await open();
    await putAll(store, Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`k${n}`, { odd: n % 2 === 1 }])));
    assert.equal((await store.search(["n"])).length, 10);
    assert.deepEqual(await store.search(["n"], { limit: 0 }), []);
    assert.deepEqual(await keysOf(store.search(["n"], { filter: { odd: true }, offset: 2, limit: 2 })), ["k5", "k7"]);
  },

  async "filters by value, operator and nested field"(open) {
    const store = await open();
    await putAll(store, {
      a: { n: 1, tags: ["x"], owner: { name: "ada", age: 36 }, at: new Date(10), day: "2024-01-02" },
      b: { n: 10n, tags: ["x", "y"], owner: { name: "bob" }, at: new Date(20), day: "2024-03-01" },
      c: { n: "10", owner: null },
      d: {},
    });
    const expectations: [object, string][] = [
      [{}, "abcd"],
      [{ n: 1 }, "a"],
      [{ n: { $ne: 1 } }, "bcd"],
      [{ n: { $gt: 1 } }, "b"],
      [{ n: { $gte: 1, $lt: 10 } }, "a"],
      [{ n: { $lte: 10 } }, "ab"],
      [{ n: { $in: [1, "10"] } }, "ac"],
      [{ tags: { $nin: [["x"]] } }, "bcd"],
      [{ tags: ["x"] }, "a"],
      [{ owner: { name: "ada" } }, "a"],
      [{ owner: { $eq: { name: "ada" } } }, ""],
      [{ owner: { age: { $gt: 30 } }, n: 1 }, "a"],
      [{ owner: null }, "c"],
      [{ owner: undefined }, "d"],
      [{ at: new Date(20) }, "b"],
      [{ at: { $lt: new Date(15) } }, "a"],
      [{ day: { $gt: "2024-02" } }, "b"],
      [{ constructor: { $ne: undefined } }, ""],
    ];
    for (const [filter, keys] of expectations) {
      assert.deepEqual([filter, (await keysOf(store.search(["n"], { filter }))).join("")], [filter, keys]);
    }
  },

  async "refuses a filter that it cannot apply"(open) {
    const store = await open();
    await assert.rejects(store.search([], { filter: { n: { $gtee: 1 } } }), /"\$gtee"/);
    await assert.rejects(store.search([], { filter: { n: { $in: 1 } } }), { argument: "filter.n.$in" });
    await assert.rejects(store.search([], { filter: { n: { $gt: null } } }), { argument: "filter.n.$gt" });
  },

  async "searches by words when there is no index"(open) {
    const store = await open();
    await putAll(store, {
      one: { text: "Likes PIZZA." },
      both: { notes: [{ text: "pizza from Napoli" }] },
      neither: { pizza: "pizzazz" },
      chinese: { text: "我喜欢披萨" },
    });
    await store.put(["n"], "hidden", { text: "pizza" }, false);
    await store.put(["n"], "elsewhere", { title: "soup", text: "pizza" }, ["title"]);
    const found = await store.search(["n"], { query: "napoli, pizza?" });
    assert.deepEqual(
      found.map(({ key }) => key),
      ["both", "one"],
    );
    const [best = 0, next = 0] = found.map(({ score }) => score);
    assert.ok(best > next && next > 0, "Scores must be above 0, and higher for a better match");
    assert.deepEqual(await keysOf(store.search(["n"], { query: "披萨" })), ["chinese"]);
    assert.equal((await store.search(["n"], { query: " " })).length, 6);
  },

  async "ranks by meaning, with filters and pages, and puts unindexed items last"(open) {
    const store = await open({ index: { dims: 3, embeddings } });
    await store.put(["n"], "unindexed", { text: "cat" }, false);
    await putAll(store, { dog: { text: "dog" }, mixed: { text: "cat dog", old: true }, cat: { text: "cat" } });
    const found = await store.search(["n"], { query: "cat" });
    assert.deepEqual(
      found.map(({ key, score }) => `${key} ${score?.toFixed(3)}`),
      ["cat 1.000", "mixed 0.707", "dog 0.000", "unindexed undefined"],
    );
    assert.deepEqual(await keysOf(store.search(["n"], { query: "cat", offset: 1, limit: 1 })), ["mixed"]);
    assert.deepEqual(await keysOf(store.search(["n"], { query: "cat", filter: { old: true } })), ["mixed"]);
  },

  async "scores an item by its best field, and drops its old vectors when it is replaced"(open) {
    const store = await open({ index: { dims: 3, embeddings, fields: ["pets[*].kind"] } });
    const score = async (query: string): Promise<unknown> => (await store.search(["n"], { query }))[0]?.score;
    await store.put(["n"], "k", { pets: [{ kind: "cat" }, { kind: "dog" }], food: "fish" });
    assert.deepEqual([await score("dog"), await score("fish")], [1, 0]);
    await store.put(["n"], "k", { pets: [{ kind: "dog" }], food: "fish" }, ["food"]);
    assert.deepEqual([await score("dog"), await score("fish")], [0, 1]);
  },

  async "writes nothing when embedding fails"(open) {
    const failures = [() => Promise.reject(new Error("down")), () => [[1, 2]], () => [], () => [[1, Number.NaN, 0]]];
    let embed: () => Promise<number[][]> | number[][];
    const store = await open({ index: { dims: 3, embeddings: () => embed() } });
    for (embed of failures) await assert.rejects(store.put(["n"], "k", { text: "cat" }), { code: "EMBEDDING_FAILED" });
    assert.equal(await store.get(["n"], "k"), null);
  },
};
