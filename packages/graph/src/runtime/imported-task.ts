import { idInCheckpoint } from "@pawl/base";
import { importedFingerprint } from "../checkpoint/fingerprint.ts";
import type { Caller, ImportedWork, LangGraphTask, OriginRecord, SavedUnit } from "../checkpoint/saved.ts";
import type { Attempt } from "./attempt.ts";
import type { Scope } from "./scope.ts";
import type { UnitSpec } from "./task-scope.ts";

// LangGraph.js identifies a task's `task()` calls, answers and child graphs only by the order in which its code reached
// them. This file matches them up again in a task that `pawl import` copied. Each position is saved when it is first
// seen, because a later restart skips finished tool calls and would count differently.

/** The LangGraph.js task that a scope's code ran in before the import: a node, or a `task()` call. */
export interface ImportedPlace {
  readonly origin: OriginRecord;
  readonly task: LangGraphTask;
  /** Set within one of several tool calls. LangGraph.js counted for all of them together, so timing chose the order. */
  readonly parallel: boolean;
}

/** The place of a node's own code, if its task was imported. */
export function importedRoot({ log }: Attempt): ImportedPlace | undefined {
  return log?.origin && { origin: log.origin, task: log.origin, parallel: false };
}

const workOf = ({ step }: Attempt, { id }: LangGraphTask): ImportedWork | undefined => step.log.imported?.work[id];

/** Where `by` is in the task's list of that name. It is added if it is new. */
function positionIn(attempt: Attempt, list: string, by: string): number {
  const members = attempt.log?.positions?.get(list);
  const known = members?.get(by);
  if (known !== undefined) return known;
  const position = members?.size ?? 0;
  attempt.running.record({ kind: "position", task: attempt.index, list, by });
  return position;
}

/**
 * Counts a call of one kind. Returns its position in the LangGraph.js task, and a name that is stable across restarts.
 */
function count(scope: Scope, { task }: ImportedPlace, kind: string): { position: number; name: string } {
  const name = `${scope.unit}#${scope.claims.take(`~imported ${kind}`).nth}`;
  return { position: positionIn(scope.attempt, `${task.id} ${kind}`, name), name };
}

/** Older releases ended the path of a Send without its `false`, and before 0.3 that of a call without its `true`. */
const LEFT_OUT: readonly (readonly unknown[])[] = [[], [false], [false, true]];

const without = (path: readonly unknown[], flags: readonly unknown[]): unknown[] =>
  path.filter((part) => !flags.includes(part)).map((part) => (Array.isArray(part) ? without(part, flags) : part));

/** The place of a unit that `outer` calls, and its result if it finished in LangGraph.js. */
export function enterImported(
  outer: Scope,
  place: ImportedPlace,
  { kind, name, saves, parallel }: UnitSpec,
): { place: ImportedPlace; saved?: SavedUnit | undefined } {
  if (kind !== "task" || saves === false) return { place: parallel ? { ...place, parallel } : place };
  const { origin, task: caller } = place;
  const { position } = count(outer, place, "task");
  const ns = `${caller.ns}|${name}`;
  const idAt = (path: unknown): string =>
    idInCheckpoint(origin.checkpointId, [ns, `${origin.step}`, name, "__pregel_push", path, position]);
  const ids = LEFT_OUT.map((flags) => idAt(without(caller.path, flags)));
  const id = ids.find((each) => outer.attempt.step.log.imported?.work[each] !== undefined) ?? (ids[0] as string);
  const task = { id, ns: `${ns}:${id}`, path: ["__pregel_push", caller.path, position, true], unit: id };
  const result = workOf(outer.attempt, task)?.result;
  return { place: { origin, task, parallel: false }, saved: result && { id, of: "task", name, result } };
}

/** Looks up an interrupt in the imported work: either its answer, or the open interrupt saved under `slot`. */
export function importedInterrupt(
  scope: Scope,
  place: ImportedPlace,
  value: unknown,
  digest: string,
): { answer: unknown } | { slot: string } | undefined {
  const { attempt } = scope;
  const { answers = [], asked = [] } = workOf(attempt, place.task) ?? {};
  if (answers.length + asked.length === 0) return undefined;
  const { position, name } = count(scope, place, "interrupt");
  if (position < answers.length) {
    // LangGraph.js did not save the values of answered interrupts. So if the order or the state may have changed, ask
    // again.
    const list = `${place.task.id} answer ${position}`;
    const trusted = !place.parallel && (!attempt.step.log.imported?.updated || attempt.log?.positions?.has(list));
    return trusted && positionIn(attempt, list, digest) === 0 ? { answer: answers[position] } : undefined;
  }
  const print = importedFingerprint(value);
  const isThis = (slot: string): boolean =>
    importedFingerprint(attempt.log?.interrupts.get(slot)?.value) === print && positionIn(attempt, slot, name) === 0;
  const slot = asked.find((each) => attempt.log?.interrupts.has(each) && isThis(each));
  return slot === undefined ? undefined : { slot };
}

/** The `Caller` under which a child graph was imported, or undefined if it had not started. */
export function importedCaller(scope: Scope, place: ImportedPlace, input: unknown): Caller | undefined {
  const { attempt } = scope;
  const { task, parallel } = place;
  const { unit } = task;
  const { position, name } = count(scope, place, "graph");
  const inputs = workOf(attempt, task)?.inputs ?? [];
  // `durability: "exit"` does not save a child's input, so such a child can be matched only by position.
  if (!parallel || inputs.includes(null)) return { taskId: attempt.taskId, unit, nth: position };
  const print = importedFingerprint(input);
  const nth = inputs.findIndex(
    (each, at) => each === print && positionIn(attempt, `${task.id} graph ${at}`, name) === 0,
  );
  return nth < 0 ? undefined : { taskId: attempt.taskId, unit, nth };
}
