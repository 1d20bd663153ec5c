import { GraphValueError } from "@pawl/base";
import type { BaseStore, Operation, PutOptions } from "../store.ts";

/** The options of the writes that a call of each method makes. */
const WRITE_OPTIONS = new Map<unknown, (args: unknown[]) => unknown[]>([
  ["put", (args) => [args[4]]],
  ["delete", (args) => [args[2]]],
  [
    "batch",
    ([all]) => (all as Operation[]).map((operation) => ("options" in operation ? operation.options : undefined)),
  ],
]);

const checked = new WeakMap<BaseStore, BaseStore>();

function refusingConditions(store: BaseStore): BaseStore {
  const isConditional = (options: unknown): boolean => (options as PutOptions | undefined)?.ifVersion !== undefined;
  const refusal =
    "This store has no `supportsVersions`, so it would ignore `ifVersion` and could undo another writer's change. Use one of Pawl's stores, or implement versions.";
  const handler: ProxyHandler<BaseStore> = {
    has: (_, key) => key in store,
    set: (_, key, value) => Reflect.set(store, key, value),
    get(_, key) {
      const member: unknown = Reflect.get(store, key);
      if (typeof member !== "function" || key === "constructor") return member;
      return (...args: unknown[]) =>
        WRITE_OPTIONS.get(key)?.(args).some(isConditional)
          ? Promise.reject(new GraphValueError("INVALID_OPTION", refusal))
          : Reflect.apply(member, store, args);
    },
  };
  // A proxy of the store itself could not replace the methods of a frozen one.
  return new Proxy(Object.create(store), handler);
}

/**
 * Wraps a store for a run's code. If the store has no versions, a conditional write is refused instead of being made
 * unconditionally.
 */
export function checkedStore(store: BaseStore | undefined): BaseStore | undefined {
  if (!store || store.supportsVersions) return store;
  if (!checked.has(store)) checked.set(store, refusingConditions(store));
  return checked.get(store);
}
