import { type ReactNode, useState } from "react";
import { Form } from "../forms/form.tsx";
import type { StoreItem } from "../server/resources.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { useAction } from "../ui/use-async.ts";
import { parseJson, prettyJson } from "../values/json.ts";
import { JsonTree } from "../values/json-tree.tsx";
import type { Address, Conflict, Items } from "./items.ts";

interface ItemDialogProps {
  items: Items;
  /** The item to edit. Without one, an item is added. */
  item: StoreItem | undefined;
  /** Where a new item goes at first. */
  namespace: string[];
  onChange: () => void;
  onClose: () => void;
}

type Texts = Record<"Namespace" | "Key" | "Value", string>;

function readAddress({ Namespace, Key }: Texts): Address {
  const namespace = parseJson(Namespace, "The namespace");
  if (!Array.isArray(namespace) || namespace.length === 0 || namespace.some((label) => typeof label !== "string")) {
    throw new Error('The namespace must be a list of one or more labels, such as ["users", "ada"].');
  }
  if (Key === "") throw new Error("The key is required.");
  return { namespace, key: Key };
}

function readValue({ Value }: Texts): unknown {
  const value = parseJson(Value, "The value");
  if (value === null) throw new Error("The value cannot be null.");
  return value;
}

function Confirmation({ title, text, item }: { title: string; text: string; item?: StoreItem | null }): ReactNode {
  return (
    <section className="store-confirmation" role="alert">
      <strong>{title}</strong>
      <p>{text}</p>
      {item && <JsonTree value={item.value} open={3} />}
    </section>
  );
}

function ConflictNotice({ theirs, edited }: Conflict & { edited: StoreItem | undefined }): ReactNode {
  if (theirs === null) {
    const kept = edited?.typed_copy === undefined ? "is plain JSON" : "keeps its types,";
    const text = `Nothing was saved. If you add it again, it ${kept} with the store's default expiry and index.`;
    return <Confirmation title="This item has been deleted, or has expired" text={text} />;
  }
  const title = !edited ? "An item with this key already exists" : "Someone else has changed this item";
  return (
    <Confirmation
      title={title}
      text="Your change was not made, and your text is kept. The item now holds:"
      item={theirs}
    />
  );
}

/** Adds, edits or deletes an item of the store. It asks before it replaces or deletes anything unseen. */
export function ItemDialog({ items, item, namespace, onChange, onClose }: ItemDialogProps): ReactNode {
  const [texts, setTexts] = useState<Texts>({
    Namespace: namespace.length > 0 ? JSON.stringify(namespace) : "",
    Key: "",
    Value: prettyJson(item?.value),
  });
  const [conflict, setConflict] = useState<Conflict>();
  const [deleting, setDeleting] = useState(false);
  const action = useAction();
  const latest = conflict ? conflict.theirs : (item ?? null);

  function settle(found: Conflict | undefined): void {
    onChange();
    setDeleting(false);
    if (found) setConflict(found);
    else onClose();
  }
  const save = async (seen: StoreItem | null): Promise<void> =>
    settle(await items.put(item ?? readAddress(texts), seen, readValue(texts), item));

  function field(name: keyof Texts, placeholder: string): ReactNode {
    const Control = name === "Value" ? "textarea" : "input";
    function onEdit({ target }: { target: { value: string } }): void {
      setTexts({ ...texts, [name]: target.value });
      if (name !== "Value") setConflict(undefined);
    }
    return (
      <div className="field">
        <label className="field-head" htmlFor={`item-${name}`}>
          {name}
        </label>
        <Control
          id={`item-${name}`}
          className="code"
          spellCheck={false}
          placeholder={placeholder}
          value={texts[name]}
          onChange={onEdit}
        />
      </div>
    );
  }

  // The React keys make new buttons for each confirmation, so that the focus does not move from "Save" to the confirming button.
  const buttons =
    deleting && latest ? (
      <>
        <Button
          key="confirm"
          icon="trash"
          tone="danger"
          onClick={() => action.run(async () => settle(await items.remove(latest)))}
        >
          Delete for good
        </Button>
        <Button key="keep" autoFocus onClick={() => setDeleting(false)}>
          Keep it
        </Button>
      </>
    ) : (
      <>
        {item && latest && (
          <Button key="delete" icon="trash" tone="danger" onClick={() => setDeleting(true)}>
            Delete
          </Button>
        )}
        {conflict ? (
          <Button key="replace" tone="primary" onClick={() => action.run(() => save(latest))}>
            {latest ? "Replace it with mine" : "Add it again"}
          </Button>
        ) : (
          <Button key="save" type="submit" tone="primary">
            Save
          </Button>
        )}
      </>
    );
  return (
    <Dialog title={item ? `Edit ${item.key}` : "Add an item"} onClose={onClose}>
      <Form action={action} onSubmit={() => deleting || conflict || save(latest)} buttons={buttons}>
        <div className="fields">
          {!item && field("Namespace", '["users", "ada"]')}
          {!item && field("Key", "")}
          {field("Value", '{ "text": "Likes pizza" }')}
        </div>
        {!items.versioned ? (
          <p className="hint">
            This store has no versions. Saving resets an item's expiry and index setting, and can replace a write that
            is made at the same moment.
          </p>
        ) : (
          item &&
          latest && (
            <p className="hint">
              The item keeps its expiry, its index setting, and the types of its parts, such as Date and Map.
            </p>
          )
        )}
        {deleting ? (
          <Confirmation title="Delete this item?" text="This cannot be undone." />
        ) : (
          conflict && <ConflictNotice {...conflict} edited={item} />
        )}
      </Form>
    </Dialog>
  );
}
