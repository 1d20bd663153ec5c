import {
  type Checkpoint,
  childNamespace,
  IMPORT_RUN,
  importedFingerprint,
  type LogRecord,
  type Place,
  START,
  sharedNamespace,
  WRITTEN,
} from "@pawl/graph";
import type { ThreadReplacement } from "@pawl/savers";
import type { LoadGraphs } from "./delta-channels.ts";
import { withoutNodeChannels } from "./early-releases.ts";
import { asEntrypoint } from "./entrypoints.ts";
import { frontierOf, type SourceTask } from "./frontier.ts";
import { keyOf, type LangGraphRows, type Outline, type PendingWrite, type SourceStep } from "./rows.ts";
import { type State, stateOf } from "./state.ts";
import { type ChildRun, type ConvertedLog, logOf } from "./step-log.ts";
import { callOf, inOrder, type StepNode, toTrees } from "./thread-tree.ts";
import { revive } from "./values.ts";

/** What the checkpoints that follow one need of it. */
interface Predecessor {
  readonly state: State;
  readonly writes: readonly PendingWrite[];
  /** In a child graph: the versions of its keys once it had taken its input. */
  readonly versionsAtStart: SourceStep["versions"] | undefined;
  readonly takesInput: boolean;
  successors: number;
}

/** Which node called a child graph, and whether the thread has gone on from that step. */
type Call = { node: string; abandoned: boolean };

type ReadSteps = (outlines: readonly Outline[]) => AsyncIterator<SourceStep>;

const SOURCES: readonly unknown[] = ["input", "loop", "update", "fork"];

/** The keys of LangGraph.js's metadata that Pawl keeps elsewhere, or has no use for. */
const OWN_METADATA = /^(source|step|parents|writes|thread_id|counters_since_delta_snapshot|delta_writes_versioned)$/;

/** The nodes that ran last, which are those that have seen the latest version of any channel. */
function lastToRun({ seen }: SourceStep): string[] {
  const versions = Object.entries(seen)
    .filter(([node]) => node === START || !node.startsWith("__"))
    .flatMap(([node, channels]) =>
      Object.values(channels).map((version) => ({ node, version: Math.floor(Number.parseFloat(`${version}`)) })),
    );
  const latest = Math.max(...versions.map(({ version }) => version));
  return [...new Set(versions.filter(({ version }) => version === latest).map(({ node }) => node))];
}

/** Turns one thread of LangGraph.js into Pawl's checkpoints and records, a step at a time. */
class ThreadConverter {
  readonly #read: ReadSteps;
  readonly #head: StepNode | undefined;
  readonly #steps: AsyncIterator<SourceStep>;
  readonly #target: ThreadReplacement;
  readonly #loadGraphs: LoadGraphs;
  readonly #predecessors = new Map<string, Predecessor>();
  /** The latest checkpoint so far of each child with `checkpointer: true`. */
  #subgraphs: Record<string, string> | undefined;
  createdAt = Number.POSITIVE_INFINITY;
  updatedAt = 0;
  /** Whether the last checkpoint of the thread's own graph has tasks. */
  waits = false;

  constructor(trees: readonly StepNode[], read: ReadSteps, target: ThreadReplacement, loadGraphs: LoadGraphs) {
    this.#read = read;
    this.#head = trees.at(-1);
    this.#steps = read(inOrder(trees));
    this.#target = target;
    this.#loadGraphs = loadGraphs;
  }

