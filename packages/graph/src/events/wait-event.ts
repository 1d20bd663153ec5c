import { toWait } from "../checkpoint/open-waits.ts";
import type { SavedUnit } from "../checkpoint/saved.ts";
import type { RunEventData } from "./run-event.ts";

/** The event data for a `sleep` or `waitFor` record. Live runs and saved logs both use it. */
export function waitEventOf(
  unit: SavedUnit,
  { taskId, node }: { taskId: string; node: string },
  call: string | undefined,
): RunEventData["wait"] {
  const ending = unit.result && { ended: { payload: unit.result.value } };
  return { taskId, call, wait: toWait(unit, taskId, node), ...ending };
}
