import { formatDuration } from "../ui/format.ts";
import { isTimed } from "./steps.ts";
import { type Span, type Step, walkSpans } from "./thread.ts";

/** A span's row. Its times are milliseconds on a clock that stops between runs. */
export interface TimelineRow {
  span: Span;
  depth: number;
  /** Its step's place among the steps given, and whether it is that step's first row. */
  index: number;
  first: boolean;
  start: number;
  end: number;
}

/** The rows of some steps and the time that they take, leaving out the waits between one run and the next. */
export function timelineOf(steps: readonly Step[], now: number): { rows: TimelineRow[]; duration: number } {
  const rows: TimelineRow[] = [];
  let [duration, offset, runId] = [0, 0, ""];
  for (const [index, step] of steps.entries()) {
    for (const [span, depth] of walkSpans(step.tasks)) {
      if (depth === 0 && span.runId !== runId) [offset, runId] = [span.start - duration, span.runId];
      const end = (span.end ?? (span.status === "running" ? Math.max(now, span.start) : span.start)) - offset;
      rows.push({ span, depth, index, first: span === step.tasks[0], start: span.start - offset, end });
      duration = Math.max(duration, end);
    }
  }
  return { rows, duration };
}

/** The time that some steps spent running, in words. Undefined if none of it is known. */
export function timeSpent(steps: readonly Step[]): string | undefined {
  const { rows, duration } = timelineOf(steps, Date.now());
  if (!rows.some(({ span }) => isTimed(span))) return undefined;
  if (rows.every(({ span, depth }) => depth > 0 || isTimed(span))) return formatDuration(duration);
  return duration < 1 ? undefined : `at least ${formatDuration(duration)}`;
}
