import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useMemo, useState } from "react";
import { nameOf } from "../model/node-id.ts";
import { linkedSpan, linkOf } from "../model/span-link.ts";
import { timelineOf } from "../model/timeline.ts";
import type { Navigation } from "../shell/route.ts";
import type { Position } from "../thread/position.ts";
import { Button, Segments } from "../ui/button.tsx";
import { Empty, Problem } from "../ui/notice.tsx";
import { arrange, findRows, isFiltering, NO_FILTER, rowsOfNode, type TreeRow, treeOf } from "./arrange.ts";
import { Controls } from "./controls.tsx";
import { Rows } from "./rows.tsx";
import { SpanDetails } from "./span-details.tsx";
import { useArrangement } from "./use-arrangement.ts";

/** The time now while `ticking`, and otherwise 0. */
function useNow(ticking: boolean): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => setTick((tick) => tick + 1), 100);
    return () => clearInterval(timer);
  }, [ticking]);
  return ticking ? Date.now() : 0;
}

const rowsAbove = ({ parent }: TreeRow): TreeRow[] => (parent === undefined ? [] : [parent, ...rowsAbove(parent)]);

interface TimelineProps {
  position: Position;
  navigation: Pick<Navigation, "route" | "adjust">;
  /** The node to which the rows are narrowed. */
  node: string | undefined;
  onClearNode: () => void;
}

/** Tasks, model calls and tool calls against time. */
export function Timeline({ position, navigation: { route, adjust }, node, onClearNode }: TimelineProps): ReactNode {
  const { thread, branch, index, step, seek } = position;
  const [scope, setScope] = useState<"All steps" | "This step">("All steps");
  const arranging = useArrangement();
  const skipped = scope === "All steps" ? 0 : index;
  const steps = scope === "All steps" ? branch : [step];
  const now = useNow(thread.running.size > 0);
  // A branch is a new list for each scrub, but its last step says which it is.
  const { whole, duration } = useMemo(() => {
    const { rows, duration } = timelineOf(steps, now);
    return { whole: treeOf(rows), duration };
  }, [thread.revision, steps.at(-1), scope, now]);
  const tree = node === undefined ? whole : rowsOfNode(whole, node);
  const rows = arrange(tree, arranging);
  const selected = linkedSpan(thread, route.span);

  // A link clears any filter or collapse that hides its row. The URL also gets the step, so that deselecting the row stays there.
  const uncover = useEffectEvent(() => {
    if (selected === undefined) return;
    if (route.step === undefined) adjust({ span: route.span, step: step.id });
    const isSelected = ({ key }: TreeRow): boolean => key === selected.key;
    const [row] = findRows(whole, isSelected);
    if (row === undefined || rows.includes(row)) return;
    if (findRows(tree, isSelected).length === 0) onClearNode();
    arranging.setFilter(NO_FILTER);
    arranging.toggle(rowsAbove(row).filter((above) => !arranging.isOpen(above)));
  });
  useLayoutEffect(() => uncover(), [route, selected?.key]);

  function pick({ span, index: at }: TreeRow): void {
    seek(at + skipped);
    if (span !== selected) adjust({ span: linkOf(thread, span), step: branch[at + skipped]?.id });
  }

  const nothing = isFiltering(arranging.filter)
    ? "No task or call matches"
    : node === undefined
      ? "No tasks ran here"
      : "This node has not run here";
  return (
    <>
      <Controls arranging={arranging}>
        <Segments choices={["All steps", "This step"]} value={scope} onChange={setScope} />
        {node !== undefined && (
          <Button icon="close" title="Show all nodes" onClick={onClearNode}>
            <span className="clip">{nameOf(node)}</span>
          </Button>
        )}
      </Controls>
      {route.span !== undefined && selected === undefined && (
        <Problem error="The link names a task or call that is not in this thread." />
      )}
      {rows.length === 0 ? (
        <Empty icon="timeline" title={nothing} />
      ) : (
        <Rows
          key={JSON.stringify([arranging.order, arranging.filter])}
          {...{ rows, duration, arranging, skipped, selected }}
          current={index}
          place={route}
          onPick={pick}
        />
      )}
      {selected && <SpanDetails key={selected.key} thread={thread} span={selected} onClose={() => seek(index)} />}
    </>
  );
}
