import { type CSSProperties, type ReactNode, useRef, useState } from "react";
import type { Navigation } from "../shell/route.ts";
import { Button } from "../ui/button.tsx";
import { useNarrow } from "../ui/use-narrow.ts";

/** On a phone, the button that shows the graph in place of the other views. */
export function GraphToggle({ navigation: { route, adjust } }: { navigation: Navigation }): ReactNode {
  const before = useRef<string>(undefined);
  const shown = route.view === "graph";
  function toggle(): void {
    adjust({ view: shown ? before.current : "graph" });
    before.current = route.view;
  }
  return (
    useNarrow() && (
      <span className="graph-toggle">
        <Button icon={shown ? "left" : "graph"} onClick={toggle}>
          {shown ? "Back" : "Graph"}
        </Button>
      </span>
    )
  );
}

/** Two panes, with a divider that can be dragged or moved with the arrow keys. A phone shows one of them. */
export function Split({ children, side, view }: { children: ReactNode; side: ReactNode; view?: string }): ReactNode {
  const [share, setShare] = useState(46);
  const narrow = useNarrow();
  const frame = useRef<HTMLDivElement>(null);
  const resize = (percent: number): void => setShare(Math.min(70, Math.max(20, percent)));
  return (
    <div className="split" ref={frame} style={{ "--share": `${share}%` } as CSSProperties}>
      {(!narrow || view === "graph") && children}
      <hr
        hidden={narrow}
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
      {/* Hidden and not removed, so that what is typed in it is kept. */}
      <div className="side" hidden={narrow && view === "graph"}>
        {side}
      </div>
    </div>
  );
}
