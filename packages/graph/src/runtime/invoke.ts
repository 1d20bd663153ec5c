import { GraphValueError, isPromise, trackRun } from "@pawl/base";
import { handoffCommands } from "../checkpoint/handoff.ts";
import { onBranch } from "../checkpoint/load.ts";
import { waitingOf } from "../checkpoint/open-waits.ts";
import type { Checkpoint } from "../checkpoint/saved.ts";
import type { Step } from "../checkpoint/step.ts";
import { toTree } from "../checkpoint/step-tree.ts";
import { INTERRUPT, WAITING } from "../constants.ts";
import type { RunEventData } from "../events/run-event.ts";
import { GraphDrained, GraphInterrupt, ParentCommand } from "../node/bubble-up.ts";
import type { Waiting } from "../node/waiting.ts";
import { outputOf, pickValues, releaseValues } from "../state/apply.ts";
import { announceRun } from "./announce.ts";
import type { Attempt } from "./attempt.ts";
import { ChildOutputs } from "./child-outputs.ts";
import { childStateOf, runAsUnit } from "./child-unit.ts";
import type { ConfiguredGraph, RunConfig } from "./config.ts";
import { readContext } from "./context.ts";
import { firstStep, type Opening } from "./first-step.ts";
import { leaveThread, ownCheckpointerOf, takeOwnThread } from "./join-thread.ts";
import { type RunEnd, takeSteps } from "./loop.ts";
import { undoResume } from "./refused-resume.ts";
import { Run } from "./run.ts";
import { STEERED_INPUT } from "./steering.ts";
import type { Thread } from "./thread.ts";
import { WaitList } from "./wait-list.ts";

type Output = Record<string, unknown>;

function cannotReturn(): GraphValueError {
  const message = 'onWait: "return" is for a run that has a thread of its own, from which it can be continued.';
  return new GraphValueError("MISSING_CHECKPOINTER", message);
}

/** The waits of a paused run's thread, including those in units that this run did not restart. */
function waitingAt({ thread, step, waits }: Run, { interrupts }: RunEnd): Promise<Waiting | undefined> | undefined {
  const { reader, branch, stillOpen } = thread as Thread;
  if (waits === undefined && !stillOpen?.size && !interrupts?.some(({ deadline }) => deadline)) return undefined;
  const { checkpoint, log } = step as Step;
  return waitingOf(toTree({ checkpoint: checkpoint as Checkpoint, log: log.records }), onBranch(reader.load, branch));
}

/** Reads the run's context, acquires its thread, runs its steps, and cleans up. */
async function runSteps(run: Run, input: unknown, opening: Opening): Promise<RunEnd> {
  const { graph, config, parent } = run;
  try {
    if (run.standIns !== undefined) return await run.standIns.graph(run, input);
    run.signal.throwIfAborted();
    const checkpointer = run.thread === undefined ? ownCheckpointerOf(run) : undefined;
    const inherited = graph.contextSchema === undefined && config.context === parent?.run.context;
    if (inherited && checkpointer === undefined) run.context = config.context;
    else {
      const read = readContext(graph.contextSchema, config.context, run.configurable);
      const { value, keys } = isPromise(read) ? await read : read;
      run.context = value;
      if (checkpointer !== undefined) run.contextKeys = keys;
    }
    const binding = checkpointer && (await takeOwnThread(run, checkpointer, input));
    if (config.onWait === "return" && checkpointer === undefined) throw cannotReturn();
    const end = await takeSteps(run, await firstStep(run, input, binding === undefined ? opening : { binding }));
    if (run.ownsThread && run.thread?.refusal !== undefined) await undoResume(run);
    return end.interrupts === undefined || !run.ownsThread ? end : { ...end, waiting: await waitingAt(run, end) };
  } finally {
    const left = leaveThread(run);
    if (left !== undefined) await left;
  }
}

