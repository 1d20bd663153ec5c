import type { PawlError } from "@pawl/base";
import type { GraphTable } from "../table/graph-table.ts";
import type { Checkpointer } from "./checkpointer.ts";
import { graphAt } from "./declared-graphs.ts";
import { branchAt, loadExisting, loaderOf, onBranch } from "./load.ts";
import { reconcile } from "./reconcile.ts";
import { loadTree, problemsOf, type StepTree } from "./step-tree.ts";
import { ThreadMigration } from "./thread-migration.ts";

/** Whether a graph can continue a thread, as `pawl check` reports it. */
export interface ThreadVerdict {
  /** Why it could not be continued. */
  readonly problems: readonly PawlError[];
  /** Whether it, or one of its children, would be migrated. */
  readonly migrates: boolean;
  /** See `Reconciled.removedKeys`. */
  readonly removedKeys: readonly string[];
  /** Whether it waits in a child whose graph is not declared, and so could not be checked. */
  readonly hasUndeclared: boolean;
}

const hasUndeclared = (root: GraphTable, { children }: StepTree): boolean =>
  children.flat().some((child) => graphAt(root, child.saved.checkpoint.ns) === undefined || hasUndeclared(root, child));

/** Opens a thread as a run would, up to its first write. Like a run, it throws if the thread cannot be read or migrated. */
export async function checkThread(
  saver: Pick<Checkpointer, "get">,
  threadId: string,
  graph: GraphTable,
): Promise<ThreadVerdict> {
  const migration = new ThreadMigration(loaderOf(saver, threadId));
  const head = await migration.migrate(await loadExisting(migration.load, ""), graph);
  const tree = await loadTree(head, onBranch(migration.load, branchAt(head, true)), "now");
  return {
    problems: problemsOf(tree, graph),
    migrates: migration.isNeeded,
    removedKeys: reconcile(head, graph).removedKeys,
    hasUndeclared: hasUndeclared(graph, tree),
  };
}
