import type { Values } from "../../state/field.ts";
import type { DroppedCall } from "../../state/message-protocol.ts";
import { unpackResult } from "../packed-command.ts";
import type { SavedUnit } from "../saved.ts";
import { isFinished, type TaskLog, unitOfInterrupt } from "../task-log.ts";
import { parentUnit, unitPath } from "../unit-id.ts";

/** The outermost tool call that a unit lies within, or is. */
export const enclosingCall = (log: TaskLog | undefined, unit: string): string | undefined =>
  unit.startsWith("/") ? unitPath(unit).findLast((id) => log?.units.get(id)?.of === "toolCall") : undefined;

function finishedTasksIn(log: TaskLog, id: string): string[] {
  return log
    .unitsIn(id)
    .flatMap((unit) => (unit.of === "task" && isFinished(unit) ? [unit.name] : finishedTasksIn(log, unit.id)));
}

/** Format 1 did not save an unfinished tool call, but may have saved the finished run of its tool. */
const isOutermost = (log: TaskLog, { id, of }: SavedUnit): boolean =>
  of === "toolCall" ? enclosingCall(log, id) === id : of === "tool" && !log.units.has(parentUnit(id));

/** How far each tool call of a task had come. `children` are the states of their child graphs, by the call's unit. */
export function droppedCallsOf(log: TaskLog, children: ReadonlyMap<string, Values[]>): DroppedCall[] {
  const waiting = new Set(log.paused ? [...log.pending.values()].map(unitOfInterrupt).flatMap(unitPath) : []);
  return [...log.units.values()]
    .filter((unit) => isOutermost(log, unit))
    .map((call) => {
      // A wrapper may have been stopped after the tool had finished.
      const run = isFinished(call)
        ? call
        : log.unitsIn(call.id).findLast((unit) => unit.of === "tool" && isFinished(unit));
      return {
        id: call.of === "toolCall" ? call.label : undefined,
        status: run !== undefined ? "finished" : waiting.has(call.id) ? "waiting" : "unknown",
        result: run?.result && unpackResult(run.result),
        finishedTasks: run === undefined ? finishedTasksIn(log, call.id) : [],
        children: children.get(call.id) ?? [],
      };
    });
}
