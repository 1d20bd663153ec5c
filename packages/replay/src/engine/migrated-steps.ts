import { errorText } from "@pawl/base";
import { MigrationError, migrationOf, type Run, type SavedCheckpoint, sameData, withMigrations } from "@pawl/graph";
import { pathTo, type ReplaySession } from "./session.ts";

/** A stored step, migrated to the current graph and its parent. Undefined if the migration fails. */
export function migrateStoredStep(
  session: ReplaySession,
  run: Run,
  stored: SavedCheckpoint,
): SavedCheckpoint | undefined {
  const { graph, parent } = run;
  const above = parent && session.index.get(parent.step.checkpoint?.id);
  try {
    let saved = withMigrations(stored);
    // A child that was waiting when its parent was migrated has had its Commands converted then.
    if (
      parent &&
      above &&
      saved === stored &&
      saved.log.some((record) => record.kind === "done" || record.kind === "unit")
    ) {
      saved = migrationOf(withMigrations(above), parent.run.graph)?.ofChild(parent.node.name, saved) ?? saved;
    }
    return migrationOf(saved, graph)?.migrated ?? saved;
  } catch (error) {
    if (!(error instanceof MigrationError)) throw error;
    const node = stored.checkpoint.tasks[0]?.node;
    session.skip(node === undefined ? [] : pathTo(run, node), `A step cannot be migrated: ${errorText(error)}`);
    return undefined;
  }
}

/** The keys to which a step's migration gives another value each time, such as a new id. */
export function unstableKeys({ graph }: Run, stored: SavedCheckpoint): string[] {
  const migrate = (): Record<string, unknown> =>
    migrationOf({ ...stored, log: [] }, graph)?.migrated.checkpoint.values ?? {};
  const [first, second] = [migrate(), migrate()];
  return Object.keys(first).filter((key) => !sameData(first[key], second[key]));
}
