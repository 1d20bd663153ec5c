import type { Json } from "@pawl/trace/format";
import type { ReactNode } from "react";
import type { Span, Step, Written } from "../model/thread.ts";
import { authorsOf, touches, type Writer, writersOf } from "../model/writers.ts";
import type { Position } from "../thread/position.ts";
import { formatCount, plural } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { Paged } from "../ui/paged.tsx";
import { ownValue, preview } from "../values/json.ts";
import { JsonTree } from "../values/json-tree.tsx";

const MOST_SUMMARY = 40;
const OPS = { overwrite: "replaced", patch: "edited" };

function WrittenValue({ write: { op, value } }: { write: Written }): ReactNode {
  return (
    <div className="written">
      {op && <span className="tag">{OPS[op]}</span>}
      {value !== undefined ? (
        <JsonTree value={value} open={0} />
      ) : (
        op === undefined && <span className="hint">The value was not recorded</span>
      )}
    </div>
  );
}

/** What a task or tool wrote, key by key. */
export function SpanWrites({ span: { writes, wrote = [], handed = [] } }: { span: Span }): ReactNode {
  const all = [...(writes ?? wrote.map((key) => ({ key, value: undefined }))), ...handed];
  if (all.length === 0) return null;
  return (
    <div className="writes">
      <h3>Wrote</h3>
      <Paged items={all}>
        {(write, index) => (
          <div key={index} className="write">
            <code className="clip">
              {write.key}
              {index >= all.length - handed.length && <span className="hint"> of the parent</span>}
            </code>
            <WrittenValue write={write} />
          </div>
        )}
      </Paged>
    </div>
  );
}

/** Some writes to one key. Each writer leads to its row, in the graph and at the step where it ran. */
export function Writers({ writers, position }: { writers: readonly Writer[]; position: Position }): ReactNode {
  return (
    <ul className="writes" aria-label="Writers">
      <Paged items={writers} size={10}>
        {(writer, index) => (
          <li key={index} className="write" data-indirect={writer.indirect}>
            <button
              type="button"
              className="writer"
              title={writer.indirect ? "Written within an inner graph, whose caller wrote another value" : "Go to it"}
              onClick={() => position.reveal(writer.span)}
            >
              {writer.span.kind === "tool" && <Icon name="tool" />}
              <span>
                {writer.path.length > 1 && <small>{`${writer.path.slice(0, -1).join(" › ")} › `}</small>}
                {writer.span.name}
                {writer.sent !== undefined && <small className="writer-sent clip">{preview(writer.sent)}</small>}
              </span>
            </button>
            <WrittenValue write={writer} />
          </li>
        )}
      </Paged>
    </ul>
  );
}

/** The start of a long list is the same at every step, so its length says more. */
function summaryOf(value: Json): string {
  const line = preview(value);
  return Array.isArray(value) && line.length > MOST_SUMMARY ? plural(value.length, "item") : line;
}

function HistoryStep({ name, position, at }: { name: string; position: Position; at: number }): ReactNode {
  const step = position.branch[at] as Step;
  const writers = writersOf(step, name);
  const value = ownValue(step.values, name);
  const author = writers.length > 0 ? undefined : authorsOf(step, name, writers);
  return (
    <li aria-current={at === position.index ? "step" : undefined}>
      <button type="button" className="history-step" onClick={() => position.seek(at)}>
        <strong>Step {formatCount(at)}</strong>
        {writers.length === 0 && <span className="clip">{author ? `by ${author}` : "its default"}</span>}
        <code className="clip">
          {step.kind === "open" ? "not applied" : value === undefined ? "removed" : `→ ${summaryOf(value)}`}
        </code>
      </button>
      {writers.length > 0 && <Writers writers={writers} position={position} />}
    </li>
  );
}

/** Every step of the branch that wrote a key, newest first, with its writers and the value that it left. */
export function KeyHistory({ name, position }: { name: string; position: Position }): ReactNode {
  const places = position.branch.flatMap((step, at) => (touches(step, name) ? at : [])).reverse();
  return (
    <ol className="history" aria-label={`History of ${name}`}>
      <Paged items={places} size={10}>
        {(at) => <HistoryStep key={at} name={name} position={position} at={at} />}
      </Paged>
    </ol>
  );
}
