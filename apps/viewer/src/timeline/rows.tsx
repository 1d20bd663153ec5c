import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import type { Span } from "../model/thread.ts";
import { formatDuration } from "../ui/format.ts";
import { useKeys } from "../ui/use-keys.ts";
import { VirtualList } from "../ui/virtual-list.tsx";
import { isFiltering, type TreeRow } from "./arrange.ts";
import { SpanRow } from "./span-row.tsx";
import type { Arranging } from "./use-arrangement.ts";

interface RowsProps {
  rows: TreeRow[];
  duration: number;
  arranging: Arranging;
  /** The places on the branch of the first step that has rows, and of the scrubber. */
  skipped: number;
  current: number;
  selected: Span | undefined;
  /** Changes whenever the reader goes somewhere, even to where they were. */
  place: unknown;
  onPick: (row: TreeRow) => void;
}

const keyOf = ({ key }: TreeRow): string => key;

/** The axis and the rows. The keyboard moves a cursor, whose row has the focus. */
export function Rows({ rows, duration, arranging, skipped, current, selected, place, onPick }: RowsProps): ReactNode {
  const { order, filter, isOpen, toggle } = arranging;
  const [moved, setMoved] = useState<{ key: string; place: unknown }>();
  // A row far from view is drawn only after the scroll to it, and can take the focus no sooner.
  const toFocus = useRef<string>(undefined);
  const flat = isFiltering(filter);
  const cursorKey = moved !== undefined && moved.place === place ? moved.key : selected?.key;
  const cursor = rows.findIndex(({ key }) => key === cursorKey);
  const inStep = order === "start" && !flat ? rows.findIndex(({ index }) => index + skipped === current) : 0;

  function moveTo(row: TreeRow | undefined): void {
    if (row === undefined) return;
    toFocus.current = row.key;
    setMoved({ key: row.key, place });
  }
  const move = (by: number): void => moveTo(rows[cursor < 0 ? Math.max(inStep, 0) : cursor + by]);
  function toggleRow(row: TreeRow | undefined): void {
    if (flat || row === undefined) return;
    const target = row.below.length > 0 || row.depth === 0 ? row : (row.parent ?? row);
    toggle([target]);
    moveTo(target);
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    move(event.key === "ArrowDown" ? 1 : -1);
  }
  function takeFocus(button: HTMLButtonElement | null): void {
    if (button === null) return;
    toFocus.current = undefined;
    button.focus({ preventScroll: true });
  }
  useKeys({ j: () => move(1), k: () => move(-1), c: () => toggleRow(rows[cursor]) });

  return (
    <>
      <div className="span-row axis" aria-hidden="true">
        <span className="span-step">Step</span>
        <span />
        <span className="span-lane">
          <span>0</span>
          <span>{duration >= 2 && formatDuration(duration / 2)}</span>
          <span>{duration >= 1 && formatDuration(duration)}</span>
        </span>
      </div>
      <VirtualList
        label="Tasks and calls"
        items={rows}
        rowHeight={28}
        uniform
        keyOf={keyOf}
        reveal={cursor < 0 ? inStep : cursor}
        centred={cursor < 0}
        revealAgain={place}
        onKeyDown={onKeyDown}
      >
        {(row) => (
          <SpanRow
            ref={row.key === toFocus.current ? takeFocus : undefined}
            {...{ row, duration, current }}
            number={row.index + skipped}
            selected={row.key === selected?.key}
            open={flat || row.below.length === 0 ? undefined : isOpen(row)}
            onToggle={() => toggleRow(row)}
            onClick={() => onPick(row)}
            onFocus={() => row.key === cursorKey || setMoved({ key: row.key, place })}
          />
        )}
      </VirtualList>
    </>
  );
}
