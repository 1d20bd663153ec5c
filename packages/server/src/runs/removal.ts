import { setImmediate, setTimeout } from "node:timers/promises";
import type { Backend } from "../backend/backend.ts";
import { RequestError } from "../protocol/errors.ts";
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

const SWEEP_EVERY_MS = 60_000;

async function sweep(backend: Backend): Promise<void> {
  const endedBefore = Date.now() - backend.settings.limits.eventTtlMs;
  while (!backend.closing.aborted) {
    const threadIds = await backend.threads.staleTemporary(endedBefore);
    for (const threadId of threadIds) await deleteThread(backend, threadId);
    if (threadIds.length + (await backend.events.expire(endedBefore)) === 0) return;
    // SQLite never waits, so without this a long sweep would keep requests out.
    await setImmediate();
  }
}

/** Until the server closes, removes expired events, and the threads that were made for one run. */
export async function keepSweeping(backend: Backend): Promise<void> {
  const { closing, settings } = backend;
  while (!closing.aborted) {
    await sweep(backend).catch(settings.onError);
    const pause = Math.min(SWEEP_EVERY_MS, settings.limits.eventTtlMs);
    await setTimeout(pause, undefined, { signal: closing, ref: false }).catch(() => undefined);
  }
}
