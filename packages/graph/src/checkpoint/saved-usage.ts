import { COUNTS, type TokenCounts, type Usage, usageOf } from "@pawl/base";
import type { SavedCheckpoint, SavedUsage, UsageRow } from "./saved.ts";

/** `rows` with one more call of a model. */
export function withCall(rows: readonly UsageRow[], model: string, counts: TokenCounts): UsageRow[] {
  const before = rows.find(([name]) => name === model);
  const row: UsageRow = [model, ...COUNTS.map((key, place) => counts[key] + Number(before?.[place + 1] ?? 0))];
  return before === undefined ? [...rows, row] : rows.map((each) => (each === before ? row : each));
}

/** Saved rows as users see them. */
export function usageOfRows(rows: readonly UsageRow[] = []): Usage {
  const countsOf = (figures: readonly number[]): TokenCounts =>
    Object.fromEntries(COUNTS.map((key, place) => [key, figures[place] ?? 0])) as never;
  return usageOf(rows.map(([model, ...figures]) => [model, countsOf(figures)]));
}

/** A number that increases with every change of the totals. */
const sizeOf = ({ thread, counts = {} }: SavedUsage = { thread: [] }): number =>
  [...thread.map((row) => row[1] ?? 0), ...Object.values(counts)].reduce((sum, count) => sum + count, 0);

/** The latest token totals in a root graph's step. With `runId`, the latest that include that run's own totals. */
export function latestUsage({ checkpoint, log }: SavedCheckpoint, runId?: string): SavedUsage | undefined {
  let latest: SavedUsage | undefined;
  // A fork's log starts with copies of older records, so the latest totals are the greatest rather than the last.
  for (const usage of [
    checkpoint.usage,
    ...log.map((record) => (record.kind === "usage" ? record.usage : undefined)),
  ]) {
    if (sizeOf(usage) > sizeOf(latest) && (runId === undefined || usage?.runId === runId)) latest = usage;
  }
  return latest;
}
