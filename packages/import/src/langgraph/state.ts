import { quote } from "@pawl/base";
import { ImportError } from "../copy/report.ts";
import { isStateKey } from "./channels.ts";
import { type LoadGraphs, replayDelta } from "./delta-channels.ts";
import type { PendingWrite, SourceStep } from "./rows.ts";
import { type Revived, reviveAfter } from "./values.ts";

/** A checkpoint's values, by key. */
export type State = ReadonlyMap<string, Revived>;

/** The state at a checkpoint. `parent` is "missing" if the checkpoint follows one that the source no longer has. */
export async function stateOf(
  step: SourceStep,
  parent: { readonly state: State; readonly writes: readonly PendingWrite[] } | "missing" | undefined,
  loadGraphs: LoadGraphs,
): Promise<State> {
  const earlier = parent === "missing" ? undefined : parent;
  const state = new Map<string, Revived>();
  for (const [key, json] of step.channels) {
    if (isStateKey(key)) state.set(key, reviveAfter(json, earlier?.state.get(key)));
  }
  // A key that has been written and has no value is a delta channel, or else untracked, and then has no saved writes.
  for (const key of Object.keys(step.versions).filter((channel) => isStateKey(channel) && !state.has(channel))) {
    if (parent === "missing" && key in (step.metadata.counters_since_delta_snapshot ?? {})) {
      const problem = `The delta channel ${quote(key)} is built on a checkpoint that the source no longer has.`;
      throw new ImportError("UNREADABLE_CHECKPOINT", problem);
    }
    const before = earlier?.state.get(key);
    const writes = earlier?.writes.filter(({ channel }) => channel === key) ?? [];
    const now = writes.length === 0 ? before : await replayDelta(step, key, before, writes, loadGraphs);
    if (now !== undefined) state.set(key, now);
  }
  return state;
}
