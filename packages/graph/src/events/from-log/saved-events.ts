import type { Checkpointer } from "../../checkpoint/checkpointer.ts";
import { threadReader } from "../../checkpoint/load.ts";
import { triggersOf } from "../../checkpoint/plan.ts";
import { savedValues } from "../../checkpoint/restore.ts";
import type { SavedCheckpoint, SavedUnit } from "../../checkpoint/saved.ts";
import { taskIdAt } from "../../checkpoint/step.ts";
import { StepLog, tasksOf } from "../../checkpoint/step-log.ts";
import { isFinished, toInterrupt, unitOfInterrupt } from "../../checkpoint/task-log.ts";
import { parentUnit, unitPath } from "../../checkpoint/unit-id.ts";
import { GraphInterrupt } from "../../node/bubble-up.ts";
import type { PlannedTask } from "../../table/graph-table.ts";
import type { RunEvent, RunEventData, RunEventType } from "../run-event.ts";
import { waitEventOf } from "../wait-event.ts";
import { copiedLength, type LogPart, ranIn, splitLog } from "./log-parts.ts";
import { savedCall } from "./saved-calls.ts";
import { type ChildCall, SavedHistory } from "./saved-history.ts";
import { type SavedModelCall, savedModelCalls } from "./saved-model-calls.ts";
import {
  endOf,
  inputOf,
  isEdit,
  limitOf,
  NO_RESULT,
  resultsOf,
  runOutcome,
  type StepAt,
  type TaskAt,
  toError,
} from "./saved-outcomes.ts";

/** How much of a thread is read. */
export interface SavedEventsOptions {
  /** Reads only the checkpoints that this run made, if it is the thread's latest, and the one before them. */
  readonly latestRun?: string | undefined;
  /** False leaves child graphs out. */
  readonly subgraphs?: boolean | undefined;
  /** True adds the model calls. Each has its `request` and no `input`, and its end has no time of its own. */
  readonly modelCalls?: boolean | undefined;
}

/** A run, task or call within which events are made. With no `id`, they are outside any run. */
interface Parent {
  readonly id: string | undefined;
  readonly runId: string;
  readonly ns: string[];
}

/** Makes event times non-decreasing, so that merging by time keeps their order. Returns the last time. */
function makeTimesRise(events: readonly RunEvent[], since: number): number {
  let time = since;
  for (const event of events) {
    time = Math.max(time, event.time);
    event.time = time;
  }
  return time;
}

class Rebuilder {
  readonly #history: SavedHistory;
  readonly #threadId: string;
  readonly #subgraphs: boolean;
  readonly #modelCalls: boolean;
  /** For the children of a fork: how much of each one's log was copied, by checkpoint id. */
  readonly #copied = new Map<string, number>();
  #count = 0;

  constructor(history: SavedHistory, threadId: string, { subgraphs = true, modelCalls = false }: SavedEventsOptions) {
    this.#history = history;
    this.#threadId = threadId;
    this.#subgraphs = subgraphs;
    this.#modelCalls = modelCalls;
  }

