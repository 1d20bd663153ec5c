import {
  applyWrites,
  type DoneRecord,
  describeError,
  isGraphInterrupt,
  type RaisedInterrupt,
  StepLog,
  storableRecord,
  type TaskResult,
  type Write,
} from "@pawl/graph";
import {
  compareDeadlines,
  compareInterrupts,
  compareStates,
  compareValues,
  type Deadline,
  type Finding,
} from "../compare/findings.ts";
import { findMismatch } from "../compare/mismatch.ts";
import { textDiff } from "../compare/text-diff.ts";
import type { Playback } from "./playback.ts";

/** How today's code ended. */
export type AttemptOutcome = { readonly result: TaskResult } | { readonly error: unknown };

/** Errors that come from the environment, and so say nothing about how the code handles its saved inputs. */
const CIRCUMSTANCES = ["NodeTimeoutError", "UnstorableValueError", "ReplayError"];

/** The interrupts at which today's code has stopped. */
export function openInterrupts({ attempt }: Playback): RaisedInterrupt[] {
  const { record } = attempt.pause.toRecord(attempt, false);
  const log = new StepLog([...attempt.step.log.records, ...(record ? [record] : [])]);
  return log.tasks[attempt.index]?.listPending() ?? [];
}

/** Compares two results by the state that they lead to, and by what they hand to a parent graph. */
function compareResults({ attempt, tolerance }: Playback, saved: TaskResult, today: TaskResult): Finding | undefined {
  const { graph, parent } = attempt.run;
  const { fields } = graph;
  const { writes, handoff: commands } = (
    storableRecord(graph, { kind: "done", task: 0, result: today }, parent?.run.graph) as DoneRecord
  ).result;
  const handoff = { kind: "route", summary: "It hands over to its parent graph otherwise.", name: "commands" } as const;
  const handedOver = compareValues(handoff, saved.handoff, commands, tolerance);
  if (handedOver !== undefined || !findMismatch(saved.writes, writes, tolerance)) return handedOver;
  const after = (own: readonly Write[]): Record<string, unknown> =>
    applyWrites(fields, attempt.step.values, [{ node: saved.node, writes: own }]);
  try {
    return compareStates(after(saved.writes), after(writes), tolerance);
  } catch {
    const about = { kind: "state", summary: "It gives another update.", name: "writes" } as const;
    return compareValues(about, saved.writes, writes, tolerance);
  }
}

/** Compares the deadlines and default answers of the interrupts that both lists have. */
function compareExpiries(saved: RaisedInterrupt[], today: RaisedInterrupt[]): Finding | undefined {
  const timeOf = ({ at, deadline }: RaisedInterrupt): Deadline => ({
    since: at,
    until: deadline ? Date.parse(deadline) : undefined,
  });
  for (const now of today) {
    const then = saved.find(({ slot }) => slot !== undefined && slot === now.slot);
    if (then === undefined) continue;
    const detail = compareDeadlines(timeOf(then), timeOf(now));
    if (detail !== undefined) return { kind: "interrupt", summary: "Its interrupt has another deadline.", detail };
    const about = { kind: "interrupt", summary: "Its interrupt has another default answer.", name: "answer" } as const;
    const finding = compareValues(about, then.defaultAnswer, now.defaultAnswer, {});
    if (finding !== undefined) return finding;
  }
  return undefined;
}

/** How today's outcome differs from the saved one, apart from its routes. */
export function compareOutcomes(playback: Playback, outcome: AttemptOutcome): Finding | undefined {
  const { ending } = playback.recording;
  const paused = "error" in outcome && isGraphInterrupt(outcome.error);
  const failure = "error" in outcome && !paused ? describeError(outcome.error) : undefined;
  const shown = failure ? `${failure.name}: ${failure.message}` : "";

  if (ending?.kind === "failed") {
    const { name, message } = ending.error;
    if (CIRCUMSTANCES.includes(name) || !findMismatch(message, failure?.message, playback.tolerance)) return undefined;
    const summary = failure ? "It fails with another error." : "It no longer fails.";
    return { kind: "error", summary, detail: textDiff(`${name}: ${message}`, shown) };
  }
  if (ending === undefined || playback.isPartial) return undefined;
  if (failure) return { kind: "error", summary: "It fails, and did not.", detail: textDiff("", shown) };

  const saved = ending.kind === "interrupted" ? (playback.log?.listPending() ?? []) : [];
  const values = (list: RaisedInterrupt[]): unknown[] => list.map(({ value }) => (playback.isLive ? "" : value));
  const today = paused ? openInterrupts(playback) : [];
  const asked = compareInterrupts(values(saved), values(today), playback.tolerance) ?? compareExpiries(saved, today);
  if (asked !== undefined) return asked;
  if (paused !== (ending.kind === "interrupted")) {
    return { kind: "interrupt", summary: paused ? "It pauses, and did not." : "It no longer pauses.", detail: "" };
  }
  // START saves no result, so what its routers change shows only in the next checkpoint.
  const isInput = playback.attempt.task.trigger === "input";
  const isComparable = ending.kind === "done" && "result" in outcome && !playback.isLive && !isInput;
  return isComparable ? compareResults(playback, ending.result, outcome.result) : undefined;
}
