import { type Awaitable, andThen, isPromise, now, withRetries } from "@pawl/base";
import { type OutputContext, readOutput } from "../checkpoint/node-output.ts";
import { triggersOf } from "../checkpoint/plan.ts";
import { needsRouting, route } from "../checkpoint/route.ts";
import type { TaskResult } from "../checkpoint/saved.ts";
import { describeError } from "../checkpoint/step-log.ts";
import { toInterrupt } from "../checkpoint/task-log.ts";
import { ReplayError, StateMutationError } from "../errors.ts";
import type { Emitter } from "../events/emitter.ts";
import type { RunEventData, Subject } from "../events/run-event.ts";
import { GraphInterrupt, isGraphBubbleUp, ParentCommand, unwrapInterrupt } from "../node/bubble-up.ts";
import { handlerName, NodeError } from "../node/node-error.ts";
import { retryDelay } from "../node/retry-policy.ts";
import { applyWrites } from "../state/apply.ts";
import { isMutationError } from "../state/freeze.ts";
import { checkObject } from "../state/object-checks.ts";
import type { Write } from "../state/write.ts";
import { Attempt } from "./attempt.ts";
import { nodeSlot } from "./cached-results.ts";
import { afterFailure, notesOf } from "./exchange-log.ts";
import { emitReturnedMessages } from "./returned-messages.ts";
import type { RunningStep } from "./running-step.ts";
import { stageDeferred } from "./unit-records.ts";

/** Undefined in the common case, where a node's output needs no context to be read. */
function outputContext(attempt: Attempt): OutputContext | undefined {
  const { run, step, node, childOutputs } = attempt;
  const streams = run.events?.wantsMessages;
  if (run.parent === undefined && childOutputs === undefined && !streams) return undefined;
  const state = { fields: run.graph.fields, values: step.values };
  // A cached result goes to other threads, so it must hold only what the child wrote, not this thread's values passed
  // through.
  const onlyWritten = node.output === "updates" || Boolean(node.cachePolicy);
  return {
    parentValues: run.parent?.step.values,
    resolveChildOutput: (update) => childOutputs?.resolve(update, state, onlyWritten),
    onWrites: (entries, writes) => streams && emitReturnedMessages(attempt, entries, writes),
  };
}

/**
 * Runs the state's refinements on the result of a step's only task, so that a bad result fails the node and is neither
 * saved nor cached. The results of several tasks can only be judged together, when their step ends.
 */
function checkSoleResult({ run: { graph }, step }: Attempt, result: TaskResult): void {
  if (graph.stateChecks === undefined || step.tasks.length > 1 || result.handoff !== undefined) return;
  checkObject(graph.stateChecks, applyWrites(graph.fields, step.values, [result]), [result.node], step.values);
}

function routeResult(attempt: Attempt, result: TaskResult): Awaitable<TaskResult> {
  const { run, step, node, scope } = attempt;
  if (!needsRouting(node, result)) return result;
  const state = applyWrites(run.graph.fields, step.values, [result]);
  return andThen(route(run.graph, node, result, state, scope.runtime), (routed) => {
    if (step.tasks.length === 1 && !attempt.closed && routed.writes === result.writes) attempt.running.preview = state;
    return routed;
  });
}

/** Calls the error handler in a unit of its own, so that its calls and interrupts are not matched with the node's. */
function callHandler({ node, input, scope, failure }: Attempt): Promise<unknown> {
  const spec = { kind: "task", name: handlerName(node.name), saves: false } as const;
  return scope.runUnit(spec, () => node.errorHandler?.(input, failure as NodeError, scope.runtime));
}

