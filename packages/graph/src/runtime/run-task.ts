import { isPromise, sleep } from "@pawl/base";
import type { Interrupt, TaskResult } from "../checkpoint/checkpointer.ts";
import { readOutput } from "../checkpoint/node-output.ts";
import type { Step } from "../checkpoint/step.ts";
import { describeError, withoutSlot } from "../checkpoint/step-log.ts";
import { StateMutationError } from "../errors.ts";
import { GraphInterrupt, isGraphBubbleUp, ParentCommand } from "../node/bubble-up.ts";
import { retryDelay } from "../node/retry-policy.ts";
import { isMutationError } from "../state/freeze.ts";
import type { Write } from "../state/write.ts";
import { Attempt, triggersOf } from "./attempt.ts";
import { route } from "./route.ts";
import type { TaskScope } from "./scope.ts";

type Interceptor = (scope: TaskScope, run: () => unknown) => unknown;

let interceptor: Interceptor | undefined;

/** Sets the one wrapper that goes around a node's code when, and only when, someone listens to messages or calls. */
export function interceptListenedTasks(wrapper: Interceptor): void {
  interceptor = wrapper;
}

function callNode({ node, input, runtime, scope }: Attempt): unknown {
  const listened = interceptor !== undefined && (scope.listening("message") || scope.listening("call:start"));
  return listened ? interceptor?.(scope, () => node.action(input, runtime)) : node.action(input, runtime);
}

/** Runs a node and its routers once. */
async function perform(attempt: Attempt): Promise<TaskResult> {
  const { step, node, task } = attempt;
  if (task.trigger === "input") return route(attempt, { node: node.name, writes: task.args as Write[], routes: [] });
  let output: unknown;
  try {
    output = callNode(attempt);
    if (isPromise(output)) output = await output;
  } catch (error) {
    if (!(error instanceof ParentCommand)) throw error;
    output = error.commands;
  } finally {
    if (attempt.hasPending) await attempt.settle();
  }
  const result = readOutput(step.run.graph, step.values, node.name, output, attempt);
  return route(attempt, isPromise(result) ? await result : result);
}

/** Records the questions with which an attempt ended, in call order, and where its children stand. */
function recordPause({ step, index, questions = [], children = [] }: Attempt): Interrupt[] {
  const asked = questions.sort((a, b) => a.order - b.order).map(({ question }) => question);
  const positions = children.flatMap(({ step: last, thread, place }) =>
    last?.checkpoint && thread === step.run.thread
      ? { ns: place.ns, checkpointId: last.id, logLength: last.log.length }
      : [],
  );
  step.record({ kind: "paused", task: index, questions: asked, children: positions });
  return asked.map(withoutSlot);
}

function announceEnd(attempt: Attempt, end: { result?: TaskResult; interrupts?: Interrupt[]; error?: unknown }): void {
  const { step, task } = attempt;
  if (task.trigger === "input" || !step.run.events?.wants("task:end")) return;
  step.unannounced.push({ step: step.number, taskId: attempt.taskId, node: task.node, ...end });
}

function announceStart({ step, task, taskId, input, node }: Attempt): void {
  const { events, config } = step.run;
  const metadata = { ...config.metadata, ...node.metadata, ...(config.tags?.length && { tags: config.tags }) };
  events?.emit("task:start", {
    step: step.number,
    taskId,
    node: task.node,
    input,
    triggers: triggersOf(task),
    metadata,
  });
}

function finish(attempt: Attempt, result: TaskResult): void {
  const { step, index, task, startedAt } = attempt;
  // START's result is its input, which the checkpoint has already.
  if (step.checkpoint === undefined || task.trigger === "input") step.results[index] = result;
  else step.record({ kind: "done", task: index, result, span: [startedAt, Date.now() - startedAt] });
  announceEnd(attempt, { result });
}

/** Records a pause, or records a failure and throws it. */
function giveUp(attempt: Attempt, error: unknown): void {
  const { step, index } = attempt;
  const paused = error instanceof GraphInterrupt;
  const interrupts = paused || attempt.questions !== undefined ? recordPause(attempt) : undefined;
  announceEnd(attempt, paused ? { interrupts } : { error });
  if (paused) return;
  // A task that was merely cut off has not failed, and neither has one whose child graph was drained.
  if (!step.run.signal.aborted && !isGraphBubbleUp(error)) {
    step.record({ kind: "failed", task: index, error: describeError(error) });
  }
  throw error;
}

/** Runs one task, with its retries, until it has a result or pauses. Rejects if it fails. */
export async function runTask(step: Step, index: number): Promise<void> {
  const { events, signal } = step.run;
  const startedAt = Date.now();
  for (let number = 1; ; number++) {
    const attempt = new Attempt(step, index, number, startedAt);
    const { node, watchdog } = attempt;
    if (number === 1 && attempt.task.trigger !== "input" && events?.wants("task:start")) announceStart(attempt);
    let result: TaskResult | undefined;
    try {
      const work = events?.wants("task:start")
        ? events.around({ taskId: attempt.taskId }, () => attempt.scope.enter(perform, attempt))
        : attempt.scope.enter(perform, attempt);
      result = await (watchdog === undefined ? work : watchdog.watch(work));
      attempt.closed = true;
      return finish(attempt, result);
    } catch (thrown) {
      attempt.closed = true;
      const error = isMutationError(thrown) ? new StateMutationError({ node: node.name }, thrown) : thrown;
      // A node whose result cannot be saved has done its work, and must not do it again.
      const delayMs = signal.aborted || result !== undefined ? undefined : retryDelay(node.retryPolicy, number, error);
      if (delayMs === undefined) return giveUp(attempt, error);
      events?.emit("task:retry", {
        step: step.number,
        taskId: attempt.taskId,
        node: node.name,
        attempt: number,
        error,
        delayMs,
      });
      await sleep(delayMs, signal).catch((reason: unknown) => giveUp(attempt, reason));
    }
  }
}
