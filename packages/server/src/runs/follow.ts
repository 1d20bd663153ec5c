import { INTERRUPT, readState } from "@pawl/graph";
import type { Backend } from "../backend/backend.ts";
import { addressOf } from "../backend/thread-state.ts";
import { REMOVED, type RunEnd } from "../events/run-end.ts";
import { changes } from "../queue/wakeups.ts";
import { outlast } from "../tables/outage.ts";
import { isUnfinished, type RunRecord } from "../tables/runs.ts";

/** Waits for a run to end. Gives undefined if `signal` aborts first. */
export async function runEnd(
  { runs, wakeups }: Backend,
  runId: string,
  signal: AbortSignal,
): Promise<RunEnd | undefined> {
  for await (const _ of changes(wakeups, `progress:${runId}`, signal)) {
    const run = await outlast(() => runs.progress(runId), signal);
    if (run === undefined || !isUnfinished(run.status)) return run ?? REMOVED;
  }
}

/** The output of a run that ended at a checkpoint, even if its thread has moved on since. */
export async function outputOf(
  backend: Backend,
  run: Pick<RunRecord, "threadId" | "graphId">,
  checkpointId: string | undefined,
): Promise<unknown> {
  const address = addressOf(backend, run.threadId, run.graphId);
  const head = await readState(address, false);
  const movedOn = checkpointId !== undefined && checkpointId !== head.config.configurable.checkpoint_id;
  const { values, interrupts } = movedOn ? await readState({ ...address, checkpointId }, false) : head;
  if (address.root?.entrypoint !== undefined) return interrupts.length > 0 ? { [INTERRUPT]: interrupts } : values;
  const visible = Object.entries(values).filter(([key]) => address.root?.outputKeys?.includes(key) ?? true);
  return { ...Object.fromEntries(visible), ...(interrupts.length > 0 && { [INTERRUPT]: interrupts }) };
}
