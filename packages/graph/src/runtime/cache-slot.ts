import { errorText, fingerprint, GraphValueError, newId, quote, toJsonText, warn } from "@pawl/base";
import { fingerprintOf } from "../checkpoint/fingerprint.ts";
import type { CacheKey, CachePolicy } from "../node/cache.ts";
import { freezeValue, STATE_DATA } from "../state/freeze.ts";
import type { Attempt } from "./attempt.ts";

/** The cache entry for one call. */
export interface CacheSlot<Value> {
  read(): Promise<Value | undefined>;
  write(value: Value): Promise<void>;
}

const identities = new WeakMap<object, string>();

/** An id for an object that is unique across processes. */
export function uniqueIdOf(value: object): string {
  if (!identities.has(value)) identities.set(value, newId());
  return identities.get(value) as string;
}

/** Whether an instance's public fields are all of its data. Other instances may differ only in private fields. */
const isData = (value: object): boolean =>
  [STATE_DATA, Symbol.iterator, "toJSON"].some((member) => member in value) ||
  value instanceof ArrayBuffer ||
  value instanceof RegExp;

/** The identity of a function, or of an instance whose data cannot be read. Undefined for any other value. */
export const identifyOpaque = (value: unknown): string | undefined =>
  typeof value === "function" || (typeof value === "object" && value !== null && !isData(value))
    ? uniqueIdOf(value)
    : undefined;

function keyOf({ run }: Attempt, { keyFunc }: CachePolicy, name: string, args: unknown[]): string {
  const { thread_id: _thread, run_id: _run, ...configurable } = run.configurable;
  const given = [args, run.context, configurable];
  // A fingerprint leaves out functions, and the ids of messages, to which a result may refer.
  if (keyFunc === undefined) return fingerprint(fingerprintOf(given), toJsonText(given, identifyOpaque));
  const key: unknown = keyFunc(args);
  if (["string", "number", "bigint"].includes(typeof key)) return fingerprint(String(key));
  throw new GraphValueError("INVALID_OPTION", `The keyFunc of ${quote(name)} must give text, and gave ${typeof key}.`);
}

/** The first function that this process has seen with each name and code. */
const firstEffects = new Map<string, object>();

/**
 * The cache namespace of a task. Functions with the same code may close over different values. So a function created by
 * a run or a factory shares results only with itself, unless a `keyFunc` says what they depend on.
 */
export function taskNamespace(name: string, effect: object, { keyFunc }: CachePolicy, madeInRun: boolean): string[] {
  const code = fingerprint(name, String(effect));
  if (!madeInRun && !firstEffects.has(code)) firstEffects.set(code, effect);
  return ["tasks", keyFunc !== undefined || firstEffects.get(code) === effect ? code : uniqueIdOf(effect), name];
}

/** The slot for a call of the node or task whose name ends `namespace`. */
export function cacheSlot<Value>(
  attempt: Attempt,
  policy: CachePolicy,
  namespace: string[],
  args: unknown[],
): CacheSlot<Value> {
  const { cache, standIns } = attempt.run;
  if (standIns !== undefined) return { read: async () => undefined, write: async () => undefined };
  const name = namespace.at(-1) as string;
  if (cache === undefined) {
    const message = `${quote(name)} has a cachePolicy, but its graph has no cache. Give it cache: new InMemoryCache().`;
    throw new GraphValueError("MISSING_CACHE", message);
  }
  const key: CacheKey = [namespace, keyOf(attempt, policy, name, args)];

  async function use<Result>(access: () => Promise<Result>): Promise<Result | undefined> {
    // Do not cache a result that depends on a person's answer or edit. Another call must ask again.
    if (attempt.log?.hasWaited) return undefined;
    try {
      return await access();
    } catch (error) {
      // Only warn: throwing would make the node's retries repeat finished work.
      warn(`The cache failed for ${quote(name)}, which runs without it: ${errorText(error)}`);
      return undefined;
    }
  }

  return {
    read: () => use(async () => freezeValue((await cache.get([key]))[0]?.value as Value | undefined)),
    write: (value) => use(() => cache.set([{ key, value, ttl: policy.ttl }])),
  };
}
