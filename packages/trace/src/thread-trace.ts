import { type Checkpointer, savedEvents } from "@pawl/graph";
import { TRACE_VERSION, type Trace, type TraceEvent, type TraceGraph } from "./format.ts";
import { distinctImages } from "./images.ts";
import { traceOfSaved } from "./listener.ts";

/** What a thread's trace is made from, besides its checkpoints. */
export interface ThreadTraceOptions {
  graph?: TraceGraph | undefined;
  /** What `traceListener` gave for any of the thread's runs, oldest first. */
  recorded?: readonly TraceEvent[] | undefined;
}

type CheckpointEvent = TraceEvent<"checkpoint">;

/** For each event that starts or ends a task, a name for that go at the task. Starts that never ended have their own. */
function attemptsOf(events: readonly TraceEvent[]): Map<TraceEvent, string> {
  const starts = new Map<string, TraceEvent<"task:start">>();
  const names = new Map<TraceEvent, string>();
  for (const event of events) {
    if (event.type === "task:start") {
      starts.set(event.taskId, event);
      names.set(event, event.taskId);
    } else if (event.type === "task:end") {
      const start = starts.get(event.taskId);
      const name = `${event.taskId} ${start?.checkpointId} ${event.status}`;
      names.set(event, name);
      if (start !== undefined) names.set(start, name);
    }
  }
  return names;
}

/** The stored events that tell of something that was not recorded: other runs, edits, and what a crash lost. */
function unrecorded(stored: TraceEvent[], recorded: readonly TraceEvent[]): TraceEvent[] {
  const runs = new Set(recorded.map(({ runId, ns }) => `${runId} ${ns}`));
  const attempts = new Set(attemptsOf(recorded).values());
  for (const event of recorded) if (event.type === "task:start") attempts.add(event.taskId);
  const checkpoints = new Set(recorded.flatMap((event) => (event.type === "checkpoint" ? event.id : [])));
  const names = attemptsOf(stored);
  /** The tasks whose latest start was not recorded, and their calls. */
  const missing = new Set<string>();
  return stored.filter((event) => {
    if (event.type === "checkpoint") return !checkpoints.has(event.id);
    if (event.type === "call:start" && missing.has(event.taskId)) missing.add(event.callId);
    if (event.type === "wait:start") missing[missing.has(event.taskId) ? "add" : "delete"](event.waitId);
    if ("waitId" in event) return missing.has(event.waitId);
    if ("callId" in event) return missing.has(event.callId);
    const name = names.get(event);
    if (event.type === "task:start") {
      if (attempts.has(name as string)) missing.delete(event.taskId);
      else missing.add(event.taskId);
    }
    return name === undefined ? !runs.has(`${event.runId} ${event.ns}`) : !attempts.has(name);
  });
}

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

/** A thread's trace, from its checkpointer and from whatever was recorded of its runs. Runs no user code. */
export async function threadTrace(
  checkpointer: Checkpointer,
  threadId: string,
  { graph, recorded = [] }: ThreadTraceOptions = {},
): Promise<Trace> {
  const stored = traceOfSaved(await savedEvents(checkpointer, threadId));
  const merged = [...recorded, ...unrecorded(stored, recorded)].filter(({ type }) => type !== "image");
  if (recorded.length > 0) merged.sort((a, b) => a.time - b.time);
  const events = [...distinctImages([...recorded, ...stored]), ...withSoundCheckpoints(merged, stored)];
  return { version: TRACE_VERSION, ...(graph && { graph }), events };
}
