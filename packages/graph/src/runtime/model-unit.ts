import { fingerprintOf } from "../checkpoint/fingerprint.ts";
import { unpackResult } from "../checkpoint/packed-command.ts";
import { unitIdOf } from "../checkpoint/unit-id.ts";
import { freezeValue } from "../state/freeze.ts";
import type { Count } from "./claims.ts";
import { beginModelCall, endWithError, endWithReply, takeExchanges } from "./exchange-log.ts";
import type { Scope } from "./scope.ts";
import type { SentRequest } from "./task-scope.ts";
import { deferredOf } from "./unit-records.ts";

/**
 * Runs a model call as a unit. It has no side effect, so without a saved match it simply runs. Its reply is saved only
 * if the task then pauses or starts another unit. After a failure the model is called again, as the reply may be the
 * cause.
 */
export function runModelCall<Reply>(
  scope: Scope,
  request: SentRequest,
  work: (packed?: readonly string[]) => Promise<Reply>,
  onSaved: (reply: Reply) => void,
): Promise<Reply> {
  const { attempt } = scope;
  const { standIns } = attempt.run;
  if (standIns === undefined && (!attempt.keepsResults || scope.outcome !== undefined)) return work();
  const take = (): Count => scope.claims.take(fingerprintOf(["model", request.identity()]), true);
  const idOf = ({ digest, nth }: Count): string => unitIdOf(scope.unit, digest, nth);
  // A fingerprint reads the whole prompt, so it is taken only when there is something to match or to save.
  const count = attempt.log !== undefined && scope.claims.hasSavedReplies ? take() : undefined;
  const saved = count && attempt.log?.units.get(idOf(count))?.result;
  if (saved !== undefined) {
    const reply = unpackResult(saved) as Reply;
    onSaved(reply);
    return Promise.resolve(reply);
  }
  const exchange = beginModelCall(scope, request);
  const nextId = (): string => {
    const digest = fingerprintOf(["model", request.identity()]);
    return count === undefined ? unitIdOf(scope.unit, digest, scope.claims.peek(digest)) : idOf(count);
  };
  const replying =
    standIns === undefined ? work(exchange?.saved.request) : (standIns.model(scope, request, nextId) as Promise<Reply>);
  return replying.then(
    (reply) => {
      const result = { value: freezeValue(reply) };
      if (exchange !== undefined) endWithReply(scope, exchange, result.value as object);
      if (standIns !== undefined) onSaved(reply);
      deferredOf(scope).replies.push(() => {
        const own = takeExchanges(attempt, result, (one) => one === exchange);
        return { id: idOf(count ?? take()), of: "model", name: "model", result, ...own };
      });
      return reply;
    },
    (error: unknown) => {
      if (count !== undefined) scope.claims.release(count);
      if (exchange !== undefined) endWithError(scope, exchange, error);
      throw error;
    },
  );
}
