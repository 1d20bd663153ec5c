import type { Loose } from "@pawl/base";
import type { Interrupt } from "../node/interrupt.ts";
import type { Waiting } from "../node/waiting.ts";
import { applyWrites, outputOf, releaseValues } from "../state/apply.ts";
import type { Values } from "../state/field.ts";
import { type Write, writtenValue } from "../state/write.ts";
import type { GraphTable, PlannedTask } from "../table/graph-table.ts";
import { versionOf } from "../table/versions.ts";
import { childNamespace, segmentOfTask, sharedNamespace } from "./namespace.ts";
import { inWriteOrder, pathOf } from "./plan.ts";
import { reconcile } from "./reconcile.ts";
import { savedValues } from "./restore.ts";
import type { Checkpoint, SavedCheckpoint } from "./saved.ts";
import { taskIdAt } from "./step.ts";
import { interruptsOfTask, problemsOf, type StepTree, toTree } from "./step-tree.ts";
import { toInterrupt } from "./task-log.ts";

/** Names a checkpoint. Pass it as the config of `invoke`, `getState` or `updateState`. */
export interface CheckpointConfig {
  configurable: {
    thread_id: string;
    checkpoint_ns: string;
    checkpoint_id?: string;
    /** For a child graph: the checkpoint of each graph down to it, by namespace. */
    checkpoint_map?: Record<string, string>;
  };
}

/** How a checkpoint was created, with the `metadata` of the run that made it. */
export interface CheckpointMetadata extends Record<string, unknown> {
  source: Checkpoint["source"];
  step: number;
  parents: Record<string, string>;
}

/** One task of the step after a checkpoint. */
export interface TaskSnapshot {
  id: string;
  name: string;
  path: [string, string | number];
  interrupts: Interrupt<Loose[string]>[];
  /** What it wrote, if it has finished. */
  result?: Loose;
  error?: { name: string; message: string };
  /** Its child graph: a config that names it, or with `subgraphs: true` its snapshot. */
  state?: CheckpointConfig | StateSnapshot;
}

/** A thread at one checkpoint. */
export interface StateSnapshot<State = Loose> {
  values: State;
  /** The nodes that are still to run. Empty when the run has ended. */
  next: string[];
  tasks: TaskSnapshot[];
  /** The interrupts that are open; for an older checkpoint, those that it last paused with. */
  interrupts: Interrupt<Loose[string]>[];
  /** Present if it sleeps, waits for a signal, or has an interrupt with a deadline. Only for the latest checkpoint. */
  waiting?: Waiting;
  /** Present if the graph has changed so that the thread cannot be continued: the errors that continuing would throw. */
  problems?: { code: string; message: string }[];
  config: CheckpointConfig;
  parentConfig?: CheckpointConfig;
  metadata?: CheckpointMetadata;
  /** As ISO 8601. */
  createdAt?: string;
}

/** The config that names a checkpoint. */
export function configOf(
  threadId: string,
  { ns, id, parents }: Pick<Checkpoint, "ns" | "id" | "parents">,
): CheckpointConfig {
  const map = parents && { checkpoint_map: { ...parents, [ns]: id } };
  return { configurable: { thread_id: threadId, checkpoint_ns: ns, checkpoint_id: id, ...map } };
}

/** A task's writes by key. Several to one key are listed under `$writes`. */
export function resultOf(writes: readonly Write[]): Loose {
  const byKey = new Map<string, unknown[]>();
  for (const write of writes) {
    if (!byKey.has(write.key)) byKey.set(write.key, []);
    byKey.get(write.key)?.push(writtenValue(write));
  }
  return Object.fromEntries([...byKey].map(([key, all]) => [key, all.length === 1 ? all[0] : { $writes: all }]));
}

/** The namespace of the child graph that a task is waiting in, or else of the one that its node is declared to have. */
function childOf(tree: StepTree, index: number, graph: GraphTable | undefined): string | undefined {
  const { checkpoint } = tree.saved;
  const task = tree.tasks[index] as PlannedTask;
  const waiting = tree.children[index]?.find((child) => child.tasks.length > 0)?.saved.checkpoint.ns;
  const known = waiting ?? [...(tree.log.tasks[index]?.children.keys() ?? [])].at(-1);
  const declared = graph?.nodes.get(task.node)?.subgraphs[0]?.options;
  if (known !== undefined || declared === undefined || declared.checkpointer === false) return known;
  const ns = childNamespace(checkpoint.ns, segmentOfTask(graph as GraphTable, task), {
    taskId: taskIdAt(checkpoint, index),
    unit: "",
    nth: 0,
  });
  return declared.checkpointer === true ? sharedNamespace(ns) : ns;
}

