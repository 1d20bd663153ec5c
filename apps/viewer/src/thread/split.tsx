import { type CSSProperties, type ReactNode, useRef, useState } from "react";

/** Two panes, with a divider that can be dragged or moved with the arrow keys. */
export function Split({ children, side }: { children: ReactNode; side: ReactNode }): ReactNode {
  const [share, setShare] = useState(46);
  const frame = useRef<HTMLDivElement>(null);
  const resize = (percent: number): void => setShare(Math.min(70, Math.max(20, percent)));
  return (
    <div className="split" ref={frame} style={{ "--share": `${share}%` } as CSSProperties}>
      {children}
      <hr
        tabIndex={0}
        aria-label="Width of the graph"
        aria-orientation="vertical"
        aria-valuenow={Math.round(share)}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={({ currentTarget, pointerId, clientX }) => {
          const box = frame.current?.getBoundingClientRect();
          if (box && currentTarget.hasPointerCapture(pointerId)) resize(((clientX - box.left) / box.width) * 100);
        }}
        onKeyDown={(event) => {
          if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
          event.stopPropagation();
          resize(share + (event.key === "ArrowLeft" ? -5 : 5));
        }}
      />
      <div className="side">{side}</div>
    </div>
  );
}
