import { createContext, type ReactNode, use, useMemo, useState } from "react";
import { authorsOf, touches, writersOf } from "../model/writers.ts";
import type { Position } from "../thread/position.ts";
import { Button, CopyButton, IconButton, Segments } from "../ui/button.tsx";
import { Empty } from "../ui/notice.tsx";
import { Paged } from "../ui/paged.tsx";
import { type Difference, differencesOf } from "../values/differences.ts";
import { ownValue, prettyJson } from "../values/json.ts";
import { JsonTree } from "../values/json-tree.tsx";
import { KeyHistory, Writers } from "./writes.tsx";

/** Whether the last step of a finished run shows its whole state, until the reader chooses otherwise. */
export const OpensOnResult = createContext(false);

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
  const written = branch.findLastIndex((each, at) => at <= index && each.kind !== "open" && touches(each, name));
  const last = written < 0 || (changed && written < index) ? undefined : branch[written];
  const writers = last ? writersOf(last, name) : [];
  const authors = last && authorsOf(last, name, writers);
  const [history, setHistory] = useState(false);
  const several = written === index && !whole && (writers.length > 1 || writers.some(({ path }) => path.length > 1));
  return (
    <section className="state-key" data-changed={changed} aria-label={name}>
      <header>
        <code className="clip">{name}</code>
        {authors !== undefined && (
          <button type="button" className="tag clip" disabled={written === index} onClick={() => seek(written)}>
            by {authors}
            {written < index && ` at step ${written}`}
          </button>
        )}
        <IconButton
          icon="history"
          label={`History of ${name}`}
          aria-pressed={history}
          onClick={() => setHistory(!history)}
        />
      </header>
      {changed && !whole ? (
        <Paged key={step.id} items={differences} size={20}>
          {(difference) => <Line key={difference.path} difference={difference} />}
        </Paged>
      ) : (
        <JsonTree value={after} open={1} />
      )}
      {history ? (
        <KeyHistory name={name} position={position} />
      ) : (
        several && <Writers writers={writers} position={position} />
      )}
    </section>
  );
}

/** The state after a step, with the keys that it changed first. */
export function StateView({ position, onEdit }: { position: Position; onEdit: (() => void) | undefined }): ReactNode {
  const { values, parent, kind, answers, ending } = position.step;
  const [chosen, setMode] = useState<"Changes" | "Values">();
  const isResult = use(OpensOnResult) && position.step.children.length === 0 && position.status === "done";
  const mode = chosen ?? (isResult ? "Values" : "Changes");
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
          {kind === "open" && (
            <p className="hint">
              This step {ending?.status === "handoff" ? "handed over to the parent graph" : "has not finished"}, so this
              is the state before it.
            </p>
          )}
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