/** Throws a pause or a handoff to the calling task, or else builds the run's result. */
function conclude(run: Run, input: unknown, { values, interrupts, waiting, handoff }: RunEnd): Output {
  const { parent, events, thread } = run;
  if (run.ownsThread && thread?.refusal !== undefined) throw thread.refusal;
  if (handoff !== undefined) {
    const { run: above, step } = parent as Attempt;
    const state = { fields: above.graph.fields, values: step.values };
    throw new ParentCommand(handoffCommands(state, childStateOf(run, input, values), handoff));
  }
  if (interrupts !== undefined && run.attachedTo !== undefined) throw new GraphInterrupt(interrupts);
  const step = run.step?.number ?? 0;
  if (waiting !== undefined) events?.emit("waiting", { step, waiting });
  else if (interrupts?.length === 0) events?.emit("breakpoint", { step });
  const pause = interrupts && { [INTERRUPT]: interrupts, ...(waiting && { [WAITING]: waiting }) };
  if (run.graph.valueKey !== undefined) return (pause ?? outputOf(values, run.graph)) as Output;
  const result = releaseValues(pickValues(values, run.graph.outputKeys));
  if (pause !== undefined) Object.assign(result, pause);
  else if (parent !== undefined) {
    parent.childOutputs ??= new ChildOutputs();
    parent.childOutputs.add(result, childStateOf(run, input, values));
  }
  return result;
}

function statusOf(error: unknown): "paused" | "handoff" | "drained" | "failed" {
  if (error instanceof GraphInterrupt) return "paused";
  if (error instanceof ParentCommand) return "handoff";
  return error instanceof GraphDrained ? "drained" : "failed";
}

function failureOf({ cancelled, thread }: Run, error: unknown): RunEventData["run:end"] {
  if (error !== undefined && error === thread?.refusal) return { status: "failed", error, refused: true };
  return cancelled ? { status: "failed", error, stopped: true } : { status: "failed", error };
}

async function runToEnd(run: Run, input: unknown, opening: Opening = {}): Promise<Output> {
  const { events, graph } = run;
  const announceEnd = events && announceRun(run, events, input === STEERED_INPUT ? null : input);
  const untrack = run.parent === undefined ? trackRun(() => WaitList.holdsUp(run)) : undefined;
  let end: RunEnd | undefined;
  try {
    end = await runSteps(run, input, opening);
    const result = conclude(run, input, end);
    const status = end.interrupts === undefined ? "done" : "paused";
    announceEnd?.({ status, output: pickValues(end.values, graph.outputKeys) });
    return result;
  } catch (error) {
    const status = statusOf(error);
    announceEnd?.(
      status === "failed" ? failureOf(run, error) : { status, output: end && pickValues(end.values, graph.outputKeys) },
    );
    throw error;
  } finally {
    run.unlink();
    untrack?.();
    const finishing = events?.finish();
    if (finishing !== undefined) await finishing;
  }
}

/** Runs a graph to its end or its next pause. `invoke`, `stream` and subgraph nodes all come here. */
export function execute(run: Run, input: unknown, isNode = false): Promise<Output> {
  const scope = run.callerScope;
  run.isNode = isNode;
  if (scope === undefined) return runToEnd(run, input);
  if (run.attachedTo === undefined) {
    run.caller = scope.callerOf(scope.claims.childNumber(undefined));
    return runToEnd(run, input);
  }
  // The unit may be refused before the run starts.
  return runAsUnit(run, scope, input, isNode, (opening) => runToEnd(run, input, opening)).finally(() => run.unlink());
}

/** Runs a graph and returns its output. */
export const invokeGraph = (graph: ConfiguredGraph, input: unknown, config?: RunConfig): Promise<Output> =>
  execute(new Run(graph, config), input);

/** Runs a graph that is a node of the running one. */
export const invokeAsNode = (graph: ConfiguredGraph, input: unknown): Promise<Output> =>
  execute(new Run(graph, undefined), input, true);
