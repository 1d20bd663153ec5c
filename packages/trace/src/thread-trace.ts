import { type Checkpointer, savedEvents } from "@pawl/graph";
import { TRACE_VERSION, type Trace, type TraceEvent, type TraceGraph } from "./format.ts";
import { distinctImages } from "./images.ts";
import { traceOfSaved } from "./listener.ts";
import { mergeRuns } from "./merge-runs.ts";
import { withSharedRequests } from "./thread-requests.ts";

/** What a thread's trace is made from, besides its checkpoints. */
export interface ThreadTraceOptions {
  graph?: TraceGraph | undefined;
  /** What `traceListener` gave for any of the thread's runs, oldest first. */
  recorded?: readonly TraceEvent[] | undefined;
}

type CheckpointEvent = TraceEvent<"checkpoint">;

/** Gives each checkpoint once, after its parent, and in a form whose state can be rebuilt. */
function withSoundCheckpoints(events: TraceEvent[], stored: TraceEvent[]): TraceEvent[] {
  const saved = new Map(stored.flatMap((event) => (event.type === "checkpoint" ? [[event.id, event] as const] : [])));
  const placed = new Set<string | undefined>([undefined]);
  const result: TraceEvent[] = [];
  function place(event: CheckpointEvent): void {
    if (placed.has(event.id)) return;
    const follows = placed.has(event.parentId) || saved.has(event.parentId ?? "");
    const form = follows && !event.whole ? event : (saved.get(event.id) ?? (event.whole && event));
    // Its parent has been pruned, and so has it.
    if (!form) return;
    const parent = saved.get(form.parentId ?? "");
    if (parent !== undefined) place({ ...parent, time: event.time });
    placed.add(event.id);
    result.push({ ...form, time: event.time });
  }
  for (const event of events) {
    if (event.type === "checkpoint") place(event);
    else result.push(event);
  }
  return result;
}

/**
 * Adds the writes from stored events to the matching recorded ones, because the previous release did not record them.
 */
function withWrites(recorded: readonly TraceEvent[], stored: readonly TraceEvent[]): TraceEvent[] {
  const nameOf = (event: TraceEvent): string | undefined =>
    event.type === "checkpoint"
      ? event.id
      : event.type === "task:end" && event.wrote
        ? `task ${event.taskId}`
        : undefined;
  const writes = new Map(
    stored.flatMap((event) => ("writes" in event && nameOf(event) ? [[nameOf(event), event.writes]] : [])),
  );
  return recorded.map((event) => {
    const found = "writes" in event ? undefined : writes.get(nameOf(event));
    return found === undefined ? event : ({ ...event, writes: found } as TraceEvent);
  });
}

/** A thread's trace, from its checkpointer and from whatever was recorded of its runs. Runs no user code. */
export async function threadTrace(
  checkpointer: Checkpointer,
  threadId: string,
  { graph, recorded = [] }: ThreadTraceOptions = {},
): Promise<Trace> {
  const stored = traceOfSaved(await savedEvents(checkpointer, threadId, { modelCalls: true }));
  const isNoImage = ({ type }: TraceEvent): boolean => type !== "image";
  const merged = mergeRuns(stored.filter(isNoImage), withWrites(recorded, stored).filter(isNoImage));
  const events = [
    ...distinctImages([...recorded, ...stored]),
    ...withSharedRequests(withSoundCheckpoints(merged, stored)),
  ];
  return { version: TRACE_VERSION, ...(graph && { graph }), events };
}
