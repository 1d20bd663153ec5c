import type { JsonObject } from "@pawl/trace/format";
import { type ReactNode, useState } from "react";
import { Form } from "../forms/form.tsx";
import { type Diagram, isTerminal } from "../model/diagram.ts";
import type { Driver, Stored } from "../thread/driver.ts";
import { readOptions } from "../thread/options.ts";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Problem } from "../ui/notice.tsx";
import { useAction, useLoaded } from "../ui/use-async.ts";
import { parseJson, prettyJson } from "../values/json.ts";
import { lossesIn } from "../values/specials.ts";

interface EditDialogProps {
  checkpointId: string;
  /** The state as the trace has it, which unlike the server's JSON tells a Date from a string. */
  shown: JsonObject;
  diagram: Diagram;
  driver: Driver;
  stored: Stored;
  onClose: () => void;
}

const MOST_LISTED = 5;

function LossWarning(props: { losses: string[]; accepted: boolean; onChange: (accepted: boolean) => void }): ReactNode {
  const { losses } = props;
  const more = losses.length > MOST_LISTED ? ` and ${losses.length - MOST_LISTED} more` : "";
  const listed = losses.slice(0, MOST_LISTED).join(", ") + more;
  return (
    <>
      <Problem error={`This edit turns ${listed} into plain JSON. Nodes that expect the original types may fail.`} />
      <label className="check">
        <input type="checkbox" checked={props.accepted} onChange={(event) => props.onChange(event.target.checked)} />
        Save as plain JSON anyway
      </label>
    </>
  );
}

/** Replaces some keys of the state at a checkpoint, and runs on from there as a fork. */
export function EditDialog({ checkpointId, shown, diagram, driver, stored, onClose }: EditDialogProps): ReactNode {
  const [load] = useState(() => () => stored.read(checkpointId));
  const { value: state, error } = useLoaded(load);
  const [edits, setEdits] = useState(new Map<string, string>());
  const [asNode, setAsNode] = useState("");
  const [accepted, setAccepted] = useState<string>();
  const action = useAction();
  // The dialog takes the focus as it opens, so it waits for its fields.
  if (state === undefined && error === undefined) return null;

  const changed = [...edits].filter(([key, text]) => text !== prettyJson(state?.values[key]));
  const losses = changed.flatMap(([key]) => lossesIn(key, shown[key]));
  const blocked = losses.length > 0 && accepted !== losses.join();
  const nodes = [...diagram.nodes.values()].filter((node) => node.parent === undefined && !isTerminal(node));

  function save(): Promise<string> {
    const values = Object.fromEntries(changed.map(([key, text]) => [key, parseJson(text, key)]));
    return stored.edit({ checkpoint_id: checkpointId, values, as_node: asNode || undefined });
  }
  async function saveAndRun(): Promise<void> {
    if (blocked) return;
    const options = readOptions(driver);
    const checkpoint_id = changed.length > 0 || asNode !== "" ? await save() : checkpointId;
    await driver.run({ ...options, input: null, checkpoint_id });
    onClose();
  }
  const buttons = (
    <>
      <select aria-label="Continue as if written by" value={asNode} onChange={(event) => setAsNode(event.target.value)}>
        <option value="">As the last writer</option>
        {nodes.map(({ id, name }) => (
          <option key={id} value={name}>
            As {name}
          </option>
        ))}
      </select>
      <Button disabled={changed.length === 0 || blocked} onClick={() => action.run(() => save().then(onClose))}>
        Fork only
      </Button>
      <Button type="submit" tone="primary" icon="branch" disabled={state === undefined || blocked}>
        Fork and run
      </Button>
    </>
  );
  return (
    <Dialog title="Edit the state and fork" onClose={onClose}>
      <Form action={action} onSubmit={saveAndRun} buttons={buttons}>
        <p className="hint">
          An edited key is replaced, not passed to its reducer. The steps that followed are kept as another fork.
        </p>
        <Problem error={error} />
        <div className="fields">
          {Object.entries(state?.values ?? {}).map(([key, value]) => (
            <label key={key} className="field">
              <span className="field-head">
                {key}
                {changed.some(([name]) => name === key) && <span className="tag">edited</span>}
              </span>
              <textarea
                className="code"
                aria-label={key}
                spellCheck={false}
                value={edits.get(key) ?? prettyJson(value)}
                onChange={(event) => setEdits(new Map(edits).set(key, event.target.value))}
              />
            </label>
          ))}
        </div>
        {losses.length > 0 && (
          <LossWarning
            losses={losses}
            accepted={!blocked}
            onChange={(yes) => setAccepted(yes ? losses.join() : undefined)}
          />
        )}
      </Form>
    </Dialog>
  );
}
