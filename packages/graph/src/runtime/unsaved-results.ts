import type { ThreadEntry } from "../checkpoint/checkpointer.ts";
import type { LogRecord, SavedCheckpoint } from "../checkpoint/saved.ts";
import { isFinished } from "../checkpoint/task-log.ts";

type UnitRecord = Extract<LogRecord, { kind: "unit" }>;

/**
 * Beyond this many steps, the oldest step's results are dropped, and its units run again as they would after a crash.
 */
const MAX_STEPS = 1000;

/**
 * The results of units that finished and were not saved, because a commit failed or their run had stopped. The next run
 * of their step in this process saves them. A checkpoint's id is unique, so this needs to know of no saver.
 */
const unsaved = new Map<string, UnitRecord[]>();

const keyOf = (threadId: string, checkpointId: string): string => `${checkpointId}:${threadId}`;

/** Whether an entry says that a unit has finished. */
export const isUnitResult = (entry: ThreadEntry): boolean =>
  "record" in entry && entry.record.kind === "unit" && isFinished(entry.record);

/** Remembers entries that `isUnitResult` accepts. */
export function keepUnsaved(threadId: string, entries: readonly ThreadEntry[]): void {
  for (const entry of entries) {
    if (!("record" in entry)) continue;
    const key = keyOf(threadId, entry.checkpointId);
    if (!unsaved.has(key)) unsaved.set(key, []);
    unsaved.get(key)?.push(entry.record as UnitRecord);
  }
  for (const key of unsaved.keys()) {
    if (unsaved.size <= MAX_STEPS) return;
    unsaved.delete(key);
  }
}

/** Takes the remembered results that a step's log lacks. A commit that seemed to fail may have saved some. */
export function takeUnsaved(threadId: string, { checkpoint, log }: SavedCheckpoint): UnitRecord[] {
  const records = unsaved.size === 0 ? undefined : unsaved.get(keyOf(threadId, checkpoint.id));
  if (records === undefined) return [];
  unsaved.delete(keyOf(threadId, checkpoint.id));
  const saved = new Set(log.flatMap((one) => (one.kind === "unit" && isFinished(one) ? `${one.task}${one.id}` : [])));
  const done = new Set(log.flatMap((one) => (one.kind === "done" ? one.task : [])));
  return records.filter(({ task, id }) => !done.has(task) && !saved.has(`${task}${id}`));
}
