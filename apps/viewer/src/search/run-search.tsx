import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { labelOf, pathTo } from "../model/inner.ts";
import { branchThrough } from "../model/steps.ts";
import type { Step } from "../model/thread.ts";
import type { Navigation } from "../shell/route.ts";
import type { Position } from "../thread/position.ts";
import { IconButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { formatCount } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { useKeys } from "../ui/use-keys.ts";
import { VirtualList } from "../ui/virtual-list.tsx";
import { excerptOf } from "./excerpt.ts";
import { type Hit, type Passage, search } from "./search.ts";

/** The step of a passage in words, and the inner graphs that it is within. */
function placeOf({ step, span }: Passage, branch: Step[]): string {
  const index = branch.indexOf(step);
  const within = span?.inner ? `, in ${pathTo(span.inner).map(labelOf).join(" › ")}` : "";
  return index < 0
    ? `Step ${formatCount(branchThrough(step).indexOf(step))} of another fork${within}`
    : `Step ${formatCount(index)}${within}`;
}

function HitText({ hit: { passage, at, length }, branch }: { hit: Hit; branch: Step[] }): ReactNode {
  const { span, label, text } = passage;
  const { before, match, after } = excerptOf(text, at, length);
  return (
    <>
      <span className="hit-head" data-kind={span?.kind}>
        <Icon name={span === undefined ? "braces" : span.kind === "task" ? "timeline" : span.kind} />
        <strong className="clip">{span?.name ?? label}</strong>
        <span className="tag">{span === undefined ? "state" : label}</span>
        <small className="clip">{placeOf(passage, branch)}</small>
      </span>
      <span className="hit-text" dir="auto">
        {before}
        <mark>{match}</mark>
        {after}
      </span>
    </>
  );
}

/** What the reader looked for and which hit they were on, which the dialog keeps while it is closed. */
interface Looking {
  query: string;
  cursor: number;
}

interface FinderProps {
  position: Position;
  looking: Looking;
  onChange: (looking: Looking) => void;
  onPick: (passage: Passage) => void;
}

const selectAll = (input: HTMLInputElement | null): void => input?.select();

function Finder({
  position: { thread, branch },
  looking: { query, cursor },
  onChange,
  onPick,
}: FinderProps): ReactNode {
  const id = useId();
  const hits = search(thread, branch, query);
  function onKeyDown(event: KeyboardEvent): void {
    const by = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    const hit = hits[cursor];
    // An input method uses these keys to choose its characters.
    if (by === undefined || hit === undefined || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (by === 0) onPick(hit.passage);
    else onChange({ query, cursor: (cursor + by + hits.length) % hits.length });
  }
  const found = hits.length === 0 ? "Nothing matches." : `${formatCount(cursor + 1)} of ${formatCount(hits.length)}`;
  return (
    <div className="finder">
      <input
        ref={selectAll}
        aria-label="Text to find"
        aria-describedby={`${id}-${cursor}`}
        placeholder="Text to find"
        enterKeyHint="go"
        value={query}
        onChange={(event) => onChange({ query: event.target.value, cursor: 0 })}
        onKeyDown={onKeyDown}
      />
      <small role="status">
        {query.trim() === "" ? "Finds names, messages, arguments, results, errors and state values." : found}
      </small>
      {hits.length > 0 && (
        <VirtualList
          label="Matches"
          items={hits}
          rowHeight={54}
          keyOf={({ passage }) => keyOf(passage)}
          reveal={cursor}
        >
          {(hit, index) => (
            <button
              type="button"
              id={`${id}-${index}`}
              className="hit"
              aria-current={index === cursor}
              onClick={() => {
                onChange({ query, cursor: index });
                onPick(hit.passage);
              }}
            >
              <HitText hit={hit} branch={branch} />
            </button>
          )}
        </VirtualList>
      )}
    </div>
  );
}

const keyOf = ({ step, span, label }: Passage): string => `${span?.key ?? step.id} ${label}`;

/** The button that searches a thread's runs, and its dialog. A hit leads to its row, or to its step. */
export function RunSearch({ position, adjust }: { position: Position; adjust: Navigation["adjust"] }): ReactNode {
  const [open, setOpen] = useState(false);
  const [looking, setLooking] = useState<Looking>({ query: "", cursor: 0 });
  useKeys({ s: () => setOpen(true) });
  function goTo({ step, span, label }: Passage): void {
    setOpen(false);
    if (span !== undefined) position.show(span);
    else adjust({ inside: undefined, step: step.id, view: label === "messages" ? "conversation" : "state" });
  }
  return (
    <>
      <IconButton icon="search" label="Search this run" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Search this run" onClose={() => setOpen(false)}>
          <Finder position={position} looking={looking} onChange={setLooking} onPick={goTo} />
        </Dialog>
      )}
    </>
  );
}
