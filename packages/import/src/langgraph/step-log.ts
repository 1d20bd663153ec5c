import { fingerprint, isDeepStrictEqual, type Loose } from "@pawl/base";
import {
  type ChildPosition,
  freezeValue,
  IMPORT_RUN,
  type ImportedWork,
  interruptSlot,
  type LangGraphTask,
  type LogRecord,
  type PlannedTask,
  type RaisedInterrupt,
  type SavedError,
  type TaskResult,
} from "@pawl/graph";
import { ImportError } from "../copy/report.ts";
import { CHANNEL, isOutput, NO_TASK, stateWrites } from "./channels.ts";
import { type SourceTask, sentTask, taskIdOf } from "./frontier.ts";
import type { PendingWrite, SourceStep } from "./rows.ts";

/** A child graph that a task called, once its checkpoints have been converted. */
export interface ChildRun {
  readonly taskId: string;
  /** The id of the task, or of the `task()` call within it, whose code called the graph. */
  readonly calledIn: string;
  readonly nth: number;
  /** See `ImportedWork.inputs`. */
  input: string | null;
  latest: ChildPosition;
  /** Where it last stopped at an interrupt. */
  paused: ChildPosition | undefined;
  readonly interruptIds: Set<string>;
}

/** A step's records. */
export interface ConvertedLog {
  readonly records: LogRecord[];
  /** How many of them there were when its tasks had stopped at their interrupts. */
  readonly lengthAtPause: number;
  readonly interruptIds: readonly string[];
}

const valueIn = (writes: readonly PendingWrite[], channel: string): unknown =>
  writes.find((write) => write.channel === channel)?.value;

function errorIn(writes: readonly PendingWrite[]): SavedError | undefined {
  const error = valueIn(writes, CHANNEL.error) as Loose | undefined;
  return error && { name: String(error.name ?? "Error"), message: String(error.message) };
}

const slotOf = (id: string): string => interruptSlot("", `~${id}`, 0);

function interruptsIn(writes: readonly PendingWrite[]): RaisedInterrupt[] {
  const saved = writes.flatMap(({ channel, value }) => (channel === CHANNEL.interrupt ? value : [])) as Loose[];
  // Early releases gave an interrupt a namespace in place of an id.
  return saved.map(({ id, ns, value, response_schema }, order) => ({
    id: id ?? fingerprint(String(ns ?? writes[0]?.taskId)),
    value: freezeValue(value),
    order,
    ...(response_schema && { response_schema }),
  }));
}

function resultOf(node: string, writes: readonly PendingWrite[]): TaskResult {
  // A static edge writes null. Pawl follows those from the graph.
  const routes = writes.flatMap(({ channel, value }): PlannedTask[] => {
    if (channel === CHANNEL.sends) return [sentTask(value as Loose)];
    const chosen = channel.startsWith(CHANNEL.branch) && value !== null;
    return chosen ? [{ node: channel.slice(CHANNEL.branch.length), trigger: "edge" }] : [];
  });
  return { node, writes: stateWrites(writes), routes };
}

/** Converts the pending writes of one step. */
class LogConverter {
  readonly #step: SourceStep;
  readonly #writes = new Map<string, PendingWrite[]>();
  /** The ids of the tasks whose writes have been converted. */
  readonly #placed = new Set([NO_TASK]);

