import { type Loose, toJsonText } from "@pawl/base";
import type { CheckpointConfig, StateSnapshot } from "../checkpoint/snapshot.ts";
import { describeError } from "../checkpoint/step-log.ts";
import type { EventEncoding } from "./server-sent-events.ts";
import type { StreamMode } from "./stream-modes.ts";

/** A LangChain message is sent as its fields, as Pawl's are, and not as the call of its constructor. */
function asFields(value: unknown): unknown {
  const stored = (value as Loose | undefined)?.toDict?.();
  return stored && { ...stored.data, type: stored.type };
}

/** A value as the JSON of a server-sent event. */
export const toEventData = (value: unknown): string => toJsonText(value, asFields);

/** The name of a server-sent event. */
export const eventName = (mode: string, namespace: readonly string[]): string => [mode, ...namespace].join("|");

const checkpointJson = (config: CheckpointConfig | undefined): object | null =>
  config === undefined ? null : { checkpoint_id: null, checkpoint_map: null, ...config.configurable };

function snapshotData({ parentConfig, tasks, ...snapshot }: StateSnapshot): object {
  return {
    ...snapshot,
    checkpoint: checkpointJson(snapshot.config),
    parent_checkpoint: checkpointJson(parentConfig),
    parent_config: parentConfig,
    tasks: tasks.map(({ state, ...task }) =>
      state !== undefined && "configurable" in state
        ? { ...task, checkpoint: checkpointJson(state) }
        : { ...task, state },
    ),
  };
}

function dataOf(mode: StreamMode, chunk: Loose): unknown {
  if (mode === "checkpoints") return snapshotData(chunk as StateSnapshot);
  return mode === "debug" && chunk.type === "checkpoint" ? { ...chunk, payload: snapshotData(chunk.payload) } : chunk;
}

/** A stream's chunks as the events that LangGraph's SDK reads. */
export const CHUNK_ENCODING: EventEncoding<[namespace: string[], mode: StreamMode, chunk: Loose]> = {
  item: ([namespace, mode, chunk]) => ({ event: eventName(mode, namespace), data: toEventData(dataOf(mode, chunk)) }),
  error(error) {
    const { name, message } = describeError(error);
    return { event: "error", data: toEventData({ error: name, message }) };
  },
};