  /** Converts a checkpoint, then its children's, and then its log, which says where they stand. */
  async convert(node: StepNode, place: Place, call?: Call): Promise<ConvertedLog & { input: string | null }> {
    const read = await withoutNodeChannels((await this.#steps.next()).value, node === this.#head, this.#loadGraphs);
    const abandoned = call?.abandoned === true || node.successors.length > 0;
    const step = await asEntrypoint(read, {
      calledBy: call?.node,
      abandoned,
      callers: node.children.map(({ ns }) => callOf(ns, node.ns).node),
      successor: async () => (await this.#read(node.successors.slice(0, 1)).next()).value,
      loadGraphs: this.#loadGraphs,
    });
    const { checkpoint, tasks } = await this.#checkpointOf(node, step, place);
    await this.#target.addEntries([{ checkpoint }]);
    const before = this.#subgraphs ?? {};
    const children = await this.#convertChildren(node, checkpoint, tasks, abandoned);
    const log = logOf(step, tasks, children, node.successors.length === 0);
    const moved = Object.entries(place.ns === "" ? (this.#subgraphs ?? {}) : {})
      .filter(([ns, id]) => before[ns] !== id)
      .map(([ns, checkpointId]): LogRecord => ({ kind: "subgraph", ns, checkpointId }));
    const records = [...moved, ...log.records];
    await this.#target.addEntries(records.map((record) => ({ ns: place.ns, checkpointId: step.id, record })));
    const hasInput = place.ns !== "" && checkpoint.source === "input";
    return { ...log, input: hasInput ? importedFingerprint(revive(step.channels.get(START))) : null };
  }

  async #checkpointOf(
    { ns, parentId, successors: { length: successors } }: StepNode,
    step: SourceStep,
    place: Place,
  ): Promise<{ checkpoint: Checkpoint; tasks: readonly SourceTask[] }> {
    const { id, createdAt, metadata, versions, writes } = step;
    const parentKey = keyOf(ns, parentId ?? "");
    const parent = this.#predecessors.get(parentKey);
    if (parent !== undefined && --parent.successors === 0) this.#predecessors.delete(parentKey);
    const state = await stateOf(step, parent ?? (parentId === null ? undefined : "missing"), this.#loadGraphs);
    const { tasks, arrivals, deferred } = frontierOf(step, parent?.writes ?? []);
    const takesInput = tasks[0]?.planned.trigger === "input";
    const versionsAtStart = parent?.takesInput ? versions : parent?.versionsAtStart;
    if (successors > 0) {
      this.#predecessors.set(keyOf(ns, id), { state, writes, versionsAtStart, takesInput, successors });
    }

    const values = Object.fromEntries([...state].map(([key, { value }]) => [key, value]));
    // Only which keys a child changed is known, so its parent takes over their values.
    const changed =
      ns === "" || takesInput ? [] : [...state.keys()].filter((key) => versions[key] !== versionsAtStart?.[key]);
    if (changed.length > 0) values[WRITTEN] = changed.map((key) => ({ key, value: undefined, op: "overwrite" }));
    const custom = Object.entries(metadata).filter(([key]) => !OWN_METADATA.test(key));
    if (ns !== "" && !place.ns.includes(":")) this.#subgraphs = { ...this.#subgraphs, [place.ns]: id };
    if (ns === "") this.waits = tasks.length > 0;
    this.createdAt = Math.min(this.createdAt, createdAt);
    this.updatedAt = Math.max(this.updatedAt, createdAt);
    const checkpoint: Checkpoint = {
      v: 2,
      ...place,
      id,
      parentId: parent === undefined ? undefined : (parentId as string),
      createdAt,
      step: metadata.step ?? -1,
      source: SOURCES.includes(metadata.source) ? metadata.source : "update",
      runId: IMPORT_RUN,
      values,
      tasks: tasks.map(({ planned }) => planned),
      arrivals,
      deferred,
      writers: lastToRun(step),
      metadata: custom.length > 0 ? Object.fromEntries(custom) : undefined,
      subgraphs: ns === "" ? this.#subgraphs : undefined,
    };
    return { checkpoint, tasks };
  }

  async #convertChildren(
    node: StepNode,
    checkpoint: Checkpoint,
    tasks: readonly SourceTask[],
    abandoned: boolean,
  ): Promise<ChildRun[]> {
    const runs = new Map<string, ChildRun>();
    const parents = { ...checkpoint.parents, [checkpoint.ns]: checkpoint.id };
    for (const child of node.children) {
      const call = callOf(child.ns, node.ns);
      const taskId = call.taskId ?? tasks.find(({ planned }) => planned.node === call.node)?.id ?? "";
      const caller = { taskId, unit: call.callId ?? "", nth: call.nth };
      const own = childNamespace(checkpoint.ns, call.node, caller);
      const ns = call.taskId === undefined ? sharedNamespace(own) : own;
      const { records, lengthAtPause, interruptIds, input } = await this.convert(
        child,
        { ns, parents, caller },
        { node: call.node, abandoned },
      );
      const latest = { ns, checkpointId: child.id, logLength: records.length };
      const known = { taskId, calledIn: call.callId ?? taskId, nth: call.nth };
      const run = runs.get(ns) ?? { ...known, input, latest, paused: undefined, interruptIds: new Set() };
      runs.set(ns, run);
      run.latest = latest;
      if (interruptIds.length > 0) run.paused = { ...latest, logLength: lengthAtPause };
      for (const id of interruptIds) run.interruptIds.add(id);
    }
    return [...runs.values()];
  }
}

/** Writes a thread of LangGraph.js to `target`, and gives the times of its first and last checkpoint. */
export async function convertThread(
  rows: LangGraphRows,
  threadId: string,
  target: ThreadReplacement,
  loadGraphs: LoadGraphs,
): Promise<{ createdAt: number; updatedAt: number; waits: boolean }> {
  const trees = toTrees(await rows.outlines(threadId));
  const converter = new ThreadConverter(trees, (outlines) => rows.steps(threadId, outlines), target, loadGraphs);
  for (const tree of trees)
    await converter.convert(tree, tree.ns === "" ? { ns: "" } : { ns: tree.ns, parents: tree.parents });
  return { createdAt: converter.createdAt, updatedAt: converter.updatedAt, waits: converter.waits };
}
