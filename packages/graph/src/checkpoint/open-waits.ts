import { defined, fingerprint } from "@pawl/base";
import type { Wait, Waiting } from "../node/waiting.ts";
import type { GraphTable } from "../table/graph-table.ts";
import { currentNodeName, versionOf } from "../table/versions.ts";
import { graphAt } from "./declared-graphs.ts";
import type { Load } from "./load.ts";
import type { SavedUnit } from "./saved.ts";
import { taskIdAt } from "./step.ts";
import { type StepTree, toTree } from "./step-tree.ts";
import type { TaskLog } from "./task-log.ts";

/** The id by which users know a wait. */
export const waitId = (taskId: string, unit: string): string => fingerprint(taskId, unit);

/** The unit of a `sleep` or `waitFor` as users see it. */
export function toWait({ id, wait }: SavedUnit, taskId: string, node: string): Wait {
  const { until, signal, schema, refused } = wait ?? {};
  const details = { until: until === undefined ? undefined : new Date(until).toISOString(), signal, schema, refused };
  return { id: waitId(taskId, id), kind: signal === undefined ? "sleep" : "signal", node, ...defined(details) } as Wait;
}

function ownWaits(log: TaskLog, taskId: string, node: string): Wait[] {
  const waits: Wait[] = [];
  for (const unit of log.waits)
    if (log.isLive(unit)) waits.push(toWait(log.units.get(unit) as SavedUnit, taskId, node));
  for (const { id, slot, deadline } of log.pending.values()) {
    if (deadline && slot !== undefined && !log.answers.has(slot))
      waits.push({ id, kind: "deadline", node, until: deadline });
  }
  return waits;
}

/** A task that has paused has noted its children. One that is still running, or was killed, has only started them. */
async function childrenOf(tree: StepTree, index: number, log: TaskLog, load: Load): Promise<StepTree[]> {
  if (log.paused && tree.children[index] !== undefined) return tree.children[index];
  const started = log.paused ? [] : [...log.units.values()].filter(({ id, child }) => child && log.isLive(id));
  const namespaces = new Set([...log.children.keys(), ...started.map(({ child }) => child?.ns as string)]);
  const children = await Promise.all(Array.from(namespaces, (ns) => load(ns)));
  return children.flatMap((child) => (child === undefined ? [] : toTree(child)));
}

async function openWaits(tree: StepTree, load: Load, root: GraphTable | undefined): Promise<Wait[]> {
  const { checkpoint } = tree.saved;
  const graph = root && graphAt(root, checkpoint.ns, checkpoint);
  const waits: Wait[][] = [];
  for (const [index, log] of tree.log.tasks.entries()) {
    if (log === undefined || log.error !== undefined || tree.log.results[index] !== undefined) continue;
    const saved = tree.tasks[index]?.node as string;
    const node = graph === undefined ? saved : currentNodeName(graph.options, saved, versionOf(checkpoint));
    waits.push(ownWaits(log, taskIdAt(checkpoint, index), node));
    for (const child of await childrenOf(tree, index, log, load)) waits.push(await openWaits(child, load, root));
  }
  return waits.flat();
}

/**
 * The times and signals that a step waits for, at any depth. Undefined if there are none. With the thread's graph as
 * `root`, the nodes of a step that has yet to migrate have today's names.
 */
export async function waitingOf(tree: StepTree, load: Load, root?: GraphTable): Promise<Waiting | undefined> {
  const waits = await openWaits(tree, load, root);
  if (waits.length === 0) return undefined;
  const [wakeAt] = waits.flatMap(({ until }) => until ?? []).sort();
  return wakeAt === undefined ? { waits } : { wakeAt, waits };
}
