import { InvalidResumeError } from "../errors.ts";
import { type Answer, openIds } from "./answers.ts";
import type { RaisedInterrupt, SavedCheckpoint } from "./saved.ts";
import { interruptsOf, type StepTree } from "./step-tree.ts";

/** Whether an interrupt's deadline has come by `time`. */
const isExpired = ({ deadline }: RaisedInterrupt, time: number): boolean =>
  deadline !== undefined && Date.parse(deadline) <= time;

/** Whether a step, or a child of it, has ever raised an interrupt whose deadline has come by `time`. */
export const mayHaveExpired = ({ log }: SavedCheckpoint, time: number): boolean =>
  log.some((record) => record.kind === "interrupted" && record.raised.some((raised) => isExpired(raised, time)));

/** The default answers of the open interrupts whose deadline has come by `time`. */
export function defaultAnswers(tree: StepTree, time: number): Answer[] {
  return interruptsOf(tree)
    .filter(({ interrupt, status }) => status === "open" && isExpired(interrupt, time))
    .map((pending) => ({ ...pending, value: pending.interrupt.defaultAnswer, expired: true }));
}

/** Refuses answers that were given at `time`, if one came after its interrupt's deadline. */
export function refuseLate(tree: StepTree, answers: readonly Answer[], time: number): void {
  const late = answers.find(({ interrupt }) => isExpired(interrupt, time))?.interrupt;
  if (late === undefined) return;
  const message =
    `Interrupt ${late.id} took answers until ${late.deadline}, so this one is refused. Its default answer holds. ` +
    "If the thread is still waiting there, continue it with null as input.";
  throw new InvalidResumeError("INTERRUPT_EXPIRED", message, openIds(tree));
}