/** Runs a node, or its error handler, and its routers once. */
async function perform(attempt: Attempt): Promise<TaskResult> {
  const { run, step, node, task, scope, failure } = attempt;
  try {
    const policy = failure === undefined && node.cachePolicy;
    const slot = policy ? nodeSlot(attempt, policy) : undefined;
    let result: Awaitable<TaskResult> | undefined = slot && (await slot.read());
    if (result !== undefined) attempt.fromCache = true;
    else if (task.trigger === "input") result = { node: node.name, writes: task.args as Write[], routes: [] };
    else {
      let output: unknown;
      try {
        output = failure === undefined ? node.action(attempt.input, scope.runtime) : callHandler(attempt);
        if (isPromise(output)) output = await output;
      } catch (error) {
        if (!(error instanceof ParentCommand)) throw error;
        output = error.commands;
      }
      attempt.output = output;
      if (scope.hasUnitsUnderWay) await scope.settleAfter("returned");
      scope.throwIfPaused();
      if (attempt.pushed !== undefined) output = [...attempt.pushed, ...[output].flat()];
      attempt.isRead = true;
      result = readOutput(run.graph, step.values, node.name, output, outputContext(attempt));
      if (isPromise(result)) result = await result;
      checkSoleResult(attempt, result);
      if (slot !== undefined) await slot.write(result);
      if (failure !== undefined) result = { ...result, skipEdges: true, handled: describeError(failure.error) };
    }
    result = routeResult(attempt, result);
    if (isPromise(result)) result = await result;
    scope.outcome = "done";
    return result;
  } catch (thrown) {
    const error = unwrapInterrupt(thrown);
    if (scope.hasUnitsUnderWay) await scope.settleAfter("threw");
    scope.endWith(error);
    throw isMutationError(error) ? new StateMutationError({ node: node.name }, error) : error;
  }
}

function announceEnd(attempt: Attempt, end: Partial<RunEventData["task:end"]>): void {
  const { run, step, task } = attempt;
  if (task.trigger === "input" || !run.events?.wants("task:end")) return;
  attempt.running.unannounced.push({ step: step.number, taskId: attempt.taskId, node: task.node, ...end });
}

function announceStart({ run: { events, config }, step, task, taskId, input, node }: Attempt): void {
  const metadata = { ...config.metadata, ...node.metadata, ...(config.tags?.length && { tags: config.tags }) };
  events?.startTask({
    step: step.number,
    taskId,
    node: task.node,
    input,
    triggers: triggersOf(task),
    metadata,
  });
}

function subjectOf({ taskId, metadata, node }: Attempt, events: Emitter): Subject {
  return { id: events.idOfTask(taskId), taskId, metadata, tracePolicy: node.tracePolicy };
}

/** Runs one attempt, and leaves it to the caller to record how it ended. */
export function start(attempt: Attempt): Promise<TaskResult> {
  const { run, scope, watchdog } = attempt;
  const { events } = run;
  const traced = events?.wants("task:start") ? events : undefined;
  if (traced && attempt.number === 1 && attempt.task.trigger !== "input") announceStart(attempt);
  const work = traced
    ? traced.around(subjectOf(attempt, traced), () => scope.enter(perform, attempt))
    : scope.enter(perform, attempt);
  return watchdog === undefined ? work : watchdog.watch(work);
}

function finish(attempt: Attempt, result: TaskResult): void {
  const { running, step, index, task } = attempt;
  // START's result is its input, which the checkpoint has already.
  if (step.checkpoint === undefined || task.trigger === "input") step.log.results[index] = result;
  else running.record({ kind: "done", task: index, result, ...notesOf(attempt, result) });
  const steered = attempt.log?.steered;
  if (steered?.length) running.record({ kind: "taken", taken: steered });
  announceEnd(attempt, attempt.fromCache ? { result, fromCache: true } : { result, output: attempt.output });
}

function fail(attempt: Attempt, error: unknown): never {
  // A task that was merely cut off has not failed, and neither has one whose child graph was drained.
  const stopped = attempt.run.signal.aborted || isGraphBubbleUp(error);
  announceEnd(attempt, stopped ? { error, stopped } : { error });
  if (!stopped) {
    attempt.running.noteUnfinished(attempt.index, "failed");
    attempt.running.record({ kind: "failed", task: attempt.index, error: describeError(error), ...notesOf(attempt) });
  }
  throw error;
}

