import type { TraceEvent } from "@pawl/trace/format";
import { keepAnswers, keepInner, noteWrites, startInner } from "./fold-inner.ts";
import { endCall, endTask, noteRetry, noteTokens, startCall, startTask } from "./fold-spans.ts";
import { addCheckpoint, endRun, noteAnswers, startRun, stopSpans } from "./fold-steps.ts";
import { endModelCall, startModelCall } from "./model-calls.ts";
import { emptyThread, type Thread } from "./thread.ts";
import { endWait, startWait } from "./waits.ts";

/**
 * Adds one event to a thread. The result depends on the events alone, but the thread is changed in place, so that an
 * event costs the same however long the thread is. Events of unknown types, or about unknown tasks, are ignored.
 */
export function fold(thread: Thread, event: TraceEvent): void {
  thread.revision++;
  switch (event.type) {
    case "run:start": {
      const caller = thread.spans.get(event.call ?? "") ?? thread.spans.get(event.caller ?? "");
      if (event.ns === "") startRun(thread, event);
      else if (caller !== undefined) {
        thread.callers.set(event.ns, caller);
        startInner(thread, event, caller);
      }
      break;
    }
    case "run:end":
      noteWrites(thread, event.unfinished?.writes, event.unfinished?.checkpointId);
      if (event.ns === "") endRun(thread, event);
      break;
    case "checkpoint":
      addCheckpoint(thread, event);
      noteWrites(thread, event.writes, event.id);
      break;
    case "resume":
      if (event.ns === "") keepAnswers(noteAnswers(thread, event), event);
      break;
    case "task:start":
      startTask(thread, event);
      break;
    case "task:end":
      endTask(thread, event);
      break;
    case "call:start":
      startCall(thread, event);
      startModelCall(thread, event);
      break;
    case "call:end":
      endCall(thread, event);
      endModelCall(thread, event);
      break;
    case "task:retry":
    case "call:retry":
      noteRetry(thread, event);
      break;
    case "wait:start":
      startWait(thread, event);
      break;
    case "wait:end":
      endWait(thread, event);
      break;
    case "tokens":
      noteTokens(thread, event);
      break;
    case "image":
      thread.images.set(event.id, `data:${event.mimeType};base64,${event.data}`);
      break;
    case "custom":
      thread.spans.get(event.taskId ?? "")?.logs.push(event.data);
      break;
  }
  if (event.ns !== "") keepInner(thread, event);
}

/** The thread that some events describe. */
export function foldAll(events: Iterable<TraceEvent>): Thread {
  const thread = emptyThread();
  for (const event of events) fold(thread, event);
  return thread;
}

/** Stops whatever still seems to run, once it is known that no more events are coming. */
export function settle(thread: Thread): Thread {
  for (const step of thread.running.values()) if (step !== undefined) stopSpans(step, "running");
  if (thread.running.size > 0) thread.revision++;
  thread.running.clear();
  return thread;
}
