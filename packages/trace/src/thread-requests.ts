import type { TraceEvent } from "./format.ts";
import { RequestWriter } from "./request-writer.ts";

const keyOf = (event: TraceEvent): string | undefined =>
  event.type === "call:start" && event.request !== undefined ? `${event.runId} ${event.taskId} ${event.request.digest}` : undefined;

/** A task whose end was not recorded is told again from the thread. Its model calls must not be counted twice. */
export function withoutRecordedCalls(stored: TraceEvent[], recorded: readonly TraceEvent[]): TraceEvent[] {
  const counts = new Map<string | undefined, number>();
  for (const key of recorded.map(keyOf)) if (key !== undefined) counts.set(key, (counts.get(key) ?? 0) + 1);
  const dropped = new Set<string>();
  return stored.filter((event) => {
    if (!("callId" in event)) return true;
    const left = counts.get(keyOf(event)) ?? 0;
    if (left > 0) {
      counts.set(keyOf(event), left - 1);
      dropped.add(event.callId);
    }
    return !dropped.has(event.callId);
  });
}

/** Shortens the requests that build on no other: those of a saved thread, and the first of each run. */
export function withSharedRequests(events: TraceEvent[]): TraceEvent[] {
  const writer = new RequestWriter();
  const nodes = new Map<string, string>();
  return events.map((event) => {
    if (event.type === "task:start") nodes.set(event.taskId, event.nodeId);
    if (event.type !== "call:start" || event.request === undefined || event.request.base !== undefined) return event;
    const { callId, taskId, request } = event;
    return { ...event, request: writer.share(request, { callId, taskId, node: nodes.get(taskId) ?? "" }) };
  });
}
