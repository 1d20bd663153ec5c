import type { TaskResult } from "../checkpoint/saved.ts";
import { toSnapshot } from "../checkpoint/snapshot.ts";
import { checkpointOf, type Step } from "../checkpoint/step.ts";
import type { Emitter } from "../events/emitter.ts";
import type { RunEventData } from "../events/run-event.ts";
import type { Values } from "../state/field.ts";
import type { Run } from "./run.ts";

/** Emits `run:start`, and returns the function that emits `run:end`. */
export function announceRun(run: Run, events: Emitter, input: unknown): (end: RunEventData["run:end"]) => void {
  const { config, parent, callerScope, attachedTo } = run;
  if (events.wants("run:start")) {
    const [name, call] = [config.runName ?? run.name, callerScope?.calls?.tool];
    const { untrackedKeys, outputKeys: returnedKeys } = run.graph;
    const start = { name, threadId: run.threadId, input, caller: parent?.taskId, call };
    events.emit("run:start", {
      ...start,
      ...(untrackedKeys.length > 0 && { untrackedKeys }),
      ...(returnedKeys && { returnedKeys }),
    });
  }
  // A child with its own thread may outlive its caller, so only an attached child's events end with the caller's.
  const open = attachedTo?.events?.open;
  if (open === undefined || callerScope === undefined) return (end) => events.endRun(end);
  const parentId = callerScope.eventId;
  const announceEnd = (end: RunEventData["run:end"]): void => {
    if (open.delete(parentId, run)) events.endRun(end);
  };
  open.add(parentId, run, (error) => announceEnd({ status: "failed", error, stopped: true }));
  return announceEnd;
}

/** Tells listeners of the state after `results`, if they wrote anything that the run's caller sees. */
export function announceValues({ events }: Run, step: number, values: Values, results: readonly TaskResult[]): void {
  const keys = events?.wants("values") ? events.outputKeys : [];
  const visible = results.some(({ writes }) => writes.some(({ key }) => keys?.includes(key) ?? true));
  if (visible) events?.emit("values", { step, values });
}

/** Tells listeners of the checkpoint that a step starts at. */
export function announceCheckpoint({ thread, events, graph }: Run, { checkpoint, log }: Step): void {
  if (thread === undefined || checkpoint === undefined || !events?.wants("checkpoint")) return;
  events.emit("checkpoint", { snapshot: toSnapshot(thread.id, { checkpoint, log: log.records }, graph) });
}

/** Emits the `position` event for `step`, with the `results` of the step `before`. */
export function announcePosition(run: Run, step: Step, before?: Step, results: readonly TaskResult[] = []): void {
  const { events, graph } = run;
  if (!events?.wants("position")) return;
  const checkpoint = step.checkpoint ?? checkpointOf(step, run, before === undefined ? "input" : "loop", before?.id);
  events.emit("position", { checkpoint, log: step.log.records, results, untrackedKeys: graph.untrackedKeys });
}

/** Tells listeners that a step is about to run, and of the tasks that an earlier run finished. */
export function announceStep({ events }: Run, step: Step): void {
  const { number, values, tasks, log } = step;
  if (events?.wants("step")) events.emit("step", { step: number, checkpointId: step.id, values, tasks });
  log.results.forEach((result, index) => {
    if (result === undefined) return;
    events?.endTask({ step: number, taskId: step.taskId(index), node: result.node, result, cached: true });
  });
}
