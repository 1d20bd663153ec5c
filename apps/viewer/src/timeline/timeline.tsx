import { type ReactNode, useEffect, useState } from "react";
import { nameOf } from "../model/node-id.ts";
import { linkedSpan, linkOf } from "../model/span-link.ts";
import { type TimelineRow, timelineOf } from "../model/timeline.ts";
import type { Navigation } from "../shell/route.ts";
import type { Position } from "../thread/position.ts";
import { Button, Segments } from "../ui/button.tsx";
import { formatDuration } from "../ui/format.ts";
import { Empty } from "../ui/notice.tsx";
import { VirtualList } from "../ui/virtual-list.tsx";
import { SpanDetails } from "./span-details.tsx";
import { SpanRow } from "./span-row.tsx";

/** The time now, which moves on while `ticking`. */
function useNow(ticking: boolean): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => setTick((tick) => tick + 1), 100);
    return () => clearInterval(timer);
  }, [ticking]);
  return Date.now();
}

/** The rows of a node's tasks, with all that is below them. */
function rowsOfNode(rows: TimelineRow[], nodeId: string): TimelineRow[] {
  let within = Infinity;
  return rows.filter(({ span, depth }) => {
    if (depth <= within) within = span.nodeId === nodeId ? depth : Infinity;
    return within !== Infinity;
  });
}

/** Tasks, model calls and tool calls against time. `node` narrows it to one node's. */
export function Timeline(props: {
  position: Position;
  navigation: Pick<Navigation, "route" | "adjust">;
  node: string | undefined;
  onClearNode: () => void;
}): ReactNode {
  const { node, position } = props;
  const { thread, branch, index, step, seek } = position;
  const [scope, setScope] = useState<"All steps" | "This step">("All steps");
  const { route, adjust } = props.navigation;
  const skipped = scope === "All steps" ? 0 : index;
  const { rows: all, duration } = timelineOf(scope === "All steps" ? branch : [step], useNow(thread.running.size > 0));
  const rows = node === undefined ? all : rowsOfNode(all, node);
  const selected = linkedSpan(thread, route.span);

  return (
    <>
      <div className="toolbar">
        <Segments choices={["All steps", "This step"]} value={scope} onChange={setScope} />
        {node !== undefined && (
          <Button icon="close" title="Show all nodes" onClick={props.onClearNode}>
            <span className="clip">{nameOf(node)}</span>
          </Button>
        )}
        <span className="legend">
          <span data-kind="task">Task</span>
          <span data-kind="model">Model</span>
          <span data-kind="tool">Tool</span>
        </span>
      </div>
      {rows.length === 0 ? (
        <Empty icon="timeline" title={node === undefined ? "No tasks ran here" : "This node has not run here"} />
      ) : (
        <>
          <div className="span-row axis" aria-hidden="true">
            <span className="span-step">Step</span>
            <span />
            <span className="span-lane">
              <span>0</span>
              <span>{formatDuration(duration / 2)}</span>
              <span>{formatDuration(duration)}</span>
            </span>
          </div>
          <VirtualList
            label="Tasks and calls"
            items={rows}
            rowHeight={28}
            keyOf={({ span }) => span.key}
            reveal={rows.findIndex(({ span }) => (selected ? span === selected : span.step === step))}
            centred={selected === undefined}
          >
            {(row) => (
              <SpanRow
                row={row}
                duration={duration}
                number={row.index + skipped}
                current={index}
                selected={row.span === selected}
                onClick={() => (row.span === selected ? seek(index) : adjust({ span: linkOf(thread, row.span) }))}
              />
            )}
          </VirtualList>
        </>
      )}
      {selected && <SpanDetails key={selected.key} thread={thread} span={selected} onClose={() => seek(index)} />}
    </>
  );
}
