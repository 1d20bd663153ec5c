import { fingerprint, GraphValueError, quote, toJsonText } from "@pawl/base";
import { fingerprintOf } from "../checkpoint/fingerprint.ts";
import type { CacheKey, CachePolicy } from "../node/cache.ts";
import { freezeValue } from "../state/freeze.ts";
import type { GraphTable } from "../table/graph-table.ts";
import type { Attempt } from "./attempt.ts";

/** Where the results of a node are cached. Graphs that share a cache are told apart by their names and their nodes. */
export const nodeNamespace = ({ options, nodes }: GraphTable, node: string): string[] => [
  "nodes",
  fingerprint(options.name ?? "", ...[...nodes.keys()].sort()),
  node,
];

/** One call's place in the run's cache. */
export interface CacheSlot<Value> {
  read(): Promise<Value | undefined>;
  write(value: Value): Promise<void>;
}

function keyOf({ run }: Attempt, { keyFunc }: CachePolicy, name: string, args: unknown[]): string {
  // A fingerprint leaves out the ids of messages, to which a result may refer.
  if (keyFunc === undefined) return fingerprint(fingerprintOf([args, run.context]), toJsonText(args));
  const key: unknown = keyFunc(args);
  if (["string", "number", "bigint"].includes(typeof key)) return fingerprint(String(key));
  throw new GraphValueError("INVALID_OPTION", `The keyFunc of ${quote(name)} must give text, and gave ${typeof key}.`);
}

/** The slot for a call of the node or task whose name ends `namespace`. */
export function cacheSlot<Value>(
  attempt: Attempt,
  policy: CachePolicy,
  namespace: string[],
  args: unknown[],
): CacheSlot<Value> {
  const { cache } = attempt.run;
  const name = namespace.at(-1) as string;
  if (cache === undefined) {
    const message = `${quote(name)} has a cachePolicy, but its graph has no cache. Give it cache: new InMemoryCache().`;
    throw new GraphValueError("MISSING_CACHE", message);
  }
  const key: CacheKey = [namespace, keyOf(attempt, policy, name, args)];
  // What follows from a person's answer is theirs alone, and another call must ask again.
  const hasAsked = (): boolean => attempt.log?.hasAsked === true;
  return {
    read: async () => (hasAsked() ? undefined : freezeValue((await cache.get([key]))[0]?.value as Value | undefined)),
    write: async (value) => (hasAsked() ? undefined : cache.set([{ key, value, ttl: policy.ttl }])),
  };
}
