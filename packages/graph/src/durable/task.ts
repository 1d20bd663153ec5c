import { type Awaitable, checkChoice, checkOptions, GraphValueError, hasAsyncContext, withRetries } from "@pawl/base";
import { unpackResult } from "../checkpoint/packed-command.ts";
import type { PackedResult } from "../checkpoint/saved.ts";
import { NodeTimeoutError } from "../errors.ts";
import { type CachePolicy, toCachePolicy } from "../node/cache.ts";
import { checkRetryPolicy, type RetryPolicy, retryDelay } from "../node/retry-policy.ts";
import { type TimeoutPolicy, toTimeoutPolicy } from "../node/timeout-policy.ts";
import { ambient, noAsyncContext } from "../runtime/ambient.ts";
import { cacheSlot, taskNamespace } from "../runtime/cache-slot.ts";
import { announceSavedCall } from "../runtime/call-events.ts";
import { MISMATCH_CHOICES, type OnMismatch } from "../runtime/config.ts";
import { trackRaces } from "../runtime/race-tracking.ts";
import { currentScope, currentTask, isInsideRun, Scope } from "../runtime/scope.ts";
import type { UnitSpec } from "../runtime/task-scope.ts";
import { packFor } from "../runtime/unit-records.ts";

/** How a task is identified and retried. */
export interface TaskOptions<Args extends unknown[] = unknown[]> {
  name: string;
  retry?: RetryPolicy | undefined;
  /** Fails a try that takes longer than this many milliseconds. */
  timeout?: number | Pick<TimeoutPolicy, "runTimeout"> | undefined;
  /** Shares results between calls and threads, through the graph's `cache`. */
  cachePolicy?: CachePolicy<Args> | boolean | undefined;
  /** Identifies a call in place of its arguments. Needed if they can differ on a restart, as a time does. */
  key?: ((...args: Args) => string) | undefined;
  /**
   * What to do when a call matches no saved call, while a saved call of this task is still unmatched. The default is an
   * error.
   */
  onMismatch?: OnMismatch | undefined;
  /** Marks its events as a library's own bookkeeping, for which tracers make no span. */
  internal?: boolean | undefined;
  /**
   * If false, the task runs again on a restart. It then only separates the tasks and interrupts inside it from others.
   */
  saveResult?: boolean | undefined;
  /**
   * Makes a replay run the task. Set it only if all its side effects are in other tasks, model calls or child graphs.
   */
  runsInReplay?: boolean | undefined;
}

/**
 * Runs `work` as one attempt of a retry loop. If it throws, the next attempt gets the same `task()` results, answers
 * and idempotency keys, instead of counting as new calls.
 */
export function repeatable<Result>(work: () => Awaitable<Result>): Promise<Result> {
  return currentTask()?.repeatable(work) ?? (async () => await work())();
}

/** The body of a task's unit: its cache, its tries, and its events. */
async function runEffect<Result>(
  { name, retry, internal }: Pick<TaskOptions, "name" | "retry" | "internal">,
  cached: { policy: CachePolicy; namespace: string[] } | undefined,
  args: unknown[],
  effect: () => Result,
): Promise<Awaited<Result>> {
  const scope = currentTask() as Scope | undefined;
  const trace = scope?.startCall({ kind: "task", name, input: args, internal });
  const once = trace === undefined ? effect : () => trace.within(effect);
  function delayAfter(error: unknown, attempt: number): number | undefined {
    const delayMs = retryDelay(retry, attempt, error);
    if (delayMs !== undefined) trace?.retry(error, delayMs);
    return delayMs;
  }
  try {
    const slot = cached && scope && cacheSlot<PackedResult>(scope.attempt, cached.policy, cached.namespace, args);
    const found = slot && (await slot.read());
    const output = found
      ? (unpackResult(found) as Awaited<Result>)
      : await (retry === undefined
          ? once()
          : withRetries(() => repeatable(once), { delayAfter, signal: scope?.signal }));
    if (slot && scope && !found) await slot.write(packFor(scope.attempt, output));
    trace?.end(found ? { output, fromCache: true } : { output });
    return output;
  } catch (error) {
    trace?.fail(error);
    throw error;
  }
}

