import assert from "node:assert/strict";
import type { BaseStore, PutOptions } from "@pawl/graph";
import { keysOf, type Open, type StoreCases } from "./case.ts";

const MINUTE = 60_000;
const CONFLICT = { code: "STORE_CONFLICT" };

const versionOf = async (store: BaseStore, key = "k"): Promise<string | undefined> =>
  (await store.get(["n"], key, { refreshTtl: false }))?.version;

const putIf = (store: BaseStore, ifVersion: string | null | undefined, value: object, key = "k"): Promise<void> =>
  store.put(["n"], key, value, undefined, { ifVersion });

const cases: StoreCases = {
  async "never gives an item a version that it has had, even for the same value at the same time"(open) {
    const store = await open({ clock: () => 0 });
    const versions = new Set<string | undefined>();
    for (let round = 0; round < 4; round++) {
      if (round > 1) await store.delete(["n"], "k");
      await store.put(["n"], "k", {});
      versions.add(await versionOf(store));
      assert.equal((await store.search(["n"]))[0]?.version, await versionOf(store));
    }
    assert.equal(versions.size, 4);
  },

  async "puts and deletes only at the version that is named"(open) {
    const store = await open();
    await putIf(store, null, { n: 1 });
    const first = await versionOf(store);
    await assert.rejects(putIf(store, null, { n: 2 }), CONFLICT);
    await putIf(store, first, { n: 3 });
    await assert.rejects(putIf(store, first, { n: 4 }), CONFLICT);
    for (const ifVersion of [first, null]) await assert.rejects(store.delete(["n"], "k", { ifVersion }), CONFLICT);
    assert.deepEqual((await store.get(["n"], "k"))?.value, { n: 3 });
    const last = await versionOf(store);
    await store.delete(["n"], "k", { ifVersion: last });
    await assert.rejects(putIf(store, last, { n: 5 }), CONFLICT);
    assert.equal(await store.get(["n"], "k"), null);
  },

  async "takes an expired item for none, and a refresh for no write"(open) {
    let now = 0;
    const store = await open({ clock: () => now, ttl: { defaultTtl: 1 } });
    await store.put(["n"], "k", {});
    const version = (await store.get(["n"], "k"))?.version;
    assert.equal(await versionOf(store), version);
    now = MINUTE;
    await assert.rejects(putIf(store, version, {}), CONFLICT);
    await putIf(store, null, {});
    assert.equal((await store.get(["n"], "k"))?.createdAt.getTime(), now);
  },

  async "loses no write when writers of one item try again after a conflict"(open) {
    const store = await open();
    async function add(entry: number): Promise<void> {
      const item = await store.get(["n"], "k");
      const entries = [...(item?.value.entries ?? []), entry];
      await putIf(store, item?.version ?? null, { entries }).catch((error) => {
        assert.equal(error.code, CONFLICT.code);
        return add(entry);
      });
    }
    const entries = [0, 1, 2, 3, 4, 5];
    await Promise.all(entries.map(add));
    assert.deepEqual((await store.get(["n"], "k"))?.value.entries.sort(), entries);
  },

  async "writes nothing of a batch with a conflict"(open) {
    const store = await open();
    await store.put(["n"], "taken", {});
    const write = (key: string, options?: PutOptions) => ({ namespace: ["n"], key, value: {}, options });
    const isNew = { ifVersion: null };
    await assert.rejects(store.batch([write("plain"), write("free", isNew), write("taken", isNew)]), CONFLICT);
    assert.deepEqual(await keysOf(store.search(["n"])), ["taken"]);
    await store.batch([write("plain"), write("free", isNew)]);
    assert.deepEqual(await keysOf(store.search(["n"])), ["taken", "plain", "free"]);
  },

  async "keeps an item's index, time to live and time of expiry on request"(open) {
    let now = 0;
    const store = await open({ clock: () => now, ttl: { defaultTtl: 1, refreshOnRead: false } });
    for (const key of ["left", "read"]) await store.put(["n"], key, {}, ["title"], { ttl: 10 });
    await store.put(["n"], "lasting", {}, false, { ttl: null });
    now = 5 * MINUTE;
    for (const key of ["left", "read", "lasting"]) {
      const options = { ifVersion: await versionOf(store, key), keepSettings: true };
      await store.put(["n"], key, { title: "public", body: "secret" }, undefined, options);
    }
    assert.deepEqual(await keysOf(store.search(["n"], { query: "public" })), ["left", "read"]);
    assert.deepEqual(await store.search(["n"], { query: "secret" }), []);
    await store.get(["n"], "read", { refreshTtl: true });
    now = 10 * MINUTE;
    assert.deepEqual(await keysOf(store.search(["n"])), ["read", "lasting"]);
  },
};

/** A store that does not claim to have versions must give none, or callers would rely on them. */
async function checkIfVersioned(open: Open, check: StoreCases[string]): Promise<void> {
  const store = await open();
  if (store.supportsVersions) return check(open);
  await store.put(["n"], "k", {});
  assert.equal(await versionOf(store), undefined);
}

/** Conditional writes. */
export const versionCases: StoreCases = Object.fromEntries(
  Object.entries(cases).map(([name, check]) => [`with versions, ${name}`, (open) => checkIfVersioned(open, check)]),
);
