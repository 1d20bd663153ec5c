import { type ReactNode, useState } from "react";
import { type Draft, draftOf, readDraft, type Schema, schemaFor } from "../forms/fields.ts";
import { Form } from "../forms/form.tsx";
import { SchemaFields } from "../forms/schema-fields.tsx";
import { Button } from "../ui/button.tsx";
import { Icon } from "../ui/icon.tsx";
import { useAction } from "../ui/use-async.ts";
import { JsonTree } from "../values/json-tree.tsx";
import type { Review, Verdict } from "./approvals.ts";

/** A review with what the reviewer has made of it so far. */
interface Choice {
  review: Review;
  key: number;
  schema: Schema;
  verdict?: Verdict;
  draft: Draft;
  reason: string;
}

const LOOKS = {
  approve: { icon: "check", name: "Approve" },
  edit: { icon: "edit", name: "Edit" },
  reject: { icon: "close", name: "Reject" },
} as const;

function begin(review: Review, key: number): Choice {
  const schema = review.schema?.properties ? review.schema : schemaFor(review.args);
  return { review, key, schema, draft: draftOf(schema, review.args), reason: "" };
}

function decisionOf({ review, verdict, schema, draft, reason }: Choice): unknown {
  if (verdict === undefined) throw new Error(`Decide what to do with ${review.name}.`);
  if (verdict === "approve") return { type: verdict };
  if (verdict === "reject") return { type: verdict, message: reason.trim() || undefined };
  // Arguments that the form does not show are kept as they were.
  const unshown = Object.entries(review.args).filter(([name]) => !draft.has(name));
  const args = { ...Object.fromEntries(unshown), ...(readDraft(schema, draft) as object) };
  return { type: verdict, editedAction: { name: review.name, args } };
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
        <SchemaFields schema={choice.schema} draft={choice.draft} onChange={(draft) => onChange?.({ draft })} />
      ) : (
        <JsonTree value={review.args} open={4} />
      )}
      {verdict === "reject" && (
        <textarea
          rows={1}
          aria-label="Reason"
          placeholder="Tell the model why (optional)"
          value={choice.reason}
          onChange={(event) => onChange?.({ reason: event.target.value })}
        />
      )}
    </fieldset>
  );
}

/** One card for each tool call, to approve, edit or reject. Without `answer` it only shows them. */
export function ApprovalForm(props: { reviews: Review[]; answer?: (value: unknown) => Promise<void> }): ReactNode {
  const { answer } = props;
  const [choices, setChoices] = useState(() => props.reviews.map(begin));
  const action = useAction();
  const cards = choices.map((choice) => (
    <CallCard
      key={choice.key}
      choice={choice}
      onChange={answer && ((changes) => setChoices(choices.with(choice.key, { ...choice, ...changes })))}
    />
  ));
  if (answer === undefined) return cards;

  const open = choices.filter(({ verdict }) => verdict === undefined);
  // Once one call has been decided, the others are never approved by default.
  const approvesAll = open.length === choices.length && open.every(({ review }) => review.allowed.includes("approve"));
  const submit = (): Promise<void> =>
    answer({
      decisions: choices.map((choice) => decisionOf(approvesAll ? { ...choice, verdict: "approve" } : choice)),
    });
  const buttons = (
    <>
      {!approvesAll && open.length > 0 && <small>{open.length} still to decide</small>}
      <Button type="submit" tone="primary" icon="check" disabled={!approvesAll && open.length > 0}>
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
