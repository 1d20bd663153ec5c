import { type Awaitable, andThen, fieldsOf } from "@pawl/base";
import { inputStep } from "../checkpoint/changes/input-step.ts";
import { type InboxItem, STEERING } from "../checkpoint/inbox.ts";
import { onBranch } from "../checkpoint/load.ts";
import { unpackResult } from "../checkpoint/packed-command.ts";
import type { LogRecord, SavedCheckpoint } from "../checkpoint/saved.ts";
import { entryOf, Step, succeedStep, type Transition } from "../checkpoint/step.ts";
import { toTree } from "../checkpoint/step-tree.ts";
import { unitIdOf } from "../checkpoint/unit-id.ts";
import { START } from "../constants.ts";
import { applyWrites } from "../state/apply.ts";
import { freezeValue } from "../state/freeze.ts";
import { toWrites, type Write } from "../state/write.ts";
import type { Attempt } from "./attempt.ts";
import type { Run } from "./run.ts";
import type { Scope } from "./scope.ts";
import type { Thread } from "./thread.ts";
import { stageUnit } from "./unit-records.ts";

/** The input of a run that starts a turn with its thread's steered messages. If there are none, or it is paused, nothing runs. */
export const STEERED_INPUT: unique symbol = Symbol("steered input");

const NONE: readonly never[] = Object.freeze([]);

const idOf = (message: unknown): unknown => fieldsOf(message).id;

const takenRecord = (items: readonly InboxItem[]): LogRecord => ({ kind: "taken", taken: items.map(({ key }) => key) });

/**
 * The steered messages that the history does not have yet. An agent may have read one in a step that was then dropped.
 */
function newMessages(items: readonly InboxItem[], history: unknown): unknown[] {
  const known = new Set(Array.isArray(history) ? history.map(idOf) : []);
  return items
    .map(({ payload }) => payload)
    .filter((message) => idOf(message) === undefined || !known.has(idOf(message)));
}

/**
 * The root graph's attempt that contains this one, provided that only subgraph nodes that share `messages` lie between
 * them.
 */
function rootTaskOf(attempt: Attempt): Attempt | undefined {
  const { run, task } = attempt;
  if (task.trigger === "send" || !run.graph.fields.has("messages")) return undefined;
  if (run.ownsThread) return attempt;
  return run.isNode && run.thread !== undefined ? rootTaskOf(run.parent as Attempt) : undefined;
}

/** See the function `takeSteering`. */
export function takeSteeringIn(scope: Scope): Awaitable<readonly unknown[]> {
  const { attempt } = scope;
  const { log, run } = attempt;
  const id = unitIdOf(scope.unit, "steering", 0);
  if (run.standIns !== undefined) return run.standIns.steering(scope, id);
  const root = rootTaskOf(attempt);
  if (root === undefined) return NONE;
  const saved = log?.units.get(id)?.result;
  if (saved !== undefined) return unpackResult(saved) as unknown[];
  // A restarted task gets no steered messages, because its saved work, such as a reply, was made without them.
  if (log !== undefined && log.units.size + log.interrupts.size > 0) return NONE;
  return andThen((run.thread as Thread).undelivered(STEERING), (waiting) => {
    if (waiting.length === 0) return NONE;
    const read = new Set(root.step.log.tasks.flatMap((task) => task?.steered ?? []));
    const items = waiting.filter(({ key }) => !read.has(key));
    if (items.length === 0) return NONE;
    const messages = freezeValue(newMessages(items, scope.state.messages));
    stageUnit(scope, { id, of: "wait", name: "steering", result: { value: messages } });
    root.running.record({ kind: "steered", task: root.index, keys: items.map(({ key }) => key) });
    return messages;
  });
}

/** Whether a step waits for something, as opposed to having ended, failed or been stopped. */
export function isPaused({ tasks, log }: Pick<Step, "tasks" | "log">): boolean {
  const halt = log.halted ? log.records.findLast((record) => record.kind === "halted") : undefined;
  if (halt !== undefined && !halt.stopped) return true;
  return tasks.some((_, index) => {
    const task = log.results[index] === undefined ? log.tasks[index] : undefined;
    return (
      task !== undefined && (task.paused || [...task.pending.values()].some(({ slot = "" }) => !task.answers.has(slot)))
    );
  });
}

/** Whether a thread with this head keeps its steered messages for when it goes on. */
export const isPausedAt = (head: SavedCheckpoint): boolean => isPaused(toTree(head));

/** The turn after `base` whose input is the steered messages in the inbox. Undefined if there are none. */
export function steeredTurn(run: Run, base: Step): Awaitable<Transition | undefined> {
  const { graph, thread } = run;
  if (thread === undefined || !graph.inputFields.has("messages")) return undefined;
  return andThen(thread.undelivered(STEERING), (items) =>
    items.length === 0 ? undefined : startTurn(run, thread, base, items),
  );
}

async function startTurn(
  run: Run,
  thread: Thread,
  base: Step,
  items: readonly InboxItem[],
): Promise<Transition | undefined> {
  const record = takenRecord(items);
  const messages = newMessages(items, base.values.messages);
  if (messages.length === 0) {
    if (base.checkpoint !== undefined) thread.stage([entryOf(base.checkpoint, record)]);
    return undefined;
  }
  const step = await inputStep(run.graph, base, { messages }, onBranch(thread.reader.load, thread.branch));
  return succeedStep(base, step, run, "input", [record]);
}

/**
 * Moves from the unfinished step `base` to `step`, which takes new input. Messages that were steered earlier go before
 * that input, so that the model does not mistake an older instruction for the latest.
 */
export async function inputAfterSteering(run: Run, thread: Thread, base: Step, step: Step): Promise<Transition> {
  const { fields, inputFields } = run.graph;
  const waiting = inputFields.has("messages") ? await thread.undelivered(STEERING) : NONE;
  const items = waiting.filter(({ sentAt }) => sentAt <= run.requestedAt);
  const messages = newMessages(items, step.values.messages);
  if (messages.length === 0) return succeedStep(base, step, run, "input");
  const earlier = await toWrites(inputFields, step.values, [["messages", messages]], START);
  const writes = [...earlier, ...step.tasks.flatMap(({ args }) => args as Write[])];
  const history = applyWrites(fields, step.values, [{ node: START, writes }]).messages;
  // Input that replaces the history would remove them unread, so they stay in the inbox.
  const isRemoved = newMessages(items, history).some((message) => idOf(message) !== undefined);
  if (isRemoved) return succeedStep(base, step, run, "input");
  const frontier = { ...step.frontier, tasks: [{ node: START, trigger: "input", args: writes } as const] };
  return succeedStep(base, new Step(step.number, step.values, frontier, step.writers), run, "input", [
    takenRecord(items),
  ]);
}
