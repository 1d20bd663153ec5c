import type { ReactNode } from "react";
import { type Segment, statusOf, titleOf } from "../model/steps.ts";
import type { Step } from "../model/thread.ts";
import type { Route } from "../shell/route.ts";
import type { Position } from "../thread/position.ts";
import { Button } from "../ui/button.tsx";
import { plural } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { StatusIcon, statusName } from "../ui/status.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";

/** The first and last few steps of a segment. */
function pathOf({ last, from, to }: Segment): string {
  const steps: Step[] = [];
  for (let at: Step | undefined = last; at && steps.length <= to - from; at = at.parent) steps.push(at);
  const titles = (some: Step[]): string[] => some.toReversed().map(titleOf);
  return (steps.length > 5 ? [...titles(steps.slice(-2)), "…", ...titles(steps.slice(0, 2))] : titles(steps)).join(
    " → ",
  );
}

interface ForkTreeProps {
  position: Position;
  forks: Segment[];
  onPick: (route: Route) => void;
  onEdit: (() => void) | undefined;
}

/** The thread's forks as a tree. Picking one shows it in every view. */
export function ForkTree({ position: { thread, branch, index }, forks, onPick, onEdit }: ForkTreeProps): ReactNode {
  const ends = forks.filter(({ last }) => last.children.length === 0).length;
  function row(segment: Segment): ReactNode {
    const { first, last, from, to, rails } = segment;
    const shown = branch[from] === first;
    const isEnd = last.children.length === 0;
    const status = statusOf(thread, last);
    const edited = first.kind === "update" ? first.changes.map(({ key }) => key).join(", ") : "";
    return (
      <div className="fork-row">
        {[...rails.entries()].slice(-8).map(([level, more]) => (
          <i key={level} data-more={more} data-joins={level === rails.length - 1} />
        ))}
        <button
          type="button"
          className="fork"
          data-shown={shown}
          aria-current={shown && index >= from && index <= to}
          onClick={() =>
            onPick(isEnd ? { fork: last === thread.head ? undefined : last.id, step: undefined } : { step: last.id })
          }
        >
          {isEnd ? <StatusIcon status={status} /> : <Icon name="branch" />}
          <span className="fork-head">
            <strong>{from === to ? `Step ${from}` : `Steps ${from}–${to}`}</strong>
            {isEnd && status !== "done" && <small aria-hidden="true">{statusName(status)}</small>}
            {edited && <span className="tag clip">edited {edited}</span>}
            {last === thread.head && <span className="tag">latest</span>}
            <span className="spacer" />
            <small>{new Date(first.time).toLocaleTimeString()}</small>
          </span>
          <small className="clip">{pathOf(segment)}</small>
        </button>
      </div>
    );
  }
  return (
    <>
      <div className="toolbar">
        <span className="hint">{ends > 1 ? plural(ends, "fork") : "This thread has not been forked."}</span>
        <span className="spacer" />
        {onEdit && (
          <Button icon="branch" onClick={onEdit}>
            Fork from step {index}
          </Button>
        )}
      </div>
      <VirtualList label="Forks" items={forks} rowHeight={68} keyOf={({ first }) => first.id}>
        {row}
      </VirtualList>
    </>
  );
}
