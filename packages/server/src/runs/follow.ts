import { INTERRUPT, readState } from "@pawl/graph";
import type { Backend } from "../backend/backend.ts";
import { addressOf } from "../backend/thread-state.ts";
import type { Failure } from "../protocol/errors.ts";
import type { ServerStreamMode } from "../protocol/run-request.ts";
import { changes } from "../queue/wakeups.ts";
import type { LoggedEvent } from "../tables/event-log.ts";
import { outlast } from "../tables/outage.ts";
import { isUnfinished, type RunProgress, type RunRecord } from "../tables/runs.ts";

/** How a run ended, as those who follow it are told. */
export type RunEnd = Pick<RunProgress, "failure" | "checkpointId">;

const gone = (code: string, message: string): RunEnd => ({
  failure: { error: "PawlError", code, message } satisfies Failure,
  checkpointId: undefined,
});

const REMOVED = gone("RUN_REMOVED", "The run was rolled back or deleted.");

const EXPIRED = gone("EVENTS_EXPIRED", "The run's events have expired (limits.eventTtlMs). Read the thread's state.");

/** Yields a run's events after the id `after`, a bounded page at a time, and then how it ended, unless `signal` aborts. */
export async function* followRun(
  { runs, events, wakeups }: Backend,
  runId: string,
  { after, modes }: { after: number; modes: readonly ServerStreamMode[] },
  signal: AbortSignal,
): AsyncGenerator<LoggedEvent[] | RunEnd> {
  let seen = after;
  const progress = (): Promise<RunProgress | undefined> => outlast(() => runs.progress(runId), signal);
  for await (const _ of changes(wakeups, `progress:${runId}`, signal)) {
    let run = await progress();
    // A run's row is written with its events, so it says whether there is anything to read.
    while (run !== undefined && !run.eventsExpired && seen < run.lastEventId && !signal.aborted) {
      const page = await outlast(() => events.read(runId, seen, modes), signal);
      seen = Math.max(page.events.at(-1)?.id ?? seen, page.complete ? run.lastEventId : 0);
      if (page.events.length > 0) yield page.events;
      // This also shows whether the events were removed while they were being read.
      run = await progress();
    }
    if (signal.aborted) return;
    if (run === undefined || run.eventsExpired) return yield run === undefined ? REMOVED : EXPIRED;
    if (!isUnfinished(run.status)) return yield run;
  }
}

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
export async function outputOf(backend: Backend, run: RunRecord, checkpointId: string | undefined): Promise<unknown> {
  const address = addressOf(backend, run.threadId, run.graphId);
  const head = await readState(address, false);
  const movedOn = checkpointId !== undefined && checkpointId !== head.config.configurable.checkpoint_id;
  const { values, interrupts } = movedOn ? await readState({ ...address, checkpointId }, false) : head;
  if (address.root?.entrypoint !== undefined) return interrupts.length > 0 ? { [INTERRUPT]: interrupts } : values;
  const visible = Object.entries(values).filter(([key]) => address.root?.outputKeys?.includes(key) ?? true);
  return { ...Object.fromEntries(visible), ...(interrupts.length > 0 && { [INTERRUPT]: interrupts }) };
}
