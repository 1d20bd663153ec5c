import type { Interrupt } from "../model/steps.ts";
import type { RunRecord } from "../server/resources.ts";
import { isRecord, ownValue, preview } from "../values/json.ts";
import { decisionsIn, reviewsIn } from "./approvals.ts";

const MOST_LISTED = 5;

/** The codes with which a run is turned down because its interrupt has closed. */
const TOO_LATE = ["NOTHING_TO_RESUME", "UNKNOWN_INTERRUPT", "ALREADY_ANSWERED"];

/** Whether a run brought an answer to an interrupt that was no longer open. */
export const cameTooLate = (run: RunRecord | undefined): boolean => TOO_LATE.includes(run?.error?.code ?? "");

function outcomeOf({ type, message, editedAction }: Record<string, unknown>): string {
  if (type === "approve") return "was approved";
  if (type === "edit") return `was edited to ${preview(isRecord(editedAction) ? editedAction.args : undefined)}`;
  const note = typeof message === "string" ? ` with ${preview(message)}` : "";
  return `was ${type === "reject" ? "rejected" : "answered"}${note}`;
}

function describe(interrupt: Interrupt, answer: unknown): string[] {
  const decisions = decisionsIn(answer);
  const reviews = reviewsIn(interrupt);
  if (reviews.length === 0) return [`${interrupt.node} got ${preview(answer)}`];
  return reviews.map(({ name, args }, index) => `${name} ${preview(args)} ${outcomeOf(decisions[index] ?? {})}`);
}

/** What some runs, newest first, have answered to any of these interrupts. Undefined if they answered none. */
export function decisionsOn(runs: readonly RunRecord[], interrupts: readonly Interrupt[]): string | undefined {
  const taken = runs.filter(({ error }) => error?.error !== "InvalidResumeError");
  const resumes = taken.map(({ kwargs }) => kwargs.command?.resume).filter(isRecord);
  const outcomes = interrupts.flatMap((interrupt) => {
    const resume = resumes.find((each) => Object.hasOwn(each, interrupt.id));
    return resume === undefined ? [] : describe(interrupt, ownValue(resume, interrupt.id));
  });
  if (outcomes.length === 0) return undefined;
  const more = outcomes.length > MOST_LISTED ? `; and ${outcomes.length - MOST_LISTED} more` : "";
  return `Already decided: ${outcomes.slice(0, MOST_LISTED).join("; ")}${more}.`;
}

/** The same, for a person whose own answer came too late. */
export function decidedBy(runs: readonly RunRecord[], interrupts: readonly Interrupt[]): string | undefined {
  const decisions = decisionsOn(runs, interrupts);
  return decisions && `${decisions} This answer changed nothing.`;
}
