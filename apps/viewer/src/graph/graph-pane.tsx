import { Background, ReactFlow } from "@xyflow/react";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import type { Diagram } from "../model/diagram.ts";
import { progressAt } from "../model/progress.ts";
import type { Position } from "../thread/position.ts";
import { Empty } from "../ui/notice.tsx";
import { Camera, MIN_ZOOM } from "./camera.tsx";
import { type FlowEdge, GraphEdge } from "./graph-edge.tsx";
import { type FlowNode, GraphNode } from "./graph-node.tsx";
import { layOut } from "./layout.ts";
import { useStable } from "./use-stable.ts";

const NODE_TYPES = { pawl: GraphNode };
const EDGE_TYPES = { pawl: GraphEdge };

interface GraphPaneProps {
  diagram: Diagram;
  position: Position | undefined;
  selected: string | undefined;
  /** The same function on every render. */
  onSelect: (id: string | undefined) => void;
}

/** The graph as it stood at the scrubber's step. */
export function GraphPane({ diagram, position, selected, onSelect }: GraphPaneProps): ReactNode {
  const [open, setOpen] = useState<ReadonlySet<string>>(new Set());
  const onToggle = useCallback((id: string) => {
    setOpen((ids) => new Set(ids.has(id) ? [...ids].filter((each) => each !== id) : [...ids, id]));
  }, []);
  const shape = useMemo(() => [...diagram.nodes.keys(), ...diagram.edges.map(({ id }) => id)].join("|"), [diagram]);
  // A run makes many diagrams of one shape, and layout is slow.
  const layout = useMemo(() => layOut(diagram, open), [shape, open]);
  const progress = progressAt(diagram, position?.branch ?? [], position?.index ?? 0, position?.status === "waiting");

  const nodes = useStable(
    layout.nodes.map(({ node, x, y, width, height, open }): FlowNode => {
      const data = {
        node,
        open,
        progress: progress.nodes.get(node.id),
        chosen: node.id === selected,
        onSelect,
        onToggle,
      };
      const size = { width, height };
      return { id: node.id, type: "pawl", position: { x, y }, ...size, measured: size, zIndex: open ? -1 : 1, data };
    }),
    ({ position, width, height, data }) => [
      position.x,
      position.y,
      width,
      height,
      data.chosen,
      JSON.stringify(data.progress),
    ],
  );
  const edges = useStable(
    layout.edges.map((placed): FlowEdge => {
      const { id, source, target } = placed.edge;
      const { count = 0, current = false } = progress.edges.get(id) ?? {};
      const lit = progress.nodes.get(target)?.status === "running" ? "flowing" : "current";
      return {
        id,
        source,
        target,
        type: "pawl",
        data: { placed, count, state: current ? lit : count > 0 ? "taken" : "idle" },
      };
    }),
    ({ data }) => [data?.placed, data?.count, data?.state],
  );

  if (layout.nodes.length === 0) return <Empty icon="branch" title="No graph to draw" />;
  return (
    <section className="graph" aria-label="Graph">
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        minZoom={MIN_ZOOM}
        maxZoom={2}
        zIndexMode="manual"
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
        zoomOnDoubleClick={false}
        disableKeyboardA11y
      >
        <Background gap={20} size={1.2} color="var(--line-strong)" bgColor="var(--canvas)" />
        <Camera layout={layout} focus={layout.nodes.find(({ node }) => progress.nodes.get(node.id)?.current)} />
      </ReactFlow>
    </section>
  );
}
