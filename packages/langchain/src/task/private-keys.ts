import { type Fields, GraphValueError, isPromise } from "@pawl/base";
import { previewUpdate, type Values } from "@pawl/graph";

/** A key of the state, with what is written to it. */
export type Entry = readonly [key: string, value: unknown];

/** What LangGraph.js keeps for a running task. */
export interface Scratchpad extends Fields {
  currentTaskInput: unknown;
}

/** The keys of `configurable` through which `langchain` and `deepagents` read and write the state. */
export interface PrivateKeys {
  __pregel_read(keys: string | readonly string[], fresh?: boolean): unknown;
  __pregel_send(entries: readonly Entry[]): void;
  __pregel_scratchpad: Scratchpad;
}

/** Gives those keys for one task. What is sent is added to `sent`, which the caller must write. */
export function privateKeys(state: Values, input: unknown, sent: Entry[]): PrivateKeys {
  let current = state;
  let applied = 0;

  function withSent(): Values {
    for (; applied < sent.length; applied++) {
      const [key, value] = sent[applied] as Entry;
      const next = previewUpdate(current, { [key]: value });
      if (!isPromise(next)) current = next;
      else
        throw new GraphValueError("INVALID_STATE", `"${key}" has an async schema, so its writes cannot be read back.`);
    }
    return current;
  }

  return {
    __pregel_read(keys, fresh = false) {
      const values = fresh ? withSent() : state;
      if (typeof keys === "string") return values[keys];
      return Object.fromEntries(keys.filter((key) => key in values).map((key) => [key, values[key]]));
    },
    __pregel_send: (entries) => void sent.push(...entries),
    __pregel_scratchpad: { currentTaskInput: input },
  };
}
