import { newId } from "@pawl/base";
import type { Sql } from "@pawl/storage";
import type { Backend } from "../backend/backend.ts";
import { notFound, RequestError } from "../protocol/errors.ts";
import type { CancelAction, NewRun, RunRecord } from "../tables/runs.ts";

/** Marks a thread's unfinished runs, or some of them, as cancelled. The caller has locked the thread. */
async function markCancelled(
  backend: Backend,
  tx: Sql,
  threadId: string,
  runIds: string[],
  action: CancelAction,
): Promise<void> {
  for (const runId of runIds) {
    if ((await backend.runs.cancel(tx, runId, action)) === "ended")
      await backend.queue.withdraw(tx, { runId, threadId });
  }
}

function announce({ wakeups, queue }: Backend, cancelledIds: string[]): void {
  for (const runId of cancelledIds) {
    wakeups.notify(`cancel:${runId}`);
    wakeups.notify(`progress:${runId}`);
  }
  queue.committed();
}

async function checkRoom(
  { runs, settings: { limits } }: Backend,
  tx: Sql,
  owner: string | undefined,
  onThread: number,
): Promise<void> {
  const full = (whose: string, limit: "maxQueuedRuns" | "maxQueuedRunsPerThread"): RequestError => {
    const message = `${whose} has ${limits[limit]} unfinished runs (limits.${limit}). Try again when some have ended.`;
    return new RequestError(429, "TOO_MANY_RUNS", message);
  };
  if (onThread >= limits.maxQueuedRunsPerThread) throw full("The thread", "maxQueuedRunsPerThread");
  if ((await runs.countUnfinished(tx, owner)) < limits.maxQueuedRuns) return;
  throw full(owner === undefined ? "The server" : "This user", "maxQueuedRuns");
}

/** How a run gets its thread: it must exist, is made if it does not, or is made for this run alone. */
export type ThreadUse = "existing" | "create" | "temporary";

/** How a run is submitted. */
export interface Submission {
  use: ThreadUse;
  delayMs: number;
  /** Runs in the same transaction, and throws if the run is not to be recorded after all. */
  precondition?: ((tx: Sql) => Promise<void>) | undefined;
}

/** Records a run and enqueues it, in one transaction with whatever its strategy does to earlier runs. */
export async function submitRun(
  backend: Backend,
  run: NewRun,
  { use, delayMs, precondition }: Submission,
): Promise<RunRecord> {
  const { db, threads, runs, queue } = backend;
  const { threadId, strategy } = run;
  const owner = run.user?.identity;
  const [record, cancelledIds] = await db.transaction("write", async (tx) => {
    if (use !== "existing")
      await threads.insert(tx, { id: threadId, owner, metadata: {}, temporary: use === "temporary" });
    const position = await threads.admitRun(tx, threadId, owner, {
      graph_id: run.graphId,
      assistant_id: run.assistantId,
    });
    if (position === undefined) throw notFound("thread", threadId, 'Create it, or pass if_not_exists: "create".');
    await precondition?.(tx);
    const earlier = await runs.unfinishedOf(threadId, tx);
    if (strategy === "reject" && earlier.length > 0) {
      const message = 'The thread has an unfinished run. Wait for it, or pass multitask_strategy: "enqueue".';
      throw new RequestError(422, "THREAD_BUSY", message);
    }
    const replaces = strategy === "interrupt" || strategy === "rollback";
    if (replaces) await markCancelled(backend, tx, threadId, earlier, strategy);
    await checkRoom(backend, tx, owner, replaces ? 0 : earlier.length);
    const inserted = await runs.insert(tx, newId(), position, run, delayMs);
    await queue.enqueue(tx, { runId: inserted.id, threadId, position, dueAt: inserted.createdAt + delayMs });
    return [inserted, replaces ? earlier : []] as const;
  });
  announce(backend, [...cancelledIds]);
  return record;
}

/** Asks one run of a thread, or all, to stop, wherever they are executing. Gives the ids of those that had not ended. */
export async function cancelRuns(
  backend: Backend,
  threadId: string,
  action: CancelAction,
  runId?: string,
): Promise<string[]> {
  const runIds = await backend.db.transaction("write", async (tx) => {
    await backend.threads.lock(tx, threadId);
    const chosen = (await backend.runs.unfinishedOf(threadId, tx)).filter((id) => id === (runId ?? id));
    await markCancelled(backend, tx, threadId, chosen, action);
    return chosen;
  });
  announce(backend, runIds);
  return runIds;
}
