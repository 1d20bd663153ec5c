import { type ReactNode, useState } from "react";
import { statusOf, titleOf } from "../model/steps.ts";
import type { Step } from "../model/thread.ts";
import { timelineOf, timeSpent } from "../model/timeline.ts";
import { Button } from "../ui/button.tsx";
import { formatCount, formatDuration, plural } from "../ui/format.ts";
import { Icon } from "../ui/icon.tsx";
import { StatusIcon, StatusPill } from "../ui/status.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import type { Placed, Side } from "./comparison.ts";

/** One row of a comparison. It is drawn only when it comes into view. */
export interface BoardRow {
  /** Where it is, such as "step 2, agent". */
  place: string;
  differs: boolean;
  heads: () => ReactNode;
  details?: () => ReactNode;
}

const timeOf = (steps: Step[]): number => timelineOf(steps, Date.now()).duration;
const tokensOf = (steps: Step[]): number => steps.reduce((sum, step) => sum + step.tokens, 0);

/** How a step is named in a sentence. */
export const placeOf = ({ step, index }: Placed): string => `step ${index}, ${titleOf(step)}`;

/** A step's number, title and cost, as a link to it. */
export function StepHead(props: { placed: Placed | undefined; side: Side; link: (step: Step) => string }): ReactNode {
  if (props.placed === undefined) return <span className="step-head hint">No such step</span>;
  const { step, index } = props.placed;
  return (
    <a className="step-head" href={props.link(step)} title="Show this step">
      <small>{index}</small>
      <StatusIcon status={statusOf(props.side.thread, step)} />
      <strong className="clip">{titleOf(step)}</strong>
      <small className="step-cost">
        {[timeSpent([step]), step.tokens > 0 && plural(step.tokens, "token")].filter(Boolean).join(" · ")}
      </small>
    </a>
  );
}

/** A branch's status, steps, time and tokens, with how far they are from those of another. */
export function Totals({ side: { thread, branch }, against }: { side: Side; against?: Side }): ReactNode {
  const [last, time] = [branch.at(-1), timeSpent(branch)];
  const isExact = (steps: Step[]): boolean => timeSpent(steps) === formatDuration(timeOf(steps));
  function change(measure: (steps: Step[]) => number, format: (amount: number) => string): ReactNode {
    const by = against === undefined ? 0 : Math.round(measure(branch) - measure(against.branch));
    return by !== 0 && <small> ({`${by > 0 ? "+" : "−"}${format(Math.abs(by))}`})</small>;
  }
  return (
    <p className="compare-totals">
      {last && <StatusPill status={statusOf(thread, last)} />}
      <span>{plural(branch.length, "step")}</span>
      {time && (
        <span title="Time spent running">
          {time}
          {against && isExact(branch) && isExact(against.branch) && change(timeOf, formatDuration)}
        </span>
      )}
      {tokensOf([...branch, ...(against?.branch ?? [])]) > 0 && (
        <span>
          {plural(tokensOf(branch), "token")}
          {change(tokensOf, formatCount)}
        </span>
      )}
    </p>
  );
}

/** The two sides' pickers and totals, above their columns. */
export function Heads({ left, right }: { left: ReactNode; right: ReactNode }): ReactNode {
  return (
    <div className="compare-pair compare-heads">
      <section aria-label="Left side">{left}</section>
      <section aria-label="Right side">{right}</section>
    </div>
  );
}

/** The rows of a comparison under its verdict. It opens at the first difference. */
export function Board({ rows, same, notes }: { rows: BoardRow[]; same: string; notes?: ReactNode }): ReactNode {
  const [onlyDifferences, setOnlyDifferences] = useState(false);
  const [jumps, setJumps] = useState(0);
  const different = rows.filter(({ differs }) => differs);
  const [first] = different;
  const shown = [...rows.entries()].filter(([, row]) => row.differs || !onlyDifferences || first === undefined);
  return (
    <>
      <div className="verdict" data-status={first ? "waiting" : "done"}>
        <Icon name={first ? "compare" : "check"} />
        <strong>{first ? `First difference: ${first.place}` : same}</strong>
        {different.length > 1 && <span className="hint">and {formatCount(different.length - 1)} more after it</span>}
        <span className="spacer" />
        {first && (
          <>
            <label className="check">
              <input
                type="checkbox"
                checked={onlyDifferences}
                onChange={(event) => setOnlyDifferences(event.target.checked)}
              />
              Only differences
            </label>
            <Button onClick={() => setJumps(jumps + 1)}>Go to the first</Button>
          </>
        )}
      </div>
      {notes}
      <VirtualList
        revealAgain={jumps}
        label="Steps"
        items={shown}
        rowHeight={40}
        keyOf={([index]) => String(index)}
        reveal={shown.findIndex(([, row]) => row === first)}
        atTop
      >
        {([, row]) => (
          <article className="compare-row" data-differs={row.differs} aria-label={row.place}>
            {row === first && <p className="first-difference">First difference</p>}
            <div className="compare-pair">{row.heads()}</div>
            {row.details?.()}
          </article>
        )}
      </VirtualList>
    </>
  );
}
