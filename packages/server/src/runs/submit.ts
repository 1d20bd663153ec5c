import { newId } from "@pawl/base";
import type { Sql } from "@pawl/storage";
import type { Backend } from "../backend/backend.ts";
import { notFound, RequestError } from "../protocol/errors.ts";
import type { JsonObject } from "../protocol/json.ts";
import { threadTopic } from "../queue/wakeups.ts";
import type { CancelAction, NewRun, RunRecord } from "../tables/runs.ts";
import { cancelWake } from "./next-wake.ts";
import { checkGraphKept } from "./permissions.ts";

/** Marks a thread's unfinished runs, or some of them, as cancelled. The caller has locked the thread. */
async function markCancelled(
  backend: Backend,
  tx: Sql,
  threadId: string,
  runIds: string[],
  action: CancelAction,
  reason?: string,
): Promise<void> {
  for (const runId of runIds) {
    if ((await backend.runs.cancel(tx, runId, action, reason)) === "ended")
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
  /** The id that the run must have, which follows from its `idempotency_key`. */
  id?: string | undefined;
  /** The values from the request itself. They override the thread's, which override the assistant's. */
  own?: { metadata: JsonObject; configurable: JsonObject };
  /** Runs in the same transaction, and throws if the run is not to be recorded after all. */
  precondition?: ((tx: Sql) => Promise<void>) | undefined;
}

/** A run with this id already exists. Throwing rolls back whatever the repeated request did to the thread. */
export class RepeatedRunError extends RequestError {
  constructor() {
    super(409, "RUN_REPEATED", "The run with this idempotency_key has just been deleted. Send the request again.");
  }
}

/** A run that has been checked, and is ready to be submitted. */
export type PreparedRun = Submission & { run: NewRun };

/** Records a run with its job and its webhook, at the position that its locked thread has given it. */
export async function enqueueRun(
  { runs, queue, webhooks }: Backend,
  tx: Sql,
  runId: string,
  position: number,
  run: NewRun,
  delayMs: number,
): Promise<RunRecord> {
  const inserted = await runs.insert(tx, runId, position, run, delayMs);
  await queue.enqueue(tx, { runId, threadId: run.threadId, position, dueAt: inserted.createdAt + delayMs });
  if (run.request.webhook !== undefined) await webhooks.insert(tx, runId, run.threadId);
  return inserted;
}

/** Gives the run, and the ids of those that it cancelled. */
async function recordRun(
  backend: Backend,
  tx: Sql,
  { run, id, use, delayMs, own, precondition }: PreparedRun,
): Promise<[RunRecord, string[]]> {
  const { threads, runs, sleepers } = backend;
  const { threadId, strategy, request } = run;
  const owner = run.user?.identity;
  const ids = { graph_id: run.graphId, assistant_id: run.assistantId };
  if (use !== "existing") {
    const temporary = use === "temporary";
    await threads.insert(tx, {
      id: threadId,
      owner,
      metadata: temporary ? ids : { ...own?.metadata, ...ids },
      temporary,
    });
  }
  const thread = await threads.admitRun(tx, threadId, owner, {
    metadata: ids,
    configurable: own?.configurable,
    check: (stored) => checkGraphKept(backend, run.user, stored, ids),
  });
  if (thread === undefined) throw notFound("thread", threadId, 'Create it, or pass if_not_exists: "create".');
  if (id !== undefined && (await runs.get(id, tx)) !== undefined) throw new RepeatedRunError();
  await precondition?.(tx);
  const earlier = await runs.unfinishedOf(threadId, tx);
  if (strategy === "reject" && earlier.length > 0) {
    const message = 'The thread has an unfinished run. Wait for it, or pass multitask_strategy: "enqueue".';
    throw new RequestError(422, "THREAD_BUSY", message);
  }
  if (strategy === "reject" && request.input != null && (await sleepers.lock(tx, threadId))) {
    const message = "The thread waits for a time or a signal, which new input would drop. Cancel its run first.";
    throw new RequestError(422, "THREAD_BUSY", message);
  }
  const replaces = strategy === "interrupt" || strategy === "rollback";
  if (replaces) await markCancelled(backend, tx, threadId, earlier, strategy);
  await checkRoom(backend, tx, owner, replaces ? 0 : earlier.length);

  const { graph_id: _graph, assistant_id: _assistant, ...threadMetadata } = thread.metadata;
  const metadata = { ...run.metadata, ...threadMetadata, ...own?.metadata };
  const config = { ...request.config, configurable: { ...request.config.configurable, ...thread.configurable } };
  const asked = { ...run, metadata, request: { ...request, config } };
  return [await enqueueRun(backend, tx, id ?? newId(), thread.position, asked, delayMs), replaces ? earlier : []];
}

/** Records runs and enqueues them, in one transaction with whatever their strategies do to earlier runs. */
export async function submitRuns(backend: Backend, prepared: PreparedRun[]): Promise<RunRecord[]> {
  const recorded = await backend.db.transaction("write", async (tx) => {
    const results = [];
    for (const each of prepared) results.push(await recordRun(backend, tx, each));
    return results;
  });
  const cancelledIds = recorded.flatMap(([, ids]) => ids);
  for (const [{ threadId }] of recorded) backend.wakeups.notify(threadTopic(threadId));
  announce(backend, cancelledIds);
  return recorded.map(([run]) => run);
}

/**
 * Asks some runs of a thread, or all, to stop, wherever they are executing. One that has gone to sleep is not woken.
 * Gives the ids of those that had not ended.
 */
export async function cancelRuns(
  backend: Backend,
  threadId: string,
  action: CancelAction,
  only?: string | string[],
  reason?: string,
): Promise<string[]> {
  const runIds = await backend.db.transaction("write", async (tx) => {
    await backend.threads.lock(tx, threadId);
    const named = only === undefined ? undefined : [only].flat();
    const unfinished = await backend.runs.unfinishedOf(threadId, tx);
    // A run that has ended cannot be rolled back, and asking for that changes nothing.
    const reach = action === "rollback" ? unfinished.filter((id) => named?.includes(id) ?? true) : named;
    const woken = await cancelWake(backend, tx, threadId, reach);
    const chosen = unfinished.filter((id) => id === woken || (named?.includes(id) ?? true));
    await markCancelled(backend, tx, threadId, chosen, action, reason);
    return chosen;
  });
  announce(backend, runIds);
  return runIds;
}

/** Cancels a run whose client has left. If it has gone to sleep by then, it needs no client. */
export async function cancelIfUnfinished(backend: Backend, { id, threadId }: RunRecord): Promise<void> {
  if ((await backend.runs.unfinishedOf(threadId)).includes(id)) await cancelRuns(backend, threadId, "interrupt", id);
}