  constructor(step: SourceStep) {
    this.#step = step;
    for (const write of step.writes) {
      if (!this.#writes.has(write.taskId)) this.#writes.set(write.taskId, []);
      this.#writes.get(write.taskId)?.push(write);
    }
  }

  writesOf(taskId: string): PendingWrite[] {
    return this.#writes.get(taskId) ?? [];
  }

  take(taskId: string): PendingWrite[] {
    this.#placed.add(taskId);
    return this.writesOf(taskId);
  }

  /** What ran last for a task: the task itself, or its error handler once that has taken over. */
  runnerOf({ planned, ...task }: SourceTask): LangGraphTask {
    if (valueIn(this.take(task.id), CHANNEL.errorSource) === undefined) return task;
    const handler = (name: string): LangGraphTask => {
      const id = taskIdOf({ ...this.#step, ns: task.ns }, name, "__pregel_push", "node_error_handler", task.id);
      return { id, ns: `${task.ns}|${name}:${id}`, path: [...task.path, "node_error_handler", false], unit: id };
    };
    const shared = handler("__default_error_handler__");
    return this.#writes.has(shared.id) ? shared : handler(`__error_handler__${planned.node}`);
  }

  result(task: SourceTask): TaskResult | undefined {
    const { id } = this.runnerOf(task);
    const writes = this.take(id);
    if (!writes.some(isOutput)) return undefined;
    const result = resultOf(task.planned.node, writes);
    return id === task.id ? result : { ...result, skipEdges: true, handled: errorIn(this.writesOf(task.id)) };
  }

  /** The writes that no task has taken: those of `task()` calls, and answers that were given by id. */
  rest(): [id: string, writes: PendingWrite[]][] {
    return [...this.#writes].filter(([id]) => !this.#placed.has(id));
  }

  /** The last answer that an interrupt was given, as a list that is empty if that is not known. */
  answerTo(id: string): unknown[] {
    const byId = valueIn(this.writesOf(id), CHANNEL.resume);
    if (Array.isArray(byId)) return byId.slice(-1);
    return this.writesOf(NO_TASK).flatMap(({ channel, value }) => (channel === CHANNEL.resume ? [value] : []));
  }
}

/**
 * The answers to the interrupts before the saved one. A failed task may also have had the answer to that one, and the
 * data does not say. So its last answer is left out, and is asked for again.
 */
function earlierAnswers(writes: readonly PendingWrite[]): readonly unknown[] {
  const answers = valueIn(writes, CHANNEL.resume);
  if (!Array.isArray(answers)) return [];
  return freezeValue(valueIn(writes, CHANNEL.error) === undefined ? answers : answers.slice(0, -1));
}

/** An answer to a step's only interrupt, if the process died before the task had saved anything of it. */
function untakenAnswer({ writes }: SourceStep, records: readonly LogRecord[], isLatest: boolean): LogRecord[] {
  const pauses = records.filter((record) => record.kind === "interrupted");
  const [interrupt, other] = pauses.flatMap(({ raised }) => raised);
  const [answer, ...more] = writes.filter(
    ({ channel, value }) => channel === CHANNEL.resume && !isDeepStrictEqual(value, []),
  );
  const hasMoved = records.some(({ kind }) => kind === "failed" || kind === "resumed");
  if (!isLatest || hasMoved || interrupt?.slot === undefined || other || answer?.taskId !== NO_TASK || more.length > 0)
    return [];
  const value = freezeValue(answer.value);
  const { task } = pauses.find(({ raised }) => raised.includes(interrupt)) as { task: number };
  return [
    { kind: "resumed", runId: IMPORT_RUN, answers: { [interrupt.id]: value }, writes: [], tasks: [] },
    { kind: "answered", task, slot: interrupt.slot, value },
  ];
}

/** The log of a step. `isLatest` says that no checkpoint follows it. */
export function logOf(
  step: SourceStep,
  tasks: readonly SourceTask[],
  children: readonly ChildRun[],
  isLatest: boolean,
): ConvertedLog {
  const converter = new LogConverter(step);
  const results = tasks.map((task) => converter.result(task));
  const calls = converter.rest();
  const isUnfinished = results.includes(undefined) && tasks[0]?.planned.trigger !== "input";
  const stray = calls.find(([, writes]) => writes.some((write) => isOutput(write) && write.channel !== CHANNEL.result));
  if (stray !== undefined && isUnfinished && isLatest) {
    const problem = `Task ${stray[0]} has finished, and which node it ran cannot be told, so it would run again.`;
    throw new ImportError("UNREADABLE_CHECKPOINT", `${problem} Let the step end on LangGraph.js, and import again.`);
  }

  const work = new Map<string, ImportedWork>();
  const inChildren = new Set(children.flatMap(({ interruptIds }) => [...interruptIds]));
  const inCalls = new Set<string>();
  for (const [id, writes] of calls) {
    const asked = interruptsIn(writes).filter((interrupt) => !inChildren.has(interrupt.id));
    for (const interrupt of asked) inCalls.add(interrupt.id);
    const returned = writes.find(({ channel }) => channel === CHANNEL.result);
    if (returned !== undefined && isUnfinished) work.set(id, { result: { value: freezeValue(returned.value) } });
    else if (asked.length > 0) {
      work.set(id, { asked: asked.map(({ id }) => slotOf(id)), answers: returned ? [] : earlierAnswers(writes) });
    }
  }
  const byTask = new Map<string, ChildRun[]>();
  for (const child of children) {
    byTask.set(child.taskId, [...(byTask.get(child.taskId) ?? []), child]);
    const inputs = [...(work.get(child.calledIn)?.inputs ?? [])];
    inputs[child.nth] = child.input;
    // No input equals "", which stands for a child that saved nothing.
    work.set(child.calledIn, {
      ...work.get(child.calledIn),
      inputs: Array.from(inputs, (one) => (one === undefined ? "" : one)),
    });
  }

  const update = stateWrites(converter.writesOf(NO_TASK));
  const resumed = { kind: "resumed", runId: IMPORT_RUN, answers: {}, writes: [], tasks: [] } as const;
  const records: LogRecord[] = update.length > 0 ? [{ ...resumed, writes: update }] : [];
  const afterAnswers: LogRecord[] = [];
  const answers: [string, unknown][] = [];
  const interruptIds: string[] = [];
  for (const [task, source] of tasks.entries()) {
    if (source.planned.trigger === "input") continue;
    const names = converter.runnerOf(source);
    const result = results[task];
    const writes = converter.writesOf(names.id);
    const raised = interruptsIn(writes).map((one) => (inChildren.has(one.id) ? one : { ...one, slot: slotOf(one.id) }));
    if (result !== undefined) (raised.length === 0 ? records : afterAnswers).push({ kind: "done", task, result });
    if (result !== undefined && raised.length === 0) continue;

    const asked = raised.flatMap(({ id, slot }) => (slot === undefined || inCalls.has(id) ? [] : slot));
    // For a finished task, the data does not say whether its answers include one for its last interrupt.
    const given = result === undefined ? earlierAnswers(writes) : [];
    if (asked.length + given.length > 0) work.set(names.id, { ...work.get(names.id), asked, answers: given });
    const own = byTask.get(source.id) ?? [];
    const positions = own.map(({ latest, paused }) => (result === undefined ? latest : (paused ?? latest)));
    const started = raised.length + given.length + positions.length > 0;
    const handled = names.id === source.id ? undefined : errorIn(converter.writesOf(source.id));
    if (handled !== undefined) records.push({ kind: "failed", task, error: handled, handling: true });
    if (started || calls.length > 0) {
      records.push({ kind: "origin", task, ...names, checkpointId: step.id, step: step.metadata.step + 1 });
    }
    if (raised.length + positions.length > 0) {
      const cut = raised.length === 0 && ({ cutShort: true } as const);
      records.push({ kind: "interrupted", task, raised, closed: [], children: positions, ...cut });
    }
    const error = result === undefined ? errorIn(writes) : undefined;
    // A handler that has failed too is tried again, as in LangGraph.js.
    if (error !== undefined && handled === undefined) records.push({ kind: "failed", task, error });
    for (const { id } of raised) {
      interruptIds.push(id);
      if (result !== undefined) for (const answer of converter.answerTo(id)) answers.push([id, answer]);
    }
  }
  if (work.size > 0 && records.some(({ kind }) => kind === "origin")) {
    records.push({ kind: "imported", work: Object.fromEntries(work) });
  }
  const lengthAtPause = records.length;
  if (afterAnswers.length > 0) records.push({ ...resumed, answers: Object.fromEntries(answers) }, ...afterAnswers);
  records.push(...untakenAnswer(step, records, isLatest));
  if (isUnfinished && !isLatest) records.push({ kind: "superseded" });
  return { records, lengthAtPause, interruptIds };
}
