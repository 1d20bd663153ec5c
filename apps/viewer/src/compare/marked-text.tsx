import { diffWordsWithSpace } from "diff";
import { createElement, Fragment, type ReactNode, useMemo, useState } from "react";
import { LongText } from "../ui/paged.tsx";

/** Which column something is in. */
export type Column = "left" | "right";

/** The diff gives up after this many changed words, because its cost is quadratic. */
const MOST_EDITS = 200;
/** How many equal characters show on each side of a change. */
const MARGIN = 120;

function Unchanged({ text }: { text: string }): ReactNode {
  const [whole, setWhole] = useState(false);
  if (whole || text.length < MARGIN * 3) return text;
  return (
    <>
      {text.slice(0, MARGIN)}{" "}
      <button type="button" className="more" onClick={() => setWhole(true)}>
        … show the text between …
      </button>{" "}
      {text.slice(-MARGIN)}
    </>
  );
}

/** One of two texts, with the words marked that the other lacks. */
export function MarkedText({ left, right, column }: { left: string; right: string; column: Column }): ReactNode {
  const runs = useMemo(
    () => (left && right ? diffWordsWithSpace(left, right, { maxEditLength: MOST_EDITS }) : undefined),
    [left, right],
  );
  const pieces = runs
    ?.filter(({ added, removed }) => !(column === "left" ? added : removed))
    .map(({ added, removed, value }) =>
      added || removed
        ? createElement("mark", null, createElement(LongText, { text: value, limit: 2000 }))
        : createElement(Unchanged, { text: value }),
    );
  return (
    <p className="prose">
      {pieces ? (
        createElement(Fragment, null, ...pieces)
      ) : (
        <LongText text={column === "left" ? left : right} limit={1200} />
      )}
    </p>
  );
}