/** Records a pause, or records a failure and throws it. */
function giveUp(attempt: Attempt, thrown: unknown): void {
  const { run, running, scope } = attempt;
  const paused = thrown instanceof GraphInterrupt;
  try {
    if (run.signal.aborted) stageDeferred(scope);
    const { record, error } = attempt.pause.toRecord(attempt, !paused);
    // A failure gets its own record, which then carries the replay data.
    const noted = record && (paused || run.signal.aborted) ? { ...record, ...notesOf(attempt) } : record;
    if (noted !== undefined) running.record(paused ? noted : { ...noted, cutShort: true });
    if (error !== undefined) throw error;
  } catch (error) {
    fail(attempt, paused ? error : thrown);
  }
  if (!paused) fail(attempt, thrown);
  running.noteUnfinished(attempt.index, "paused");
  announceEnd(attempt, { interrupts: attempt.log?.listPending().map(toInterrupt) ?? [] });
}

/** The saved failure of a task that an earlier run left inside its error handler. */
export function savedFailure({ run, step }: RunningStep, index: number): NodeError | undefined {
  const saved = step.log.tasks[index]?.handling;
  const node = saved && run.graph.nodes.get(step.tasks[index]?.node as string);
  return (
    node?.errorHandler && new NodeError(node.name, Object.assign(new Error(saved?.message), { name: saved?.name }))
  );
}

/** Pauses, cancels and replay mismatches are not failures of the node, so its error handler does not get them. */
const isForHandler = ({ node, run, failure }: Attempt, error: unknown): boolean =>
  node.errorHandler !== undefined &&
  failure === undefined &&
  !run.signal.aborted &&
  !isGraphBubbleUp(error) &&
  !(error instanceof ReplayError);

/** Saves that the node has failed, so that a restart does not run it again, and runs its error handler. */
async function handle(failed: Attempt, thrown: unknown): Promise<void> {
  const { running, index, node, number, startedAt } = failed;
  const error = thrown instanceof Error ? thrown : new Error(describeError(thrown).message, { cause: thrown });
  running.record({ kind: "failed", task: index, error: describeError(error), handling: true, ...notesOf(failed) });
  await running.run.thread?.save();
  const attempt = new Attempt(running, index, number + 1, startedAt, new NodeError(node.name, error));
  try {
    const result = await start(attempt);
    attempt.closed = true;
    finish(attempt, result);
  } catch (second) {
    attempt.closed = true;
    giveUp(attempt, second);
  }
}

/** Runs one task, with its retries, until it has a result or pauses. Rejects if it fails. */
export async function runTask(running: RunningStep, index: number): Promise<void> {
  const { events, signal } = running.run;
  let attempt = new Attempt(running, index, 1, now(), savedFailure(running, index));
  const { node, startedAt } = attempt;
  let result: TaskResult | undefined;
  try {
    result = await (node.retryPolicy === undefined || attempt.failure !== undefined
      ? start(attempt)
      : withRetries(
          (number) => {
            if (number > 1) attempt = afterFailure(attempt, new Attempt(running, index, number, startedAt));
            return start(attempt);
          },
          {
            signal,
            delayAfter(error, number) {
              attempt.closed = true;
              const delayMs = retryDelay(node.retryPolicy, number, error);
              const retry = {
                step: attempt.step.number,
                taskId: attempt.taskId,
                node: node.name,
                attempt: number,
                error,
              };
              if (delayMs !== undefined) events?.retryTask({ ...retry, delayMs });
              return delayMs;
            },
          },
        ));
    attempt.closed = true;
    // Outside the retry loop, so that a node is not run again just because its result could not be saved.
    finish(attempt, result);
  } catch (error) {
    attempt.closed = true;
    if (result === undefined && isForHandler(attempt, error)) return handle(attempt, error);
    giveUp(attempt, error);
  }
}
