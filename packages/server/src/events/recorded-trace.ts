import { EventPlayer } from "@pawl/graph";
import { type TraceEvent, traceListener } from "@pawl/trace";
import type { Backend } from "../backend/backend.ts";
import { loggedSoFar } from "./read-events.ts";

/** The trace of those of a thread's runs whose events are still in the log, in order. */
export async function recordedTrace(backend: Backend, threadId: string): Promise<TraceEvent[]> {
  const trace: TraceEvent[] = [];
  if (!backend.settings.trace) return trace;
  for (let page = await backend.runs.after(threadId, 0); page.length > 0; ) {
    for (const { id } of page) {
      const listener = traceListener((event) => trace.push(event), { continues: true });
      const player = new EventPlayer(listener);
      for await (const entry of loggedSoFar(backend, { id, threadId }, (type) => player.needs(type))) {
        if ("event" in entry) player.play(entry.event);
        else if (entry.mode === "trace") trace.push(JSON.parse(entry.data));
      }
      listener.flush();
    }
    page = await backend.runs.after(threadId, page.at(-1)?.position ?? 0);
  }
  return trace;
}
