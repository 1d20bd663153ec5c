import { fingerprintOf } from "../checkpoint/fingerprint.ts";
import { unpackResult } from "../checkpoint/packed-command.ts";
import { unitIdOf } from "../checkpoint/unit-id.ts";
import { freezeValue } from "../state/freeze.ts";
import type { Count } from "./claims.ts";
import type { Scope } from "./scope.ts";
import { deferredOf } from "./unit-records.ts";

/**
 * Runs a model call as a unit. It has no side effect, so one that matches nothing simply runs, and its reply is saved
 * only if the task goes on to pause or to start another unit. A task that fails asks afresh, as the reply may be why.
 */
export function runModelCall<Reply>(
  scope: Scope,
  args: () => unknown,
  work: () => Promise<Reply>,
  onSaved: (reply: Reply) => void,
): Promise<Reply> {
  const { attempt } = scope;
  if (!attempt.keepsResults || scope.outcome !== undefined) return work();
  const take = (): Count => scope.claims.take(fingerprintOf(["model", args()]), true);
  const idOf = ({ digest, nth }: Count): string => unitIdOf(scope.unit, digest, nth);
  // A fingerprint reads the whole prompt, so it is taken only when there is something to match or to save.
  const count = attempt.log !== undefined && scope.claims.hasSavedReplies ? take() : undefined;
  const saved = count && attempt.log?.units.get(idOf(count))?.result;
  if (saved !== undefined) {
    const reply = unpackResult(saved) as Reply;
    onSaved(reply);
    return Promise.resolve(reply);
  }
  return work().then(
    (reply) => {
      const result = { value: freezeValue(reply) };
      deferredOf(scope).replies.push(() => ({ id: idOf(count ?? take()), of: "model", name: "model", result }));
      return reply;
    },
    (error: unknown) => {
      if (count !== undefined) scope.claims.release(count);
      throw error;
    },
  );
}
