import type { LogRecord, SavedCheckpoint, SavedUnit } from "@pawl/graph";

/** A record with which an attempt ends. */
export type AttemptEnd = Extract<LogRecord, { kind: "done" | "interrupted" | "failed" }>;

/** One try at a task, together with the tries before it that ended without a record, as in a crash or a retry. */
export interface SavedAttempt {
  readonly task: number;
  /** The log as the attempt found it, without the records of other tasks. */
  readonly before: readonly LogRecord[];
  /** The same, once it had ended. */
  readonly after: readonly LogRecord[];
  /** The records of its units. */
  readonly units: readonly SavedUnit[];
  /** The places in the log of all its own records. */
  readonly places: readonly number[];
  /** Undefined if it was cut off. */
  readonly ending: AttemptEnd | undefined;
}

/** A task that fails saves what it was waiting for first, in a record without a span. */
function endsAttempt(record: LogRecord): record is AttemptEnd {
  if (record.kind === "interrupted" || record.kind === "failed") return record.span !== undefined;
  return record.kind === "done";
}

/** The attempts that were made in a step itself, and not copied into it, in the order in which they ended. */
export function attemptsOf({ checkpoint, log }: SavedCheckpoint): SavedAttempt[] {
  const attempts: SavedAttempt[] = [];
  const shared: number[] = [];
  const byTask = new Map<number, { places: number[]; own: number[] }>();

  function end(task: number, ending?: AttemptEnd): void {
    const { places, own } = byTask.get(task) as { places: number[]; own: number[] };
    const all = [...shared, ...places].sort((a, b) => a - b);
    const made = new Set(own.splice(0));
    const records = (list: number[]): LogRecord[] => list.map((place) => log[place] as LogRecord);
    const units = records([...made]).filter((record) => record.kind === "unit");
    if (ending === undefined && units.length === 0) return;
    attempts.push({
      task,
      before: records(all.filter((place) => !made.has(place))),
      after: records(all),
      units,
      places: [...made],
      ending,
    });
  }

  for (const [place, record] of log.entries()) {
    if (!("task" in record)) {
      // Work done before a resume changed the state is not replayed. It counts as saved work for later attempts.
      if (record.kind === "resumed" && record.writes.length > 0) for (const task of byTask.keys()) end(task);
      shared.push(place);
      continue;
    }
    const lists = byTask.get(record.task) ?? { places: [], own: [] };
    byTask.set(record.task, lists);
    lists.places.push(place);
    if (place < (checkpoint.inherited ?? 0)) continue;
    const next = log[place + 1];
    const failsNext = record.kind === "interrupted" && next?.kind === "failed" && next.task === record.task;
    if (record.kind === "unit" || endsAttempt(record) || failsNext) lists.own.push(place);
    if (endsAttempt(record)) end(record.task, record);
  }
  for (const task of byTask.keys()) end(task);
  return attempts;
}
