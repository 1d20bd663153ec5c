import { newId } from "@pawl/base";
import type { Sql } from "@pawl/storage";
import type { Backend } from "../backend/backend.ts";
import { threadTopic } from "../queue/wakeups.ts";
import { retryAt } from "../runs/next-wake.ts";
import { enqueueRun } from "../runs/submit.ts";
import type { RunRecord } from "../tables/runs.ts";
import type { DueSleeper } from "../tables/sleepers.ts";

/** No run of a batch starts before its commit, and its threads are locked until then, so a slow batch ends early. */
const BATCH_MS = 200;

/** The wake moves on to its next try in the transaction that records its run, so it gives one run however many processes look. */
async function recordWake(backend: Backend, tx: Sql, { id, wake }: DueSleeper): Promise<RunRecord | undefined> {
  const { runs, threads, sleepers } = backend;
  // The query that locked the thread could not see a run that was accepted meanwhile.
  if ((await runs.unfinishedOf(id, tx)).length > 0) return undefined;
  const thread = await threads.admitRun(tx, id, undefined, { metadata: undefined, configurable: undefined });
  if (thread === undefined) return void (await sleepers.set(tx, id, undefined));
  const runId = newId();
  const { cause, tries, firstRunId = runId } = wake;
  await sleepers.set(tx, id, { ...wake, at: retryAt(tries), tries: tries + 1, firstRunId, lastRunId: runId });
  return enqueueRun(backend, tx, runId, thread.position, { ...wake.run, woken: { cause, tries, firstRunId } }, 0);
}

/**
 * Starts runs for some due threads, or for one. These runs have their own quota, so that they and requested runs cannot
 * crowd each other out. A thread whose owner has used up that quota stays due.
 */
export async function wakeThreads(backend: Backend, only?: string): Promise<RunRecord[]> {
  const { db, sleepers, settings, wakeups, queue } = backend;
  const { maxQueuedRuns } = settings.limits;
  const started = await db.transaction("write", async (tx) => {
    const awake = await sleepers.countAwake(tx);
    const isFull = (owner: string): boolean => (awake.get(owner) ?? 0) >= maxQueuedRuns;
    if (settings.auth === undefined && isFull("")) return [];
    const runs: RunRecord[] = [];
    const endAt = performance.now() + BATCH_MS;
    for (const sleeper of await sleepers.lockDue(tx, [...awake.keys()].filter(isFull), only)) {
      const run = isFull(sleeper.owner) ? undefined : await recordWake(backend, tx, sleeper);
      if (run === undefined) continue;
      runs.push(run);
      awake.set(sleeper.owner, (awake.get(sleeper.owner) ?? 0) + 1);
      if (performance.now() > endAt) break;
    }
    return runs;
  });
  for (const { threadId } of started) wakeups.notify(threadTopic(threadId));
  if (started.length > 0) queue.committed();
  return started;
}
