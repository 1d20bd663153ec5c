import assert from "node:assert/strict";
import { type CheckpointerCases, checkpointOf, idsOf, save, WAIT } from "./checkpoints.ts";

/** Taking turns, and committing. */
export const leaseCases: CheckpointerCases = {
  async "shows only what was committed, and drops the rest on release"(open) {
    const saver = await open();
    const first = checkpointOf({ n: 1 });
    const lease = await saver.acquire("t", WAIT);
    lease.stage([{ checkpoint: first }]);
    assert.equal(await saver.get("t", ""), undefined);
    const committed = lease.commit();
    lease.stage([{ checkpoint: checkpointOf({ n: 2 }, first) }]);
    await committed;
    await lease.release();
    assert.deepEqual((await saver.get("t", ""))?.checkpoint.values, { n: 1 });
    assert.deepEqual(await idsOf(saver, "t"), [first.id]);
  },

  async "gives a thread to those who wait in the order in which they asked"(open) {
    const saver = await open();
    const turns = Array.from({ length: 10 }, (_, n) => n);
    await Promise.all(
      turns.map(async (turn) => {
        const lease = await saver.acquire("t", WAIT);
        const head = (await saver.get("t", ""))?.checkpoint;
        lease.stage([
          { checkpoint: checkpointOf({ turns: [...((head?.values.turns ?? []) as number[]), turn] }, head) },
        ]);
        await lease.commit();
        await lease.release();
      }),
    );
    assert.deepEqual((await saver.get("t", ""))?.checkpoint.values, { turns });
  },

  async "refuses a busy thread when asked to, and leaves other threads free"(open) {
    const saver = await open();
    const lease = await saver.acquire("t", WAIT);
    await assert.rejects(saver.acquire("t", { onBusy: "reject" }), { code: "THREAD_BUSY" });
    await (await saver.acquire("u", { onBusy: "reject" })).release();
    await lease.release();
    await (await saver.acquire("t", { onBusy: "reject" })).release();
  },

  async "stops waiting on an abort, and serves the next in line"(open) {
    const saver = await open();
    const lease = await saver.acquire("t", WAIT);
    const controller = new AbortController();
    const aborted = saver.acquire("t", { onBusy: "wait", signal: controller.signal });
    const next = save(saver, "t", checkpointOf({}));
    controller.abort(new Error("Gave up"));
    await assert.rejects(aborted, /Gave up/);
    await lease.release();
    await next;
    assert.equal((await idsOf(saver, "t")).length, 1);
  },

  async "lets a lease that has ended neither write nor free the thread"(open) {
    const saver = await open();
    const old = await saver.acquire("t", WAIT);
    await old.release();
    const current = await saver.acquire("t", WAIT);
    await assert.rejects(async () => {
      old.stage([{ checkpoint: checkpointOf({}) }]);
      await old.commit();
    });
    await old.release();
    await assert.rejects(saver.acquire("t", { onBusy: "reject" }), { code: "THREAD_BUSY" });
    await current.release();
    assert.deepEqual(await idsOf(saver, "t"), []);
  },
};
