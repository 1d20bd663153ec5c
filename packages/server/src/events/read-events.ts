import { isPromise } from "@pawl/base";
import type { LoggedRunEvent, RunEventType, Values } from "@pawl/graph";
import type { Backend } from "../backend/backend.ts";
import { toFailure } from "../protocol/errors.ts";
import { changes } from "../queue/wakeups.ts";
import { type Batch, type EventRow, IDS_PER_LINE, LINES, PAGE_CHARACTERS } from "../tables/event-log.ts";
import { retryThroughOutage } from "../tables/outage.ts";
import { isUnfinished, type RunRecord } from "../tables/runs.ts";
import { LogReader, StateGoneError } from "./log-reader.ts";
import { EXPIRED, REMOVED, type RunEnd } from "./run-end.ts";

/**
 * An engine event, which owns the `IDS_PER_LINE` ids up to its own, or an event that format 3 stored in its wire form.
 * An `EventPlayer` passes engine events to any `RunListener`.
 */
export type LogEntry = { id: number; event: LoggedRunEvent } | EventRow;

/** Whether a reader wants the engine's events of a type. The others are not decoded. */
export type Needs = (type: RunEventType) => boolean;

type RunAddress = Pick<RunRecord, "id" | "threadId">;

/** Gives the values of a checkpoint if the reader has them, which spares reading them from the thread. */
export type CachedValues = (checkpointId: string) => Values | undefined;

/** One reader's position in a run's log. */
class Cursor {
  seen = 0;
  #openRuns = 0;
  readonly #backend: Backend;
  readonly #runId: string;
  readonly #signal: AbortSignal;
  readonly #reader: LogReader;
  #shared: ReadonlyMap<string, Values> | undefined;

  constructor(
    backend: Backend,
    { id, threadId }: RunAddress,
    needs: Needs,
    signal: AbortSignal,
    atHand?: CachedValues,
  ) {
    const { saver, events, eventCodec } = backend;
    this.#backend = backend;
    this.#runId = id;
    this.#signal = signal;
    const values = async (ns: string, checkpointId: string): Promise<Values | undefined> =>
      this.#shared?.get(checkpointId) ??
      atHand?.(checkpointId) ??
      (await retryThroughOutage(() => saver.get(threadId, ns, checkpointId), signal))?.checkpoint.values;
    const texts = (hashes: string[]) => retryThroughOutage(() => events.texts.read(threadId, hashes), signal);
    this.#reader = new LogReader(eventCodec, { values, texts }, needs);
  }

  /** Whether the log has not reached the run's end event yet. */
  get isMidRun(): boolean {
    return this.#openRuns > 0;
  }

  /** Whether this batch directly follows the cursor's position. */
  isAt({ runAttempt, after }: Batch): boolean {
    return after === this.seen || (this.seen === 0 && runAttempt.attempt === 1 && after === runAttempt.lastEventId);
  }

  /** Reads on from a batch that this process has just written. */
  async *take({ after, lines, states }: Batch): AsyncGenerator<LogEntry[]> {
    this.#shared = states;
    yield* this.#decode(lines, after);
    this.#shared = undefined;
  }

  /** Reads a page from the database, and gives whether that was the last. */
  async *fetch(): AsyncGenerator<LogEntry[], boolean> {
    const { rows, complete } = await retryThroughOutage(
      () => this.#backend.events.read(this.#runId, this.seen),
      this.#signal,
    );
    const older = rows.filter(({ mode }) => mode !== LINES);
    if (older.length > 0) yield older;
    for (const { id, mode, data } of rows) {
      const lines = mode === LINES ? data.split("\n") : [];
      yield* this.#decode(lines, id - IDS_PER_LINE * lines.length);
    }
    return complete;
  }

  async *#decode(lines: readonly string[], after: number): AsyncGenerator<LogEntry[]> {
    let entries: LogEntry[] = [];
    this.seen = after;
    for (const line of lines) {
      let event = this.#reader.read(line);
      if (isPromise(event)) {
        // This event needs a read from the thread, which may be large, so yield the earlier entries first.
        event.catch(() => undefined);
        if (entries.length > 0) yield entries;
        entries = [];
        event = await event;
      }
      this.seen += IDS_PER_LINE;
      if (line.startsWith("run:")) this.#openRuns += line.startsWith("run:start ") ? 1 : -1;
      else if (line.startsWith("attempt ")) this.#openRuns = 0;
      if (event !== undefined) entries.push({ id: this.seen, event });
    }
    if (entries.length > 0) yield entries;
  }
}

/** The entries that a run's log has now. It stops early where they refer to checkpoints that were pruned. */
export async function* loggedSoFar(
  backend: Backend,
  run: RunAddress,
  needs: Needs,
  atHand?: CachedValues,
): AsyncGenerator<LogEntry> {
  // An outage is for the caller to report.
  const cursor = new Cursor(backend, run, needs, AbortSignal.abort(), atHand);
  try {
    for (let complete = false; !complete; ) {
      const pages = cursor.fetch();
      let next = await pages.next();
      for (; !next.done; next = await pages.next()) yield* next.value;
      complete = next.value;
    }
  } catch (error) {
    if (!(error instanceof StateGoneError)) throw error;
  }
}

/**
 * Yields a run's entries from the first as they arrive, and then how it ended, unless `signal` aborts. To resume after
 * an id, drop the output for the entries up to it instead of skipping them, as a protocol may need them to rebuild its
 * state.
 */
export async function* followRun(
  backend: Backend,
  run: RunAddress,
  needs: Needs,
  signal: AbortSignal,
): AsyncGenerator<LogEntry[] | RunEnd> {
  const { runs, events, wakeups } = backend;
  const cursor = new Cursor(backend, run, needs, signal);
  const progress = () => retryThroughOutage(() => runs.progress(run.id), signal);
  // A reader that keeps up gets what this process writes without a query. One that falls behind reads the database.
  let inbox: Batch[] = [];
  let waiting = 0;
  const unwatch = events.watch(run.id, (batch) => {
    inbox.push(batch);
    for (const line of batch.lines) waiting += line.length;
    if (waiting > PAGE_CHARACTERS) [inbox, waiting] = [[], 0];
  });
  try {
    for await (const _ of changes(wakeups, `progress:${run.id}`, signal)) {
      const batches = inbox;
      [inbox, waiting] = [[], 0];
      let current = false;
      for (const batch of batches) {
        current = cursor.isAt(batch);
        if (current) yield* cursor.take(batch);
      }
      if (current && cursor.isMidRun) continue;
      let row = await progress();
      // The batch that the row announces has usually arrived by now, along with a wake-up.
      if (inbox.some((batch) => cursor.isAt(batch))) continue;
      // A run's row is written with its events, so it says whether there is anything to read.
      while (row !== undefined && !row.eventsExpired && cursor.seen < row.lastEventId && !signal.aborted) {
        if (yield* cursor.fetch()) cursor.seen = Math.max(cursor.seen, row.lastEventId);
        // This also shows whether the events were removed while they were being read.
        row = await progress();
      }
      if (signal.aborted) return;
      if (row === undefined || row.eventsExpired) return yield row === undefined ? REMOVED : EXPIRED;
      if (!isUnfinished(row.status)) return yield row;
    }
  } catch (error) {
    if (!(error instanceof StateGoneError)) throw error;
    yield (await progress()) === undefined ? REMOVED : { failure: toFailure(error), checkpointId: undefined };
  } finally {
    unwatch();
  }
}
