import { Command, type Decision, type HITLRequest, type Interrupt } from "pawl";
import type { Ledger, Verdict } from "./ledger.ts";
import type { Random } from "./random.ts";
import type { Reply } from "./world.ts";

/** A person's answer to an interrupt that they were shown. */
export interface Answer {
  readonly shown: Interrupt;
  readonly value: Reply | { decisions: Decision[] };
}

const requestsOf = ({ value }: Interrupt) => (value as Partial<HITLRequest>).actionRequests;

export function randomAnswer(shown: Interrupt, random: Random): Answer {
  const decisions = requestsOf(shown)?.map(({ name, args }): Decision => {
    const type = random.pick(["approve", "approve", "edit", "reject"]);
    return type === "edit" ? { type, editedAction: { name, args: { ...args, amount: random.int(20, 80) } } } : { type };
  });
  return { shown, value: decisions ? { decisions } : { to: shown.value, says: 1 } };
}

/** An answer to the same interrupt that differs from this one. */
export function otherAnswer({ shown, value }: Answer): Answer {
  if ("says" in value) return { shown, value: { ...value, says: value.says + 1 } };
  const decisions = value.decisions.map(({ type }): Decision => ({ type: type === "approve" ? "reject" : "approve" }));
  return { shown, value: { decisions } };
}

export const byId = (answers: readonly Answer[]): Command =>
  new Command({ resume: Object.fromEntries(answers.map(({ shown, value }) => [shown.id, value])) });

export const bare = ({ value }: Answer): Command => new Command({ resume: value });

function verdictOf(decision: Decision, shownArgs: unknown): Verdict {
  if (decision.type === "approve") return { rejected: false, args: shownArgs };
  return decision.type === "edit" ? { rejected: false, args: decision.editedAction.args } : { rejected: true };
}

/** Enters the decisions among some answers in the ledger. */
export function enterDecisions(ledger: Ledger, answers: readonly Answer[]): void {
  for (const { shown, value } of answers) {
    if (!("decisions" in value)) continue;
    for (const [index, { id, args }] of (requestsOf(shown) ?? []).entries()) {
      ledger.decide(id as string, verdictOf(value.decisions[index] as Decision, args));
    }
  }
}

/** An interrupt in words, without its id, which differs each time that a seed is run. */
export const describeInterrupt = (shown: Interrupt): string =>
  requestsOf(shown)
    ?.map(({ id, args }) => `approval of ${id} ${JSON.stringify(args)}`)
    .join(" and ") ?? JSON.stringify(shown.value);

export const describeAnswers = (answers: readonly Answer[]): string =>
  answers
    .map(({ shown, value }) => {
      const said = "says" in value ? `reply ${value.says}` : JSON.stringify(value.decisions);
      return `${describeInterrupt(shown)} with ${said}`;
    })
    .join("; ");
