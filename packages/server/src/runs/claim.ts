import { linkSignal } from "@pawl/base";
import { ThreadBusyError } from "@pawl/graph";
import type { SqlLease, SqlSaver } from "@pawl/savers";
import type { Backend } from "../backend/backend.ts";
import type { RunRecord } from "../tables/runs.ts";
import { runEnd } from "./follow.ts";

/**
 * Claims a run by acquiring its thread's lease, the same lease that any program on this database uses. It waits for the
 * current holder, and returns undefined if the run ends or this process begins to stop meanwhile.
 */
export async function claimRun(backend: Backend, run: RunRecord, onLost: () => void): Promise<SqlLease | undefined> {
  const saver = backend.saver as SqlSaver;
  try {
    return await saver.acquire(run.threadId, { onBusy: "reject", runId: run.id, onLost });
  } catch (error) {
    if (!(error instanceof ThreadBusyError)) throw error;
  }
  const { controller, unlink } = linkSignal(backend.draining);
  const { signal } = controller;
  const stop = (): void => controller.abort();
  runEnd(backend, run.id, signal).then(stop, stop);
  try {
    return await saver.acquire(run.threadId, { onBusy: "wait", runId: run.id, onLost, signal });
  } catch (error) {
    if (signal.aborted) return undefined;
    throw error;
  } finally {
    unlink();
    stop();
  }
}
