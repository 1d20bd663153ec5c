import { toWait } from "../checkpoint/open-waits.ts";
import type { SavedUnit } from "../checkpoint/saved.ts";
import type { RunEventData } from "./run-event.ts";

/** What the record of a `sleep` or `waitFor` tells listeners, alike in a run and from a saved log. */
export function waitEventOf(
  unit: SavedUnit,
  { taskId, node }: { taskId: string; node: string },
  call: string | undefined,
): RunEventData["wait"] {
  const ending = unit.result && { ended: { payload: unit.result.value } };
  return { taskId, call, wait: toWait(unit, taskId, node), ...ending };
}
