import { type ReactNode, useState } from "react";
import { type Draft, readDraft, type Schema } from "../forms/fields.ts";
import { Form } from "../forms/form.tsx";
import { SchemaFields } from "../forms/schema-fields.tsx";
import { Button, Segments } from "../ui/button.tsx";
import { useAction } from "../ui/use-async.ts";
import { parseJson } from "../values/json.ts";

/** Answers from the question's schema, or else as text or JSON. Approve and Reject answer `true` and `false`. */
export function AnswerForm({
  schema,
  answer,
}: {
  schema: Schema | undefined;
  answer: (value: unknown) => Promise<void>;
}): ReactNode {
  const [format, setFormat] = useState<"Text" | "JSON">("Text");
  const [text, setText] = useState("");
  const [draft, setDraft] = useState<Draft>(new Map());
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
      {schema === undefined && <Segments choices={["Text", "JSON"]} value={format} onChange={setFormat} />}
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
          aria-label="Answer"
          placeholder="Type an answer…"
          className={format === "JSON" ? "code" : ""}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      ) : (
        !yesOrNo && <SchemaFields schema={schema} draft={draft} onChange={setDraft} />
      )}
    </Form>
  );
}
