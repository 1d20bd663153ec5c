import { type Edge, EdgeLabelRenderer, type EdgeProps } from "@xyflow/react";
import { memo } from "react";
import { formatCount } from "../ui/format.ts";
import { type PlacedEdge, type Point, pathThrough } from "./layout.ts";

/** What a drawn edge is given. */
export type FlowEdge = Edge<{ placed: PlacedEdge; count: number; state: "idle" | "taken" | "current" | "flowing" }>;

function arrowAt(points: readonly Point[]): string {
  const [from, tip] = points.slice(-2) as [Point, Point];
  return `translate(${tip.x} ${tip.y}) rotate(${(Math.atan2(tip.y - from.y, tip.x - from.x) * 180) / Math.PI})`;
}

/** An edge along the route that the layout gave it, with its condition and how often it was taken. */
export const GraphEdge = memo(({ data }: EdgeProps<FlowEdge>) => {
  if (data === undefined) return null;
  const { placed, count, state } = data;
  const { edge, points, label } = placed;
  return (
    <g className="edge" data-state={state} data-conditional={edge.conditional}>
      <path className="edge-line" d={pathThrough(points)} />
      <path className="edge-arrow" d="M0 0-8 4-8-4z" transform={arrowAt(points)} />
      {(edge.label !== undefined || count > 1) && (
        <EdgeLabelRenderer>
          <div className="edge-label" data-state={state} style={{ translate: `${label.x}px ${label.y}px` }}>
            {edge.label !== undefined && <span className="clip">{edge.label}</span>}
            {count > 1 && <b>×{formatCount(count)}</b>}
          </div>
        </EdgeLabelRenderer>
      )}
    </g>
  );
});
