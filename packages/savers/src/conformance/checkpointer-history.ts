import assert from "node:assert/strict";
import type { LogRecord } from "@pawl/graph";
import { type CheckpointerCases, checkpointOf, doneWith, idsOf, recordOf, save } from "./checkpoints.ts";

/** Heads, lists, logs and namespaces. */
export const historyCases: CheckpointerCases = {
  async "finds nothing that was not saved"(open) {
    const saver = await open();
    assert.equal(await saver.get("t", ""), undefined);
    assert.deepEqual(await idsOf(saver, "t"), []);
    const only = checkpointOf({});
    await save(saver, "t", only);
    assert.equal(await saver.get("t", "", "other\0"), undefined);
    assert.equal(await saver.get("t", "child", only.id), undefined);
    assert.equal(await saver.get("u", "", only.id), undefined);
    assert.deepEqual(await idsOf(saver, "t", "", "other"), []);
  },

  async "gives back every field of a checkpoint, and its log in order"(open) {
    const saver = await open();
    const checkpoint = checkpointOf({ n: 1 }, undefined, {
      ns: "a:1",
      parentId: "earlier",
      writers: ["a", "b"],
      tasks: [{ node: "a", trigger: "send", args: { n: 2n }, id: "carried" }],
      arrivals: { "a+b": ["a"] },
      deferred: [{ node: "c", trigger: "join", join: "a+b" }],
      parents: { "": "above" },
      caller: { taskId: "1", unit: "", nth: 0 },
      metadata: { user: "ada" },
    });
    const log: LogRecord[] = [
      { kind: "unit", task: 0, id: "/u#0", of: "task", name: "pay", result: { value: new Date(0) } },
      {
        kind: "interrupted",
        task: 0,
        raised: [{ id: "q", value: "Pay?", slot: "s", order: 0 }],
        closed: [],
        children: [],
      },
      { kind: "resumed", runId: "next", answers: { q: undefined }, writes: [], tasks: [] },
      { kind: "answered", task: 0, slot: "s", value: undefined },
      { kind: "failed", task: 0, error: { name: "Error", message: "no" } },
      doneWith({ n: 3 }),
    ];
    await save(saver, "t", checkpoint, ...log.slice(0, 2).map((record) => recordOf(checkpoint, record)));
    await save(saver, "t", ...log.slice(2).map((record) => recordOf(checkpoint, record)));
    assert.deepEqual(await saver.get("t", "a:1"), { checkpoint, log });
    assert.deepEqual(await saver.list("t", "a:1", { limit: 1 }), [{ checkpoint, log }]);
  },

  async "does not add to a log that it has handed out"(open) {
    const saver = await open();
    const checkpoint = checkpointOf({});
    await save(saver, "t", checkpoint);
    const before = await saver.get("t", "");
    await save(saver, "t", recordOf(checkpoint, doneWith({})));
    assert.equal(before?.log.length, 0);
    assert.equal((await saver.get("t", ""))?.log.length, 1);
  },

  async "orders checkpoints as they were saved, whatever their ids and times, and pages them"(open) {
    const saver = await open();
    for (const [place, id] of ["c", "a", "d", "b"].entries()) {
      await save(saver, "t", checkpointOf({}, undefined, { id, createdAt: 100 - place }));
    }
    assert.equal((await saver.get("t", ""))?.checkpoint.id, "b");
    assert.deepEqual(await idsOf(saver, "t"), ["b", "d", "a", "c"]);
    const page = await saver.list("t", "", { before: "b", limit: 2 });
    assert.deepEqual([page[0]?.checkpoint.id, page[1]?.checkpoint.id, page.length], ["d", "a", 2]);
    assert.deepEqual(await idsOf(saver, "t", "", "c"), []);
  },

  async "keeps the branches of a fork apart"(open) {
    const saver = await open();
    const start = Array.from({ length: 100 }, (_, n) => n);
    const root = checkpointOf({ list: start, gone: 1 });
    const left = checkpointOf({ list: [...start, "left"] }, root);
    const right = checkpointOf({ list: [...start, "right"], added: undefined }, root);
    const all = [root, left, right, checkpointOf({ list: [...start.slice(1), "left", "again"] }, left)];
    for (const checkpoint of all) await save(saver, "t", checkpoint);
    for (const checkpoint of all) assert.deepEqual((await saver.get("t", "", checkpoint.id))?.checkpoint, checkpoint);
  },

  async "keeps threads and namespaces apart, whatever their names"(open) {
    const saver = await open();
    const names = ["a", "A", "a|b", "a\0", "a\\u0000", "\ud83d", "\ud83e", "\ufffd", "%", "'\"$1", "😀"];
    const long = Array.from({ length: 2000 }, (_, n) => n * 7919).join();
    for (const name of names) await save(saver, name, checkpointOf({ name }));
    for (const ns of [...names, long])
      await save(saver, "t", checkpointOf({ [ns]: 1 }, undefined, { ns, writers: [ns] }));
    for (const name of names) assert.deepEqual((await saver.get(name, ""))?.checkpoint.values, { name });
    for (const ns of [...names, long]) {
      const found = (await saver.list("t", ns, { limit: 5 })).map(({ checkpoint: c }) => [c.ns, c.writers, c.values]);
      assert.deepEqual(found, [[ns, [ns], { [ns]: 1 }]]);
    }
  },
};
