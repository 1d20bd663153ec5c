import type { Awaitable } from "@pawl/base";
import { GraphValueError, sleep } from "@pawl/base";
import type { Memo, PackedCommand } from "../checkpoint/checkpointer.ts";
import { packCommand, unpackCommand } from "../checkpoint/packed-command.ts";
import { Command } from "../node/command.ts";
import { checkRetryPolicy, type RetryPolicy, retryDelay } from "../node/retry-policy.ts";
import type { Attempt } from "../runtime/attempt.ts";
import { currentScope, type Scope, slotOf } from "../runtime/scope.ts";
import { freezeValue, thaw } from "../state/freeze.ts";

function toMemo(value: unknown, { step, node }: Attempt): Memo {
  const pack = (command: Command): PackedCommand => {
    const target = command.graph === undefined ? step : (step.run.parent?.attempt.step ?? step);
    return packCommand(command, target.values, node.name);
  };
  if (value instanceof Command) return { value: pack(value), commands: "one" };
  if (!Array.isArray(value) || !value.some((item) => item instanceof Command)) return { value: freezeValue(value) };
  return {
    value: value.map((item) => (item instanceof Command ? pack(item) : freezeValue(item))),
    commands: value.flatMap((item, index) => (item instanceof Command ? index : [])),
  };
}

/** The result that a memo holds, as a copy that may be changed, like the one that its unit returned. */
export function fromMemo({ value, commands }: Memo): unknown {
  const unpack = (packed: unknown): Command => unpackCommand(packed as PackedCommand, (packed as PackedCommand).parent);
  if (commands === undefined) return thaw(value);
  if (commands === "one") return unpack(value);
  return (value as unknown[]).map((item, index) => (commands.includes(index) ? unpack(item) : thaw(item)));
}

async function runUnit<T>(scope: Scope, work: () => Awaitable<T>): Promise<T> {
  const { attempt, unit: slot } = scope;
  const { step, index, node } = attempt;
  const memo = step.progress[index]?.memos.get(slot);
  if (memo !== undefined) return fromMemo(memo) as T;
  attempt.signal.throwIfAborted();
  const value = await scope.enter(work, undefined);
  const { thread } = step.run;
  if (thread === undefined && node.retryPolicy === undefined) return value;
  step.record({ kind: "memo", task: index, slot, memo: toMemo(value, attempt) });
  await thread?.save();
  return value;
}

/**
 * Runs `work` as a unit of the current task, with its own questions, child graphs and idempotency key, and saves its
 * result. When the task restarts, the same `key` gives that result back. Outside a run it only calls `work`.
 */
export function durable<T>(key: string, work: () => Awaitable<T>): Promise<T> {
  const outer = currentScope();
  if (outer === undefined) return (async () => await work())();
  return outer.attempt.track(runUnit(outer.inner(key), work));
}

/** How a task is known and retried. */
export interface TaskOptions<Args extends unknown[] = unknown[]> {
  name: string;
  retry?: RetryPolicy;
  /** Tells calls apart by their arguments rather than by their order. Needed if that order can change on a restart. */
  key?: (...args: Args) => string;
}

async function withRetries<T>(policy: RetryPolicy | undefined, work: () => Awaitable<T>): Promise<T> {
  const scope = currentScope();
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      const delayMs = retryDelay(policy, attempt, error);
      if (delayMs === undefined) throw error;
      await sleep(delayMs, scope?.attempt.signal);
      scope?.restart();
    }
  }
}

/** Wraps a side effect so that its result is saved, and a node that is retried or resumed does not repeat it. */
export function task<Args extends unknown[], Result>(
  nameOrOptions: string | TaskOptions<NoInfer<Args>>,
  effect: (...args: Args) => Result,
): (...args: Args) => Promise<Awaited<Result>> {
  const { name, retry, key }: TaskOptions<Args> =
    typeof nameOrOptions === "string" ? { name: nameOrOptions } : nameOrOptions;
  if (typeof name !== "string" || typeof effect !== "function") {
    throw new GraphValueError("INVALID_OPTION", 'task() takes a name and a function: task("charge", async () => ...).');
  }
  if (retry !== undefined) checkRetryPolicy(retry);
  return (...args) => {
    const identity = slotOf(slotOf("", name), key?.(...args) ?? "");
    const nth = currentScope()?.countTask(identity) ?? 0;
    return durable(`${identity}#${nth}`, () => withRetries(retry, () => effect(...args))) as Promise<Awaited<Result>>;
  };
}
