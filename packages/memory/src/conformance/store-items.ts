import assert from "node:assert/strict";
import { awkwardValues } from "@pawl/storage";
import { keysOf, type StoreCases } from "./case.ts";

class Money {
  readonly cents: bigint;

  constructor(cents: bigint) {
    this.cents = cents;
  }
}

/** `get`, `put`, `delete` and `batch`. */
export const itemCases: StoreCases = {
  async "gives back an item with its address, and keeps createdAt when it is replaced"(open) {
    let now = 1000;
    const store = await open({ clock: () => now });
    await store.put(["users", "ada"], "prefs", { theme: "dark", size: 1 });
    now = 2000;
    await store.put(["users", "ada"], "prefs", { theme: "light" });
    const { version: _, ...item } = (await store.get(["users", "ada"], "prefs")) ?? {};
    assert.deepEqual(item, {
      namespace: ["users", "ada"],
      key: "prefs",
      value: { theme: "light" },
      createdAt: new Date(1000),
      updatedAt: new Date(2000),
    });
  },

  async "gives null for an item that is missing or deleted"(open) {
    const store = await open();
    await store.delete(["n"], "k");
    await store.put(["n"], "k", {});
    assert.equal(await store.get(["n"], "other"), null);
    await store.delete(["n"], "k");
    assert.equal(await store.get(["n"], "k"), null);
  },

  async "copies values in and out"(open) {
    const store = await open();
    const value = { tags: ["a"] };
    const pending = store.put(["n"], "k", value);
    value.tags.push("changed before the put settled");
    await pending;
    (await store.get(["n"], "k"))?.value.tags.push("changed after get");
    (await store.search(["n"]))[0]?.value.tags.push("changed after search");
    assert.deepEqual((await store.get(["n"], "k"))?.value, { tags: ["a"] });
  },

  async "gives back values that JSON or a database would change"(open) {
    const store = await open();
    const value = awkwardValues();
    await store.put(["n"], "k", value);
    assert.deepEqual((await store.get(["n"], "k"))?.value, value);
  },

  async "stores a bare string, number, boolean or list"(open) {
    const store = await open();
    for (const value of ["", "null", 0, 1.5, false, true, [], ["a", 1], "likes maps"]) {
      await store.put(["n"], "k", value);
      assert.deepEqual((await store.get(["n"], "k"))?.value, value);
    }
    assert.equal((await store.search<string>(["n"], { query: "maps" }))[0]?.value.toUpperCase(), "LIKES MAPS");
    assert.deepEqual(await store.search(["n"], { filter: { length: 10 } }), []);
  },

  async "refuses what it cannot give back, names its path, and keeps the old value"(open) {
    const store = await open();
    await store.put(["n"], "k", { kept: true });
    const loop: Record<string, unknown> = {};
    loop.self = loop;
    for (const [bad, path] of [
      [loop, "value.list[0].self"],
      [new Money(1n), "value.list[0]"],
      [() => 1, "value.list[0]"],
    ]) {
      await assert.rejects(store.put(["n"], "k", { list: [bad] }), { code: "UNSTORABLE_VALUE", path });
    }
    assert.deepEqual((await store.get(["n"], "k"))?.value, { kept: true });
  },

  async "stores instances of a registered class"(open) {
    const store = await open({
      classes: [{ name: "Money", class: Money, encode: (money) => money.cents, decode: (cents) => new Money(cents) }],
    });
    await store.put(["n"], "k", { price: new Money(250n) });
    assert.deepEqual((await store.get(["n"], "k"))?.value, { price: new Money(250n) });
  },

  async "takes any string as a key"(open) {
    const store = await open();
    const keys = ["", "a", "A", "a\0b", "a\0c", "\ud83d", "\ud83e", "__proto__", "%", "k".repeat(10_000)];
    for (const key of keys) await store.put(["n"], key, { key });
    for (const key of keys) assert.deepEqual((await store.get(["n"], key))?.value, { key });
    assert.deepEqual(await keysOf(store.search(["n"])), keys);
  },

  async "refuses a wrong key, value or page, and names it"(open) {
    const store = await open();
    const calls: [string, () => Promise<unknown>][] = [
      ["key", () => store.put(["n"], 1 as never, {})],
      ["key", () => store.get(["n"], undefined as never)],
      ["value", () => store.put(["n"], "k", undefined as never)],
      ["index", () => store.put(["n"], "k", {}, ["a[x"])],
      ["ttl", () => store.put(["n"], "k", {}, undefined, { ttl: -1 })],
      ["limit", () => store.search([], { limit: -1 })],
      ["offset", () => store.search([], { offset: 1.5 })],
      ["maxDepth", () => store.listNamespaces({ maxDepth: 0 })],
      ["operations", () => store.batch([{} as never])],
    ];
    for (const [argument, call] of calls) await assert.rejects(call, { code: "INVALID_STORE_ARGUMENT", argument });
  },

  async "runs a batch in order"(open) {
    const store = await open();
    const at = { namespace: ["n"], key: "k" };
    const [before, , , after, found, listed, , gone] = await store.batch([
      at,
      { ...at, value: { turn: 1 } },
      { ...at, value: { turn: 2 } },
      at,
      { namespacePrefix: ["n"] },
      { limit: 10, offset: 0 },
      { ...at, value: null },
      at,
    ]);
    assert.deepEqual([before, after?.value, found.length, listed, gone], [null, { turn: 2 }, 1, [["n"]], null]);
  },

  async "writes nothing from a batch that holds a bad operation"(open) {
    const store = await open();
    const good = { namespace: ["n"], key: "good", value: {} };
    await assert.rejects(store.batch([good, { namespacePrefix: [] }, { ...good, value: { run() {} } }]));
    assert.deepEqual(await store.search([]), []);
  },

  async "keeps every one of many writes made at once"(open) {
    const store = await open();
    await Promise.all(Array.from({ length: 50 }, (_, n) => store.put(["n"], `k${n}`, { n })));
    assert.equal((await store.search(["n"], { limit: 100 })).length, 50);
  },
};
