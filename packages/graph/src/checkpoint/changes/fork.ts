import { newId, now, nthTaskId } from "@pawl/base";
import type { ThreadEntry } from "../checkpointer.ts";
import { branchAt, type Load } from "../load.ts";
import { childNamespace, isSharedNamespace, nodePath } from "../namespace.ts";
import type { Caller, Checkpoint, ChildPosition, LogRecord, Place, SavedCheckpoint } from "../saved.ts";
import { type Author, entryOf } from "../step.ts";
import { isApplied } from "../step-log.ts";
import { type StepTree, toTree } from "../step-tree.ts";

type Stamp = Pick<Author, "runId" | "runKey">;

function placeOfCopy(child: Checkpoint, parent: Checkpoint, task: number): Place {
  const caller = { ...(child.caller as Caller), taskId: nthTaskId(parent.id, task) };
  const segment = nodePath(child.ns).at(-1) as string;
  const ns = isSharedNamespace(child.ns) ? child.ns : childNamespace(parent.ns, segment, caller);
  return { ns, parents: { ...parent.parents, [parent.ns]: parent.id }, caller };
}

/** Copies a log record into a fork. `copies` holds the fork's child steps, by their old namespace. */
function copyRecord(record: LogRecord, copies: ReadonlyMap<string, SavedCheckpoint>): LogRecord[] {
  if (record.kind === "superseded" || record.kind === "forked") return [];
  const copyOf = (ns: string): SavedCheckpoint | undefined => copies.get(ns);
  if (record.kind === "unit" && record.child !== undefined) {
    const { child, ...unit } = record;
    const ns = copyOf(child.ns)?.checkpoint.ns;
    return [ns === undefined ? unit : { ...unit, child: { ...child, ns } }];
  }
  if (record.kind !== "interrupted") return [record];
  const children = record.children.flatMap((child): ChildPosition[] => {
    const copy = copyOf(child.ns);
    if (copy === undefined) return [];
    return [{ ...child, ns: copy.checkpoint.ns, checkpointId: copy.checkpoint.id, logLength: copy.log.length }];
  });
  return [{ ...record, children, closed: record.closed.map((id) => copyOf(id)?.checkpoint.ns ?? id) }];
}

function copyTree(tree: StepTree, { runId, runKey }: Stamp, keepWork: boolean, place?: Place): StepTree {
  const { checkpoint: old, log } = tree.saved;
  const checkpoint: Checkpoint = {
    ...old,
    ...(place ?? branchAt(tree.saved, false)),
    v: 2,
    id: newId(),
    parentId: place === undefined || place.ns === old.ns ? old.id : undefined,
    createdAt: now(),
    step: old.step + 1,
    source: "fork",
    continues: undefined,
    runId,
    runKey,
    // A replay into a child of format 1, or of a renamed node, must find it under its old name.
    tasks: old.tasks.map(({ id: _, format, segment, ...task }, index) =>
      keepWork || tree.children[index] !== undefined
        ? { ...task, ...(format && { format }), ...(segment && { segment }) }
        : task,
    ),
  };
  const copies = new Map<string, SavedCheckpoint>();
  const children = tree.children.map((trees, task) =>
    trees.map((child) => {
      const childPlace = placeOfCopy(child.saved.checkpoint, checkpoint, task);
      const copy = copyTree(child, { runId, runKey }, keepWork, childPlace);
      copies.set(child.saved.checkpoint.ns, copy.saved);
      return copy;
    }),
  );
  const copied = log.flatMap((record): LogRecord[] => {
    // The update and tasks that a resume brought are part of where the step starts.
    if (record.kind === "resumed") return [keepWork ? record : { ...record, answers: {} }];
    if (keepWork || isApplied(record)) return copyRecord(record, copies);
    // A task whose child is being replayed must find that child again, and must make its other calls afresh.
    if (record.kind !== "unit" || record.of === "wait" || children[record.task] === undefined) return [];
    const { result: _result, unstorable: _unstorable, ...started } = record;
    return copyRecord(started, copies);
  });
  return { ...toTree({ checkpoint: { ...checkpoint, inherited: copied.length }, log: copied }), children };
}

const descendantsOf = ({ children }: StepTree): StepTree[] =>
  children.flat().flatMap((child) => [child, ...descendantsOf(child)]);

/**
 * Copies a tree as a fork. Its tasks get new ids, and so new namespaces and idempotency keys. With `keepWork` they keep
 * what they had got done; otherwise they start afresh.
 */
export function forkTree(tree: StepTree, stamp: Stamp, keepWork: boolean): StepTree {
  const fork = copyTree(tree, stamp, keepWork);
  const stateful = descendantsOf(fork)
    .map(({ saved }) => saved.checkpoint)
    .filter(({ ns }) => isSharedNamespace(ns))
    .map(({ ns, id }): LogRecord => ({ kind: "subgraph", ns, checkpointId: id }));
  return { ...toTree({ ...fork.saved, log: [...fork.saved.log, ...stateful] }), children: fork.children };
}

const entriesOfStep = ({ checkpoint, log }: SavedCheckpoint): ThreadEntry[] => [
  { checkpoint },
  ...log.map((record) => entryOf(checkpoint, record)),
];

/** The entries that save a forked tree. */
export const entriesOfTree = (tree: StepTree): ThreadEntry[] =>
  [tree, ...descendantsOf(tree)].flatMap(({ saved }) => entriesOfStep(saved));

/** Whether an older step is the unfinished end of a branch: no step follows or replaces it. */
export function isBranchEnd({ saved, tasks, log }: StepTree): boolean {
  const left = saved.log.some(({ kind }) => kind === "superseded" || kind === "forked");
  // Format 1 did not note that a step was superseded.
  if (left || saved.checkpoint.v === undefined) return false;
  // A step that never started has nothing to keep, and START's task leaves no record when it finishes.
  if ((log.halted && log.tasks.length === 0) || tasks[0]?.trigger === "input") return false;
  return tasks.some((_, index) => log.results[index] === undefined);
}

/**
 * Makes the end of an older branch the thread's head, by saving a copy, since the head is always the last checkpoint
 * saved. The copy has the same tasks, children and idempotency keys, and the original points to it.
 */
export function reopenBranch(tree: StepTree, { runId, runKey }: Stamp): { tree: StepTree; entries: ThreadEntry[] } {
  const { checkpoint: old, log } = tree.saved;
  const continues = old.continues ?? old.id;
  const fields = { id: newId(), parentId: old.id, createdAt: now(), continues, runId, runKey };
  const saved: SavedCheckpoint = { checkpoint: { ...old, ...fields, source: "resume", inherited: log.length }, log };
  return {
    tree: { ...tree, saved },
    entries: [entryOf(old, { kind: "superseded", by: fields.id }), ...entriesOfStep(saved)],
  };
}

/** The latest copy of a step whose branch was reopened, or else the step itself. */
export async function latestCopy(saved: SavedCheckpoint, load: Load): Promise<SavedCheckpoint> {
  const [id] = saved.log.flatMap((record) => (record.kind === "superseded" && record.by) || []);
  const copy = id === undefined ? undefined : await load(saved.checkpoint.ns, id);
  return copy === undefined ? saved : latestCopy(copy, load);
}