  #newId(): string {
    return `${this.#threadId}.${this.#count++}`;
  }

  /** A `time` of 0 means the time of the previous event. */
  #event<Type extends RunEventType>(
    type: Type,
    { id: parentId, runId, ns }: Parent,
    data: RunEventData[Type],
    time = 0,
    id = this.#newId(),
  ): RunEvent {
    return { type, id, parentId, seq: 0, time, runId, ns, outputKeys: undefined, ...data } as RunEvent;
  }

  /** The index of the first record that a step's own runs wrote. */
  #firstOwnRecord(saved: SavedCheckpoint): number {
    const { checkpoint, log } = saved;
    const length = this.#copied.get(checkpoint.id) ?? copiedLength(saved, this.#history.parentOf(saved));
    for (const record of checkpoint.source === "fork" ? log.slice(0, length) : []) {
      if (record.kind !== "interrupted") continue;
      for (const { checkpointId, logLength } of record.children) this.#copied.set(checkpointId, logLength);
    }
    return length;
  }

  /** `reached` is true if the same run has just come here from the previous step. */
  #position(parent: Parent, saved: SavedCheckpoint, { from, resumed }: LogPart, reached: boolean): RunEvent {
    const { checkpoint } = saved;
    const before = reached && checkpoint.source === "loop" ? this.#history.parentOf(saved) : undefined;
    const log = saved.log.slice(0, resumed === undefined ? from : from + 1);
    const results = before === undefined ? [] : resultsOf(before);
    return this.#event("position", parent, { checkpoint, log, results, untrackedKeys: [] }, checkpoint.createdAt);
  }

  /** The events of the thread's own graph, and of all below it. */
  async ofThread(steps: readonly SavedCheckpoint[]): Promise<RunEvent[]> {
    const loops = steps.map(({ checkpoint }) => checkpoint).filter(({ source }) => source === "loop");
    const successors = new Map(loops.toReversed().map((checkpoint) => [checkpoint.parentId, checkpoint]));
    const lists: RunEvent[][] = [];
    let run: (Parent & { id: string; last: [SavedCheckpoint, LogPart] }) | undefined;
    const endRun = (): void => {
      if (run !== undefined)
        lists.push([this.#event("run:end", { ...run, id: undefined }, endOf(...run.last), 0, run.id)]);
      run = undefined;
    };

    for (const saved of steps) {
      const { checkpoint } = saved;
      const from = this.#firstOwnRecord(saved);
      const [tasks, log] = [tasksOf(saved), new StepLog(saved.log.slice(0, from))];
      const parts = splitLog(saved, from, saved.log.length);
      const successor = successors.get(checkpoint.id);
      const arrival: LogPart = { from, to: from, endings: new Map() };
      const edited = isEdit(checkpoint);
      let { runId } = checkpoint;
      let shown = false;
      if (edited) {
        endRun();
        const position = this.#position({ id: undefined, runId, ns: [] }, saved, arrival, false);
        const step = { saved, tasks, log, part: arrival };
        lists.push([position], await this.#ofTasks({ id: position.id, runId, ns: [] }, step, true));
      }
      // In format 1, a run that merely continued is known only by the checkpoint that it went on to.
      const last = parts.at(-1) as LogPart;
      const finisher = last.resumed === undefined ? successor?.runId : undefined;
      const runOf = (part: LogPart): string => part.runId ?? (part === last ? finisher : undefined) ?? runId;
      if (!edited && runOf(parts[0] as LogPart) !== runId) parts.unshift(arrival);

      for (const [place, part] of parts.entries()) {
        runId = runOf(part);
        const idle = !ranIn(saved, part);
        // A copied step is made by the run that then resumes it. An edit is made by no run.
        const skips = edited ? runId === checkpoint.runId : parts[1]?.runId === runId;
        if (place === 0 && idle && skips) {
          for (const record of saved.log.slice(part.from, part.to)) log.add(record);
          continue;
        }
        if (run?.runId !== runId) {
          endRun();
          const data = { name: undefined, threadId: this.#threadId, input: inputOf(saved, part) };
          const start = this.#event("run:start", { id: undefined, runId, ns: [] }, data, checkpoint.createdAt);
          run = { id: start.id, runId, ns: [], last: [saved, part] };
          lists.push([start]);
          shown = false;
        }
        run.last = [saved, part];
        if (!shown || part.resumed !== undefined) lists.push([this.#position(run, saved, part, place === 0)]);
        shown = true;
        lists.push(await this.#ofTasks(run, { saved, tasks, log, part }, part.resumed !== undefined || !idle));
      }
    }
    endRun();
    return [...lists.flat(), ...this.#history.calls().flatMap((call) => this.#editsOf(call))];
  }

  /** The events for edits of a waiting child that no run has continued yet. */
  #editsOf({ ns, steps, read }: ChildCall): RunEvent[] {
    const edits = steps
      .slice((read?.step ?? steps.length) + 1)
      .filter(({ checkpoint }) => checkpoint.source === "update");
    return edits.map((saved) => {
      const outside = { id: undefined, runId: saved.checkpoint.runId, ns: ns.split("|") };
      return this.#position(outside, saved, { from: 0, to: 0, endings: new Map() }, false);
    });
  }

  /**
   * Applies a part to its step's log, and returns its events. Tasks that keep waiting are included if the step `ran`.
   */
  async #ofTasks(run: Parent, step: StepAt, ran: boolean): Promise<RunEvent[]> {
    const { saved, tasks, log, part } = step;
    const units = new Map<number, string[]>();
    for (const record of saved.log.slice(part.from, part.to)) {
      log.add(record);
      if (record.kind !== "unit") continue;
      if (!units.has(record.task)) units.set(record.task, []);
      units.get(record.task)?.push(record.id);
    }
    const modelCalls = groupBy(this.#modelCalls ? savedModelCalls(saved, part) : [], ({ task }) => String(task));
    const earlier: RunEvent[] = [];
    const lists: RunEvent[][] = [];
    const ended = new Map([...part.endings.keys()].map((index, place) => [index, place]));
    const cutOffs = new Set(part.stop?.tasks);
    const known =
      tasks.length - saved.log.slice(part.to).flatMap((one) => (one.kind === "resumed" ? one.tasks : [])).length;
    const indexes = [...tasks.keys()].slice(0, known);
    // Times are in whole milliseconds, so the log decides which of two tasks ended first.
    indexes.sort((a, b) => (ended.get(a) ?? tasks.length) - (ended.get(b) ?? tasks.length));
    for (const index of indexes) {
      const { node, trigger } = tasks[index] as PlannedTask;
      const [ending, result] = [part.endings.get(index), log.results[index]];
      if (trigger === "input") continue;
      if (result !== undefined && ending?.kind !== "done") {
        const task = { step: saved.checkpoint.step + 1, taskId: taskIdAt(saved.checkpoint, index), node };
        if (ran) earlier.push(this.#event("task:end", run, { ...task, result, cached: true }));
      } else if (ran || !log.tasks[index]?.paused) {
        const made = { units: units.get(index) ?? [], modelCalls: modelCalls.get(String(index)) ?? [] };
        const task = { ...step, index, ending, cutOff: cutOffs.has(index), ...made };
        lists.push(await this.#ofTask(run, task, lists.at(-1)?.at(-1)?.time ?? 0));
      }
    }
    return [...earlier, ...lists.flat().sort((a, b) => a.time - b.time)];
  }

  /** A task of which no time is known is put at `since`. */
  async #ofTask(run: Parent, task: TaskAt, since: number): Promise<RunEvent[]> {
    const { saved, tasks, index, ending } = task;
    const { checkpoint } = saved;
    const planned = tasks[index] as PlannedTask;
    const id = this.#newId();
    const about = { step: checkpoint.step + 1, taskId: taskIdAt(checkpoint, index), node: planned.node };
    const outcome = runOutcome(task);
    const inner = await this.#within({ ...run, id }, task, about, outcome);
    if (outcome === undefined && inner.length === 0) return [];

    const [startedAt, duration] = ending?.span ?? [inner.find(({ time }) => time > 0)?.time ?? since, 0];
    const timing = ending?.span === undefined && { untimed: true as const };
    const input = planned.trigger === "send" ? planned.args : savedValues(saved, undefined);
    const start = { ...about, input, triggers: triggersOf(planned), metadata: { ...checkpoint.metadata } };
    const events = [this.#event("task:start", run, start, startedAt, id), ...inner];
    if (outcome !== undefined)
      events.push(this.#event("task:end", run, { ...about, ...outcome, ...timing }, startedAt + duration, id));
    makeTimesRise(events, checkpoint.createdAt);
    return events;
  }

  /** The events of a task's calls and children, each within the call that made it. */
  async #within(
    parent: Parent,
    task: TaskAt,
    about: { step: number; taskId: string; node: string },
    outcome: Partial<RunEventData["task:end"]> | undefined,
  ): Promise<RunEvent[]> {
    const { saved, tasks, index } = task;
    const { ns, values } = saved.checkpoint;
    const log = task.log.tasks[index];
    const planned = tasks[index] as PlannedTask;
    const children = this.#subgraphs ? await this.#history.childrenOf(ns, planned, about.taskId, log) : [];
    if (log === undefined && children.length === 0 && task.modelCalls.length === 0) return [];

    const isCall = (unit: string): boolean => ["task", "toolCall"].includes(log?.units.get(unit)?.of ?? "");
    const callAround = (unit: string): string => unitPath(unit).find(isCall) ?? "";
    const pending = outcome?.interrupts === undefined ? [] : (log?.listPending() ?? []);
    const waiting = groupBy(
      pending.flatMap((interrupt) => unitPath(unitOfInterrupt(interrupt)).map((unit) => ({ unit, interrupt }))),
      ({ unit }) => unit,
    );
    const childrenIn = groupBy(children, ({ unit }) => callAround(unit));
    const modelCallsIn = groupBy(task.modelCalls, ({ unit }) => callAround(unit));
    const written = new Set(task.units.flatMap(unitPath));
    const callsIn = groupBy([...(log?.units.keys() ?? [])].filter(isCall), (unit) => callAround(parentUnit(unit)));
    const staysOpen = (unit: string): boolean => outcome?.interrupts !== undefined && log?.waits.has(unit) === true;
    const waitsIn = groupBy(
      [...(log?.units.values() ?? [])].filter(({ id, wait }) => wait && (written.has(id) || staysOpen(id))),
      ({ id }) => callAround(id),
    );
    const places = new Map([...(log?.units.values() ?? [])].map(({ id, child }, place) => [child?.ns ?? id, place]));
    const positionOf = (call: string | ChildCall | SavedModelCall): number =>
      places.get(typeof call === "string" ? call : "ns" in call ? call.ns : call.holder) ?? places.size;

    const visit = async (outer: string, within: Parent, tool: string | undefined): Promise<RunEvent[]> => {
      const waits = waitsIn.get(outer) ?? [];
      const lists = [waits.map((unit) => this.#event("wait", within, waitEventOf(unit, about, tool)))];
      const made = [
        ...(modelCallsIn.get(outer) ?? []),
        ...(childrenIn.get(outer) ?? []),
        ...(callsIn.get(outer) ?? []),
      ];
      for (const call of made.sort((a, b) => positionOf(a) - positionOf(b))) {
        if (typeof call !== "string" && "info" in call) {
          const callId = this.#newId();
          lists.push([
            this.#event("call:start", within, { ...about, ...call.info, callId, parentCall: tool }, call.at, callId),
            this.#event("call:end", within, { callId, ...call.outcome, untimed: true }, 0, callId),
          ]);
          continue;
        }
        if (typeof call !== "string") {
          lists.push(await this.#ofChild(within, call, task, tool));
          continue;
        }
        const unit = log?.units.get(call) as SavedUnit;
        if (isFinished(unit) && !written.has(call)) continue;
        const callId = this.#newId();
        const inner = await visit(call, { ...within, id: callId }, unit.of === "toolCall" ? callId : tool);
        if (!written.has(call) && inner.length === 0) continue;
        const { info, output } = savedCall(unit, values);
        lists.push(
          [this.#event("call:start", within, { ...about, ...info, callId, parentCall: tool }, 0, callId)],
          inner,
        );
        const interrupts = waiting.get(call)?.map(({ interrupt }) => toInterrupt(interrupt));
        const sleeps = outcome?.interrupts && inner.some((event) => event.type === "wait" && event.ended === undefined);
        const error = interrupts || sleeps ? new GraphInterrupt(interrupts) : (outcome?.error ?? toError(NO_RESULT));
        const end = isFinished(unit)
          ? { output }
          : outcome && { error, ...(outcome.stopped && { stopped: true as const }) };
        if (end !== undefined)
          lists.push([this.#event("call:end", within, { callId, ...end, untimed: true }, 0, callId)]);
      }
      return lists.flat();
    };
    return visit("", parent, undefined);
  }

  /** What a child graph did during one start of its task, as one run. */
  async #ofChild(caller: Parent, child: ChildCall, task: TaskAt, call: string | undefined): Promise<RunEvent[]> {
    const { steps, read } = child;
    const limit = limitOf(child, task, caller.runId);
    if (limit === undefined) return [];
    if (read !== undefined && (limit.step - read.step || limit.length - read.length) <= 0) return [];
    child.read = limit;

    const outside = { ...caller, ns: child.ns.split("|") };
    const run = { ...outside, id: this.#newId() };
    const lists: RunEvent[][] = [];
    let last: [SavedCheckpoint, LogPart] | undefined;
    for (let place = read?.step ?? 0; place <= limit.step; place++) {
      const saved = steps[place] as SavedCheckpoint;
      const from = place === read?.step ? read.length : this.#firstOwnRecord(saved);
      const to = place === limit.step ? limit.length : saved.log.length;
      const [tasks, log] = [tasksOf(saved), new StepLog(saved.log.slice(0, from))];
      for (const [nth, part] of splitLog(saved, from, to).entries()) {
        if (last === undefined) {
          const { caller: by, createdAt } = saved.checkpoint;
          const data = {
            name: undefined,
            threadId: this.#threadId,
            input: inputOf(saved, part),
            caller: by?.taskId,
            call,
          };
          lists.push([this.#event("run:start", outside, data, createdAt, run.id)]);
        }
        if (nth === 0) lists.push([this.#position(run, saved, part, place !== read?.step)]);
        lists.push(await this.#ofTasks(run, { saved, tasks, log, part }, ranIn(saved, part)));
        last = [saved, part];
      }
    }
    if (last !== undefined) lists.push([this.#event("run:end", outside, endOf(...last), 0, run.id)]);
    return lists.flat();
  }
}

function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return groups;
}

/**
 * Rebuilds a saved thread's events: runs, positions, tasks, tool calls and `task()` calls, with child graphs at any
 * depth. It runs no user code. An edit by `updateState` is a `position` outside any run. A task or call that is still
 * running, or was cut off, has no end event.
 */
export async function savedEvents(
  checkpointer: Checkpointer,
  threadId: string,
  options: SavedEventsOptions = {},
): Promise<RunEvent[]> {
  const history = new SavedHistory(threadReader(checkpointer, threadId));
  const events = await new Rebuilder(history, threadId, options).ofThread(await history.list("", options.latestRun));
  makeTimesRise(events, 0);
  for (const [seq, event] of events.entries()) event.seq = seq;
  return events;
}
