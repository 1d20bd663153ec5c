import type { Checkpointer, ThreadEntry } from "../checkpoint/checkpointer.ts";

/** The run that a late result belongs to, and the checkpoint of the thread's own graph at which that run stopped. */
export interface StoppedRun {
  readonly threadId: string;
  readonly runId: string | undefined;
  readonly checkpointId: string | undefined;
}

async function isLastToSave(saver: Checkpointer, { threadId, runId, checkpointId }: StoppedRun): Promise<boolean> {
  const head = await saver.get(threadId, "");
  if (head === undefined || head.checkpoint.id !== checkpointId) return false;
  const runs = head.log.flatMap((record) => ("runId" in record && record.runId) || []);
  return (runs.at(-1) ?? head.checkpoint.runId) === runId;
}

/**
 * Saves the results of units that finished after their run released its thread, so that no process repeats them. If
 * another run has used the thread since, it has repeated or dropped those calls, and nothing is saved.
 */
export async function saveLate(saver: Checkpointer, run: StoppedRun, entries: readonly ThreadEntry[]): Promise<void> {
  // Check without the lease first, because acquiring one would recreate a deleted thread.
  if (!(await isLastToSave(saver, run))) return;
  const lease = await saver.acquire(run.threadId, { onBusy: "reject", runId: run.runId });
  try {
    if (!(await isLastToSave(saver, run))) return;
    lease.stage(entries);
    await lease.commit();
  } finally {
    await lease.release();
  }
}
