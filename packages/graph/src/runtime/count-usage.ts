import { countsOfCall, GraphValueError, type TokenUsage, usageOf, warn } from "@pawl/base";
import type { UsageRow } from "../checkpoint/saved.ts";
import { usageOfRows, withCall } from "../checkpoint/saved-usage.ts";
import type { Attempt } from "./attempt.ts";
import type { Run } from "./run.ts";

/** Each run's running totals. Kept only for runs with an `onUsage`. */
const totals = new WeakMap<Run, UsageRow[]>();

/** Whether a model call within this run would be counted anywhere. */
export const countsUsage = ({ thread, config, parent }: Run): boolean =>
  thread !== undefined || config.onUsage !== undefined || (parent !== undefined && countsUsage(parent.run));

/** See `TaskScope.countUsage`. */
export function countUsage(attempt: Attempt, model: string, reported: TokenUsage | undefined, cutOff: boolean): void {
  if (typeof model !== "string" || model === "") {
    throw new GraphValueError("INVALID_OPTION", "Tokens are counted under a model's id, which is text.");
  }
  const counts = countsOfCall(reported, cutOff);
  for (let run: Run | undefined = attempt.run; run !== undefined; run = run.parent?.run) {
    if (run.ownsThread) run.thread?.usage.add(model, counts);
    const { onUsage } = run.config;
    if (onUsage === undefined) continue;
    const rows = withCall(totals.get(run) ?? [], model, counts);
    totals.set(run, rows);
    const report = { run: usageOfRows(rows), call: usageOf([[model, counts]]), node: attempt.node.name };
    // An error in `onUsage` must not lose a reply that has been paid for.
    (async () => onUsage(report))().catch((error: unknown) => warn(`onUsage threw: ${String(error)}`));
  }
}
