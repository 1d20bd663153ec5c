import { packCommand, packResult } from "../checkpoint/packed-command.ts";
import type { PackedResult, SavedUnit } from "../checkpoint/saved.ts";
import type { Attempt } from "./attempt.ts";
import type { Scope } from "./scope.ts";

/** Records of a scope that matter only once something else in it is saved, so that a plain turn saves none of them. */
export interface Deferred {
  /** The calls that have started, by id. Without these records a restart could not tell a call from a changed one. */
  readonly starts: Map<string, { readonly keyed: boolean; describe(): SavedUnit }>;
  /** The replies of model calls, on which whatever follows may depend. */
  readonly replies: (() => SavedUnit)[];
}

/** The deferred records of a scope. */
export function deferredOf(scope: Scope): Deferred {
  scope.deferred ??= { starts: new Map(), replies: [] };
  return scope.deferred;
}

const stage = ({ running, index }: Attempt, unit: SavedUnit): void =>
  running.record({ kind: "unit", task: index, ...unit });

/** Whether a scope, or one above it, has replies that are not yet staged. */
export const hasDeferredReplies = (scope: Scope | undefined): boolean =>
  scope !== undefined && (Boolean(scope.deferred?.replies.length) || hasDeferredReplies(scope.parent));

/** Stages the records that a restart needs to reach `scope` again, or the call `via` within it. */
export function stageDeferred(scope: Scope, via?: string): void {
  const { parent, deferred, attempt } = scope;
  if (parent !== undefined) stageDeferred(parent, scope.unit);
  if (deferred === undefined) return;
  for (const reply of deferred.replies.splice(0)) {
    try {
      stage(attempt, reply());
    } catch {
      // A reply that cannot be stored is asked for again, as a model call has no side effect.
    }
  }
  for (const [id, { keyed, describe }] of deferred.starts) {
    // A call with a key is never mistaken for another.
    if (keyed && id !== via) continue;
    deferred.starts.delete(id);
    stage(attempt, describe());
  }
}

/** Stages the record of a unit that was called in `scope`. */
export function stageUnit(scope: Scope, unit: SavedUnit): void {
  scope.deferred?.starts.delete(unit.id);
  stageDeferred(scope);
  stage(scope.attempt, unit);
}

/** A unit's result as it is saved. The edits in a Command are made against the state that it addresses. */
export function packFor({ run, step, node }: Attempt, value: unknown): PackedResult {
  return packResult(value, (command) => {
    const target = command.graph === undefined ? step : (run.parent?.step ?? step);
    return packCommand(command, target.values, node.name);
  });
}
