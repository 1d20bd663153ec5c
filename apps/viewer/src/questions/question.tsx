import type { TraceQuestion } from "@pawl/trace/format";
import type { ReactNode } from "react";
import { plural } from "../ui/format.ts";
import { StatusIcon } from "../ui/status.tsx";
import { isRecord } from "../values/json.ts";
import { Value } from "../values/json-tree.tsx";
import { AnswerForm } from "./answer-form.tsx";
import { ApprovalForm } from "./approval-form.tsx";
import { reviewsIn } from "./approvals.ts";

interface QuestionProps {
  question: TraceQuestion & { node: string };
  /** Missing where the thread is read-only. */
  answer: ((value: unknown) => Promise<void>) | undefined;
}

/** An open question, with the form that suits it. */
export function Question({ question: { id, node, value, schema }, answer }: QuestionProps): ReactNode {
  const reviews = reviewsIn(value);
  return (
    <section className="card" data-status="waiting" aria-label={`Question from ${node}`}>
      <header>
        <StatusIcon status="waiting" />
        <strong className="clip">
          {reviews ? `Review ${plural(reviews.length, "tool call")}` : `${node} is asking`}
        </strong>
        <code className="hint" title={`Question ${id}`}>
          {id.slice(0, 8)}
        </code>
      </header>
      {reviews ? (
        <ApprovalForm reviews={reviews} answer={answer} />
      ) : (
        <>
          <Value value={value} />
          {answer && <AnswerForm schema={isRecord(schema) ? schema : undefined} answer={answer} />}
        </>
      )}
    </section>
  );
}
