import { isPausedAt, STEERING } from "@pawl/graph";
import type { SqlSaver } from "@pawl/savers";
import type { Backend } from "../backend/backend.ts";
import { isOutage } from "../tables/outage.ts";
import type { Unnoticed, Wake } from "../tables/sleepers.ts";
import { steeredRun } from "./steered-run.ts";

/** The wake that starts a turn with a thread's steered messages. Undefined if it is paused, and so keeps them for later. */
async function steeringWake(backend: Backend, threadId: string): Promise<Wake | undefined> {
  const { saver, settings } = backend;
  const run = await steeredRun(backend, threadId);
  if (run === undefined) return undefined;
  const wake: Wake = { at: Date.now(), cause: "steering", signals: [], tries: 0, run };
  try {
    const head = await saver.get(threadId, "");
    if (head !== undefined && isPausedAt(head)) return undefined;
    // This input is only shown. The run takes the messages from the inbox.
    const messages = (await (saver as SqlSaver).inbox.read(threadId, STEERING)).map(({ payload }) => payload);
    return { ...wake, run: { ...run, request: { ...run.request, input: { messages } } } };
  } catch (error) {
    if (isOutage(error)) throw error;
    // The process that executes the run may be able to read the thread. If not, its run says why.
    settings.onError(error);
    return wake;
  }
}

/**
 * Makes a thread due if it waits for one of these items. They are marked under the same lock that ends a run, and only
 * while the thread is idle. So either this sees what the run paused for, or they are processed again after that run.
 */
export async function noticeItems(backend: Backend, threadId: string, items: readonly Unnoticed[]): Promise<void> {
  const { db, sleepers, runs } = backend;
  const isSteered = items.some(({ name }) => name === STEERING);
  const stamp = isSteered ? await sleepers.stampOf(threadId) : undefined;
  const turn = stamp === undefined ? undefined : await steeringWake(backend, threadId);
  await db.transaction("write", async (tx) => {
    const wake = await sleepers.lock(tx, threadId);
    if ((await runs.unfinishedOf(threadId, tx)).length > 0) return;
    if (isSteered && (await sleepers.stampOf(threadId, tx)) !== stamp) return;
    const names = await sleepers.markNoticed(tx, items);
    if (wake?.signals.some((name) => names.includes(name))) {
      await sleepers.set(tx, threadId, { ...wake, at: Math.min(wake.at ?? Date.now(), Date.now()), cause: "signal" });
    } else if (turn !== undefined && names.includes(STEERING) && (wake?.cause ?? "steering") === "steering") {
      await sleepers.set(tx, threadId, turn);
    }
  });
}
