import type { TraceEvent, TraceWait } from "@pawl/trace/format";
import { addSpan } from "./fold-spans.ts";
import { type Span, type Thread, walkSpans } from "./thread.ts";

const STATUSES = { time: "done", signal: "done", paused: "waiting", dropped: "stopped" } as const;

/** Starts a wait below the task or tool call that waits. One that refuses a signal starts again in its place. */
export function startWait(thread: Thread, event: TraceEvent<"wait:start">): void {
  const { waitId: id, until, signal, schema, refused } = event;
  const task = thread.spans.get(event.taskId);
  if (task === undefined) return;
  const known = thread.spans.get(id);
  const goesOn = known?.runId === event.runId && known.end === undefined;
  const name = signal === undefined ? "sleep" : `signal ${signal}`;
  const span = goesOn ? known : addSpan(thread, id, event, { kind: "wait", name, step: task.step, status: "waiting" });
  if (!goesOn) (thread.spans.get(event.call ?? "") ?? task).children.push(span);
  span.wait = { id, kind: signal === undefined ? "sleep" : "signal", node: task.name, until, signal, schema, refused };
  span.input = { ...(signal && { signal }), ...(until && { until }), ...(refused && { refused }) };
}

/** Ends a wait, or leaves it open for a later run. */
export function endWait(thread: Thread, { waitId, time, outcome, payload, untimed }: TraceEvent<"wait:end">): void {
  const span = thread.spans.get(waitId);
  if (span?.wait === undefined) return;
  const timedOut = outcome === "time" && span.wait.kind === "signal";
  const output = timedOut ? "No signal came in time." : payload;
  Object.assign(span, { end: untimed ? undefined : time, status: STATUSES[outcome], output });
}

/** Sorts waits by their time, with those that have none last. */
export const soonestFirst = <Timed extends { until?: string }>(waits: Timed[]): Timed[] =>
  waits.toSorted(({ until: a = "~" }, { until: b = "~" }) => Number(a > b) - Number(a < b));

/** What some spans, and all below them, still wait for: the soonest first. */
export function openWaits(spans: readonly Span[]): TraceWait[] {
  // Every parent task repeats an inner interrupt. The innermost task is visited last, so its entry wins.
  const waits = new Map<string, TraceWait>();
  const asked = new Set(spans.flatMap((span) => (isOpen(span) ? (span.interrupts ?? []).map(({ id }) => id) : [])));
  for (const [span] of walkSpans(spans.filter(({ status }) => status === "waiting" || status === "running"))) {
    if (!isOpen(span)) continue;
    if (span.wait !== undefined) waits.set(span.wait.id, span.wait);
    for (const { id, deadline } of span.interrupts ?? []) {
      if (deadline && asked.has(id)) waits.set(id, { id, kind: "deadline", node: span.name, until: deadline });
    }
  }
  return soonestFirst([...waits.values()]);
}

const isOpen = ({ status, restarted }: Span): boolean => status === "waiting" && !restarted;

/** Whether a task is paused at a breakpoint of an inner graph. */
export function atInnerBreakpoint(spans: readonly Span[]): boolean {
  const stands = (span: Span): boolean =>
    span.kind === "task" && !span.interrupts?.length && !span.children.some(isOpen);
  return spans.some((span) => isOpen(span) && (stands(span) || atInnerBreakpoint(span.children)));
}

/** When a span that still waits will go on if nothing comes: the end of its wait, or its interrupts' first deadline. */
export const dueOf = (span: Span): string | undefined =>
  isOpen(span) ? (span.wait?.until ?? span.interrupts?.flatMap(({ deadline }) => deadline ?? []).sort()[0]) : undefined;
