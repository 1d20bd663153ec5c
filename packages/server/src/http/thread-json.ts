import { fieldsOf } from "@pawl/base";
import { type StateSnapshot, savedOutcome } from "@pawl/graph";
import { type BaseMessage, isBaseMessage } from "@pawl/messages";
import type { Backend } from "../backend/backend.ts";
import { currentState } from "../backend/thread-state.ts";
import { type Failure, toFailure } from "../protocol/errors.ts";
import { extracted, rootOf } from "../protocol/extract.ts";
import { selected } from "../protocol/fields.ts";
import { failureFor, type Reader } from "../protocol/public-errors.ts";
import { isOutage } from "../tables/outage.ts";
import type { ThreadRecord } from "../tables/threads.ts";

const FROM_STATE = ["values", "interrupts", "waiting", "state_updated_at", "error"] as const;

/** The fields that a thread has unless some are selected. */
export const USUAL_FIELDS = [
  ...(["thread_id", "status", "metadata", "config", "created_at", "updated_at"] as const),
  ...FROM_STATE,
] as const;

/** The fields that a thread has only on request. */
export const EXTRA_FIELDS = ["context", "ttl", "title", "waits", "outcome"] as const;

/** What to show of a thread. */
export interface ThreadView {
  select?: readonly string[] | undefined;
  extract?: Record<string, string> | undefined;
}

/** What made a thread's status "error". Where that run is gone, or was another thread's, its task may still tell. */
async function errorOf({ runs }: Backend, { id }: ThreadRecord, state: StateSnapshot): Promise<Failure | undefined> {
  const error = state.tasks.find((task) => task.error !== undefined)?.error;
  return (await runs.lastFailure(id)) ?? (error && { error: error.name, message: error.message });
}

/**
 * How an idle thread's last run ended. The status is "interrupted" both when it is paused and when its run was stopped.
 */
async function lastOutcomeOf({ saver }: Backend, { id, status }: ThreadRecord): Promise<string | null> {
  if (status === "interrupted") return savedOutcome(saver, id);
  return { idle: "done", error: "failed", busy: null }[status];
}

const ttlJson = ({ ttl, updatedAt, wakes }: ThreadRecord): object | undefined =>
  ttl && {
    strategy: ttl.strategy,
    ttl_minutes: ttl.ms / 60_000,
    expires_at: wakes ? null : new Date(updatedAt + ttl.ms),
  };

/** An entry of a search's `unreadable`. */
export const unreadableJson = ({ id }: ThreadRecord, failure: Failure, reader: Reader): object => ({
  thread_id: id,
  error: failureFor(reader, failure),
});

/** A program may have interrupted or finished the thread since the server last noted its status. */
function withStatusOf(thread: ThreadRecord, state: StateSnapshot | undefined): ThreadRecord {
  if (thread.status === "idle" && state?.interrupts.length) return { ...thread, status: "interrupted" };
  return thread.status === "interrupted" && state?.next.length === 0 ? { ...thread, status: "idle" } : thread;
}

const TITLE_LENGTH = 80;

/** Summaries all begin with the same line, which would not tell one thread from another. */
const titleIn = (message: BaseMessage | undefined): string | undefined =>
  message?.additional_kwargs?.lc_source === "summarization" ? message.text.replace(/^.*:\n\n/, "") : message?.text;

/** The start of a thread's first message, or else of the first text in its state. */
export function titleOf({ values }: StateSnapshot): string | null {
  const parts = typeof values === "string" ? [values] : [fieldsOf(values).messages, ...Object.values(fieldsOf(values))];
  const history = parts.find((part) => Array.isArray(part) && isBaseMessage(part[0])) as BaseMessage[] | undefined;
  const text =
    titleIn(history?.find(({ type }) => type !== "system")) ?? parts.find((part) => typeof part === "string");
  return (text as string | undefined)?.slice(0, TITLE_LENGTH).replace(/\p{Surrogate}$/u, "") || null;
}

/** A thread as the protocol has it. Its state is read only if something of it is wanted. */
export async function threadJson(
  backend: Backend,
  row: ThreadRecord,
  reader: Reader,
  { select = USUAL_FIELDS, extract }: ThreadView = {},
  isReadable = true,
): Promise<object> {
  const roots = Object.values(extract ?? {}).map(rootOf);
  const wants = (field: string): boolean => select.includes(field) || roots.includes(field);
  const readsState = isReadable && [...FROM_STATE, "title", "waits"].some(wants);
  const state = readsState ? await currentState(backend, row.id, row.metadata.graph_id) : undefined;
  const thread = withStatusOf(row, state);
  const asking = state?.tasks.filter(({ interrupts }) => interrupts.length > 0) ?? [];
  const [latestRun] = wants("context") ? await backend.runs.list(thread.id, { limit: 1, offset: 0 }) : [];
  const whole = {
    thread_id: thread.id,
    status: thread.status,
    metadata: thread.metadata,
    config: { configurable: thread.configurable ?? {} },
    created_at: new Date(thread.createdAt),
    updated_at: new Date(thread.updatedAt),
    state_updated_at: state?.createdAt ?? new Date(thread.createdAt),
    values: state ? state.values : null,
    interrupts: Object.fromEntries(asking.map((task) => [task.id, task.interrupts])),
    waiting: (thread.wakes ? state?.waiting : undefined) ?? null,
    error:
      (state && thread.status === "error" ? failureFor(reader, await errorOf(backend, thread, state)) : undefined) ??
      null,
    context: latestRun?.request.context ?? {},
    outcome: isReadable && wants("outcome") ? await lastOutcomeOf(backend, thread) : null,
    ttl: ttlJson(thread) ?? null,
    title: state && wants("title") ? titleOf(state) : null,
    waits: state?.waiting?.waits ?? [],
  };
  return { ...selected(whole, select), ...(extract && { extracted: extracted(selected(whole, roots), extract) }) };
}

/** A thread in a list. One that cannot be decoded has no state and says why in `error`, so that the others are shown. */
export async function listedThreadJson(
  backend: Backend,
  row: ThreadRecord,
  reader: Reader,
  view: ThreadView,
): Promise<object> {
  try {
    return await threadJson(backend, row, reader, view);
  } catch (error) {
    if (isOutage(error)) throw error;
    return { ...(await threadJson(backend, row, reader, view, false)), error: failureFor(reader, toFailure(error)) };
  }
}
