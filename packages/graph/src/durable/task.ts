import { type Awaitable, checkChoice, checkOptions, GraphValueError, withRetries } from "@pawl/base";
import { checkRetryPolicy, type RetryPolicy, retryDelay } from "../node/retry-policy.ts";
import { MISMATCH_CHOICES, type OnMismatch } from "../runtime/config.ts";
import { currentScope, currentTask } from "../runtime/scope.ts";

/** How a task is known and retried. */
export interface TaskOptions<Args extends unknown[] = unknown[]> {
  name: string;
  retry?: RetryPolicy | undefined;
  /** Identifies a call in place of its arguments. Needed if they can differ on a restart, as a time does. */
  key?: ((...args: Args) => string) | undefined;
  /** For a call that matches nothing saved while a saved call of this task is unclaimed. By default that is an error. */
  onMismatch?: OnMismatch | undefined;
  /** Marks its events as a library's own bookkeeping, for which tracers make no span. */
  internal?: boolean | undefined;
  /** With false it runs again on a restart, and only keeps the tasks and interrupts within it apart from others. */
  saveResult?: boolean | undefined;
}

/**
 * Runs `work` as one try of a retry loop. If it throws, the next try meets the same `task()` results, answers and
 * idempotency keys, rather than counting as further calls.
 */
export function repeatable<Result>(work: () => Awaitable<Result>): Promise<Result> {
  return currentTask()?.repeatable(work) ?? (async () => await work())();
}

/** The body of a task's unit: its tries, and its events. */
async function runEffect<Result>(
  { name, retry, internal }: Omit<TaskOptions, "key">,
  args: unknown[],
  effect: () => Result,
): Promise<Awaited<Result>> {
  const scope = currentTask();
  const trace = scope?.listening("call:start")
    ? scope.startCall({ kind: "task", name, input: args, internal })
    : undefined;
  const once = trace === undefined ? effect : () => trace.within(effect);
  function delayAfter(error: unknown, attempt: number): number | undefined {
    const delayMs = retryDelay(retry, attempt, error);
    if (delayMs !== undefined) trace?.retry(error, delayMs);
    return delayMs;
  }
  try {
    const output = await (retry === undefined
      ? once()
      : withRetries(() => repeatable(once), { delayAfter, signal: scope?.signal }));
    trace?.end({ output });
    return output;
  } catch (error) {
    trace?.fail(error);
    throw error;
  }
}

function keyOf<Args extends unknown[]>({ name, key }: TaskOptions<Args>, args: Args): string | undefined {
  if (key === undefined) return undefined;
  const given: unknown = key(...args);
  if (["string", "number", "bigint"].includes(typeof given)) return String(given);
  // Calls would share the key "undefined", and get each other's results.
  throw new GraphValueError("INVALID_OPTION", `The key of task "${name}" must be text, and was ${typeof given}.`);
}

/** Wraps a side effect so that its result is saved, and a node that is retried or resumed does not repeat it. */
export function task<Args extends unknown[], Result>(
  nameOrOptions: string | TaskOptions<NoInfer<Args>>,
  effect: (...args: Args) => Result,
): (...args: Args) => Promise<Awaited<Result>> {
  const options: TaskOptions<Args> = typeof nameOrOptions === "string" ? { name: nameOrOptions } : nameOrOptions;
  if (typeof options?.name !== "string" || typeof effect !== "function") {
    throw new GraphValueError("INVALID_OPTION", 'task() takes a name and a function: task("charge", async () => ...).');
  }
  const { name, retry, onMismatch, saveResult: saves } = options;
  checkOptions(options, ["name", "retry", "key", "onMismatch", "internal", "saveResult"], "task()");
  checkChoice("onMismatch", onMismatch, MISMATCH_CHOICES);
  if (retry !== undefined) checkRetryPolicy(retry);
  return async (...args): Promise<Awaited<Result>> => {
    const work = (): Promise<Awaited<Result>> => runEffect(options, args, () => effect(...args));
    const scope = currentScope();
    return await (scope?.runUnit({ kind: "task", name, args, key: keyOf(options, args), onMismatch, saves }, work) ??
      work());
  };
}
