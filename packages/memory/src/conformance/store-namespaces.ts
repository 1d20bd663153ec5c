import assert from "node:assert/strict";
import type { BaseStore } from "@pawl/graph";
import { keysOf, type Open, type StoreCases } from "./case.ts";

async function openWith(open: Open, namespaces: string[][]): Promise<BaseStore> {
  const store = await open();
  await store.batch(namespaces.map((namespace) => ({ namespace, key: namespace.join("/"), value: {} })));
  return store;
}

/** Labels, prefixes and `listNamespaces`. */
export const namespaceCases: StoreCases = {
  async "keeps apart addresses that would join to the same text"(open) {
    const store = await open();
    await store.batch([
      { namespace: ["c"], key: "d:e", value: {} },
      { namespace: ["c", "d"], key: "e", value: {} },
      ...["c:d", "c.d", "c d"].map((label) => ({ namespace: [label], key: "e", value: {} })),
    ]);
    assert.equal((await store.search([])).length, 5);
    assert.deepEqual(await keysOf(store.search(["c"])), ["d:e", "e"]);
  },

  async "treats every label as plain text, matched whole and sorted by code unit"(open) {
    const labels = [
      "user_1",
      "userX1",
      "user_10",
      "USER_1",
      "50%",
      "500",
      "*",
      "a",
      "a b",
      "a!",
      "a!0020",
      "a\0",
      "\\",
    ];
    labels.push("\ud83d", "😀", "\uffff", "\ud7ff", "é", "__proto__", "langgraph");
    const store = await openWith(
      open,
      labels.map((label) => [label]),
    );
    for (const label of labels) {
      assert.deepEqual(await keysOf(store.search([label])), [label]);
      assert.deepEqual(await store.listNamespaces({ prefix: [label] }), [[label]]);
      assert.deepEqual(await store.listNamespaces({ suffix: [label] }), [[label]]);
    }
    assert.deepEqual((await store.listNamespaces()).flat(), labels.toSorted());
  },

  async "refuses a namespace that is not a list of non-empty strings"(open) {
    const store = await open();
    for (const namespace of [[], [""], ["users", undefined], [1], "users"]) {
      await assert.rejects(store.put(namespace as never, "k", {}), { code: "INVALID_NAMESPACE" });
    }
    await assert.rejects(store.search(["users", undefined as never]), { code: "INVALID_NAMESPACE" });
  },

  async "lists namespaces by prefix, suffix and depth"(open) {
    const store = await openWith(open, [["b", "x"], ["a", "z", "x"], ["a-b"], ["a"], ["a", "y", "x"], ["a", "y", "w"]]);
    const list = async (options: object): Promise<string> =>
      (await store.listNamespaces(options)).map((labels) => labels.join("/")).join(" ");
    assert.equal(await list({}), "a a/y/w a/y/x a/z/x a-b b/x");
    assert.equal(await list({ prefix: ["a", "y"] }), "a/y/w a/y/x");
    assert.equal(await list({ prefix: ["a"], suffix: ["x"] }), "a/y/x a/z/x");
    assert.equal(await list({ maxDepth: 2 }), "a a/y a/z a-b b/x");
    assert.equal(await list({ maxDepth: 1, suffix: ["x"] }), "a b");
    assert.equal(await list({ maxDepth: 1, prefix: ["a", "y"] }), "a");
    assert.equal(await list({ maxDepth: 2, offset: 1, limit: 2 }), "a/y a/z");
  },

  async "pages through many namespaces"(open) {
    const users = Array.from({ length: 700 }, (_, n) => `u${(n * 37) % 700}`);
    const store = await openWith(
      open,
      users.flatMap((user) => [
        [user, "a"],
        [user, "b"],
      ]),
    );
    assert.equal((await store.listNamespaces()).length, 100);
    assert.deepEqual(
      (await store.listNamespaces({ maxDepth: 1, offset: 5, limit: 1000 })).flat(),
      users.toSorted().slice(5),
    );
    assert.equal((await store.search([], { offset: 1390, limit: 20 })).length, 10);
  },

  async "forgets a namespace when its last item is deleted"(open) {
    const store = await openWith(open, [["a"], ["b"]]);
    await store.delete(["a"], "a");
    assert.deepEqual(await store.listNamespaces(), [["b"]]);
  },
};
