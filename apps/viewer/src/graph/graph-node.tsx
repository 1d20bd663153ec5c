import { Handle, type Node, type NodeProps, Position } from "@xyflow/react";
import { memo, type ReactNode } from "react";
import { StepIntoNode } from "../inner/step-into.tsx";
import { type DiagramNode, isTerminal } from "../model/diagram.ts";
import { START } from "../model/node-id.ts";
import type { NodeProgress } from "../model/progress.ts";
import { IconButton } from "../ui/button.tsx";
import { formatCount, formatDuration, plural } from "../ui/format.ts";
import { StatusIcon, statusName } from "../ui/status.tsx";
import { WaitLabel } from "../waits/time-left.tsx";

/** What a drawn node is given. */
export type FlowNode = Node<{
  node: DiagramNode;
  progress: NodeProgress | undefined;
  open: boolean;
  chosen: boolean;
  onSelect: (id: string | undefined) => void;
  onToggle: (id: string) => void;
}>;

function timesOf({ time, visits }: NodeProgress): string[] {
  if (time === undefined) return [];
  const total = formatDuration(time.total);
  return visits > 1 && time.total >= 1 ? [total, `slowest ${formatDuration(time.slowest)}`] : [total];
}

function outcomeOf(progress: NodeProgress): string[] {
  const { status, sends, handled } = progress;
  if (handled) return ["Failed, and handled"];
  if (sends === undefined) return status === "done" ? timesOf(progress) : [statusName(status)];
  const all = plural(sends.total, "Send");
  if (status === "done") return [all, ...timesOf(progress)];
  return [sends.failed > 0 ? `${formatCount(sends.failed)} of ${all} failed` : `${formatCount(sends.done)} of ${all}`];
}

/** What is said below a node's name. The slowest of its visits, and what follows that, go on a second line. */
function captionOf(node: DiagramNode, progress: NodeProgress | undefined): string {
  if (progress === undefined)
    return node.breakpoint ? `Pauses ${node.breakpoint.replace(",", " and ")}` : node.subgraph ? "Subgraph" : "";
  const { retries } = progress;
  const tries = retries > 0 ? [`${retries} ${retries === 1 ? "retry" : "retries"}`] : [];
  return [...outcomeOf(progress), ...tries].join(" · ").replace(" · slowest", " in all\nslowest");
}

function Card({ node, progress, open, chosen, onSelect, onToggle }: FlowNode["data"]): ReactNode {
  const sends = progress?.sends;
  const caption = captionOf(node, progress);
  return (
    <div
      className="node"
      data-status={progress?.status}
      data-current={progress?.current}
      data-open={open}
      data-stacked={!open && sends !== undefined && sends.total > 1}
    >
      <button
        type="button"
        className="node-face"
        aria-pressed={chosen}
        onClick={() => onSelect(chosen ? undefined : node.id)}
      >
        <StatusIcon status={progress?.status} />
        <span>
          <strong className="clip" title={node.name}>
            {node.name}
          </strong>
          <small className="clip" title={caption}>
            {caption}
          </small>
        </span>
      </button>
      <StepIntoNode id={node.id} />
      {node.subgraph && (
        <IconButton
          icon={open ? "collapse" : "expand"}
          label={`${open ? "Collapse" : "Expand"} ${node.name}`}
          onClick={() => onToggle(node.id)}
        />
      )}
      {progress !== undefined && progress.visits > 1 && (
        <span className="node-visits">×{formatCount(progress.visits)}</span>
      )}
      {progress?.wait && !open && (
        <span className="node-wait clip">
          <WaitLabel wait={progress.wait} />
        </span>
      )}
      {sends && sends.done < sends.total && <progress value={sends.done} max={sends.total} />}
    </div>
  );
}

/** A node, an open subgraph's frame, or a graph's start or end. */
export const GraphNode = memo(({ data }: NodeProps<FlowNode>) => (
  <>
    <Handle type="target" position={Position.Top} isConnectable={false} />
    {isTerminal(data.node) ? (
      <div className="terminal" data-reached={data.progress !== undefined}>
        {data.node.name === START ? "Start" : "End"}
      </div>
    ) : (
      <Card {...data} />
    )}
    <Handle type="source" position={Position.Bottom} isConnectable={false} />
  </>
));
