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

interface EditDialogProps {
  checkpointId: string;
  /** The inner graph that the checkpoint is of, if it is not the thread's own. */
  checkpointNs?: string;
  /** The nodes that have begun from the checkpoint and not finished, if any. */
  unfinished?: string;
  diagram: Diagram;
  driver: Driver;
  stored: Stored;
  onClose: () => void;
}

/** Replaces some keys of the state at a checkpoint, and runs on from there as a fork. */
export function EditDialog({
  checkpointId,
  checkpointNs,
  unfinished,
  diagram,
  driver,
  stored,
  onClose,
}: EditDialogProps): ReactNode {
  const checkpoint = { checkpoint_id: checkpointId, checkpoint_ns: checkpointNs };
  const [load] = useState(() => () => stored.read(checkpoint));
  const { value: state, error } = useLoaded(load);
  const [edits, setEdits] = useState(new Map<string, string>());
  const [asNode, setAsNode] = useState("");
  const action = useAction();
  // The dialog takes the focus as it opens, so it waits for its fields.
  if (state === undefined && error === undefined) return null;

  const changed = [...edits].filter(([key, text]) => text !== prettyJson(state?.values[key]));
  const nodes = [...diagram.nodes.values()].filter((node) => node.parent === undefined && !isTerminal(node));

  function save(): Promise<string> {
    const values = Object.fromEntries(changed.map(([key, text]) => [key, parseJson(text, key)]));
    return stored.edit({ checkpoint, values, as_node: asNode || undefined });
  }
  async function saveAndRun(): Promise<void> {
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
      <Button disabled={changed.length === 0} onClick={() => action.run(() => save().then(onClose))}>
        Fork only
      </Button>
      <Button type="submit" tone="primary" icon="branch" disabled={state === undefined}>
        Fork and run
      </Button>
    </>
  );
  return (
    <Dialog title="Edit the state and fork" onClose={onClose}>
      <Form action={action} onSubmit={saveAndRun} buttons={buttons}>
        <p className="hint">
          An edited key is replaced, not passed to its reducer. Dates, Maps, messages and the like keep their types.
          {unfinished
            ? ` What is unfinished (${unfinished}) goes on from the edit, with its interrupts and finished calls. A graph that has begun within it keeps its own state: step into it to edit that.`
            : " Any steps that followed are kept as another fork."}
          {checkpointNs &&
            " The graphs above go on from this one's new result, and the other tasks of their steps run again."}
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
      </Form>
    </Dialog>
  );
}
