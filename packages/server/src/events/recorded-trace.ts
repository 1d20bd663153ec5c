import { type Checkpoint, EventPlayer, type Values } from "@pawl/graph";
import { type TraceEvent, traceListener } from "@pawl/trace";
import type { Backend } from "../backend/backend.ts";
import type { RunProgress } from "../tables/runs.ts";
import { loggedSoFar } from "./read-events.ts";

/**
 * Makes a run's last event agree with its row. They can differ if its process died, if the server stopped it after a
 * fault, or if the previous release wrote the events, as it logged a cancel as a failure.
 */
function endAsTheRunDid(events: TraceEvent[], { status, failure, updatedAt }: RunProgress): void {
  const last = events.findLast(({ type, ns }) => ns === "" && (type === "run:start" || type === "run:end"));
  if (last === undefined) return;
  const end = { type: "run:end", runId: last.runId, ns: "", time: updatedAt } as const;
  const said = last.type === "run:end" ? last.status : undefined;
  const replace = (ending: TraceEvent): unknown =>
    said === undefined ? events.push(ending) : events.splice(events.lastIndexOf(last), 1, ending);
  if (failure !== undefined && said !== "failed") {
    replace({ ...end, status: "failed", error: { name: failure.error, message: failure.message } });
  } else if (status === "interrupted" && said === "failed") {
    const taskFailed = events.some((event) => event.type === "task:end" && event.status === "failed" && !event.wrote);
    if (!taskFailed) replace({ ...end, status: "stopped" });
  }
}

/** The trace of those of a thread's runs whose events are still in the log, in order. */
export async function recordedTrace(backend: Backend, threadId: string): Promise<TraceEvent[]> {
  const trace: TraceEvent[] = [];
  if (!backend.settings.trace) return trace;
  // A run mostly starts where the one before it ended. With that state and one listener, it costs only what it changes.
  let events: TraceEvent[] = [];
  const listener = traceListener((event) => events.push(event), { continues: true });
  let reached: Checkpoint | undefined;
  for (let page = await backend.runs.after(threadId, 0); page.length > 0; ) {
    for (const run of page) {
      const { id } = run;
      events = [];
      // Pruning removes the oldest checkpoints first, so a run's own are known to survive only if it built on one that
      // did.
      let built = false;
      const atHand = (checkpointId: string): Values | undefined => {
        built = true;
        return reached?.id === checkpointId ? reached.values : undefined;
      };
      const player = new EventPlayer(listener);
      for await (const entry of loggedSoFar(backend, { id, threadId }, (type) => player.needs(type), atHand)) {
        if (!("event" in entry)) {
          if (entry.mode === "trace") events.push(JSON.parse(entry.data));
          continue;
        }
        const { event } = entry;
        player.play(event);
        const own = event.type === "position" && event.ns.length === 0 && event.checkpoint.runId === event.runId;
        if (own && built) reached = event.checkpoint;
      }
      listener.flush();
      endAsTheRunDid(events, run);
      for (const event of events) trace.push(event);
    }
    page = await backend.runs.after(threadId, page.at(-1)?.position ?? 0);
  }
  return trace;
}
