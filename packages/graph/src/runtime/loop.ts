import { isPromise, now, yieldToHost } from "@pawl/base";
import { trackWrites } from "../checkpoint/child-update.ts";
import { inWriteOrder, planNext, writeOrder } from "../checkpoint/plan.ts";
import type { TaskResult } from "../checkpoint/saved.ts";
import { checkpointOf, Step } from "../checkpoint/step.ts";
import { contextKeysOf, describeError } from "../checkpoint/step-log.ts";
import { toInterrupt } from "../checkpoint/task-log.ts";
import { START } from "../constants.ts";
import { GraphRecursionError } from "../errors.ts";
import { GraphDrained } from "../node/bubble-up.ts";
import type { Interrupt } from "../node/interrupt.ts";
import type { Waiting } from "../node/waiting.ts";
import { applyAcceptedWrites, applyWrites, pickValues, releaseValues } from "../state/apply.ts";
import type { Values } from "../state/field.ts";
import { checkObject } from "../state/object-checks.ts";
import type { NodeSelection } from "../table/graph-table.ts";
import { announceCheckpoint, announcePosition, announceStep, announceValues } from "./announce.ts";
import { recordStop } from "./record-stop.ts";
import type { Run } from "./run.ts";
import { RunningStep } from "./running-step.ts";
import { steeredTurn } from "./steering.ts";
import { recordPartialReplies } from "./streamed-replies.ts";
import { runTasks } from "./task-pool.ts";

/** How often the loop yields to the event loop, so that steps that never wait do not starve timers and sockets. */
const YIELD_EVERY_MS = 20;

/** How many of its last steps are searched for the loop that made a run hit its limit. */
const LOOP_WINDOW = 100;

/** Where a run stopped. */
export interface RunEnd {
  readonly values: Values;
  /** Set if it paused, and empty at a breakpoint. */
  readonly interrupts?: Interrupt[];
  /** Set if it has its own thread, and paused with times or signals to wait for. */
  readonly waiting?: Waiting | undefined;
  /** Set if its last step gave Commands for the parent graph: that step's results. */
  readonly handoff?: readonly TaskResult[];
}

function atBreakpoint({ config, graph }: Run, { tasks, writers, arrived }: Step): boolean {
  const before = config.interruptBefore ?? graph.options.interruptBefore;
  const after = config.interruptAfter ?? graph.options.interruptAfter;
  if (!arrived || (before === undefined && after === undefined)) return false;
  const selects = (selection: NodeSelection | undefined, node: string): boolean =>
    node !== START && (selection === "*" || selection?.includes(node) === true);
  return tasks.some(({ node }) => selects(before, node)) || writers.some((node) => selects(after, node));
}

/** Applies a finished step's writes, plans the next step and stages its checkpoint. */
function advance({ run, step, preview }: RunningStep, results: TaskResult[]): Step {
  const { graph, thread, parent } = run;
  const values = preview ?? applyWrites(graph.fields, step.values, results);
  const nodes = results.map(({ node }) => node);
  const writers = nodes.length > 1 ? [...new Set(nodes)] : nodes;
  const next = new Step(step.number + 1, values, planNext(graph, step.frontier, results), writers);
  checkObject(graph.stateChecks, values, writers, step.values);
  if (next.tasks.length === 0) checkObject(graph.outputChecks, values, writers);
  next.arrived = true;
  if (parent !== undefined && !step.takesInput) {
    next.written = trackWrites(step.written, results, parent.run.graph.fields, run.stateful);
  }
  if (thread !== undefined) {
    next.checkpoint = checkpointOf(next, run, "loop", step.checkpoint?.id);
    thread.stage([{ checkpoint: next.checkpoint }]);
    if (run.stateful && !run.ownsThread) thread.advanceStateful(next.checkpoint);
  }
  return next;
}

/** Records why a step's results could not be applied or saved, as the error of the task that caused it. */
function recordRefusal(running: RunningStep, results: readonly TaskResult[], error: unknown): void {
  const { run, step } = running;
  const { nodes = [] } = Object(error) as { nodes?: unknown };
  const [refused] = applyAcceptedWrites(run.graph.fields, step.values, results).refused.keys();
  const named = results.findIndex(({ node }) => Array.isArray(nodes) && nodes.includes(node));
  const task = writeOrder(step.tasks).filter((index) => step.log.results[index])[refused ?? Math.max(0, named)];
  if (task !== undefined) running.append({ kind: "failed", task, error: describeError(error) });
}

/** Ends the run within a step. Its output shows the writes of the tasks that did finish. */
function pause(run: Run, { number, log }: Step, values: Values, results: TaskResult[]): RunEnd {
  if (run.attachedTo === undefined) announceValues(run, number, values, results);
  const waiting = log.tasks.filter((_, index) => log.results[index] === undefined);
  return { values, interrupts: waiting.flatMap((task) => task?.listPending().map(toInterrupt) ?? []) };
}

