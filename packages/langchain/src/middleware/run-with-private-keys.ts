import { type Fields, fieldsOf, type Loose } from "@pawl/base";
import { interrupt, isGraphInterrupt, Overwrite, type Values } from "@pawl/graph";
import { withAmbientConfig } from "../config/ambient-config.ts";
import { type Entry, privateKeys } from "../task/private-keys.ts";

/** The result of a middleware's code, and what it wrote meanwhile through LangGraph.js's private config keys. */
export interface HostedResult {
  readonly result: unknown;
  readonly sent: readonly Entry[];
}

/** The interrupt that LangGraph.js's own `interrupt()` threw, if that is what an error is. */
const foreignInterrupt = (error: unknown): Loose | undefined =>
  fieldsOf(error).name === "GraphInterrupt" && !isGraphInterrupt(error) ? (error as Loose).interrupts[0] : undefined;

/**
 * Runs a hook or wrapper with the config in which LangGraph.js's functions find the state. Its `interrupt()` is answered
 * as LangGraph.js does it: the code runs again, with the answers so far in a list.
 */
export async function runWithPrivateKeys(state: Values, code: (keys: Fields) => unknown): Promise<HostedResult> {
  const answers: unknown[] = [];
  for (;;) {
    const sent: Entry[] = [];
    const keys = privateKeys(state, state, sent);
    Object.assign(keys.__pregel_scratchpad, { resume: answers, interruptCounter: -1 });
    const __pregel_send = (entries: readonly Entry[]): void =>
      keys.__pregel_send(entries.filter(([key]) => key !== "__resume__"));
    const added = { ...keys, __pregel_send, __pregel_checkpointer: true };
    const config = (outer: Fields): Fields => ({
      ...outer,
      configurable: { ...fieldsOf(outer.configurable), ...added },
    });
    try {
      return { result: await withAmbientConfig(config, () => code(added)), sent };
    } catch (error) {
      const asked = foreignInterrupt(error);
      if (asked === undefined) throw error;
      answers.push(interrupt(asked.value, { responseSchema: asked.response_schema }));
    }
  }
}

/** Combines sequential writes into one update. A key that is written twice gets the final value. */
export function asOneUpdate(state: Values, entries: readonly Entry[]): Loose {
  const { __pregel_read: read } = privateKeys(state, state, [...entries]);
  const update: Loose = {};
  for (const [key, value] of entries) update[key] = key in update ? new Overwrite(read(key, true)) : value;
  return update;
}
