import type { PawlError } from "@pawl/base";
import type { GraphTable, PlannedTask } from "../table/graph-table.ts";
import { graphAt, graphOf } from "./declared-graphs.ts";
import { type Load, loadExisting } from "./load.ts";
import { childNamespace, depthOf } from "./namespace.ts";
import { checkContinuable, reconcile } from "./reconcile.ts";
import type { ChildPosition, RaisedInterrupt, SavedCheckpoint } from "./saved.ts";
import { taskIdAt } from "./step.ts";
import { StepLog, tasksOf } from "./step-log.ts";
import type { TaskLog } from "./task-log.ts";

/** A saved step, with the current steps of its tasks' child graphs. */
export interface StepTree {
  readonly saved: SavedCheckpoint;
  readonly tasks: readonly PlannedTask[];
  readonly log: StepLog;
  /** By task index. */
  readonly children: StepTree[][];
}

/** A tree with no children yet. */
export function toTree(saved: SavedCheckpoint): StepTree {
  return { saved, tasks: tasksOf(saved), log: new StepLog(saved.log), children: [] };
}

/**
 * Loads the children of a step's stopped tasks, at their latest step ("now") or as they were when the task stopped
 * ("then").
 */
export async function loadTree(saved: SavedCheckpoint, load: Load, when: "now" | "then"): Promise<StepTree> {
  const tree = toTree(saved);
  const loadChild = async ({ ns, checkpointId, logLength }: ChildPosition): Promise<StepTree> => {
    const { checkpoint, log } = await loadExisting(load, ns, when === "now" ? undefined : checkpointId);
    return loadTree({ checkpoint, log: when === "now" ? log : log.slice(0, logLength) }, load, when);
  };
  for (const [index, task] of tree.log.tasks.entries()) {
    if (!task?.children.size || tree.log.results[index] !== undefined) continue;
    tree.children[index] = await Promise.all(Array.from(task.children.values(), loadChild));
  }
  return tree;
}

/** An interrupt, with the task whose own code raised it. */
export interface PendingInterrupt {
  readonly interrupt: RaisedInterrupt;
  readonly slot: string;
  readonly tree: StepTree;
  readonly task: number;
  /** "failed" if the task threw on getting its answer, before it got anything else done. */
  readonly status: "open" | "answered" | "failed";
}

/** The interrupts of one unfinished task and its children, in the order of the calls that raised them. */
export function interruptsOfTask(tree: StepTree, task: number): PendingInterrupt[] {
  const log = tree.log.tasks[task];
  if (log === undefined || tree.log.results[task] !== undefined) return [];
  const pending = log.listPending();
  const own = pending.flatMap((interrupt): PendingInterrupt[] => {
    const { slot } = interrupt;
    if (slot === undefined) return [];
    const failed = log.error !== undefined && log.untried.includes(slot);
    return [{ interrupt, slot, tree, task, status: failed ? "failed" : log.answers.has(slot) ? "answered" : "open" }];
  });
  const nested = tree.children[task]?.flatMap(interruptsOf) ?? [];
  if (nested.length === 0) return own;
  const places = new Map(pending.map(({ id }, place) => [id, place]));
  const positionOf = ({ interrupt }: PendingInterrupt): number => places.get(interrupt.id) ?? places.size;
  return [...own, ...nested].sort((a, b) => positionOf(a) - positionOf(b));
}

/** The interrupts of all unfinished tasks in a tree. */
export const interruptsOf = (tree: StepTree): PendingInterrupt[] =>
  tree.log.tasks.flatMap((_, task) => interruptsOfTask(tree, task));

/** Whether a tree contains the checkpoint with this id. */
export const hasCheckpoint = (tree: StepTree, checkpointId: string): boolean =>
  tree.saved.checkpoint.id === checkpointId || tree.children.flat().some((child) => hasCheckpoint(child, checkpointId));

/** Which of a saved step's tasks has an id; -1 for none. */
const indexOfTask = (tree: StepTree, taskId: string | undefined): number =>
  tree.tasks.findIndex((_, index) => taskIdAt(tree.saved.checkpoint, index) === taskId);

/** The steps from the root graph down to `target`, and whether each is the latest of its graph. */
export async function loadLineage(target: SavedCheckpoint, load: Load): Promise<{ root: StepTree; current: boolean }> {
  let tree = toTree(target);
  let current = (await load(target.checkpoint.ns))?.checkpoint.id === target.checkpoint.id;
  while (tree.saved.checkpoint.ns !== "") {
    const { parents = {}, caller } = tree.saved.checkpoint;
    const ns = Object.keys(parents).reduce(
      (deepest, other) => (depthOf(other) > depthOf(deepest) ? other : deepest),
      "",
    );
    // The calling task may have moved to a later checkpoint than the one that the child recorded.
    let parent = toTree(await loadExisting(load, ns));
    if (indexOfTask(parent, caller?.taskId) < 0) {
      current = false;
      parent = toTree(await loadExisting(load, ns, parents[ns]));
    }
    parent.children[indexOfTask(parent, caller?.taskId)] = [tree];
    tree = parent;
  }
  return { root: tree, current };
}

/**
 * The current steps of all children that a task in `ns` has started, even if the task has not saved their positions.
 */
export async function startedChildren(
  ns: string,
  { node, segment = node, format }: PlannedTask,
  taskId: string,
  log: TaskLog | undefined,
  load: Load,
): Promise<SavedCheckpoint[]> {
  const started = [...(log?.units.values() ?? [])].flatMap(({ child }) => child?.ns ?? []);
  const first = format === 1 ? [childNamespace(ns, segment, { taskId, unit: "", nth: 0 })] : [];
  const namespaces = new Set([...started, ...(log?.children.keys() ?? []), ...first]);
  const children = await Promise.all(Array.from(namespaces, (childNs) => load(childNs)));
  return children.filter((child) => child?.checkpoint.caller?.taskId === taskId) as SavedCheckpoint[];
}

/** Why a step, or a child whose graph is declared, cannot be continued. */
export function problemsOf(tree: StepTree, graph: GraphTable): PawlError[] {
  const { frontier, problems } = reconcile(tree.saved, graph);
  const nested = tree.children.flatMap((children, task) => {
    const declared = graph.nodes.get(frontier.tasks[task]?.node as string)?.subgraphs ?? [];
    return children.flatMap((child) => {
      const own = graphOf(declared, child.saved.checkpoint);
      return own === undefined ? [] : problemsOf(child, own);
    });
  });
  return [...problems, ...nested];
}

/** `checkContinuable` for a step and the children whose graphs are declared. */
export function checkTree(root: GraphTable, tree: StepTree): void {
  const { checkpoint } = tree.saved;
  const graph = graphAt(root, checkpoint.ns, checkpoint);
  if (graph !== undefined) checkContinuable(tree.saved, graph);
  for (const child of tree.children.flat()) checkTree(root, child);
}
