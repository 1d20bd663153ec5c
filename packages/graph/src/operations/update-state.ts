import { GraphValueError, type Loose, linkSignal, newId, now, quote } from "@pawl/base";
import { graphAtEnd, haltsAbove, hasReturned, innermost } from "../checkpoint/changes/child-edit.ts";
import { entriesOfTree, forkTree, isBranchEnd } from "../checkpoint/changes/fork.ts";
import { withPartialsInState } from "../checkpoint/changes/partial-replies.ts";
import { replaceStep } from "../checkpoint/changes/replace-step.ts";
import { type AskRouters, type NodeUpdate, updateChange } from "../checkpoint/changes/update-step.ts";
import type { ThreadEntry } from "../checkpoint/checkpointer.ts";
import { formerNamespaces, graphAt } from "../checkpoint/declared-graphs.ts";
import { branchAt, loadCurrent, loadExisting, onBranch } from "../checkpoint/load.ts";
import { childNamespace, isSharedNamespace } from "../checkpoint/namespace.ts";
import { emptyStep, restoreStep } from "../checkpoint/restore.ts";
import { route } from "../checkpoint/route.ts";
import type { Checkpoint, SavedCheckpoint } from "../checkpoint/saved.ts";
import { type CheckpointConfig, configOf } from "../checkpoint/snapshot.ts";
import type { Author, Step } from "../checkpoint/step.ts";
import { contextKeysOf } from "../checkpoint/step-log.ts";
import { loadLineage, type StepTree, toTree } from "../checkpoint/step-tree.ts";
import { START } from "../constants.ts";
import type { Runtime } from "../node/runtime.ts";
import { refuseInReplay } from "../runtime/accessors.ts";
import { ambient, outsideRunError } from "../runtime/ambient.ts";
import { checkedStore } from "../runtime/checked-store.ts";
import { type ConfiguredGraph, checkConfig, mergeConfigs, type RunConfig } from "../runtime/config.ts";
import { readContext } from "../runtime/context.ts";
import { currentScope } from "../runtime/scope.ts";
import { type Thread, takeThread } from "../runtime/thread.ts";
import { Watchdog } from "../runtime/timeout.ts";
import { checkObject } from "../state/object-checks.ts";
import type { GraphTable, NodeEntry } from "../table/graph-table.ts";
import { type Address, addressOf } from "./read-state.ts";

/** One call of `updateState`. */
interface UpdateCall extends Address {
  readonly root: GraphTable;
  readonly config: RunConfig;
  readonly runId: string;
  readonly signal: AbortSignal;
}

function ignore(): void {}

/** What a router gets as its second argument when it is asked outside a run. */
function routerRuntime(
  edit: UpdateCall,
  base: Step,
  node: NodeEntry,
  context: Loose | undefined,
  signal: AbortSignal,
): Runtime {
  const { config, threadId, runId, ns } = edit;
  const { checkpoint_id: _id, checkpoint_ns: _ns, checkpoint_map: _map, ...configurable } = config.configurable ?? {};
  const store = config.store ?? edit.root.options.store;
  const taskId = newId();
  const checkpointNs = childNamespace(ns, node.name, { taskId, unit: "", nth: 0 });
  return {
    context: context as Loose,
    configurable,
    store: checkedStore(config.storeFor?.(store) ?? store),
    signal,
    tags: config.tags,
    metadata: { ...config.metadata, ...node.metadata, langgraph_step: base.number, langgraph_node: node.name },
    recursionLimit: config.recursionLimit ?? 1,
    executionInfo: {
      checkpointId: base.id,
      checkpointNs,
      taskId,
      threadId,
      runId,
      nodeAttempt: 1,
      nodeFirstAttemptTime: now(),
    },
    serverInfo: config.serverInfo,
    control: config.control,
    callbacks: config.callbacks,
    writer: ignore,
    heartbeat: ignore,
    interrupt() {
      throw outsideRunError("interrupt");
    },
  };
}

function routerAsker(edit: UpdateCall, graph: GraphTable, base: Step, context: Loose | undefined): AskRouters {
  return (node, result, state) => {
    const watchdog = node.timeout && new Watchdog(node.name, node.timeout, edit.signal);
    const runtime = routerRuntime(edit, base, node, context, watchdog?.signal ?? edit.signal);
    const routing = ambient.run({ runtime, input: state, state }, async () =>
      route(graph, node, result, state, runtime),
    );
    return watchdog?.watch(routing) ?? routing;
  };
}

/** The updates of one step. */
export interface Superstep<Update = unknown, Node extends string = string> {
  updates: readonly NodeUpdate<Update, Node>[];
}

/**
 * Forks a child's step together with its ancestors, for an update to a step that they have already moved past. A child
 * with `checkpointer: true` needs no fork for its latest state, because its next call starts from there.
 */
function forkAround(
  { ns, runId }: UpdateCall,
  saved: SavedCheckpoint,
  isLatest: boolean,
  { root, current }: { root: StepTree; current: boolean },
): StepTree | undefined {
  if (isSharedNamespace(ns) ? isLatest : current && !hasReturned(root)) return undefined;
  Object.assign(innermost(root), toTree(saved));
  return forkTree(root, { runId }, false);
}

