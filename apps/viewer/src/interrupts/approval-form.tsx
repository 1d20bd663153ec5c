import type { ReactNode } from "react";
import { applyDraft, type Draft, draftOf, type Schema, schemaFor } from "../forms/fields.ts";
import { Form } from "../forms/form.tsx";
import { SchemaFields } from "../forms/schema-fields.tsx";
import { useFormState } from "../forms/use-form-state.ts";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { Paged } from "../ui/paged.tsx";
import { useAction } from "../ui/use-async.ts";
import { JsonTree } from "../values/json-tree.tsx";
import type { Answer, Review, Verdict } from "./approvals.ts";
import { useAllCallsSeen } from "./use-all-calls-seen.ts";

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
  try {
    return { type: verdict, editedAction: { name: review.name, args: applyDraft(schema, draft, review.args) } };
  } catch (cause) {
    throw new Error(`In the edit of ${review.name}, ${(cause as Error).message}`, { cause });
  }
}

interface CallCardProps {
  choice: Choice;
  first: boolean;
  last: boolean;
  onChange?: (changes: Partial<Choice>) => void;
}

function CallCard({ choice, first, last, onChange }: CallCardProps): ReactNode {
  const { review, verdict } = choice;
  return (
    <fieldset className="review" aria-label={review.name}>
      <header data-first={first || undefined}>
        <Icon name="tool" />
        <code className="clip">{review.name}</code>
        {review.by && (
          <small className="clip" title={review.by}>
            {review.by}
          </small>
        )}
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
      {last && <span data-last />}
    </fieldset>
  );
}

/**
 * One card for each tool call, to approve, edit or reject. An interrupt is answered once all of its calls are decided,
 * and the others stay open. Without `answer` it only shows them.
 */
export function ApprovalForm({ reviews, answer }: { reviews: Review[]; answer: Answer | undefined }): ReactNode {
  const [made, keep] = useFormState<Record<string, Choice>>("reviews", {});
  const calls = reviews.map(({ key }) => key).join();
  const overview = useAllCallsSeen(calls);
  const action = useAction();
  const choices = reviews.map((review) => made[review.key] ?? begin(review));
  const cards = (
    <div className="reviews" ref={overview.list}>
      <Paged items={choices}>
        {(choice, index) => (
          <CallCard
            key={choice.review.key}
            choice={choice}
            first={index === 0}
            last={index === choices.length - 1}
            onChange={answer && ((changes) => keep({ [choice.review.key]: { ...choice, ...changes } }))}
          />
        )}
      </Paged>
    </div>
  );
  if (answer === undefined) return cards;

  const open = choices.filter(({ verdict }) => verdict === undefined);
  // Once one call has been decided, the others are never approved by default.
  const untouched = open.length === choices.length && open.every(({ review }) => review.allowed.includes("approve"));
  const approvesAll = untouched && (choices.length === 1 || overview.whole);
  const unfinished = new Set(open.map(({ review }) => review.interruptId));
  const ready: Choice[] = approvesAll
    ? choices.map((choice) => ({ ...choice, verdict: "approve" }))
    : choices.filter(({ review }) => !unfinished.has(review.interruptId));
  const submit = (): Promise<void> => {
    if (ready.length === 0) throw new Error("Decide what to do with each call.");
    const interrupts = [...Map.groupBy(ready, ({ review }) => review.interruptId)];
    return answer(Object.fromEntries(interrupts.map(([id, own]) => [id, { decisions: own.map(decisionOf) }])));
  };
  const buttons = (
    <>
      {!approvesAll && open.length > 0 && <small>{open.length} still to decide</small>}
      {untouched && !approvesAll && overview.showMore && (
        <button type="button" className="more" onClick={overview.showMore}>
          Show more calls
        </button>
      )}
      <Button key={calls} type="submit" tone="primary" icon="check" disabled={ready.length === 0}>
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
