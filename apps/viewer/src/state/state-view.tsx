import { type ReactNode, useMemo, useState } from "react";
import { START } from "../model/node-id.ts";
import { listNodes } from "../model/steps.ts";
import type { Step } from "../model/thread.ts";
import type { Position } from "../thread/position.ts";
import { Button, CopyButton, Segments } from "../ui/button.tsx";
import { Empty } from "../ui/notice.tsx";
import { Paged } from "../ui/paged.tsx";
import { type Difference, differencesOf } from "../values/differences.ts";
import { ownValue, prettyJson } from "../values/json.ts";
import { JsonTree } from "../values/json-tree.tsx";

function writersOf(step: Step, key: string): string | undefined {
  const by = step.changes.find((change) => change.key === key)?.by;
  if (by === undefined) return undefined;
  if (step.kind === "update") return "an edit";
  return listNodes(by.map((node) => (node === START ? "input" : node))) || undefined;
}

function Line({ difference }: { difference: Difference }): ReactNode {
  return (["before", "after"] as const).map(
    (side) =>
      side in difference && (
        <div key={side} className="diff-line" data-side={side}>
          <span role="img" aria-label={side === "before" ? "Removed" : "Added"}>
            {side === "before" ? "−" : "+"}
          </span>
          {difference.path && <code>{difference.path}</code>}
          <JsonTree value={difference[side]} open={1} />
        </div>
      ),
  );
}

/** One key of the state: its diff at this step, or its value with the step that last wrote it. */
function StateKey({ name, position, whole }: { name: string; position: Position; whole: boolean }): ReactNode {
  const { branch, index, step, seek } = position;
  const [before, after] = [ownValue(step.parent?.values ?? {}, name), ownValue(step.values, name)];
  const differences = useMemo(() => differencesOf(before, after), [before, after]);
  const changed = differences.length > 0;
  const written = branch.findLastIndex((each, at) => at <= index && writersOf(each, name) !== undefined);
  const writers = written < 0 || (changed && written < index) ? undefined : writersOf(branch[written] as Step, name);
  return (
    <section className="state-key" data-changed={changed} aria-label={name}>
      <header>
        <code className="clip">{name}</code>
        {writers !== undefined && (
          <button type="button" className="tag clip" disabled={written === index} onClick={() => seek(written)}>
            by {writers}
            {written < index && ` at step ${written}`}
          </button>
        )}
      </header>
      {changed && !whole ? (
        <Paged key={step.id} items={differences} size={20}>
          {(difference) => <Line key={difference.path} difference={difference} />}
        </Paged>
      ) : (
        <JsonTree value={after} open={1} />
      )}
    </section>
  );
}

/** The state after a step, with the keys that it changed first. */
export function StateView({ position, onEdit }: { position: Position; onEdit: (() => void) | undefined }): ReactNode {
  const { values, parent, kind, answers } = position.step;
  const [mode, setMode] = useState<"Changes" | "Values">("Changes");
  const before = parent?.values ?? {};
  const keys = [...new Set([...Object.keys(values), ...Object.keys(before)])];
  const kept = (key: string): number => Number(ownValue(values, key) === ownValue(before, key));
  if (mode === "Changes") keys.sort((a, b) => kept(a) - kept(b));
  return (
    <>
      <div className="toolbar">
        <Segments choices={["Changes", "Values"]} value={mode} onChange={setMode} />
        <span className="spacer" />
        <CopyButton label="Copy the state as JSON" text={() => prettyJson(values)} />
        {onEdit && (
          <Button icon="edit" onClick={onEdit}>
            Edit and fork
          </Button>
        )}
      </div>
      {keys.length === 0 ? (
        <Empty icon="braces" title="The state is empty at this step" />
      ) : (
        <div className="scroll stack">
          {kind === "open" && <p className="hint">This step has not finished, so this is the state before it.</p>}
          {answers.length > 0 && (
            <section className="state-key" aria-label="Answers">
              <header>Answered in this step</header>
              <JsonTree value={answers.length === 1 ? answers[0] : answers} open={4} />
            </section>
          )}
          <Paged items={keys}>
            {(key) => <StateKey key={key} name={key} position={position} whole={mode === "Values"} />}
          </Paged>
        </div>
      )}
    </>
  );
}
