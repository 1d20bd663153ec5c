import type { TraceEvent } from "./format.ts";
import { RequestWriter } from "./request-writer.ts";

/** Converts full requests to deltas: those of a saved thread, and the first of each run. */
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