/** Stages a checkpoint for each step, or none if any update is refused. */
async function applyUpdates(edit: UpdateCall, thread: Thread, supersteps: readonly Superstep[]): Promise<Checkpoint> {
  const { root, config, ns, checkpointId, runId } = edit;
  const rootHead = await thread.head(root);
  const branch = branchAt(rootHead, true);
  const former = isSharedNamespace(ns) ? formerNamespaces(ns, [root]) : [];
  const head = ns === "" ? rootHead : await loadCurrent(thread.reader, ns, branch, former);
  const load = onBranch(thread.reader.load, branch);
  const isHead = checkpointId === undefined && (head !== undefined || ns === "");
  const declared = graphAt(root, ns, ns === "" ? undefined : head?.checkpoint);
  const isUnknown = declared === undefined && head === undefined;
  const found = isHead || isUnknown ? head : await loadExisting(thread.reader.load, ns, checkpointId);
  const isLatest = found?.checkpoint.id === head?.checkpoint.id;
  const isMemory = isSharedNamespace(ns) && isLatest && declared !== undefined;
  const lineage = found && ns !== "" && !isMemory ? await loadLineage(found, load) : undefined;
  const graph = (lineage && graphAtEnd(root, lineage.root)) ?? declared;
  if (graph === undefined) {
    const message = `No graph is declared at ${quote(ns)}. List it in the subgraphs option of the node that calls it.`;
    throw new GraphValueError("UNKNOWN_SUBGRAPH", message);
  }
  const context = config.context && (await readContext(graph.contextSchema, config.context, {})).value;
  const migrated = found && (await thread.migration.migrate(found, graph, ns === "" ? undefined : branch));
  const fork = migrated && lineage && forkAround(edit, migrated, isLatest, lineage);
  const saved = fork === undefined ? migrated : innermost(fork).saved;
  const current = saved === undefined || fork !== undefined || isLatest || (ns === "" && isBranchEnd(toTree(saved)));
  // A thread that is begun by an update has no input checkpoint, so its first is step 0.
  const base = saved === undefined ? emptyStep(graph, 0) : restoreStep(graph, saved, current);
  const contextKeys = saved && contextKeysOf(saved);
  const author: Author = {
    graph,
    place: saved?.checkpoint ?? { ns },
    runId,
    metadata: config.metadata,
    // Whoever continues the step still needs the context that its run had.
    contextKeys: contextKeys?.length && base.tasks.length > 0 ? contextKeys : undefined,
    branch: ns === "" ? branchAt(saved, current) : undefined,
  };
  let step = await withPartialsInState(graph, base, load);
  const entries: ThreadEntry[] = fork === undefined ? [] : [...entriesOfTree(fork), ...haltsAbove(fork)];
  for (const { updates } of supersteps) {
    const change = await updateChange(graph, step, updates, routerAsker(edit, graph, step, context));
    const nodes = updates.map(({ asNode = START }) => asNode);
    checkObject(graph.stateChecks, change.values, nodes, step.values);
    const next = replaceStep(step, author, change);
    step = next.step;
    entries.push(...next.entries);
  }
  // After an update of a child, the thread's own graph goes on where it stands, or from its fork.
  const rootSaved = fork?.saved ?? rootHead;
  const rootStep = rootSaved && ns !== "" ? restoreStep(root, rootSaved, true) : undefined;
  thread.stage([...entries, ...thread.migration.take(rootStep)]);
  if (rootStep !== undefined && isSharedNamespace(ns)) {
    thread.rootStep = rootStep;
    thread.advanceStateful(step.checkpoint as Checkpoint);
  }
  return step.checkpoint as Checkpoint;
}

/** See `CompiledStateGraph.bulkUpdateState`. */
export async function updateState(
  graph: ConfiguredGraph,
  given: RunConfig,
  supersteps: readonly Superstep[],
): Promise<CheckpointConfig> {
  if (!Array.isArray(supersteps) || supersteps.length === 0 || supersteps.some((step) => !step?.updates?.length)) {
    throw new GraphValueError("INVALID_OPTION", "Give one or more steps, each as { updates: [{ values, asNode }] }.");
  }
  refuseInReplay("updateState()");
  const address = addressOf(graph, given);
  const config = mergeConfigs(graph.defaults, given);
  checkConfig(graph.table, config);
  const { controller, unlink } = linkSignal(config.signal);
  const { signal } = controller;
  const runId = config.runId ?? newId();
  const onLost = (error: unknown): void => controller.abort(error);
  const options = { onBusy: config.onBusy ?? "wait", runId, signal, onLost, graph: graph.table.drawing() };
  const scope = currentScope();
  const held = scope === undefined || scope.attempt.closed ? [] : scope.attempt.run.heldThreads;
  let thread: Thread | undefined;
  try {
    thread = await takeThread(address.checkpointer, address.threadId, options, held);
    return configOf(address.threadId, await applyUpdates({ ...address, config, runId, signal }, thread, supersteps));
  } finally {
    unlink();
    await thread?.close();
  }
}
