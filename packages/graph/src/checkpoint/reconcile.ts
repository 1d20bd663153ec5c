import { GraphValueError, type PawlError, quote } from "@pawl/base";
import { END } from "../constants.ts";
import { isVersionError, UnknownNodeError } from "../errors.ts";
import type { GraphTable, PlannedTask } from "../table/graph-table.ts";
import { parseJoinId, targetNames } from "../table/names.ts";
import { migrationOf } from "./migrate-step.ts";
import type { Frontier, SavedCheckpoint } from "./saved.ts";
import { tasksOf } from "./step-log.ts";
import { WRITTEN } from "./storable.ts";

/** The result of checking a saved step against the current graph. */
export interface Reconciled {
  /**
   * The step in the graph's version. Undefined if the step is newer or its migration fails, and then it cannot be
   * changed.
   */
  readonly migrated: SavedCheckpoint | undefined;
  /** The saved frontier, with each join under the id that it has today. */
  readonly frontier: Frontier;
  /** Why the step cannot be continued. New input, and `updateState` with `asNode`, still work. */
  readonly problems: readonly PawlError[];
  /** The keys that have a saved value and that the graph no longer declares. Their values are kept. */
  readonly removedKeys: readonly string[];
}

const CHANGED = "The thread was saved by another version of this graph";

/** The id that the graph has for the join with the same set of sources and the same target. */
function currentJoin(graph: GraphTable, id: string): string | undefined {
  const { sources, target } = parseJoinId(id);
  const isSame = (join: { sources: readonly string[]; target: string }): boolean =>
    join.target === target && join.sources.length === sources.length && join.sources.every((s) => sources.includes(s));
  return graph.nodes.get(sources[0] as string)?.joins.find(isSame)?.id;
}

function lostJoin(id: string, arrived: readonly string[]): PawlError {
  const { sources, target } = parseJoinId(id);
  const list = (names: readonly string[]): string => names.map(quote).join(", ");
  return new GraphValueError(
    "UNKNOWN_JOIN",
    `${CHANGED}: it has run ${list(arrived)} of the join from ${list(sources)} to ${quote(target)}, which is gone. ` +
      "Restore that edge, or move on with new input or with updateState and asNode.",
  );
}

function lostNodes(saved: SavedCheckpoint, tasks: readonly PlannedTask[], graph: GraphTable): PawlError[] {
  const { checkpoint, log } = saved;
  const reasons = new Map<string, string>();
  const need = (node: string | undefined, reason: string): void => {
    if (node !== undefined && node !== END && !graph.nodes.has(node)) reasons.set(node, reason);
  };
  for (const { node } of checkpoint.deferred ?? []) need(node, "a deferred task that is waiting in it");
  for (const { node } of tasks) need(node, "a task that is waiting in it");
  for (const record of log) {
    if (record.kind === "interrupted" && record.raised.length > 0) {
      need(tasks[record.task]?.node, "a task that is waiting in it at an interrupt");
    } else if (record.kind === "done") {
      for (const { node } of record.result.routes) need(node, "the route that a finished task chose");
    }
  }
  return [...reasons].map(
    ([node, reason]) => new UnknownNodeError(node, `${CHANGED}: ${reason}`, targetNames(graph.nodes)),
  );
}

function reconcileMigrated(saved: SavedCheckpoint, graph: GraphTable): Reconciled {
  const { checkpoint } = saved;
  const tasks = tasksOf(saved);
  const problems = lostNodes(saved, tasks, graph);
  const arrivals = Object.entries(checkpoint.arrivals ?? {}).map(([id, arrived]) => {
    const current = currentJoin(graph, id);
    if (current === undefined) problems.push(lostJoin(id, arrived));
    return [current ?? id, arrived] as const;
  });
  const renamed = (task: PlannedTask): PlannedTask =>
    task.join === undefined ? task : { ...task, join: currentJoin(graph, task.join) ?? task.join };
  return {
    migrated: saved,
    frontier: {
      tasks: tasks.map(renamed),
      arrivals: checkpoint.arrivals && Object.fromEntries(arrivals),
      deferred: checkpoint.deferred?.map(renamed),
    },
    // With no tasks left there is nothing to continue, so report no problem. The next input drops the missing nodes.
    problems: tasks.length === 0 ? [] : problems,
    removedKeys: Object.keys(checkpoint.values).filter((key) => key !== WRITTEN && !graph.fields.has(key)),
  };
}

/**
 * Migrates a saved step, and checks its tasks, deferred nodes, joins, interrupts and keys against a graph. Pure. It runs
 * user code only to migrate: `state` functions, and the reducers of saved writes.
 */
export function reconcile(saved: SavedCheckpoint, graph: GraphTable): Reconciled {
  try {
    return reconcileMigrated(migrationOf(saved, graph)?.migrated ?? saved, graph);
  } catch (error) {
    if (!isVersionError(error)) throw error;
    return { migrated: undefined, frontier: saved.checkpoint, problems: [error], removedKeys: [] };
  }
}

/** Throws if the graph has changed so that a saved step cannot be continued. */
export function checkContinuable(saved: SavedCheckpoint, graph: GraphTable): void {
  const [problem] = reconcile(saved, graph).problems;
  if (problem !== undefined) throw problem;
}

/**
 * A frontier's joins and deferred tasks without those that the graph no longer has, for a caller that chooses what runs
 * next.
 */
export function withoutLost({ arrivals = {}, deferred = [] }: Frontier, graph: GraphTable): Omit<Frontier, "tasks"> {
  const joins = Object.entries(arrivals).filter(([id]) => currentJoin(graph, id) !== undefined);
  const held = deferred.filter(({ node }) => graph.nodes.has(node));
  return {
    arrivals: joins.length > 0 ? Object.fromEntries(joins) : undefined,
    deferred: held.length > 0 ? held : undefined,
  };
}