function taskSnapshots(
  threadId: string,
  tree: StepTree,
  graph: GraphTable | undefined,
  isHead: boolean,
): TaskSnapshot[] {
  return tree.tasks.map((task, index) => {
    const result = tree.log.results[index];
    const log = tree.log.tasks[index];
    const interrupts = isHead
      ? interruptsOfTask(tree, index).flatMap(({ interrupt, status }) => (status === "open" ? interrupt : []))
      : (log?.listPending() ?? []);
    const id = taskIdAt(tree.saved.checkpoint, index);
    const snapshot: TaskSnapshot = {
      id,
      name: task.node,
      path: pathOf(task, index),
      interrupts: interrupts.map(toInterrupt),
    };
    const writes = task.trigger === "input" ? (task.args as Write[]) : result?.writes;
    if (writes?.length) snapshot.result = resultOf(writes);
    const error = result?.handled ?? log?.error;
    if (error !== undefined) snapshot.error = { ...error };
    const ns = childOf(tree, index, graph);
    if (ns !== undefined) snapshot.state = { configurable: { thread_id: threadId, checkpoint_ns: ns } };
    return snapshot;
  });
}

/**
 * The state with the writes of finished tasks. Undefined if they cannot be applied, or if no unfinished task is left
 * for `next`.
 */
function valuesSoFar({ tasks, log }: StepTree, values: Values, graph: GraphTable | undefined): Values | undefined {
  const finished = inWriteOrder(tasks, log.results);
  if (graph === undefined || finished.length === tasks.length) return undefined;
  try {
    return applyWrites(graph.fields, values, finished);
  } catch {
    // The run reports the conflict or the reducer's error. Reading the thread must work all the same.
    return undefined;
  }
}

/**
 * A checkpoint as users see it. `head` is its tree if it is the graph's latest checkpoint. With `soFar`, finished tasks
 * then count as done. It is migrated to the graph `today` if possible, and otherwise shown as saved. Without a graph,
 * no user code runs.
 */
export function toSnapshot(
  threadId: string,
  stored: SavedCheckpoint,
  today: GraphTable | undefined,
  head?: { tree: StepTree; soFar: boolean },
): StateSnapshot {
  const sameVersion = today === undefined || versionOf(stored.checkpoint) === versionOf(today.options);
  const migrated = sameVersion ? stored : reconcile(stored, today).migrated;
  const [saved, graph] = migrated === undefined ? [stored, undefined] : [migrated, today];
  const { checkpoint } = saved;
  const { source, step, parents = {}, parentId, ns } = checkpoint;
  const tree =
    head !== undefined && saved === stored ? head.tree : { ...toTree(saved), children: head?.tree.children ?? [] };
  const tasks = taskSnapshots(threadId, tree, graph, head !== undefined);
  const values = savedValues(saved, graph);
  const soFar = head?.soFar ? valuesSoFar(tree, values, graph) : undefined;
  const problems = head && today ? problemsOf(tree, today).map(({ code, message }) => ({ code, message })) : [];
  return {
    values:
      graph?.entrypoint === undefined ? releaseValues(soFar ?? values) : ((outputOf(values, graph) ?? null) as Loose),
    next: tasks
      .filter((_, index) => soFar === undefined || tree.log.results[index] === undefined)
      .map(({ name }) => name),
    tasks,
    interrupts: tasks.flatMap(({ interrupts }) => interrupts),
    ...(problems.length > 0 && { problems }),
    config: configOf(threadId, checkpoint),
    parentConfig: parentId === undefined ? undefined : configOf(threadId, { ns, id: parentId }),
    metadata: { ...checkpoint.metadata, source, step, parents: { ...parents }, thread_id: threadId },
    createdAt: new Date(checkpoint.createdAt).toISOString(),
  };
}
