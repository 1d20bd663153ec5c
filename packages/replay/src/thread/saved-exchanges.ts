import { type Exchange, type SavedCheckpoint, type Values, withMigrations } from "@pawl/graph";

/** An exchange, with what it refers to. */
export interface HeldExchange {
  readonly exchange: Exchange;
  readonly task: number;
  /** The place of its record in the log, and that record's result, which may hold its reply. */
  readonly place: number;
  readonly result: unknown;
  /** The state to which its request refers. */
  readonly state: Values;
}

/** The exchanges that were made in a step itself, and not copied into it. The step is as its checkpointer has it. */
export function exchangesOf({ checkpoint, log }: SavedCheckpoint): HeldExchange[] {
  let state = checkpoint.values;
  return log.flatMap((record, place) => {
    if (record.kind === "migrated")
      state = withMigrations({ checkpoint, log: log.slice(0, place + 1) }).checkpoint.values;
    if (place < (checkpoint.inherited ?? 0) || !("exchanges" in record)) return [];
    const result = record.kind === "done" ? record.result.writes : record.kind === "unit" && record.result;
    return (record.exchanges ?? []).map((exchange) => ({ exchange, task: record.task, place, result, state }));
  });
}
