import { INTERRUPT, type RunEvent, readState, WAITING } from "@pawl/graph";
import type { Backend } from "../backend/backend.ts";
import { addressOf } from "../backend/thread-state.ts";
import { loggedSoFar } from "../events/read-events.ts";
import { REMOVED, type RunEnd } from "../events/run-end.ts";
import { changes } from "../queue/wakeups.ts";
import { retryThroughOutage } from "../tables/outage.ts";
import { isUnfinished, type OutputShape, type RunRecord } from "../tables/runs.ts";

/** Waits for a run to end. Gives undefined if `signal` aborts first. */
export async function runEnd(
  { runs, wakeups }: Backend,
  runId: string,
  signal: AbortSignal,
): Promise<RunEnd | undefined> {
  for await (const _ of changes(wakeups, `progress:${runId}`, signal)) {
    const run = await retryThroughOutage(() => runs.progress(runId), signal);
    if (run === undefined || !isUnfinished(run.status)) return run ?? REMOVED;
  }
}

type Ran = Pick<RunRecord, "threadId" | "graphId"> & { id?: string };

/** What the start of a graph's run says of its output. */
export const outputShapeOf = ({ returnedKeys, valueKey }: Extract<RunEvent, { type: "run:start" }>): OutputShape => ({
  outputKeys: returnedKeys,
  valueKey,
});

/**
 * The output shape of a run. For a graph from a factory it comes from the run, or the thread's latest run: from its row
 * if it has ended, and otherwise from its log.
 */
async function shapeOf(backend: Backend, { id, threadId, graphId }: Ran): Promise<OutputShape> {
  const { root } = addressOf(backend, threadId, graphId);
  if (root !== undefined) return root;
  const runs =
    id === undefined ? await backend.runs.list(threadId, { limit: 2, offset: 0 }) : [await backend.runs.progress(id)];
  for (const run of runs.filter((each) => each !== undefined)) {
    if (run.outputShape !== undefined) return run.outputShape;
    for await (const entry of loggedSoFar(backend, { id: run.id, threadId }, (type) => type === "run:start")) {
      if ("event" in entry && entry.event.type === "run:start") return outputShapeOf(entry.event);
    }
  }
  return {};
}

/** The output of a run that ended at a checkpoint, even if its thread has moved on since. */
export async function outputOf(backend: Backend, run: Ran, checkpointId: string | undefined): Promise<unknown> {
  const address = addressOf(backend, run.threadId, run.graphId);
  const head = await readState(address, false);
  const movedOn = checkpointId !== undefined && checkpointId !== head.config.configurable.checkpoint_id;
  const { values, interrupts, waiting } = movedOn ? await readState({ ...address, checkpointId }, false) : head;
  const pause = { ...(interrupts.length > 0 && { [INTERRUPT]: interrupts }), ...(waiting && { [WAITING]: waiting }) };
  const { outputKeys, valueKey } = await shapeOf(backend, run);
  if (valueKey !== undefined) {
    if (Object.keys(pause).length > 0) return pause;
    // A state that is read with its graph is that key's value already.
    return address.root === undefined ? values[valueKey] : values;
  }
  const visible = Object.entries(values).filter(([key]) => outputKeys?.includes(key) ?? true);
  return { ...Object.fromEntries(visible), ...pause };
}
