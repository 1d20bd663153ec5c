import type { ReactNode } from "react";
import { type Draft, readDraft, type Schema } from "../forms/fields.ts";
import { Form } from "../forms/form.tsx";
import { SchemaFields, VERBATIM } from "../forms/schema-fields.tsx";
import { useKept } from "../forms/use-kept.ts";
import { Button, Segments } from "../ui/button.tsx";
import { useAction } from "../ui/use-async.ts";
import { parseJson } from "../values/json.ts";

const NOTHING: { format: "Text" | "JSON"; text: string; draft: Draft } = { format: "Text", text: "", draft: new Map() };

/** Answers from the question's schema, or else as text or JSON. Approve and Reject answer `true` and `false`. */
export function AnswerForm({
  id,
  schema,
  answer,
}: {
  id: string;
  schema: Schema | undefined;
  answer: (value: unknown) => Promise<void>;
}): ReactNode {
  const [{ format, text, draft }, keep] = useKept(`answer ${id}`, NOTHING);
  const action = useAction();
  const yesOrNo = schema?.type === "boolean";
  const typed = schema === undefined ? text.trim() !== "" : !yesOrNo;

  function submit(): Promise<void> {
    if (schema !== undefined) return answer(readDraft(schema, draft));
    if (!typed) throw new Error("Type an answer, or choose Approve or Reject.");
    return answer(format === "JSON" ? parseJson(text, "The answer") : text);
  }
  const buttons = (
    <>
      {schema === undefined && (
        <Segments choices={["Text", "JSON"]} value={format} onChange={(next) => keep({ format: next })} />
      )}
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
        <textarea
          rows={1}
          {...(format === "JSON" && VERBATIM)}
          aria-label="Answer"
          placeholder="Type an answer…"
          className={format === "JSON" ? "code" : ""}
          value={text}
          onChange={(event) => keep({ text: event.target.value })}
        />
      ) : (
        !yesOrNo && <SchemaFields schema={schema} draft={draft} onChange={(next) => keep({ draft: next })} />
      )}
    </Form>
  );
}
