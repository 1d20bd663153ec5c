import { setImmediate, setTimeout } from "node:timers/promises";
import type { Backend } from "../backend/backend.ts";
import { RequestError } from "../protocol/errors.ts";
import type { PruneStrategy } from "../protocol/fields.ts";
import { runEnd } from "./follow.ts";
import { cancelRuns } from "./submit.ts";

/** Cancels a thread's runs, and removes it with its checkpoints, runs and events. */
export async function deleteThread(backend: Backend, threadId: string): Promise<void> {
  // The row goes last, so that checkpoints are never left without an owner. A run accepted meanwhile means another round.
  do {
    for (const runId of await cancelRuns(backend, threadId, "interrupt")) {
      if (await runEnd(backend, runId, backend.closing)) continue;
      throw new RequestError(503, "SERVER_CLOSING", "The server is shutting down. Delete the thread when it is back.");
    }
    await backend.saver.deleteThread(threadId);
  } while (!(await backend.threads.deleteIfResting(threadId)));
}

/** Removes a thread, or all but its latest state. */
export async function pruneThread(backend: Backend, threadId: string, strategy: PruneStrategy): Promise<void> {
  if (strategy === "delete") await deleteThread(backend, threadId);
  else {
    await backend.expiry.expireEvents(threadId);
    await backend.saver.prune({ threadId, keepLast: 1 });
  }
  // SQLite calls are synchronous, so yield, or pruning many threads would block requests.
  await setImmediate();
}

async function expireThreads(backend: Backend): Promise<void> {
  const { expiry, closing } = backend;
  while (!closing.aborted) {
    const due = await expiry.due();
    for (const thread of due) {
      // Deleting takes several steps. The mark keeps a run from being accepted meanwhile, and outlives a crash.
      if (thread.strategy === "delete") await expiry.markExpired(thread);
      else await pruneThread(backend, thread.id, "keep_latest").then(() => expiry.markPruned(thread));
    }
    const marked = await expiry.marked();
    for (const threadId of marked) await pruneThread(backend, threadId, "delete");
    if (due.length + marked.length === 0) return;
  }
}

const SWEEP_EVERY_MS = 60_000;

async function sweep(backend: Backend): Promise<void> {
  const endedBefore = Date.now() - backend.settings.limits.eventTtlMs;
  while (!backend.closing.aborted) {
    const threadIds = await backend.expiry.staleTemporary(endedBefore);
    for (const threadId of threadIds) await deleteThread(backend, threadId);
    if (threadIds.length + (await backend.events.expire(endedBefore)) === 0) return;
    // SQLite calls are synchronous, so yield, or a long sweep would block requests.
    await setImmediate();
  }
}

async function repeat({ closing, settings }: Backend, work: () => Promise<void>, pause: number): Promise<void> {
  while (!closing.aborted) {
    await work().catch((error: unknown) => closing.aborted || settings.onError(error));
    await setTimeout(pause, undefined, { signal: closing, ref: false }).catch(() => undefined);
  }
}

/** Until the server closes, removes expired events, and the threads that were made for one run. */
export const keepSweeping = (backend: Backend): Promise<void> =>
  repeat(backend, () => sweep(backend), Math.min(SWEEP_EVERY_MS, backend.settings.limits.eventTtlMs));

/** Until the server closes, deletes or prunes the threads that are past their TTL. */
export const keepExpiring = (backend: Backend): Promise<void> =>
  repeat(backend, () => expireThreads(backend), backend.settings.threadTtl.sweepIntervalMinutes * 60_000);
