import type { Checkpoint } from "@pawl/graph";

/** Which checkpoints of a thread's own graph stay: the last `count`, and those made at or after `since`. */
export interface Retention {
  readonly count: number;
  readonly since: number;
}

type Outline = Omit<Checkpoint, "values">;

const depthOf = (ns: string): number => (ns === "" ? 0 : ns.split("|").length);

/** The checkpoint at which the graph just above a child stood. */
function callerCheckpoint({ parents = {} }: Outline): string | undefined {
  return Object.entries(parents).sort(([a], [b]) => depthOf(b) - depthOf(a))[0]?.[1];
}

/** The ids of the checkpoints that stay, out of all of a thread's in the order in which they were saved. */
export function retained(checkpoints: readonly Outline[], { count, since }: Retention): Set<string> {
  const own = checkpoints.filter(({ ns }) => ns === "");
  const heads = new Map(checkpoints.map(({ ns, id }) => [ns, id]));
  const kept = new Set<string | undefined>();
  const carriedTasks = new Set<string | undefined>();
  /** The checkpoints that kept ones are copies of, and those at which they say that a stateful child stands. */
  const continued = new Set<string | undefined>();
  const stateful = new Set<string>();
  const keep = ({ id, tasks, continues, subgraphs = {} }: Outline): void => {
    kept.add(id);
    for (const child of Object.values(subgraphs)) stateful.add(child);
    if (continues !== undefined) continued.add(continues);
    for (const task of tasks) if (task.id !== undefined) carriedTasks.add(task.id);
  };

  for (const [place, checkpoint] of own.entries()) {
    if (place >= own.length - count || checkpoint.createdAt >= since) keep(checkpoint);
  }
  const children = checkpoints.filter(({ ns }) => ns !== "").sort((a, b) => depthOf(a.ns) - depthOf(b.ns));
  for (const child of children) {
    const sharedHead = !child.ns.includes(":") && heads.get(child.ns) === child.id;
    const caller = callerCheckpoint(child);
    const calledByKept = kept.has(caller) || continued.has(caller);
    if (sharedHead || stateful.has(child.id) || calledByKept || carriedTasks.has(child.caller?.taskId)) keep(child);
  }
  return kept as Set<string>;
}
