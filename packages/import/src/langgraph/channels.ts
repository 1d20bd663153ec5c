import { isPlainObject } from "@pawl/base";
import { freezeValue, type Write } from "@pawl/graph";
import type { PendingWrite } from "./rows.ts";

/** The names that LangGraph.js gives to the channels which are not state keys. */
export const CHANNEL = {
  sends: "__pregel_tasks",
  error: "__error__",
  errorSource: "__error_source_node__",
  interrupt: "__interrupt__",
  resume: "__resume__",
  result: "__return__",
  /** Before a node's name: what triggers it. */
  branch: "branch:to:",
  join: "join:",
} as const;

/** The id under which the writes of a `Command` that was given as input are saved. */
export const NO_TASK = "00000000-0000-0000-0000-000000000000";

const NOT_OUTPUT = new Set<string>([CHANNEL.error, CHANNEL.errorSource, CHANNEL.interrupt, CHANNEL.resume]);

const CONTROL = new Set([...NOT_OUTPUT, CHANNEL.sends, CHANNEL.result, "__start__", "__no_writes__", "__scheduled__"]);

/** Whether a write shows that its task finished. */
export const isOutput = ({ channel }: PendingWrite): boolean => !NOT_OUTPUT.has(channel);

/** Whether a channel is a key of the graph's state. */
export const isStateKey = (channel: string): boolean =>
  !CONTROL.has(channel) && !channel.startsWith(CHANNEL.branch) && !channel.startsWith(CHANNEL.join);

/** The writes to state keys, as Pawl saves them. */
export function stateWrites(writes: readonly Pick<PendingWrite, "channel" | "value">[]): Write[] {
  return writes
    .filter(({ channel }) => isStateKey(channel))
    .map(({ channel: key, value }) =>
      isPlainObject(value) && "__overwrite__" in value
        ? { key, value: freezeValue(value.__overwrite__), op: "overwrite" }
        : { key, value: freezeValue(value) },
    );
}
