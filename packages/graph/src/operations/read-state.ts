import { GraphValueError, isDeepStrictEqual } from "@pawl/base";
import { withPartialReplies } from "../checkpoint/changes/partial-replies.ts";
import type { Checkpointer } from "../checkpoint/checkpointer.ts";
import { formerNamespaces, graphAt } from "../checkpoint/declared-graphs.ts";
import { branchAt, type Load, loadCurrent, loadExisting, threadReader } from "../checkpoint/load.ts";
import { isSharedNamespace } from "../checkpoint/namespace.ts";
import { waitingOf } from "../checkpoint/open-waits.ts";
import type { SavedCheckpoint } from "../checkpoint/saved.ts";
import { type StateSnapshot, toSnapshot } from "../checkpoint/snapshot.ts";
import { loadTree } from "../checkpoint/step-tree.ts";
import { type ConfiguredGraph, mergeConfigs, type RunConfig, withoutTask } from "../runtime/config.ts";
import { currentScope } from "../runtime/scope.ts";
import { checkpointerOf, threadIdOf } from "../runtime/thread.ts";
import type { GraphTable } from "../table/graph-table.ts";

/** Which checkpoints of a thread to list. */
export interface HistoryOptions {
  /** At most so many. */
  limit?: number | undefined;
  /** Only those older than the checkpoint that this config names. */
  before?: RunConfig | undefined;
  /** Only those whose metadata has these values. */
  filter?: Record<string, unknown> | undefined;
}

/** How many checkpoints are held in memory while a history is read. */
const PAGE_SIZE = 100;

/** What a config names. */
export interface Address {
  /** Undefined to read a thread without its code. */
  root: GraphTable | undefined;
  checkpointer: Checkpointer;
  threadId: string;
  ns: string;
  checkpointId: string | undefined;
}

/** The thread and checkpoint that a call of a graph's method is about. */
export function addressOf({ table, defaults }: ConfiguredGraph, given: RunConfig): Address & { root: GraphTable } {
  const config = withoutTask(mergeConfigs(defaults, given));
  const checkpointer = checkpointerOf(table, config) ?? currentScope()?.attempt.run.thread?.checkpointer;
  if (checkpointer === undefined) {
    throw new GraphValueError("MISSING_CHECKPOINTER", "This graph keeps no threads. Compile it with a checkpointer.");
  }
  const { checkpoint_ns: ns, checkpoint_id: id } = config.configurable ?? {};
  return { root: table, checkpointer, threadId: threadIdOf(config), ns: ns ?? "", checkpointId: id || undefined };
}

/** Reads a thread as its current branch sees it, which differs only for children with `checkpointer: true`. */
function loaderOf({ root, checkpointer, threadId }: Address): Load {
  const reader = threadReader(checkpointer, threadId);
  const { load } = reader;
  return async (ns, id) =>
    id === undefined && isSharedNamespace(ns)
      ? loadCurrent(reader, ns, branchAt(await load(""), true), root ? formerNamespaces(ns, [root]) : [])
      : load(ns, id);
}

async function snapshotAt(
  address: Address,
  saved: SavedCheckpoint,
  isHead: boolean,
  soFar: boolean,
): Promise<StateSnapshot> {
  const graph = address.root && graphAt(address.root, address.ns, saved.checkpoint);
  const head = isHead ? { tree: await loadTree(saved, loaderOf(address), "now"), soFar } : undefined;
  const snapshot = toSnapshot(address.threadId, saved, graph, head);
  if (head?.tree.log.partial !== undefined && graph?.entrypoint === undefined) {
    snapshot.values = await withPartialReplies(saved, graph, snapshot.values, loaderOf(address));
  }
  const waiting = head && (await waitingOf(head.tree, loaderOf(address), address.root));
  return waiting === undefined ? snapshot : { ...snapshot, waiting };
}

/** The snapshot at an address. With `subgraphs`, each task's `state` is its child's snapshot. */
export async function readState(address: Address, subgraphs: boolean): Promise<StateSnapshot> {
  const { threadId, ns, checkpointId } = address;
  const load = loaderOf(address);
  const head = await load(ns);
  const saved = checkpointId === undefined ? head : await loadExisting(load, ns, checkpointId);
  if (saved === undefined) {
    return {
      values: {},
      next: [],
      tasks: [],
      interrupts: [],
      config: { configurable: { thread_id: threadId, checkpoint_ns: ns } },
    };
  }
  const snapshot = await snapshotAt(
    address,
    saved,
    saved.checkpoint.id === head?.checkpoint.id,
    checkpointId === undefined,
  );
  for (const task of subgraphs ? snapshot.tasks : []) {
    if (task.state === undefined || !("configurable" in task.state)) continue;
    task.state = await readState(
      { ...address, ns: task.state.configurable.checkpoint_ns, checkpointId: undefined },
      true,
    );
  }
  return snapshot;
}

/** The snapshots of a namespace, newest first, read a page at a time. */
export async function* readHistory(address: Address, options: HistoryOptions = {}): AsyncGenerator<StateSnapshot> {
  const { checkpointer, threadId, ns, checkpointId } = address;
  const filter = Object.entries(options.filter ?? {});
  const headId = (await loaderOf(address)(ns))?.checkpoint.id;
  let left = options.limit ?? Number.POSITIVE_INFINITY;
  let before: string | undefined = options.before?.configurable?.checkpoint_id;
  while (left > 0) {
    const limit = filter.length > 0 ? PAGE_SIZE : Math.min(Math.ceil(left), PAGE_SIZE);
    const page =
      checkpointId === undefined
        ? await threadReader(checkpointer, threadId).list(ns, { before, limit })
        : [await loadExisting(loaderOf(address), ns, checkpointId)];
    for (const saved of page) {
      const snapshot = await snapshotAt(address, saved, saved.checkpoint.id === headId, false);
      if (!filter.every(([key, value]) => isDeepStrictEqual(snapshot.metadata?.[key], value))) continue;
      yield snapshot;
      if (--left <= 0) return;
    }
    if (checkpointId !== undefined || page.length < limit) return;
    before = page.at(-1)?.checkpoint.id;
  }
}

/** See `CompiledStateGraph.getState`. */
export async function getState(graph: ConfiguredGraph, config: RunConfig, subgraphs: boolean): Promise<StateSnapshot> {
  return await readState(addressOf(graph, config), subgraphs);
}

/** See `CompiledStateGraph.getStateHistory`. */
export async function* getStateHistory(
  graph: ConfiguredGraph,
  config: RunConfig,
  options: HistoryOptions | undefined,
): AsyncGenerator<StateSnapshot> {
  yield* readHistory(addressOf(graph, config), options);
}
