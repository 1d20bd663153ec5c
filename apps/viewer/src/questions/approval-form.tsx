import { type ReactNode, useState } from "react";
import { type Draft, draftOf, readOver, type Schema, schemaFor } from "../forms/fields.ts";
import { Form } from "../forms/form.tsx";
import { SchemaFields } from "../forms/schema-fields.tsx";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { Paged } from "../ui/paged.tsx";
import { useAction } from "../ui/use-async.ts";
import { JsonTree } from "../values/json-tree.tsx";
import type { Answer, Review, Verdict } from "./approvals.ts";

/** A review with what the reviewer has made of it so far. */
interface Choice {
  review: Review;
  schema: Schema;
  verdict?: Verdict;
  draft: Draft;
  reason: string;
}

const LOOKS = {
  approve: { icon: "check", name: "Approve" },
  edit: { icon: "edit", name: "Edit" },
  reject: { icon: "close", name: "Reject" },
  respond: { icon: "chat", name: "Respond" },
} as const;

function begin(review: Review): Choice {
  const schema = review.schema?.properties ? review.schema : schemaFor(review.args);
  return { review, schema, draft: draftOf(schema, review.args), reason: "" };
}

function decisionOf({ review, verdict, schema, draft, reason }: Choice): unknown {
  if (verdict === "approve") return { type: verdict };
  if (verdict === "reject") return { type: verdict, message: reason.trim() || undefined };
  if (verdict === "respond") {
    if (reason.trim() === "") throw new Error(`Type the result that the model gets for ${review.name}.`);
    return { type: verdict, message: reason };
  }
  return { type: verdict, editedAction: { name: review.name, args: readOver(schema, draft, review.args) } };
}

function CallCard({ choice, onChange }: { choice: Choice; onChange?: (changes: Partial<Choice>) => void }): ReactNode {
  const { review, verdict } = choice;
  return (
    <fieldset className="review" aria-label={review.name}>
      <header>
        <Icon name="tool" />
        <code className="clip">{review.name}</code>
        {onChange && (
          <span className="segments">
            {review.allowed.map((each) => (
              <button
                type="button"
                key={each}
                data-verdict={each}
                aria-pressed={each === verdict}
                onClick={() => onChange({ verdict: each })}
              >
                <Icon name={LOOKS[each].icon} />
                {LOOKS[each].name}
              </button>
            ))}
          </span>
        )}
      </header>
      {review.description && <p className="hint prose">{review.description}</p>}
      {verdict === "edit" ? (
        <div className="fields">
          <SchemaFields schema={choice.schema} draft={choice.draft} onChange={(draft) => onChange?.({ draft })} />
        </div>
      ) : (
        <JsonTree value={review.args} open={4} />
      )}
      {(verdict === "reject" || verdict === "respond") && (
        <textarea
          rows={1}
          aria-label={verdict === "reject" ? "Reason" : "Result"}
          placeholder={verdict === "reject" ? "Tell the model why (optional)" : "What the model gets as the result"}
          value={choice.reason}
          onChange={(event) => onChange?.({ reason: event.target.value })}
        />
      )}
    </fieldset>
  );
}

/**
 * One card for each tool call, to approve, edit or reject. A question is answered once all of its calls are decided,
 * and the others stay open. Without `answer` it only shows them.
 */
export function ApprovalForm({ reviews, answer }: { reviews: Review[]; answer: Answer | undefined }): ReactNode {
  const [made, setMade] = useState(new Map<string, Choice>());
  const action = useAction();
  const choices = reviews.map((review) => made.get(review.key) ?? begin(review));
  const cards = (
    <div className="reviews">
      <Paged items={choices}>
        {(choice) => (
          <CallCard
            key={choice.review.key}
            choice={choice}
            onChange={answer && ((changes) => setMade(new Map(made).set(choice.review.key, { ...choice, ...changes })))}
          />
        )}
      </Paged>
    </div>
  );
  if (answer === undefined) return cards;

  const open = choices.filter(({ verdict }) => verdict === undefined);
  // Once one call has been decided, the others are never approved by default.
  const approvesAll = open.length === choices.length && open.every(({ review }) => review.allowed.includes("approve"));
  const unfinished = new Set(open.map(({ review }) => review.questionId));
  const ready: Choice[] = approvesAll
    ? choices.map((choice) => ({ ...choice, verdict: "approve" }))
    : choices.filter(({ review }) => !unfinished.has(review.questionId));
  const submit = (): Promise<void> => {
    if (ready.length === 0) throw new Error("Decide what to do with each call.");
    const questions = [...Map.groupBy(ready, ({ review }) => review.questionId)];
    return answer(Object.fromEntries(questions.map(([id, calls]) => [id, { decisions: calls.map(decisionOf) }])));
  };
  const buttons = (
    <>
      {!approvesAll && open.length > 0 && <small>{open.length} still to decide</small>}
      <Button type="submit" tone="primary" icon="check" disabled={ready.length === 0}>
        {!approvesAll ? "Submit" : choices.length > 1 ? `Approve all ${choices.length}` : "Approve and run"}
      </Button>
    </>
  );
  return (
    <Form action={action} onSubmit={submit} buttons={buttons}>
      {cards}
    </Form>
  );
}
