import type { CheckpointConfig, StateSnapshot, TaskSnapshot } from "@pawl/graph";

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

/** A snapshot as the protocol has it. */
export function stateJson(snapshot: StateSnapshot): object {
  const { values, next, tasks, interrupts, config, parentConfig, metadata = {}, createdAt = null } = snapshot;
  return {
    values,
    next,
    tasks: tasks.map(taskJson),
    interrupts,
    metadata,
    created_at: createdAt,
    checkpoint: checkpointJson(config),
    parent_checkpoint: parentConfig ? checkpointJson(parentConfig) : null,
  };
}
