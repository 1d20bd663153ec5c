import { type JsonObject, type TraceEvent, type TraceWrite, type WritesById, writtenBy } from "@pawl/trace/format";
import { type Inner, type Span, type Step, type Thread, type Written, walkSpans } from "./thread.ts";

/** A child with `checkpointer: true` has one namespace for all its calls, so there the caller tells them apart. */
function idOf(ns: string, taskId: string, toolCallId: string | undefined): string {
  const own = /[^|]*:[^|]*(\|\d+)?$/.exec(ns);
  return own?.[0] ?? [ns, taskId, toolCallId].filter(Boolean).join(":");
}

/** Notes that a child graph starts, or goes on. */
export function startInner(thread: Thread, event: TraceEvent<"run:start">, caller: Span): void {
  const task = thread.spans.get(event.caller ?? "") ?? caller;
  const id = idOf(event.ns, task.id, caller.toolCallId);
  const begun = { id, ns: event.ns, name: event.name, parent: task.inner, events: [], tasks: [] };
  const inner: Inner = Object.assign(thread.inners.get(id) ?? begun, { caller, task });
  thread.inners.set(id, inner);
  thread.innerAt.set(event.ns, inner);
  caller.called ??= [];
  if (!caller.called.includes(inner)) caller.called.push(inner);
}

/** Keeps a child's event, with each graph on the way to it, for when the reader steps in. */
export function keepInner(thread: Thread, event: TraceEvent): void {
  const inner = thread.innerAt.get(event.ns);
  if (inner === undefined) return;
  for (let at: Inner | undefined = inner; at !== undefined; at = at.parent) at.events.push(event);
  if (event.type !== "checkpoint") return;
  const values = thread.checkpoints.get(event.id)?.values;
  // Without a checkpointer, a child starts over when its task is tried again.
  if (event.source === "input") Object.assign(inner, { tasks: [], first: undefined });
  else inner.first ??= values;
  inner.last = values;
}

/** Passes each waiting inner graph the answers to its interrupts. The trace has a `resume` event only for the outermost graph. */
export function keepAnswers(step: Step, event: TraceEvent<"resume">): void {
  const told = new Map<Inner, TraceEvent<"resume">>();
  for (const [{ inner, status, restarted, interrupts = [], checkpointId = "" }] of walkSpans(step.tasks)) {
    if (inner === undefined || status !== "waiting" || restarted) continue;
    for (const { id } of interrupts.filter((interrupt) => Object.hasOwn(event.answers, interrupt.id))) {
      const own = told.get(inner) ?? { ...event, ns: inner.ns, checkpointId, answers: {} };
      own.answers[id] = event.answers[id] ?? null;
      told.set(inner, own);
    }
  }
  for (const [inner, own] of told) inner.events.push(own);
}

/** Gives a span its writes. Those that refer to the state refer to `values`. */
export function noteWritten(span: Span, writes: TraceWrite[] | undefined, values: JsonObject = {}): void {
  if (writes === undefined) return;
  span.writes = [];
  for (const write of writes) {
    const written: Written = { key: write.key, ...(write.op && { op: write.op }), value: writtenBy(write, values) };
    if (write.parent) span.handed = [...(span.handed ?? []), written];
    else span.writes.push(written);
  }
}

/** Gives tasks and calls the writes that came after their ends. */
export function noteWrites(thread: Thread, writes: WritesById | undefined, checkpointId = ""): void {
  for (const [id, list] of Object.entries(writes ?? {})) {
    const span = thread.spans.get(id);
    if (span !== undefined) noteWritten(span, list, thread.checkpoints.get(checkpointId)?.values);
  }
}