function recursionError(run: Run, { values }: Step, recent: string[]): GraphRecursionError {
  const looped = recent.filter((node, index) => recent.indexOf(node) !== index);
  const state = releaseValues(pickValues(values, run.graph.outputKeys));
  return new GraphRecursionError(run.recursionLimit, state, [...new Set(looped)]);
}

/** Notes that the run stops before a step, so that new input can tell the model that its tool calls did not run. */
function halt(running: RunningStep, stopped = false): void {
  const { step } = running;
  if (step.current || step.checkpoint === undefined || step.tasks.length === 0) return;
  running.append({ kind: "halted", ...(stopped && { stopped }) });
}

/**
 * Saves a `continued` record for a step that an earlier run left, if the log would otherwise still say that it is
 * stopped.
 */
function noteContinued(running: RunningStep): Promise<void> | undefined {
  const { run, step } = running;
  const { checkpoint, log } = step;
  const known = checkpoint === undefined ? [] : contextKeysOf({ checkpoint, log: log.records });
  const contextKeys = run.contextKeys?.filter((key) => !known.includes(key));
  if (!log.halted && !log.stopped && log.partial === undefined && !contextKeys?.length) return undefined;
  running.append({ kind: "continued", runId: run.runId, ...(contextKeys?.length && { contextKeys }) });
  return run.thread?.save();
}

/** Takes steps from `first` until nothing is left to run, or the run pauses or hands over. */
export async function takeSteps(run: Run, first: Step): Promise<RunEnd> {
  const recent: string[] = [];
  let taken = 0;
  let yieldAt = now() + YIELD_EVERY_MS;
  let step = first;
  announceCheckpoint(run, step);
  announcePosition(run, step);

  for (;;) {
    const running = new RunningStep(run, step);
    run.step = step;
    if (run.ownsThread && run.thread !== undefined) run.thread.rootStep = step;
    if (atBreakpoint(run, step)) {
      halt(running);
      run.noteInterrupt();
      return { values: step.values, interrupts: [] };
    }
    if (step.tasks.length === 0) {
      const steered = run.ownsThread && step.checkpoint !== undefined ? steeredTurn(run, step) : undefined;
      const turn = isPromise(steered) ? await steered : steered;
      if (turn === undefined) return { values: step.values };
      run.thread?.stage(turn.entries);
      step = turn.step;
      taken = 0;
      announceCheckpoint(run, step);
      announcePosition(run, step);
      continue;
    }

    if (!step.takesInput) {
      try {
        if (taken++ >= run.recursionLimit) throw recursionError(run, step, recent);
        for (const reader of run.readers) await reader.ready();
        if (now() >= yieldAt) {
          await yieldToHost();
          yieldAt = now() + YIELD_EVERY_MS;
        }
        const drainReason = run.config.control?.drainReason;
        if (drainReason !== undefined) throw new GraphDrained(drainReason);
        run.signal.throwIfAborted();
      } catch (error) {
        halt(running, !(error instanceof GraphDrained));
        recordStop(running, error);
        throw error;
      }
      const continued = step.current ? noteContinued(running) : undefined;
      if (continued !== undefined) await continued;
      if (run.events !== undefined) announceStep(run, step);
    }
    run.signal.throwIfAborted();

    let results: TaskResult[] | undefined;
    let next: Step | undefined;
    let soFar: Values | undefined;
    const { stepTimeout } = run.graph.options;
    const cancelTimeout = stepTimeout === undefined ? undefined : run.stopAfter("stepTimeout", stepTimeout);
    try {
      await runTasks(running);
      results = inWriteOrder(step.tasks, step.log.results);
      if (results.length < step.tasks.length) soFar = applyWrites(run.graph.fields, step.values, results);
      else if (results.every(({ handoff }) => handoff === undefined)) next = advance(running, results);
    } catch (error) {
      if (results !== undefined) recordRefusal(running, results, error);
      else {
        recordPartialReplies(running);
        recordStop(running, error);
      }
      throw error;
    } finally {
      cancelTimeout?.();
      // One commit holds the last task's result and the next checkpoint. Results are saved after a failure too.
      const saved = running.saveAndAnnounce();
      if (isPromise(saved)) await saved;
    }

    if (soFar !== undefined) return pause(run, step, soFar, results);
    if (next === undefined) return { values: step.values, handoff: results };
    if (run.events !== undefined) {
      announceValues(run, step.number, next.values, results);
      announceCheckpoint(run, next);
      announcePosition(run, next, step, results);
    }
    if (run.recursionLimit - taken < LOOP_WINDOW) recent.push(...next.writers);
    step = next;
  }
}
