import type { ReactNode } from "react";
import { type Asked, wayInto } from "../model/steps.ts";
import { plural } from "../ui/format.ts";
import { Paged } from "../ui/paged.tsx";
import { StatusIcon } from "../ui/status.tsx";
import { isRecord } from "../values/json.ts";
import { Value } from "../values/json-tree.tsx";
import { Deadline } from "../waits/time-left.tsx";
import { AnswerForm } from "./answer-form.tsx";
import { ApprovalForm } from "./approval-form.tsx";
import { type Answer, reviewsIn } from "./approvals.ts";

function Question({ question, answer }: { question: Asked; answer: Answer | undefined }): ReactNode {
  const { id, node, from, value, schema } = question;
  return (
    <section className="card" data-status="waiting" aria-label={`Question from ${node}`}>
      <header>
        <StatusIcon status="waiting" />
        <strong className="clip">{from ? `${wayInto(from.inner)} › ${from.node}` : node} is asking</strong>
        <Deadline questions={[question]} />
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

/** The open questions: one form for all the tool calls, and one for each of the rest. Without `answer` they only show. */
export function Questions({ questions, answer }: { questions: Asked[]; answer: Answer | undefined }): ReactNode {
  const reviews = questions.flatMap((question) =>
    reviewsIn(question).map((review) => ({ ...review, by: question.from && wayInto(question.from.inner) })),
  );
  const reviewed = new Set(reviews.map(({ questionId }) => questionId));
  return (
    <>
      {reviews.length > 0 && (
        <section className="card approvals" data-status="waiting" aria-label="Tool calls to review">
          <header>
            <StatusIcon status="waiting" />
            <strong className="clip">Review {plural(reviews.length, "tool call")}</strong>
            <Deadline questions={questions.filter(({ id }) => reviewed.has(id))} />
          </header>
          <ApprovalForm reviews={reviews} answer={answer} />
        </section>
      )}
      <Paged items={questions.filter(({ id }) => !reviewed.has(id))} size={10}>
        {(question) => <Question key={question.id} question={question} answer={answer} />}
      </Paged>
    </>
  );
}
