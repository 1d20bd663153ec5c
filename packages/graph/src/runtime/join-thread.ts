import { GraphValueError, now, quote } from "@pawl/base";
import { answerable, answersById, type Binding } from "../checkpoint/answers.ts";
import { latestCopy } from "../checkpoint/changes/fork.ts";
import type { Checkpointer } from "../checkpoint/checkpointer.ts";
import { branchAt, loadExisting, onBranch, threadReader } from "../checkpoint/load.ts";
import { loadTree } from "../checkpoint/step-tree.ts";
import { Command } from "../node/command.ts";
import type { Run } from "./run.ts";
import { checkpointerOf, type Thread, takeThread, threadIdOf } from "./thread.ts";

/** The thread of a child's parent, if the child saves to it. */
export function parentThreadOf({ attachedTo, graph, config }: Run): Thread | undefined {
  return graph.options.checkpointer === false || config.checkpointer !== undefined ? undefined : attachedTo?.thread;
}

/** Places a child run in its parent's thread. */
export function admitChild(child: Run, thread: Thread): void {
  const { run: parent, step } = child.parent as NonNullable<Run["parent"]>;
  const ns = child.namespaceBelow(parent.place.ns);
  if (child.stateful) {
    if (thread.runningStateful.get(ns)?.aborted === false) {
      const message = `Subgraph ${quote(ns)} keeps one state (checkpointer: true), so it cannot run twice at once.`;
      throw new GraphValueError("MULTIPLE_SUBGRAPHS", message);
    }
    thread.runningStateful.set(ns, child.signal);
  }
  child.place = { ns, parents: { ...parent.place.parents, [parent.place.ns]: step.id }, caller: child.caller };
  child.thread = thread;
}

/** Reads which interrupts an answer without an id may go to, without waiting for the thread's lease. */
async function bind(checkpointer: Checkpointer, threadId: string, { config, requestedAt }: Run): Promise<Binding> {
  const calledAt = requestedAt;
  const { load } = threadReader(checkpointer, threadId);
  const { checkpoint_id: id, checkpoint_ns: ns } = config.configurable ?? {};
  const saved = id && !ns ? await latestCopy(await loadExisting(load, "", id), load) : await load("");
  const tree = saved && (await loadTree(saved, onBranch(load, branchAt(saved, true)), "now"));
  return {
    ids: tree === undefined ? [] : answerable(tree).map(({ interrupt }) => interrupt.id),
    calledAt,
    readAt: now(),
  };
}

/** The checkpointer of a run that has its own thread instead of saving to its parent's. */
export function ownCheckpointerOf({ graph, config, parent }: Run): Checkpointer | undefined {
  if (graph.options.checkpointer === false && config.checkpointer === undefined) return undefined;
  const checkpointer = checkpointerOf(graph, config) ?? parent?.run.thread?.checkpointer;
  if (checkpointer !== undefined || parent !== undefined || graph.options.checkpointer !== true) return checkpointer;
  throw new GraphValueError("INVALID_OPTION", "checkpointer: true is for subgraphs. Give this graph a real one.");
}

/**
 * Acquires a run's own thread. If the input is an answer without an id, returns the interrupts that were open at the
 * call.
 */
export async function takeOwnThread(
  run: Run,
  checkpointer: Checkpointer,
  input: unknown,
): Promise<Binding | undefined> {
  const { config } = run;
  const id = threadIdOf(config);
  run.requestedAt = config.requestedAt?.getTime() ?? now();
  const bare = input instanceof Command && input.resume !== undefined && answersById(input.resume) === undefined;
  // Both start at once, so that runs still get the thread in the order in which they were called.
  const binding = bare ? bind(checkpointer, id, run) : undefined;
  binding?.catch(() => undefined);
  const options = {
    onBusy: config.onBusy ?? "wait",
    durability: config.checkpointDuring === false ? "exit" : config.durability,
    runId: run.runId,
    signal: run.signal,
    onLost: (error: unknown) => run.stop(error),
    graph: run.graph.drawing(),
  };
  run.thread = await takeThread(checkpointer, id, options, run.heldThreads);
  run.ownsThread = true;
  return binding;
}

/** Ends a run's use of its thread. For the run that acquired it, this saves everything and releases the lease. */
export function leaveThread({ thread, ownsThread, place, signal }: Run): Promise<void> | undefined {
  if (ownsThread) return thread?.close();
  if (thread?.runningStateful.get(place.ns) === signal) thread.runningStateful.delete(place.ns);
  return undefined;
}
