import assert from "node:assert/strict";
import { newId } from "@pawl/base";
import type { Checkpointer, Inbox, InboxItem } from "@pawl/graph";
import { type CheckpointerCases, checkpointOf, recordOf, WAIT } from "./checkpoints.ts";

const itemOf = (payload: unknown, id?: string, name = "n"): InboxItem => ({
  key: newId(),
  name,
  id,
  payload,
  sentAt: 5,
});

const payloadsIn = async (inbox: Inbox): Promise<unknown[]> =>
  (await inbox.read("t", "n")).map(({ payload }) => payload);

/** A case that holds for a checkpointer with an inbox. */
const withInbox =
  (check: (inbox: Inbox, saver: Checkpointer) => Promise<void>): CheckpointerCases[string] =>
  async (open) => {
    const saver = await open();
    if (saver.inbox !== undefined) await check(saver.inbox, saver);
  };

/** Signals and steered messages. */
export const inboxCases: CheckpointerCases = {
  "an inbox, if there is one, keeps items by thread and name, in order, and one for each id": withInbox(
    async (inbox) => {
      const first = itemOf(new Date(1), "x\0");
      const added = [];
      for (const item of [first, itemOf(2, "x\0"), itemOf(3), itemOf(4), itemOf(5, "x\0", "other")])
        added.push(await inbox.add("t", item));
      await inbox.add("u", itemOf(6, "x\0"));
      assert.deepEqual(added, [true, false, true, true, true]);
      assert.deepEqual((await inbox.read("t", "n"))[0], first);
      await inbox.forget("t", first.key);
      await inbox.add("t", itemOf(7, "x\0"));
      assert.deepEqual(await payloadsIn(inbox), [3, 4, 7]);
    },
  ),

  "an inbox, if there is one, takes items while the thread is held, and gives one up only in a commit": withInbox(
    async (inbox, saver) => {
      const [item, checkpoint] = [itemOf(1, "x"), checkpointOf({})];
      const lease = await saver.acquire("t", WAIT);
      const changed = new Promise<void>((resolve) => {
        const unwatch = inbox.watch("t", () => {
          unwatch();
          resolve();
        });
      });
      await inbox.add("t", item);
      await changed;
      lease.stage([{ checkpoint }, recordOf(checkpoint, { kind: "taken", taken: [item.key] })]);
      assert.deepEqual(await payloadsIn(inbox), [1]);
      await lease.commit();
      await lease.release();
      assert.deepEqual([await payloadsIn(inbox), await inbox.add("t", itemOf(2, "x"))], [[], false]);
    },
  ),
};
