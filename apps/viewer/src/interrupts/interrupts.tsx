import type { ReactNode } from "react";
import { type Interrupt, innerGraphPath } from "../model/steps.ts";
import { plural } from "../ui/format.ts";
import { Paged } from "../ui/paged.tsx";
import { StatusIcon } from "../ui/status.tsx";
import { isRecord } from "../values/json.ts";
import { Value } from "../values/json-tree.tsx";
import { Deadline } from "../waits/time-left.tsx";
import { AnswerForm } from "./answer-form.tsx";
import { ApprovalForm } from "./approval-form.tsx";
import { type Answer, reviewsIn } from "./approvals.ts";

function InterruptCard({ interrupt, answer }: { interrupt: Interrupt; answer: Answer | undefined }): ReactNode {
  const { id, node, from, value, schema } = interrupt;
  return (
    <section className="card" data-status="waiting" aria-label={`Interrupt from ${node}`}>
      <header>
        <StatusIcon status="waiting" />
        <strong className="clip">{from ? `${innerGraphPath(from.inner)} › ${from.node}` : node} is asking</strong>
        <Deadline interrupts={[interrupt]} />
      </header>
      <Value value={value} />
      {answer && (
        <AnswerForm
          id={id}
          schema={isRecord(schema) ? schema : undefined}
          answer={(given) => answer({ [id]: given })}
        />
      )}
    </section>
  );
}

/** The open interrupts: one form for all the tool calls, and one for each of the rest. Without `answer` they only show. */
export function Interrupts({ interrupts, answer }: { interrupts: Interrupt[]; answer: Answer | undefined }): ReactNode {
  const reviews = interrupts.flatMap((interrupt) =>
    reviewsIn(interrupt).map((review) => ({ ...review, by: interrupt.from && innerGraphPath(interrupt.from.inner) })),
  );
  const reviewed = new Set(reviews.map(({ interruptId }) => interruptId));
  return (
    <>
      {reviews.length > 0 && (
        <section className="card approvals" data-status="waiting" aria-label="Tool calls to review">
          <header>
            <StatusIcon status="waiting" />
            <strong className="clip">Review {plural(reviews.length, "tool call")}</strong>
            <Deadline interrupts={interrupts.filter(({ id }) => reviewed.has(id))} />
          </header>
          <ApprovalForm reviews={reviews} answer={answer} />
        </section>
      )}
      <Paged items={interrupts.filter(({ id }) => !reviewed.has(id))} size={10}>
        {(interrupt) => <InterruptCard key={interrupt.id} interrupt={interrupt} answer={answer} />}
      </Paged>
    </>
  );
}
