import assert from "node:assert/strict";
import { keysOf, putAll, type StoreCases } from "./case.ts";

const MINUTE = 60_000;

/** Time to live. */
export const expiryCases: StoreCases = {
  async "hides an expired item from every kind of read"(open) {
    let now = 0;
    const store = await open({ clock: () => now, ttl: { defaultTtl: 1 } });
    for (const label of ["get", "search", "list"]) await store.put([label], "k", {});
    await store.put(["longer"], "longer", {}, undefined, { ttl: 2 });
    await store.put(["never"], "never", {}, undefined, { ttl: null });
    now = MINUTE;
    assert.equal(await store.get(["get"], "k"), null);
    assert.deepEqual(await store.search(["search"]), []);
    assert.deepEqual(await store.listNamespaces(), [["longer"], ["never"]]);
    now = 1000 * MINUTE;
    assert.deepEqual(await keysOf(store.search([])), ["never"]);
  },

  async "restarts the time of only the items that a read returns"(open) {
    let now = 0;
    const store = await open({ clock: () => now, ttl: { defaultTtl: 10 } });
    await putAll(store, { got: {}, passed: {}, found: { wanted: true }, peeked: {} });
    now = 9 * MINUTE;
    await store.get(["n"], "got");
    await store.get(["n"], "peeked", { refreshTtl: false });
    await store.search(["n"], { filter: { wanted: true } });
    now = 18 * MINUTE;
    assert.deepEqual(await keysOf(store.search(["n"])), ["got", "found"]);
  },

  async "leaves the time alone when refreshOnRead is off"(open) {
    let now = 0;
    const store = await open({ clock: () => now, ttl: { defaultTtl: 10, refreshOnRead: false } });
    await store.put(["n"], "k", {});
    now = 9 * MINUTE;
    assert.notEqual(await store.get(["n"], "k"), null);
    now = 10 * MINUTE;
    assert.equal(await store.get(["n"], "k"), null);
  },

  async "takes the time to live from the latest put, and treats a put over an expired item as new"(open) {
    let now = 0;
    const store = await open({ clock: () => now });
    for (const key of ["expired", "kept"]) await store.put(["n"], key, {}, undefined, { ttl: 1 });
    await store.put(["n"], "kept", {});
    now = 2 * MINUTE;
    await store.put(["n"], "expired", {});
    const found = await store.search(["n"]);
    assert.deepEqual(
      found.map(({ key, createdAt }) => `${key} ${createdAt.getTime()}`),
      ["kept 0", `expired ${now}`],
    );
  },
};
