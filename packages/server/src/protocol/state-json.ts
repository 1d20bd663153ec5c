import { isPlainObject } from "@pawl/base";
import type { CheckpointConfig, StateSnapshot, TaskSnapshot } from "@pawl/graph";
import * as z from "zod/v4";
import { listOf, optional, selected } from "./fields.ts";

const STATE_FIELD = /^(values(\..+)?|next|tasks|interrupts|waiting|metadata|created_at|checkpoint|parent_checkpoint)$/s;

/** The fields of a state that a request wants. */
export const stateSelect = optional(
  listOf(
    z.string().regex(STATE_FIELD, 'must be a field of a state, or one key of it such as "values.messages"'),
  ).refine((fields) => fields.length <= 100, "must name at most 100 fields"),
);

/** A checkpoint's address as the protocol has it. */
export function checkpointJson({ configurable }: CheckpointConfig): object {
  return { checkpoint_id: null, checkpoint_map: null, ...configurable };
}

function taskJson({ state, error, ...task }: TaskSnapshot): object {
  const child = state === undefined || "configurable" in state ? undefined : state;
  const address = child?.config ?? (state as CheckpointConfig | undefined);
  return {
    ...task,
    // The protocol has text here, which `useStream` parses.
    error: error ? JSON.stringify({ error: error.name, ...error }) : null,
    checkpoint: address ? checkpointJson(address) : null,
    state: child ? stateJson(child) : null,
  };
}

/** The fields of a snapshot that `stateSelect` names. */
export function selectedState(snapshot: StateSnapshot, fields: string[] | undefined): object {
  const keys = fields?.filter((field) => field.startsWith("values.")).map((field) => field.slice("values.".length));
  const values = isPlainObject(snapshot.values) ? snapshot.values : {};
  return { ...(keys?.length ? { values: selected(values, keys) } : {}), ...selected(stateJson(snapshot), fields) };
}

/** A snapshot as the protocol has it. */
export function stateJson(snapshot: StateSnapshot): object {
  const { values, next, tasks, interrupts, config, parentConfig, metadata = {}, createdAt = null } = snapshot;
  return {
    values,
    next,
    tasks: tasks.map(taskJson),
    interrupts,
    ...(snapshot.waiting && { waiting: snapshot.waiting }),
    metadata,
    created_at: createdAt,
    checkpoint: checkpointJson(config),
    parent_checkpoint: parentConfig ? checkpointJson(parentConfig) : null,
  };
}
