import { type Awaitable, isPromise, linkSignal, onAbort, quote, setTimer } from "@pawl/base";
import { outlineOf } from "../checkpoint/fingerprint.ts";
import { type Format1Place, format1Place } from "../checkpoint/format-1.ts";
import { unpackResult } from "../checkpoint/packed-command.ts";
import type { Exchange, SavedUnit } from "../checkpoint/saved.ts";
import { describeError } from "../checkpoint/step-log.ts";
import { isFinished, toInterrupt } from "../checkpoint/task-log.ts";
import { unitIdOf } from "../checkpoint/unit-id.ts";
import { ReplayError } from "../errors.ts";
import { GraphInterrupt, isGraphBubbleUp, isGraphInterrupt, unwrapInterrupt } from "../node/bubble-up.ts";
import { freezeValue } from "../state/freeze.ts";
import { noteUnitError, takeExchanges } from "./exchange-log.ts";
import { enterImported } from "./imported-task.ts";
import { identityOf, matchUnit, noteLookalike } from "./match-unit.ts";
import { Scope, type UnitPlace } from "./scope.ts";
import type { UnitSpec } from "./task-scope.ts";
import { deferredOf, hasDeferredReplies, packFor, stageDeferred, stageUnit } from "./unit-records.ts";

/** The code of a unit. It gets its scope, and a function that builds its start record. */
export type UnitWork<Result> = (scope: Scope, describe: () => SavedUnit) => Awaitable<Result>;

const positionDigest = ({ kind, name, key = "" }: UnitSpec): string => `~${kind}:${kind === "tool" ? "" : name}:${key}`;

function savedResult(
  { attempt: { log } }: Scope,
  id: string,
  format1: Format1Place | undefined,
): SavedUnit | undefined {
  const saved = log?.units.get(id);
  if (isFinished(saved)) return saved;
  return format1 && log?.units.get(format1.resultId);
}

/** See `TaskScope.progressOf`. */
export function progressOf(outer: Scope, spec: UnitSpec): "finished" | "started" | undefined {
  const { log } = outer.attempt;
  if (log === undefined) return undefined;
  const { claims } = outer;
  const { digest } = identityOf(spec);
  const format1 = outer.format1 && format1Place(outer.format1, spec, claims.peek(positionDigest(spec)));
  const id = unitIdOf(outer.unit, digest, claims.peek(digest));
  if (savedResult(outer, id, format1) !== undefined) return "finished";
  return log.hasProgress(id) || (format1 !== undefined && log.hasProgress(format1.resultId)) ? "started" : undefined;
}

function replay<Result>(spec: UnitSpec<Result>, { result, unstorable = "" }: SavedUnit): Result {
  if (result !== undefined) return unpackResult(result) as Result;
  if (spec.ifUnstorable !== undefined) return spec.ifUnstorable(unstorable);
  throw new ReplayError(
    "RESULT_NOT_SAVED",
    `${quote(spec.name)} has finished, so it is not run again, but its result could not be saved. ${unstorable} ` +
      'Move on with new input or updateState, or run it again with onMismatch: "rerun".',
  );
}

/**
 * The error for a call made after its task has stopped. It would not be saved, and the restarted task would repeat it.
 */
export function lateCallError(outer: Scope, { name }: Pick<UnitSpec, "name">): ReplayError {
  return new ReplayError(
    "TASK_ENDED",
    `${quote(name)} was called after the node or tool that it belongs to had ${outer.outcome === "paused" ? "been suspended" : outer.outcome}, so it did not run. ` +
      "It runs when that code restarts and calls it again. A graph that is to outlive a suspended node needs a thread_id.",
  );
}

/** Runs a unit's code, and waits for the units that it started. */
async function perform<Result>(scope: Scope, work: UnitWork<Result>, describe: () => SavedUnit): Promise<Result> {
  try {
    const result = await scope.enter(() => work(scope, describe), undefined);
    if (scope.hasUnitsUnderWay) await scope.settleAfter("returned");
    scope.throwIfPaused();
    scope.outcome = "done";
    return result;
  } catch (thrown) {
    const error = unwrapInterrupt(thrown);
    if (scope.hasUnitsUnderWay) await scope.settleAfter("threw");
    scope.endWith(error);
    throw error;
  }
}

/** `perform`, with a signal of the unit's own. After a timeout nobody waits for its code, or for the units within it. */
function performWithSignal<Result>(
  place: UnitPlace,
  { timeout, signal }: UnitSpec,
  work: UnitWork<Result>,
  describe: () => SavedUnit,
): Promise<Result> {
  const { controller, unlink } = linkSignal(place.parent.signal);
  const unfollow = onAbort(signal, (reason) => controller.abort(reason));
  return new Promise((resolve, reject) => {
    const end = (): void => {
      timer?.cancel();
      unlink();
      unfollow();
    };
    const timer =
      timeout &&
      setTimer(timeout.ms, () => {
        const error = timeout.error();
        reject(error);
        controller.abort(error);
        end();
      });
    perform(new Scope(place.parent.attempt, controller.signal, place), work, describe)
      .then(resolve, reject)
      .finally(end);
  });
}

