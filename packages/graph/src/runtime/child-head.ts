import { formerNamespaces } from "../checkpoint/declared-graphs.ts";
import { loadRenamed } from "../checkpoint/load.ts";
import type { SavedCheckpoint } from "../checkpoint/saved.ts";
import { ThreadMigration } from "../checkpoint/thread-migration.ts";
import { isVersionError } from "../errors.ts";
import { versionOf } from "../table/versions.ts";
import type { Run } from "./run.ts";
import type { Thread } from "./thread.ts";

/** The runs from that of the thread's own graph down to this one. */
const runsDownTo = (run: Run): Run[] => (run.ownsThread ? [run] : [...runsDownTo(run.attachedTo as Run), run]);

/** A child graph's latest checkpoint in its parent's thread. If the parent could not migrate it, it is migrated now. */
export async function childHead(run: Run, thread: Thread): Promise<SavedCheckpoint | undefined> {
  const { reader, branch } = thread;
  const { ns } = run.place;
  const former = (): string[] =>
    formerNamespaces(
      ns,
      runsDownTo(run).map(({ graph }) => graph),
    );
  const head = await (run.stateful ? loadRenamed(reader, ns, branch, former) : reader.load(ns));
  if (head === undefined || versionOf(head.checkpoint) === versionOf(run.graph.options)) return head;
  const migration = new ThreadMigration(reader.load);
  try {
    await migration.migrate(head, run.graph, branch);
  } catch (error) {
    // Stop the whole run. A retry, error handler or tool would treat this as the child's failure, and continue without
    // its saved work.
    if (isVersionError(error)) runsDownTo(run)[0]?.stop(error);
    throw error;
  }
  thread.stage(migration.take());
  return reader.load(head.checkpoint.ns, head.checkpoint.id);
}
