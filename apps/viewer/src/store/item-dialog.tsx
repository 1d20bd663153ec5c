import { type ReactNode, useState } from "react";
import { draftOf, readDraft, type Schema } from "../forms/fields.ts";
import { Form } from "../forms/form.tsx";
import { SchemaFields } from "../forms/schema-fields.tsx";
import type { Client } from "../server/client.ts";
import type { StoreItem } from "../server/resources.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { useAction } from "../ui/use-async.ts";

const VALUE: Schema = { properties: { value: { type: "object" } }, required: ["value"] };

const NEW_ITEM: Schema = {
  properties: {
    namespace: { type: "array", description: 'A list of labels, such as ["users", "ada"].' },
    key: { type: "string" },
    ...VALUE.properties,
  },
  required: ["namespace", "key", "value"],
};

interface ItemDialogProps {
  client: Client;
  /** Without a key, the start of a new item. */
  item: Partial<StoreItem>;
  onChange: () => void;
  onClose: () => void;
}

/** Adds, replaces or deletes an item of the store. */
export function ItemDialog({ client, item, onChange, onClose }: ItemDialogProps): ReactNode {
  const { namespace, key } = item;
  const schema = key === undefined ? NEW_ITEM : VALUE;
  const [draft, setDraft] = useState(() => draftOf(schema, item));
  const action = useAction();
  async function send(method: string, fields?: unknown): Promise<void> {
    await client.send(method, "store/items", { namespace, key, ...(fields as object) });
    onChange();
    onClose();
  }
  const buttons = (
    <>
      {key !== undefined && (
        <Button icon="trash" tone="danger" onClick={() => action.run(() => send("DELETE"))}>
          Delete
        </Button>
      )}
      <Button type="submit" tone="primary">
        Save
      </Button>
    </>
  );
  return (
    <Dialog title={key === undefined ? "Add an item" : `Edit ${key}`} onClose={onClose}>
      <Form action={action} onSubmit={() => send("PUT", readDraft(schema, draft))} buttons={buttons}>
        <SchemaFields schema={schema} draft={draft} onChange={setDraft} />
        {key !== undefined && (
          <p className="hint">This is saved as plain JSON. A Date or Map that the item holds loses its type.</p>
        )}
      </Form>
    </Dialog>
  );
}