const isWithin = ({ unit }: Exchange, id: string): boolean => unit === id || unit.startsWith(`${id}/`);

function save(outer: Scope, unit: SavedUnit, value: unknown, pushed: SavedUnit["pushed"]): Promise<void> | undefined {
  const { attempt } = outer;
  try {
    const result = packFor(attempt, value);
    const within = attempt.exchanges && takeExchanges(attempt, result, ({ saved }) => isWithin(saved, unit.id));
    stageUnit(outer, Object.assign({}, unit, { result }, pushed && { pushed: freezeValue(pushed) }, within));
  } catch (error) {
    stageUnit(outer, { ...unit, unstorable: describeError(error).message });
    throw error;
  }
  return attempt.run.thread?.save();
}

function describerOf(spec: UnitSpec, place: UnitPlace): () => SavedUnit {
  return () => {
    const { id, args, ranWith } = place;
    const label = spec.label ?? (spec.args && outlineOf(spec.args));
    return {
      id,
      of: spec.kind,
      name: spec.name,
      ...(spec.key !== undefined && { keyed: true }),
      ...(place.unordered && { unordered: true }),
      ...(args && { args }),
      ...(label && { label }),
      ...(ranWith && { ranWith }),
      ...(spec.kind === "task" && spec.runsInReplay && { runsInReplay: true }),
    };
  };
}

/**
 * Runs `given` as a durable unit within `outer`. When the task restarts, an identical call gets the saved result, or
 * continues the unit's saved work. After a failure, the next identical call counts as its retry.
 */
export async function runUnit<Result>(outer: Scope, spec: UnitSpec<Result>, given: UnitWork<Result>): Promise<Result> {
  const work = outer.attempt.run.standIns?.unit(spec, given) ?? given;
  if (outer.outcome === "done") return await work(outer, () => ({ id: "", of: spec.kind, name: spec.name }));
  if (outer.outcome !== undefined) throw lateCallError(outer, spec);
  if (outer.pausing !== undefined) throw outer.pausing;
  const { attempt, claims } = outer;
  const { args, digest } = identityOf(spec);
  const lookalike = noteLookalike(outer, spec, digest, args);
  const count = claims.take(digest);
  const order = outer.parent === undefined ? ++attempt.unitCount : outer.order;
  const format1 = outer.format1 && format1Place(outer.format1, spec, claims.take(positionDigest(spec)).nth);
  const imported = outer.imported && enterImported(outer, outer.imported, spec);
  if (outer.parent === undefined) {
    attempt.running.withUnits ??= new Set();
    attempt.running.withUnits.add(outer);
  }

  let started = false;
  outer.unitStarted();
  try {
    let id = unitIdOf(outer.unit, digest, count.nth);
    let saved = savedResult(outer, id, format1) ?? imported?.saved;
    if (saved !== undefined) claims.claim(id);
    else {
      const matched = matchUnit(outer, spec, id, args);
      id = isPromise(matched) ? await matched : matched;
      saved = savedResult(outer, id, undefined);
    }
    const reruns = saved?.result === undefined && (spec.onMismatch ?? attempt.run.config.onMismatch) === "rerun";
    if (saved !== undefined && !reruns) {
      outer.keepPushed(saved.pushed);
      return replay(spec, saved);
    }
    const waiting = spec.kind === "graph" ? undefined : attempt.log && attempt.pause.keepWaiting(attempt, id);
    if (waiting !== undefined) throw new GraphInterrupt(waiting.map(toInterrupt));

    outer.signal.throwIfAborted();
    started = true;
    claims.quiet?.callStarted();
    if (hasDeferredReplies(outer)) {
      // Save the pending model replies first. This call's arguments may come from one, and must be the same after a
      // crash.
      stageDeferred(outer);
      if (spec.kind !== "graph") await attempt.run.thread?.save();
    }
    const place: UnitPlace = { parent: outer, id, spec, args, order, format1, imported: imported?.place };
    if (lookalike?.unordered) place.unordered = true;
    const describe = describerOf(spec, place);
    const keeps = attempt.keepsResults;
    if (keeps && !attempt.log?.units.has(id))
      deferredOf(outer).starts.set(id, { keyed: spec.key !== undefined, describe });

    let result: Result;
    try {
      result = await (spec.timeout === undefined && spec.signal === undefined
        ? perform(new Scope(attempt, outer.signal, place), work, describe)
        : performWithSignal(place, spec, work, describe));
    } catch (error) {
      if (!isGraphBubbleUp(error)) claims.release(count);
      else if (attempt.run.owner.waits !== undefined && isGraphInterrupt(error) && error.interrupts.length === 0)
        outer.heldBack = error;
      noteUnitError(outer, spec, id, error);
      throw error;
    }
    if (spec.saves === false) outer.deferred?.starts.delete(id);
    if (spec.saves === false && spec.kind === "tool" && outer.place !== undefined) outer.place.ranWith = args;
    const { pushed } = place;
    outer.keepPushed(pushed);
    const saving = keeps && spec.saves !== false ? save(outer, describe(), result, pushed) : undefined;
    if (saving !== undefined) await saving;
    return result;
  } finally {
    if (started) claims.quiet?.callEnded();
    lookalike?.end();
    outer.unitEnded();
  }
}
