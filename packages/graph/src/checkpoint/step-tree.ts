import { GraphValueError, newId, nthTaskId, quote } from "@pawl/base";
import type { GraphTable } from "../table/graph-table.ts";
import type {
  Caller,
  Checkpoint,
  ChildPosition,
  LogRecord,
  Question,
  SavedCheckpoint,
  ThreadEntry,
} from "./checkpointer.ts";
import { childNamespace, depthOf, nodePath, sharedNamespace } from "./namespace.ts";
import { readLog, type StepProgress, taskIdAt } from "./step-log.ts";

/** Reads a checkpoint of one thread, or without an id the head of a namespace. */
export type Load = (ns: string, checkpointId?: string) => Promise<SavedCheckpoint | undefined>;

/** A saved step, with the steps at which the child graphs of its tasks stand. */
export interface StepTree extends StepProgress {
  readonly saved: SavedCheckpoint;
  /** By task index. */
  readonly children: StepTree[][];
}

/** A tree with no children yet. */
export const toTree = (saved: SavedCheckpoint): StepTree => ({ saved, ...readLog(saved), children: [] });

/** Like `load`, for a checkpoint that must exist. */
export async function loadExisting(load: Load, ns: string, checkpointId?: string): Promise<SavedCheckpoint> {
  const saved = await load(ns, checkpointId);
  if (saved !== undefined) return saved;
  const what = checkpointId === undefined ? `namespace ${quote(ns)}` : `checkpoint ${quote(checkpointId)}`;
  throw new GraphValueError("CHECKPOINT_NOT_FOUND", `The thread has no ${what}. It may have been pruned.`);
}

/** Loads the children of a step's paused tasks: as they stand "now", or as they stood "then", at the pause. */
export async function loadTree(saved: SavedCheckpoint, load: Load, when: "now" | "then"): Promise<StepTree> {
  const tree = toTree(saved);
  const loadChild = async ({ ns, checkpointId, logLength }: ChildPosition): Promise<StepTree> => {
    const { checkpoint, log } = await loadExisting(load, ns, when === "now" ? undefined : checkpointId);
    return loadTree({ checkpoint, log: when === "now" ? log : log.slice(0, logLength) }, load, when);
  };
  for (const [index, progress] of tree.progress.entries()) {
    if (progress?.pause === undefined || tree.results[index] !== undefined) continue;
    tree.children[index] = await Promise.all(progress.pause.children.map(loadChild));
  }
  return tree;
}

/** A question, with the task that asked it. */
export interface AskedQuestion {
  readonly question: Question & { slot: string };
  readonly asker: StepTree;
  readonly task: number;
  /** "failed" if the task threw on getting its answer, before it got anything else done. */
  readonly status: "open" | "answered" | "failed";
}

/** The questions of one unfinished task and its children, in the order in which the task listed them. */
export function questionsOfTask(tree: StepTree, task: number): AskedQuestion[] {
  const progress = tree.progress[task];
  if (progress?.pause === undefined || tree.results[task] !== undefined) return [];
  const own = progress.pause.questions.flatMap(({ slot, ...question }): AskedQuestion[] => {
    if (slot === undefined) return [];
    const failed = progress.error !== undefined && progress.untried.includes(slot);
    const status = failed ? "failed" : progress.answers.has(slot) ? "answered" : "open";
    return [{ question: { ...question, slot }, asker: tree, task, status }];
  });
  const places = new Map(progress.pause.questions.map(({ id }, place) => [id, place]));
  const placeOf = ({ question }: AskedQuestion): number => places.get(question.id) ?? places.size;
  return [...own, ...(tree.children[task] ?? []).flatMap(questionsOf)].sort((a, b) => placeOf(a) - placeOf(b));
}

/** The questions of all unfinished tasks in a tree. */
export const questionsOf = (tree: StepTree): AskedQuestion[] =>
  tree.progress.flatMap((_, task) => questionsOfTask(tree, task));

