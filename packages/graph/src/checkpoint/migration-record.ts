import { valueAt } from "../state/write.ts";
import type { MigratedRecord, SavedCheckpoint } from "./saved.ts";

/** The log record that turns `before` into `after`. Parts that are identical in both are left out. */
export function migrationRecord(before: SavedCheckpoint, after: SavedCheckpoint): MigratedRecord {
  const { version, values, tasks, arrivals, deferred, writers } = after.checkpoint;
  const old = before.checkpoint;
  const isNew = ([key, value]: [string, unknown]): boolean => !Object.is(value, valueAt(old.values, key));
  const changes = {
    checkpoint: { version, arrivals, deferred, writers, ...(tasks !== old.tasks && { tasks }) },
    values: Object.fromEntries(Object.entries(values).filter(isNew)),
    removed: Object.keys(old.values).filter((key) => !Object.hasOwn(values, key)),
    records: after.log.flatMap((record, index) => (record === before.log[index] ? [] : [[index, record] as const])),
  };
  return { kind: "migrated", changes };
}

/** A step after a migration's changes. */
export function withChanges(saved: SavedCheckpoint, { changes }: MigratedRecord): SavedCheckpoint {
  if (changes === undefined) return saved;
  const { checkpoint, originalValues = checkpoint.values } = saved;
  const kept = Object.entries(checkpoint.values).filter(([key]) => !changes.removed.includes(key));
  const values = { ...Object.fromEntries(kept), ...changes.values };
  const log = [...saved.log];
  for (const [index, record] of changes.records) log[index] = record;
  return { checkpoint: { ...checkpoint, ...changes.checkpoint, values }, log, originalValues };
}

/** Replaces a migration record once it is applied. It keeps the log position, and is a no-op if the log is copied. */
export const APPLIED_MIGRATION: MigratedRecord = { kind: "migrated" };

/** A saved step as the migrations in its log have left it. It needs no graph. */
export function withMigrations(saved: SavedCheckpoint): SavedCheckpoint {
  const records = saved.log.filter((record) => record.kind === "migrated");
  if (records.length === 0) return saved;
  const log = saved.log.map((record) => (record.kind === "migrated" ? APPLIED_MIGRATION : record));
  return records.reduce(withChanges, { ...saved, log });
}
