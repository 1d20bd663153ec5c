import { setImmediate } from "node:timers/promises";
import { isPromise } from "@pawl/base";
import type { Interrupt, TaskResult } from "../checkpoint/checkpointer.ts";
import { unpackCommand } from "../checkpoint/packed-command.ts";
import { inWriteOrder, planNext } from "../checkpoint/plan.ts";
import { toSnapshot } from "../checkpoint/snapshot.ts";
import { Step } from "../checkpoint/step.ts";
import { withoutSlot } from "../checkpoint/step-log.ts";
import { START } from "../constants.ts";
import { GraphRecursionError } from "../errors.ts";
import { GraphDrained, ParentCommand } from "../node/bubble-up.ts";
import { applyWrites, pickValues, releaseValues } from "../state/apply.ts";
import type { Values } from "../state/field.ts";
import { freezeValue } from "../state/freeze.ts";
import type { NodeSelection } from "../table/graph-table.ts";
import type { Run } from "./run.ts";
import { runTasks, saveAndAnnounce } from "./task-pool.ts";

/** Steps that never wait would starve timers and sockets, so the loop lets them in this often. */
const YIELD_EVERY_MS = 20;

/** How many of its last steps are searched for the loop that made a run hit its limit. */
const LOOP_WINDOW = 100;

/** Where a run stopped. `interrupts` is set if it paused, and is empty at a breakpoint. */
export interface Outcome {
  values: Values;
  interrupts?: Interrupt[];
}

const isInputStep = (step: Step): boolean => step.tasks[0]?.trigger === "input";

function atBreakpoint({ run, tasks, writers, arrived }: Step): boolean {
  const before = run.config.interruptBefore ?? run.graph.options.interruptBefore;
  const after = run.config.interruptAfter ?? run.graph.options.interruptAfter;
  if (!arrived || (before === undefined && after === undefined)) return false;
  const selects = (selection: NodeSelection | undefined, node: string): boolean =>
    node !== START && (selection === "*" || selection?.includes(node) === true);
  return tasks.some(({ node }) => selects(before, node)) || writers.some((node) => selects(after, node));
}

function announceValues(run: Run, step: number, values: Values, results: readonly TaskResult[]): void {
  const keys = run.events?.wants("values") ? run.events.outputKeys : [];
  const visible = results.some(({ writes }) => writes.some(({ key }) => keys?.includes(key) ?? true));
  if (visible) run.events?.emit("values", { step, values });
}

function announceCheckpoint({ run, checkpoint, log }: Step): void {
  if (run.thread === undefined || checkpoint === undefined || !run.events?.wants("checkpoint")) return;
  run.events.emit("checkpoint", { snapshot: toSnapshot(run.thread.id, { checkpoint, log }, run.graph) });
}

function announceStep(step: Step): void {
  const { run, number, values, tasks, results } = step;
  if (run.events?.wants("step")) run.events.emit("step", { step: number, checkpointId: step.id, values, tasks });
  results.forEach((result, index) => {
    if (result === undefined) return;
    run.events?.emit("task:end", { step: number, taskId: step.taskId(index), node: result.node, result, cached: true });
  });
}

/** Applies a finished step's writes, plans the next step and stages its checkpoint. */
function advance(step: Step, results: TaskResult[]): Step {
  const { run } = step;
  const values = step.preview ?? applyWrites(run.graph.fields, step.values, results);
  const frontier = planNext(run.graph, step.frontier, results);
  const nodes = results.map(({ node }) => node);
  const next = new Step(run, step.number + 1, values, frontier, nodes.length > 1 ? [...new Set(nodes)] : nodes);
  if (run.written !== undefined && !isInputStep(step)) {
    run.written = freezeValue([...run.written, ...results.flatMap(({ writes }) => writes)], run.written);
  }
  next.arrived = true;
  next.stage("loop", step.checkpoint?.id);
  return next;
}

/** Ends the run within a step. Its output shows the writes of the tasks that did finish. */
function pause(step: Step, results: TaskResult[]): Outcome {
  const { run } = step;
  const values = applyWrites(run.graph.fields, step.values, results);
  if (!run.attached) announceValues(run, step.number, values, results);
  const waiting = step.progress.filter((_, index) => step.results[index] === undefined);
  return { values, interrupts: waiting.flatMap((progress) => progress?.pause?.questions.map(withoutSlot) ?? []) };
}

function recursionError({ run, values }: Step, recent: string[]): GraphRecursionError {
  const looped = recent.filter((node, index) => recent.indexOf(node) !== index);
  const state = releaseValues(pickValues(values, run.graph.outputKeys));
  return new GraphRecursionError(run.recursionLimit, state, [...new Set(looped)]);
}

/** Takes steps from `first` until nothing is left to run, or the run pauses. */
export async function takeSteps(run: Run, first: Step): Promise<Outcome> {
  const recent: string[] = [];
  let taken = 0;
  let yieldAt = Date.now() + YIELD_EVERY_MS;
  let step = first;
  announceCheckpoint(step);
  step.announcePosition();

  for (;;) {
    run.step = step;
    if (atBreakpoint(step)) return { values: step.values, interrupts: [] };
    if (step.tasks.length === 0) return { values: step.values };

    if (!isInputStep(step)) {
      if (taken >= run.recursionLimit) throw recursionError(step, recent);
      taken++;
      for (const audience of run.audiences) await audience.ready();
      if (Date.now() >= yieldAt) {
        await setImmediate();
        yieldAt = Date.now() + YIELD_EVERY_MS;
      }
      const drainReason = run.config.control?.drainReason;
      if (drainReason !== undefined) throw new GraphDrained(drainReason);
      if (run.events !== undefined) announceStep(step);
    }
    run.signal.throwIfAborted();

    let results: TaskResult[];
    let next: Step | undefined;
    try {
      await runTasks(step);
      results = inWriteOrder(step.tasks, step.results);
      const finished = results.length === step.tasks.length && results.every(({ handoff }) => handoff === undefined);
      if (finished) next = advance(step, results);
    } finally {
      // One commit holds the last task's result and the next checkpoint. Results are saved after a failure too.
      const saved = saveAndAnnounce(step);
      if (isPromise(saved)) await saved;
    }

    if (results.length < step.tasks.length) return pause(step, results);
    if (next === undefined) {
      throw new ParentCommand(
        results.flatMap(({ handoff = [] }) => handoff.map((packed) => unpackCommand(packed, false))),
      );
    }
    if (run.events !== undefined) {
      announceValues(run, step.number, next.values, results);
      announceCheckpoint(next);
      next.announcePosition(step, results);
    }
    if (run.recursionLimit - taken < LOOP_WINDOW) recent.push(...next.writers);
    step = next;
  }
}
