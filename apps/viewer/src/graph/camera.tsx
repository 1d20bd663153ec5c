import { getViewportForBounds, Panel, useReactFlow, useViewportStore } from "@xyflow/react";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { IconButton } from "../ui/button.tsx";
import { useKeys } from "../ui/use-keys.ts";
import type { Layout, PlacedNode } from "./layout.ts";

/** The least zoom, at which the largest graphs still fit. */
export const MIN_ZOOM = 0.02;

/** Below this zoom names cannot be read, so a larger graph opens on its current node instead of whole. */
const LEGIBLE_ZOOM = 0.5;

/** Frames the graph, keeps the current node in view, and has the zoom buttons. */
export function Camera({ layout, focus }: { layout: Layout; focus: PlacedNode | undefined }): ReactNode {
  const flow = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const bounds = { x: 0, y: 0, width: layout.width, height: layout.height };
  const whole = getViewportForBounds(bounds, width, height, MIN_ZOOM, 1.15, "32px");
  const fit = (): void => void flow.setViewport(whole, { duration: 200 });
  const centre = (node: PlacedNode, zoom: number): void =>
    void flow.setCenter(node.x + node.width / 2, node.y + Math.min(node.height, 200) / 2, { zoom });

  const frame = useEffectEvent(() => {
    const node = focus ?? layout.nodes[0];
    if (whole.zoom >= LEGIBLE_ZOOM || node === undefined) void flow.setViewport(whole);
    else centre(node, 0.8);
  });
  useEffect(() => {
    if (flow.viewportInitialized && layout.width > 0 && width > 0 && height > 0) frame();
  }, [flow.viewportInitialized, layout, width, height]);

  const follow = useEffectEvent((node: PlacedNode) => {
    const { x, y, zoom } = flow.getViewport();
    const [left, top] = [node.x * zoom + x, node.y * zoom + y];
    if (left < 0 || top < 0 || left + node.width * zoom > width || top + 64 * zoom > height) centre(node, zoom);
  });
  useEffect(() => {
    if (focus !== undefined) follow(focus);
  }, [focus]);

  useKeys({ f: fit });
  return (
    <Panel position="bottom-left" className="zoom">
      <IconButton icon="plus" label="Zoom in" onClick={() => flow.zoomIn({ duration: 120 })} />
      <IconButton icon="minus" label="Zoom out" onClick={() => flow.zoomOut({ duration: 120 })} />
      <IconButton icon="fit" label="Fit the graph" onClick={fit} />
    </Panel>
  );
}
