import type { TraceEvent, TraceOrigin } from "@pawl/trace/format";
import { isRecord } from "../values/json.ts";
import { noteWritten } from "./fold-inner.ts";
import { noteRoutes, openStep, visitOf } from "./fold-steps.ts";
import { idOf, parentOf } from "./node-id.ts";
import { type Reply, type Span, type Thread, walkSpans } from "./thread.ts";

type Begun = Pick<Span, "kind" | "name" | "step"> & Partial<Span>;

function markResumed(span: Span): void {
  if (span.status === "waiting") span.resumed = true;
}

/** What a task did in its earlier starts within its step. */
const doneEarlier = ({ earlier, step }: Span): Span[] =>
  earlier?.step === step ? [...doneEarlier(earlier), ...earlier.children] : [];

/** Makes the latest span of an id. */
export function addSpan(thread: Thread, id: string, { runId, time, ns }: TraceOrigin, begun: Begun): Span {
  const earlier = thread.spans.get(id);
  if (earlier?.step === begun.step) {
    earlier.restarted = true;
    markResumed(earlier);
  }
  const key = String(thread.spanCount++);
  const span: Span = {
    key,
    id,
    earlier,
    inner: thread.innerAt.get(ns),
    runId,
    start: time,
    status: "running",
    children: [],
    retries: [],
    logs: [],
    ...begun,
  };
  thread.spans.set(id, span);
  return span;
}

/** Starts a task in its step, or below the span that called its graph. */
export function startTask(thread: Thread, event: TraceEvent<"task:start">): void {
  const { taskId, checkpointId, node, nodeId } = event;
  const caller = thread.callers.get(event.ns);
  const step = event.ns === "" ? openStep(thread, checkpointId, event) : caller?.step;
  if (step === undefined) return;
  const saved = thread.checkpoints.get(checkpointId);
  const { input, place } = saved?.next.get(taskId) ?? {};
  const span = addSpan(thread, taskId, event, { kind: "task", name: node, step, nodeId, checkpointId, place, input });
  (caller?.children ?? step.tasks).push(span);
  span.inner?.tasks.push(span);
  const visit = visitOf(thread, step, checkpointId, nodeId);
  visit.tasks.set(taskId, span);
  visit.sends = saved?.sends.get(node) ?? 0;
}

/** Ends a task, and notes the edges that it took. */
export function endTask(thread: Thread, event: TraceEvent<"task:end">): void {
  const { status, wrote, questions: interrupts, error, routes = [] } = event;
  const span = thread.spans.get(event.taskId);
  if (span?.nodeId === undefined) return;
  noteWritten(span, event.writes);
  const end = event.untimed ? undefined : event.time;
  Object.assign(span, { end, status: status === "paused" ? "waiting" : status, wrote, interrupts, error });
  // An inner span that pauses again saves nothing, so an end event lost in a crash never comes. Mark it as waiting.
  for (const [inner] of walkSpans(status === "paused" ? span.children : [])) {
    if (inner.status === "running") inner.status = "waiting";
  }
  if (status === "failed" && wrote !== undefined) span.handled = true;
  else if (status !== "done") return;
  for (const [inner] of walkSpans(doneEarlier(span))) markResumed(inner);
  const graph = parentOf(span.nodeId);
  const targets = routes.map((name) => idOf(name, graph));
  noteRoutes(
    thread,
    visitOf(thread, span.step, span.checkpointId ?? "", span.nodeId),
    targets,
    !event.skipEdges && !span.handled,
  );
}

/** Starts a model call or tool call below its task, or below the tool call that makes it. */
export function startCall(thread: Thread, event: TraceEvent<"call:start">): void {
  const { kind, name, input, toolCallId } = event;
  const parent = thread.spans.get(event.parentCall ?? "") ?? thread.spans.get(event.taskId);
  const task = toolCallId === undefined ? undefined : thread.spans.get(event.taskId);
  // Each start of a call has an id of its own.
  for (const call of task ? doneEarlier(task) : []) if (call.toolCallId === toolCallId) markResumed(call);
  parent?.children.push(addSpan(thread, event.callId, event, { kind, name, step: parent.step, input, toolCallId }));
}

/** Ends a call. A tool that answers with an error message counts as failed. */
export function endCall(thread: Thread, event: TraceEvent<"call:end">): void {
  const { callId, time, output, usage, error, paused } = event;
  const span = thread.spans.get(callId);
  if (span === undefined) return;
  noteWritten(span, event.writes);
  const message = isRecord(output) ? output : {};
  const failed = error !== undefined || (message.type === "tool" && message.status === "error");
  const status = paused ? "waiting" : event.stopped ? "stopped" : failed ? "failed" : "done";
  Object.assign(span, { end: event.untimed ? undefined : time, output, usage, error, status });
  if (usage !== undefined) span.step.tokens += usage.input_tokens + usage.output_tokens;
  const reply = span.step.replies.get(String(message.id));
  if (reply !== undefined) reply.whole = output;
}

/** Notes a failed attempt of a task or call. */
export function noteRetry(thread: Thread, event: TraceEvent<"task:retry" | "call:retry">): void {
  const { time, delayMs, error } = event;
  const span = thread.spans.get(event.type === "task:retry" ? event.taskId : event.callId);
  span?.retries.push({ time, delayMs, error });
  // The next attempt takes the place of what its child graphs did in this one.
  for (const [inner] of walkSpans(span?.children ?? [])) if (inner.kind === "task") inner.restarted = true;
}

/** Adds tokens to the reply that they belong to. */
export function noteTokens(thread: Thread, event: TraceEvent<"tokens">): void {
  const { step, inner } = thread.spans.get(event.taskId) ?? {};
  if (step?.kind !== "open") return;
  const reply: Reply = step.replies.get(event.messageId) ?? { inner, text: "", reasoning: "", toolCalls: new Map() };
  step.replies.set(event.messageId, reply);
  reply.text += event.text;
  reply.reasoning += event.reasoning ?? "";
  for (const { index, id, name, args } of event.toolCalls ?? []) {
    const call = reply.toolCalls.get(index);
    reply.toolCalls.set(index, { id: call?.id ?? id, name: call?.name ?? name, args: (call?.args ?? "") + args });
  }
}