/** A task's `timeout`, as its unit takes it. */
function unitTimeout({ name, timeout }: Pick<TaskOptions, "name" | "timeout">): UnitSpec["timeout"] {
  if (typeof timeout === "object") checkOptions(timeout, ["runTimeout"], "The timeout of task()");
  const ms = toTimeoutPolicy(timeout)?.runTimeout;
  return ms === undefined ? undefined : { ms, error: () => new NodeTimeoutError(name, "run", ms) };
}

function keyOf<Args extends unknown[]>({ name, key }: TaskOptions<Args>, args: Args): string | undefined {
  if (key === undefined) return undefined;
  const given: unknown = key(...args);
  if (["string", "number", "bigint"].includes(typeof given)) return String(given);
  // Calls would share the key "undefined", and get each other's results.
  throw new GraphValueError("INVALID_OPTION", `The key of task "${name}" must be text, and was ${typeof given}.`);
}

const OPTIONS = [
  "name",
  "retry",
  "timeout",
  "cachePolicy",
  "key",
  "onMismatch",
  "internal",
  "saveResult",
  "runsInReplay",
];

/** Wraps a side effect so that its result is saved, and a node that is retried or resumed does not repeat it. */
export function task<Args extends unknown[], Result>(
  nameOrOptions: string | TaskOptions<NoInfer<Args>>,
  effect: (...args: Args) => Result,
): (...args: Args) => Promise<Awaited<Result>> {
  const options: TaskOptions<Args> = typeof nameOrOptions === "string" ? { name: nameOrOptions } : nameOrOptions;
  if (typeof options?.name !== "string" || typeof effect !== "function") {
    throw new GraphValueError("INVALID_OPTION", 'task() takes a name and a function: task("charge", async () => ...).');
  }
  const { name, retry, onMismatch, internal, saveResult: saves, runsInReplay } = options;
  checkOptions(options, OPTIONS, "task()");
  checkChoice("onMismatch", onMismatch, MISMATCH_CHOICES);
  if (retry !== undefined) checkRetryPolicy(retry);
  const timeout = unitTimeout(options);
  const policy = toCachePolicy(options.cachePolicy);
  const cached = policy ? { policy, namespace: taskNamespace(name, effect, policy, isInsideRun()) } : undefined;
  // A timeout ends its unit, so with a timeout each attempt is a separate unit that replaces the failed one.
  const inner = timeout === undefined ? options : { name, internal };

  async function call(args: Args): Promise<Awaited<Result>> {
    let ran = false;
    const work = (): Promise<Awaited<Result>> => {
      ran = true;
      return runEffect(inner, cached, args, () => effect(...args));
    };
    const scope = currentScope();
    // Without async context this may be inside a run that cannot be seen, and a restart would repeat the side effect.
    if (scope === undefined && !hasAsyncContext) throw noAsyncContext(name);
    if (scope === undefined) return await work();
    const spec = {
      kind: "task",
      name,
      args,
      code: effect,
      key: keyOf(options, args),
      onMismatch,
      saves,
      timeout,
      runsInReplay,
    } as const;
    const result = await scope.runUnit(spec, work);
    if (!ran && !internal) announceSavedCall(scope, name, result);
    return result;
  }

  const delayAfter = (error: unknown, attempt: number): number | undefined => retryDelay(retry, attempt, error);
  return (...args) => {
    const scope = ambient.getStore();
    const result =
      timeout === undefined || retry === undefined
        ? call(args)
        : withRetries(() => call(args), { delayAfter, signal: currentScope()?.signal });
    // It may win a race against a `waitFor`, which needs a thread.
    return scope instanceof Scope && scope.canPause && !internal ? trackRaces(result) : result;
  };
}
