import assert from "node:assert/strict";
import { freezeValue, type Values } from "@pawl/graph";
import { awkwardValues } from "@pawl/storage";
import { type CheckpointerCases, checkpointOf, doneWith, idsOf, recordOf, save, WAIT } from "./checkpoints.ts";

class Counter {
  count = 0;
}

const COUNTERS = {
  name: "Counter",
  class: Counter,
  encode: ({ count }: Counter) => count,
  decode: (count: number) => Object.assign(new Counter(), { count }),
};

/** What comes back, and what is refused. */
export const valueCases: CheckpointerCases = {
  async "gives back awkward values as they went in"(open) {
    const saver = await open();
    const values = awkwardValues();
    for (const [threadId, given] of Object.entries({ plain: values, frozen: freezeValue(values) })) {
      const first = checkpointOf(given);
      await save(saver, threadId, first, recordOf(first, doneWith(given)));
      await save(saver, threadId, checkpointOf({ ...given }, first));
      assert.deepEqual((await saver.get(threadId, ""))?.checkpoint.values, values);
      assert.deepEqual(await saver.get(threadId, "", first.id), { checkpoint: first, log: [doneWith(values)] });
    }
  },

  async "saves a value as it was when staged, and sees later changes made in place"(open) {
    const saver = await open({ classes: [COUNTERS] });
    const [date, counter, bytes] = [new Date(0), new Counter(), new Uint8Array(1)];
    const values = { nested: [{ date, counter, bytes }] };
    const first = checkpointOf(values);
    const lease = await saver.acquire("t", WAIT);
    for (const checkpoint of [first, checkpointOf(values, first)]) {
      lease.stage([{ checkpoint }]);
      date.setTime(date.getTime() + 1);
      bytes.fill(++counter.count);
    }
    await lease.commit();
    await lease.release();
    const at = (n: number): Values => ({
      nested: [{ date: new Date(n), counter: COUNTERS.decode(n), bytes: new Uint8Array([n]) }],
    });
    assert.deepEqual((await saver.get("t", "", first.id))?.checkpoint.values, at(0));
    assert.deepEqual((await saver.get("t", ""))?.checkpoint.values, at(1));
  },

  async "is not changed through a value that it handed out"(open) {
    const saver = await open();
    await save(saver, "t", checkpointOf({ dates: [new Date(0)] }));
    const dates = (await saver.get("t", ""))?.checkpoint.values.dates as Date[];
    dates[0]?.setTime(1);
    assert.deepEqual((await saver.get("t", ""))?.checkpoint.values, { dates: [new Date(0)] });
  },

  async "refuses what would not come back, with its path, and stages nothing of that call"(open) {
    const saver = await open();
    const first = checkpointOf({ list: [1] });
    const lease = await saver.acquire("t", WAIT);
    lease.stage([{ checkpoint: first }]);
    const cycle: Record<string, unknown> = {};
    cycle.self = cycle;
    const refused: [unknown, string][] = [
      [{ client: new Counter() }, ".client"],
      [{ run: () => 1 }, ".run"],
      [cycle, ".self"],
      [freezeValue({ [Symbol("key")]: 1 }), ""],
    ];
    for (const [bad, path] of refused) {
      const values = { list: [1, bad] };
      const good = checkpointOf({ list: [1, 2] }, first);
      assert.throws(() => lease.stage([{ checkpoint: good }, { checkpoint: checkpointOf(values, good) }]), {
        code: "UNSTORABLE_VALUE",
        path: `state.list[1]${path}`,
      });
      assert.throws(() => lease.stage([recordOf(first, doneWith(values))]), { path: `update.list[1]${path}` });
    }
    const last = checkpointOf({ list: [1, 3] }, first);
    lease.stage([{ checkpoint: last }]);
    await lease.commit();
    await lease.release();
    assert.deepEqual(await idsOf(saver, "t"), [last.id, first.id]);
    assert.deepEqual(await saver.get("t", "", first.id), { checkpoint: first, log: [] });
    assert.deepEqual((await saver.get("t", ""))?.checkpoint.values, { list: [1, 3] });
  },
};
