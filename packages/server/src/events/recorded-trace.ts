import { EventPlayer } from "@pawl/graph";
import { type TraceEvent, traceListener } from "@pawl/trace";
import type { Backend } from "../backend/backend.ts";
import { loggedSoFar } from "./read-events.ts";

/** The trace of those of a thread's runs whose events are still in the log, in order. */
export async function recordedTrace(backend: Backend, threadId: string): Promise<TraceEvent[]> {
  const trace: TraceEvent[] = [];
  for (let page = await backend.runs.after(threadId, 0); page.length > 0; ) {
    for (const { id } of page) for (const event of await traceOfRun(backend, id, threadId)) trace.push(event);
    page = await backend.runs.after(threadId, page.at(-1)?.position ?? 0);
  }
  return trace;
}

async function traceOfRun(backend: Backend, id: string, threadId: string): Promise<TraceEvent[]> {
  const older: TraceEvent[] = [];
  const trace: TraceEvent[] = [];
  const listener = traceListener((event) => trace.push(event), { continues: true });
  const player = new EventPlayer(listener);
  // A server with `trace: false` logs no positions.
  let traced = false;
  for await (const entry of loggedSoFar(backend, { id, threadId }, (type) => player.needs(type))) {
    if ("event" in entry) {
      traced ||= entry.event.type === "position";
      player.play(entry.event);
    } else if (entry.mode === "trace") older.push(JSON.parse(entry.data));
  }
  listener.flush();
  return traced ? [...older, ...trace] : older;
}
