import { type Awaitable, fingerprint } from "@pawl/base";
import { fingerprintOf, outlineOf } from "../checkpoint/fingerprint.ts";
import type { SavedUnit } from "../checkpoint/saved.ts";
import { isFinished } from "../checkpoint/task-log.ts";
import { ReplayError } from "../errors.ts";
import type { Unclaimed } from "./claims.ts";
import { LookalikeCalls, unorderedCalls } from "./lookalike-calls.ts";
import type { Scope } from "./scope.ts";
import type { UnitSpec } from "./task-scope.ts";

/** What identifies a call. */
export interface Identity {
  /** The fingerprint of its arguments. */
  readonly args: string | undefined;
  /** Equal for equal calls. */
  readonly digest: string;
}

export function identityOf({ kind, name, key, args, variant = "" }: UnitSpec): Identity {
  const print = args && fingerprintOf(args);
  return {
    args: print,
    digest: key === undefined ? fingerprint(kind, name, print ?? "", variant) : fingerprint(kind, name, key),
  };
}

/** Starts to track a call that may differ from equal ones in its closure. Refuses it if saved ones cannot be told apart. */
export function noteLookalike(
  scope: Scope,
  spec: UnitSpec,
  digest: string,
  args: string | undefined,
): ReturnType<LookalikeCalls["start"]> | undefined {
  const { attempt, claims } = scope;
  if (spec.code === undefined || spec.key !== undefined || spec.saves === false || !attempt.keepsResults)
    return undefined;
  if (claims.hasUnordered(spec.name, args) && (spec.onMismatch ?? attempt.run.config.onMismatch) !== "reuse")
    throw unorderedCalls(spec);
  scope.lookalikes ??= new LookalikeCalls();
  return scope.lookalikes.start(digest, spec);
}

const HOW_TO_KEY: Record<string, string> = {
  task: "give the task a key, as in task({ name, key: (order) => order.id }, fn)",
  graph: "give the call a key, as in graph.invoke(input, { idempotencyKey })",
  tool: "have the middleware that changes the arguments get what varies from a task()",
};

function mismatch({ kind, name, args = [] }: UnitSpec, saved: SavedUnit): ReplayError {
  return new ReplayError(
    "REPLAY_MISMATCH",
    `The call ${name}(${outlineOf(args)}) matches nothing that was saved, while ${name}(${saved.label ?? "…"}), which ` +
      `${isFinished(saved) ? "finished" : "had started"} before the restart, has not been called again. It may be a new ` +
      "call, or that one with a value such as a time in it, so it was not run. Continue with " +
      'onMismatch: "reuse" to take the saved call as this one, or "rerun" to run this one as new; both are options of a ' +
      `run and of a task. So that it cannot happen again, ${HOW_TO_KEY[kind]}.`,
  );
}

/** The unmatched saved calls that could be this call. Only two calls that both have keys are known to differ. */
function possibleMatchesIn({ keyed, unkeyed }: Unclaimed, spec: UnitSpec): SavedUnit[] {
  return spec.key === undefined ? [...unkeyed, ...keyed] : [...unkeyed];
}

const hasRivals = ({ keyed, unkeyed }: Unclaimed, spec: UnitSpec): boolean =>
  unkeyed.size > 0 || (spec.key === undefined && keyed.size > 0);

async function resolveDoubt(
  scope: Scope,
  spec: UnitSpec,
  id: string,
  args: string | undefined,
  group: Unclaimed,
): Promise<string> {
  await scope.claims.quiet?.wait(() => !hasRivals(group, spec), scope.signal);
  scope.signal.throwIfAborted();
  const rivals = possibleMatchesIn(group, spec);
  const [first] = rivals;
  if (first === undefined) return id;
  const choice = spec.onMismatch ?? scope.attempt.run.config.onMismatch;
  const same = rivals.find((saved) => saved.args === args) ?? (choice === "reuse" ? first : undefined);
  if (same !== undefined) return scope.claims.takeOver(id, same);
  if (choice === "rerun") return id;
  throw mismatch(spec, first);
}

/**
 * The id that a call runs under: its own, or that of the saved call that it matches. A call with no match waits while
 * saved calls of its name are unmatched, because parallel calls may arrive in any order.
 */
export function matchUnit(scope: Scope, spec: UnitSpec, id: string, args: string | undefined): Awaitable<string> {
  const { claims, attempt } = scope;
  const group = claims.unclaimed(spec.kind, spec.name);
  if (group === undefined) return id;
  const known = claims.aliasOf(id) ?? (attempt.log?.units.has(id) ? id : undefined);
  if (known !== undefined) {
    claims.claim(known);
    return known;
  }
  if (!hasRivals(group, spec)) return id;
  // A deploy may have given the task a key, or taken it away.
  const rekeyed = [...(spec.key === undefined ? group.keyed : group.unkeyed)].find((saved) => saved.args === args);
  if (rekeyed !== undefined) return claims.takeOver(id, rekeyed);
  const begun = spec.edited ? [...group.unkeyed].find((saved) => !isFinished(saved)) : undefined;
  if (begun !== undefined) return claims.takeOver(id, begun);
  const reruns = (spec.onMismatch ?? attempt.run.config.onMismatch) === "rerun" && spec.variant === undefined;
  return reruns ? id : resolveDoubt(scope, spec, id, args, group);
}
