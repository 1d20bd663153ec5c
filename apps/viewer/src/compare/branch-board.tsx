import { type ReactNode, useMemo } from "react";
import { HeldImages } from "../content/picture.tsx";
import type { Step } from "../model/thread.ts";
import { Paged } from "../ui/paged.tsx";
import { Board, type BoardRow, placeOf, StepHead } from "./board.tsx";
import { compareBranches, type Placed, type Side, type StepDifference } from "./comparison.ts";
import { DifferenceView } from "./difference-view.tsx";

/** A side, with the address of each of its steps. */
export type LinkedSide = Side & { link: (step: Step) => string };

/** Changes whenever a branch does. A thread is mutated in place, so comparing references would miss changes. */
const versionOf = ({ thread, branch }: Side): string =>
  [branch.at(-1)?.id, thread.spanCount, thread.running.size, thread.steps.size].join();

/** Two branches, step by step. */
export function BranchBoard({ left, right }: { left: LinkedSide; right: LinkedSide }): ReactNode {
  const version = `${versionOf(left)} ${versionOf(right)}`;
  const { rows, outcome, incomplete, normalizer } = useMemo(
    () => compareBranches(left, right),
    [left.thread, right.thread, version],
  );
  const images = { get: (id: string) => left.thread.images.get(id) ?? right.thread.images.get(id) };
  const list = (contrasts: StepDifference[]): ReactNode => (
    <Paged items={contrasts} size={8}>
      {(contrast, index) => <DifferenceView key={index} contrast={contrast} normalizer={normalizer} />}
    </Paged>
  );
  const steps = rows.map(
    (row): BoardRow => ({
      place: placeOf((row.left ?? row.right) as Placed),
      differs: row.differs,
      heads: () => (
        <>
          <StepHead placed={row.left} side={left} link={left.link} />
          <StepHead placed={row.right} side={right} link={right.link} />
        </>
      ),
      details: () => (
        <>
          {list(row.contrasts)}
          {row.carried && <p className="compare-note">The models were also sent differences that are shown above.</p>}
        </>
      ),
    }),
  );
  const end: BoardRow = {
    place: "the state at the end",
    differs: true,
    heads: () => <strong className="step-head">The state at the end</strong>,
    details: () => list(outcome),
  };
  return (
    <HeldImages value={images}>
      <Board
        rows={outcome.length > 0 ? [...steps, end] : steps}
        same="No difference, apart from ids and times"
        notes={
          incomplete && <p className="compare-note">Some model requests were not kept, so they are not compared.</p>
        }
      />
    </HeldImages>
  );
}