/** Which of a saved step's tasks has an id; -1 for none. */
const indexOfTask = (tree: StepTree, taskId: string | undefined): number =>
  tree.tasks.findIndex((_, index) => taskIdAt(tree.saved.checkpoint, index) === taskId);

/** The steps from the thread's own graph down to `target`, and whether each of them is where its graph stands now. */
export async function loadLineage(target: SavedCheckpoint, load: Load): Promise<{ root: StepTree; current: boolean }> {
  let tree = toTree(target);
  let current = (await load(target.checkpoint.ns))?.checkpoint.id === target.checkpoint.id;
  while (tree.saved.checkpoint.ns !== "") {
    const { parents = {}, caller } = tree.saved.checkpoint;
    const ns = Object.keys(parents).reduce(
      (deepest, other) => (depthOf(other) > depthOf(deepest) ? other : deepest),
      "",
    );
    // The calling task may have been carried over to a later checkpoint than the child knows of.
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

/** The graph, among those declared under `graph`, that a saved step of one of its descendants belongs to. */
export function graphAt(graph: GraphTable, ns: string, checkpoint?: Checkpoint): GraphTable | undefined {
  let candidates: readonly GraphTable[] = [graph];
  for (const name of nodePath(ns)) candidates = candidates.flatMap(({ nodes }) => nodes.get(name)?.subgraphs ?? []);
  const names = [...(checkpoint?.writers ?? []), ...(checkpoint?.tasks ?? []).map(({ node }) => node)];
  return candidates.find(({ nodes }) => names.every((name) => nodes.has(name))) ?? candidates[0];
}

type Place = Pick<Checkpoint, "ns" | "parents" | "caller">;

function placeOfCopy(child: Checkpoint, parent: Checkpoint, node: string, task: number): Place {
  const caller = { ...(child.caller as Caller), taskId: nthTaskId(parent.id, task) };
  const shared = child.ns === sharedNamespace(child.ns);
  const ns = shared ? child.ns : childNamespace(parent.ns, node, caller);
  return { ns, parents: { ...parent.parents, [parent.ns]: parent.id }, caller };
}

/**
 * Copies a tree as a fork. Its tasks get new ids, and so new namespaces and idempotency keys. With `keepLogs` they keep
 * what they had got done; otherwise they start afresh.
 */
export function forkTree(tree: StepTree, runId: string, keepLogs: boolean, place?: Place): StepTree {
  const { checkpoint: old, log } = tree.saved;
  const checkpoint: Checkpoint = {
    ...old,
    ...place,
    id: newId(),
    parentId: place === undefined || place.ns === old.ns ? old.id : undefined,
    createdAt: Date.now(),
    step: old.step + 1,
    source: "fork",
    runId,
    tasks: old.tasks.map(({ id: _, ...task }) => task),
  };
  const children = tree.children.map((trees, task) => {
    const node = tree.tasks[task]?.node as string;
    return trees.map((child) =>
      forkTree(child, runId, keepLogs, placeOfCopy(child.saved.checkpoint, checkpoint, node, task)),
    );
  });
  const positionOf = ({ saved }: StepTree): ChildPosition => ({
    ns: saved.checkpoint.ns,
    checkpointId: saved.checkpoint.id,
    logLength: saved.log.length,
  });
  const copied = log.flatMap((record): LogRecord[] => {
    // The update and tasks that a resume brought are part of where the step starts.
    if (record.kind === "resumed") return [keepLogs ? record : { ...record, answers: {} }];
    if (!keepLogs) return [];
    return [record.kind === "paused" ? { ...record, children: (children[record.task] ?? []).map(positionOf) } : record];
  });
  return { ...toTree({ checkpoint, log: copied }), children };
}

/** The entries that save a forked tree. */
export function entriesOfTree({ saved: { checkpoint, log }, children }: StepTree): ThreadEntry[] {
  const records = log.map((record) => ({ ns: checkpoint.ns, checkpointId: checkpoint.id, record }));
  return [{ checkpoint }, ...records, ...children.flat().flatMap(entriesOfTree)];
}
