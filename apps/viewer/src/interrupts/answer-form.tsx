import type { ReactNode } from "react";
import { type Draft, readDraft, type Schema } from "../forms/fields.ts";
import { Form } from "../forms/form.tsx";
import { SchemaFields } from "../forms/schema-fields.tsx";
import { FormatSwitch, readTextOrJson, type TextOrJson, TextOrJsonBox } from "../forms/text-or-json.tsx";
import { useFormState } from "../forms/use-form-state.ts";
import { Button } from "../ui/button.tsx";
import { useAction } from "../ui/use-async.ts";

const BLANK: TextOrJson & { draft: Draft } = { format: "Text", text: "", draft: new Map() };

/** Answers from the interrupt's schema, or else as text or JSON. Approve and Reject answer `true` and `false`. */
export function AnswerForm({
  id,
  schema,
  answer,
}: {
  id: string;
  schema: Schema | undefined;
  answer: (value: unknown) => Promise<void>;
}): ReactNode {
  const [input, keep] = useFormState(`answer ${id}`, BLANK);
  const { text, draft } = input;
  const action = useAction();
  const yesOrNo = schema?.type === "boolean";
  const typed = schema === undefined ? text.trim() !== "" : !yesOrNo;

  function submit(): Promise<void> {
    if (schema !== undefined) return answer(readDraft(schema, draft));
    if (!typed) throw new Error("Type an answer, or choose Approve or Reject.");
    return answer(readTextOrJson(input, "The answer"));
  }
  const buttons = (
    <>
      {schema === undefined && <FormatSwitch value={input} onChange={keep} />}
      {typed ? (
        <Button type="submit" tone="primary" icon="send">
          Answer
        </Button>
      ) : (
        <>
          <Button icon="close" title="Answers false" onClick={() => action.run(() => answer(false))}>
            Reject
          </Button>
          <Button icon="check" tone="primary" title="Answers true" onClick={() => action.run(() => answer(true))}>
            Approve
          </Button>
        </>
      )}
    </>
  );
  return (
    <Form action={action} onSubmit={submit} buttons={buttons}>
      {schema === undefined ? (
        <TextOrJsonBox label="Answer" placeholder="Type an answer…" value={input} onChange={keep} />
      ) : (
        !yesOrNo && <SchemaFields schema={schema} draft={draft} onChange={(next) => keep({ draft: next })} />
      )}
    </Form>
  );
}
