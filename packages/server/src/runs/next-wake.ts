import type { Waiting } from "@pawl/graph";
import type { Sql } from "@pawl/storage";
import type { Backend } from "../backend/backend.ts";
import type { NewRun, RunEnding, RunRecord } from "../tables/runs.ts";
import type { Wake } from "../tables/sleepers.ts";

const FIRST_RETRY_MS = 1000;

const MAX_RETRY_MS = 3_600_000;

/** When to wake a thread again if this try does not change it. */
export const retryAt = (tries: number): number => Date.now() + Math.min(FIRST_RETRY_MS * 2 ** tries, MAX_RETRY_MS);

/** A run with the settings of another, and with no input, from the thread's head. */
export function runLike({ threadId, assistantId, graphId, user, metadata, request }: NewRun): NewRun {
  const { input: _input, command: _command, checkpoint_id: _id, checkpoint_ns: _ns, ...settings } = request;
  return { threadId, assistantId, graphId, user, metadata, strategy: "enqueue", request: settings, unattended: true };
}

const dueBy = ({ wakeAt, waits }: Waiting): Pick<Wake, "at" | "cause" | "signals"> => ({
  at: wakeAt === undefined ? null : Date.parse(wakeAt),
  cause: "timer",
  signals: [...new Set(waits.flatMap(({ signal }) => signal ?? []))],
});

function wakeAfter(run: RunRecord, waiting: Waiting): Wake {
  const { id, woken, createdAt } = run;
  const ids = { firstRunId: woken?.firstRunId ?? id, lastRunId: id };
  const wake = { ...dueBy(waiting), ...ids, tries: 0, run: { ...runLike(run), continues: true } };
  // The wake was due by the clock of the process that started it, but not by the clock of the one that ran it.
  const wasEarly = woken !== undefined && wake.at !== null && wake.at <= createdAt;
  return wasEarly ? { ...wake, at: retryAt(woken.tries), tries: woken.tries + 1 } : wake;
}

/**
 * Sets the thread's next wake, in the transaction that ends a run. `waiting` is given if the run has paused. A run
 * started by a wake has read the whole inbox, and checking the inbox again could wake the thread endlessly.
 */
export async function followUp(
  { runs, sleepers }: Backend,
  run: RunRecord,
  { status, threadStatus }: RunEnding,
  waiting: Waiting | undefined,
): Promise<RunEnding["followUp"]> {
  const stopped = status !== "success" && threadStatus !== undefined;
  if (waiting === undefined && !stopped) return undefined;
  // The stored run has the context that it inherited.
  const wake = waiting && wakeAfter((await runs.get(run.id)) ?? run, waiting);
  const looksAgain = run.woken === undefined || (stopped && run.woken.cause !== "steering");
  return async (tx, cancelled) => {
    if (wake !== undefined && !cancelled) await sleepers.set(tx, run.threadId, wake);
    if (looksAgain) await sleepers.markUnnoticed(tx, run.threadId);
  };
}

/** After a state update, points a thread's existing wake at what the thread now waits for. It never creates a wake. */
export async function reviseWake(backend: Backend, threadId: string, waiting: Waiting | undefined): Promise<void> {
  const { db, sleepers, runs, wakeups } = backend;
  await db.transaction("write", async (tx) => {
    const wake = await sleepers.lock(tx, threadId);
    await sleepers.markUnnoticed(tx, threadId);
    if (wake === undefined || (await runs.unfinishedOf(threadId, tx)).length > 0) return;
    const goesOn = waiting !== undefined && wake.cause !== "steering";
    await sleepers.set(tx, threadId, goesOn ? { ...wake, ...dueBy(waiting), tries: 0 } : undefined);
  });
  wakeups.wake("sleepers");
}

/**
 * Keeps a locked thread from waking, if `runIds` name a run of its wake or are left out. Gives the latest of those runs,
 * which may be unfinished.
 */
export async function cancelWake(
  { sleepers }: Backend,
  tx: Sql,
  threadId: string,
  runIds: readonly string[] | undefined,
): Promise<string | undefined> {
  const wake = await sleepers.lock(tx, threadId);
  if (wake === undefined || runIds?.every((id) => id !== wake.firstRunId && id !== wake.lastRunId)) return undefined;
  await sleepers.set(tx, threadId, undefined);
  return wake.lastRunId;
}
