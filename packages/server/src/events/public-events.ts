import { isGraphBubbleUp, type LoggedRunEvent } from "@pawl/graph";
import type { Backend } from "../backend/backend.ts";
import { toFailure } from "../protocol/errors.ts";
import { failureFor, publicMessage, publicSnapshot, type Reader } from "../protocol/public-errors.ts";
import { restoreError } from "../tables/event-codec.ts";
import type { RunRecord } from "../tables/runs.ts";
import { followRun, type LogEntry, type Needs } from "./read-events.ts";
import type { RunEnd } from "./run-end.ts";

/** The modes that format 3 stored with neither prompts nor errors. */
const PLAIN_MODES = ["values", "updates", "messages", "messages-tuple", "custom"];

/** A pause, a handoff and a drain are thrown too, and are no failures. */
function publicError(error: unknown): unknown {
  if (error == null || isGraphBubbleUp(error)) return error;
  const failure = toFailure(error);
  return restoreError({ name: failure.error, code: failure.code, message: publicMessage(failure) });
}

/** An event without a model's prompt or an error's message. */
function publicEvent(event: LoggedRunEvent): LoggedRunEvent {
  if (event.type === "call:start" && event.kind === "model") return { ...event, input: [], traced: undefined } as never;
  if (event.type === "checkpoint") return { ...event, snapshot: publicSnapshot(event.snapshot) };
  const shown = "error" in event ? { ...event, error: publicError(event.error) } : event;
  if (shown.type !== "task:end" || shown.result?.handled === undefined) return shown;
  const { name, message } = shown.result.handled;
  return { ...shown, result: { ...shown.result, handled: { name, message: publicMessage({ message }) } } };
}

const isUnstreamed = (event: LoggedRunEvent): boolean =>
  event.type === "call:start" &&
  event.kind === "model" &&
  (event.config?.tags ?? []).some((tag) => tag === "nostream" || tag === "langsmith:nostream");

/** As `followRun`, with what a reader may see. An end user gets no prompt, error message or call tagged `nostream`. */
export async function* followRunAs(
  reader: Reader,
  backend: Backend,
  run: RunRecord,
  needs: Needs,
  signal: AbortSignal,
): AsyncGenerator<LogEntry[] | RunEnd> {
  if (reader.mayDebug) return yield* followRun(backend, run, needs, signal);
  const unstreamed = new Set<string | undefined>();

  function publicEntry(entry: LogEntry): LogEntry[] {
    if (!("event" in entry)) return PLAIN_MODES.includes(entry.mode) ? [entry] : [];
    const { event } = entry;
    if (isUnstreamed(event)) unstreamed.add(event.id);
    return unstreamed.has(event.id) || unstreamed.has(event.parentId) ? [] : [{ ...entry, event: publicEvent(event) }];
  }

  for await (const next of followRun(backend, run, needs, signal)) {
    yield Array.isArray(next) ? next.flatMap(publicEntry) : { ...next, failure: failureFor(reader, next.failure) };
  }
}
