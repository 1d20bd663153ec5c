import { type ReactNode, use, useState } from "react";
import { type Draft, readDraft, type Schema } from "../forms/fields.ts";
import { Form } from "../forms/form.tsx";
import { SchemaFields, VERBATIM } from "../forms/schema-fields.tsx";
import { FormatSwitch, readTextOrJson, type TextOrJson, TextOrJsonBox } from "../forms/text-or-json.tsx";
import { useFormState } from "../forms/use-form-state.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { useAction } from "../ui/use-async.ts";
import { type Mailbox, MailboxContext } from "./mailbox.tsx";

const BLANK: TextOrJson & { name: string; draft: Draft } = { name: "", format: "Text", text: "", draft: new Map() };

interface SignalFormProps {
  mailbox: Mailbox;
  /** Without one, the form asks for the name. */
  signal?: string;
  schema?: Schema;
  onSent?: () => void;
}

/** Sends a signal, with a payload from its schema, or else as text or JSON. */
export function SignalForm({ mailbox, signal, schema, onSent }: SignalFormProps): ReactNode {
  const [input, keep] = useFormState(`signal ${mailbox.threadId} ${signal ?? ""}`, BLANK);
  const { name, text, draft } = input;
  const action = useAction();

  function readPayload(): unknown {
    if (schema !== undefined) return readDraft(schema, draft);
    return text === "" ? undefined : readTextOrJson(input, "The payload");
  }
  async function submit(): Promise<void> {
    if (signal === undefined && name.trim() === "") throw new Error("Name is required.");
    await mailbox.signal(signal ?? name.trim(), readPayload());
    keep(BLANK);
    onSent?.();
  }
  const buttons = (
    <>
      {schema === undefined && <FormatSwitch value={input} onChange={keep} />}
      <Button type="submit" tone="primary" icon="signal">
        Send signal
      </Button>
    </>
  );
  return (
    <Form action={action} onSubmit={submit} buttons={buttons}>
      {signal === undefined && (
        <label className="field">
          <span className="field-head">Name</span>
          <input {...VERBATIM} value={name} onChange={(event) => keep({ name: event.target.value })} />
        </label>
      )}
      {schema === undefined ? (
        <TextOrJsonBox label="Payload" placeholder="Payload, if any" value={input} onChange={keep} />
      ) : (
        <SchemaFields schema={schema} draft={draft} onChange={(next) => keep({ draft: next })} />
      )}
    </Form>
  );
}

/** Sends a signal that nothing waits for yet. */
export function SignalButton(): ReactNode {
  const mailbox = use(MailboxContext);
  const [open, setOpen] = useState(false);
  if (mailbox === undefined) return null;
  return (
    <>
      <IconButton icon="signal" label="Send a signal" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Send a signal" onClose={() => setOpen(false)}>
          <p className="hint signal-hint">It stays with the thread until a wait of that name takes it.</p>
          <SignalForm mailbox={mailbox} onSent={() => setOpen(false)} />
        </Dialog>
      )}
    </>
  );
}
