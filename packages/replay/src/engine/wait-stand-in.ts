import { now, quote, sleep } from "@pawl/base";
import {
  GraphInterrupt,
  isBlocked,
  parentUnit,
  type SavedUnit,
  type Scope,
  unpackResult,
  type WaitSpec,
  WaitUnit,
} from "@pawl/graph";
import { compareDeadlines } from "../compare/findings.ts";
import type { Playback } from "./playback.ts";

/** A wait as a report names it. */
export const waitName = ({ wait }: SavedUnit): string =>
  wait?.signal === undefined ? "for a time" : `for the signal ${quote(wait.signal)}`;

/**
 * The saved wait that matches the current one. A sleep whose duration is recomputed matches the oldest unmatched one.
 */
function savedWaitOf({ log, used }: Playback, { saved, spec }: WaitUnit): SavedUnit | undefined {
  const equal = log?.units.get(saved.id);
  if (equal !== undefined || spec.signal !== undefined || spec.key !== undefined) return equal;
  const isLeft = ({ id, of, name, keyed }: SavedUnit): boolean =>
    of === "wait" && name === "sleep" && !keyed && !used.has(id);
  return log?.unitsIn(parentUnit(saved.id)).find(isLeft);
}

/**
 * Whether the code is blocked on a wait that never ended. Resolves once the code has moved on, or has nothing else to
 * do.
 */
async function holdsUp(playback: Playback, wait: WaitUnit): Promise<boolean> {
  const { unended, order, attempt } = playback;
  unended.add(wait);
  for (;;) {
    await sleep(1);
    if (wait.scope.ending !== undefined) return false;
    if (playback.isBlocked || playback.stopped || (order.isIdle && isBlocked(unended, attempt.run))) {
      playback.isBlocked = true;
      return true;
    }
  }
}

/** Ends a `sleep` or `waitFor` at once, as the saved one ended. */
export async function standInForWait(playback: Playback, scope: Scope, spec: WaitSpec): Promise<unknown> {
  const wait = new WaitUnit(scope, spec);
  const saved = savedWaitOf(playback, wait);
  playback.trail?.units.push({ id: saved?.id ?? wait.saved.id, name: "wait" });
  const summary = `It waits ${waitName(wait.saved)}, and did not.`;
  if (saved === undefined) playback.lacks({ kind: "wait", summary, detail: "" });
  playback.used.add(saved.id);
  const { since, until, endedAt } = saved.wait ?? {};
  const isNew = !playback.recording.before.some((record) => record.kind === "unit" && record.id === saved.id);
  const changed = isNew && compareDeadlines({ since, until }, { since: now(), until: spec.until });
  if (changed)
    playback.find({ kind: "wait", summary: `It waits ${waitName(saved)} for longer or shorter.`, detail: changed });

  scope.unitStarted();
  try {
    if (saved.result !== undefined) {
      await playback.turnOf(saved);
      playback.noteTime(endedAt);
      return saved.result.value;
    }
    if (await holdsUp(playback, wait)) {
      if (playback.isPartial || !playback.log?.waits.has(saved.id))
        playback.lacks({ kind: "wait", summary, detail: "" });
      throw new GraphInterrupt([]);
    }
  } finally {
    playback.unended.delete(wait);
    scope.unitEnded();
  }
  return new Promise(() => undefined);
}

/** The steered messages that the saved attempt read. */
export function standInForSteering({ log, used }: Playback, id: string): readonly unknown[] {
  const saved = log?.units.get(id)?.result;
  used.add(id);
  return saved === undefined ? [] : (unpackResult(saved) as unknown[]);
}
