import type { TraceGraph } from "@pawl/trace/format";
import { type ComponentProps, type ReactNode, useCallback, useMemo, useState } from "react";
import { CompareActions } from "../compare/actions.tsx";
import { ComparePage } from "../compare/compare-page.tsx";
import { HeldImages } from "../content/picture.tsx";
import { GraphPane } from "../graph/graph-pane.tsx";
import { Breadcrumb } from "../inner/breadcrumb.tsx";
import { innerForkDriver, innerGraphDriver } from "../inner/inner-driver.ts";
import { StepIntoProvider } from "../inner/step-into.tsx";
import { diagramOf } from "../model/diagram.ts";
import { drawingOf, observedDrawing } from "../model/inner.ts";
import { titleOf } from "../model/steps.ts";
import type { Thread } from "../model/thread.ts";
import { RunSearch } from "../search/run-search.tsx";
import { Page } from "../shell/page.tsx";
import { hashOf, type Navigation } from "../shell/route.ts";
import { EditDialog } from "../state/edit-dialog.tsx";
import { CopyButton } from "../ui/button.tsx";
import { Boundary, messageOf, Problem } from "../ui/notice.tsx";
import { useKeys } from "../ui/use-keys.ts";
import { SignalButton } from "../waits/signal-form.tsx";
import { Dock } from "./dock.tsx";
import type { Driver } from "./driver.ts";
import { positionIn } from "./position.ts";
import { Scrubber } from "./scrubber.tsx";
import { GraphToggle, Split } from "./split.tsx";
import { Summary, ThreadActions } from "./summary.tsx";
import { UnknownLink, useMissingLinkTarget } from "./unknown-link.tsx";
import { Views } from "./views.tsx";

interface ThreadViewProps {
  thread: Thread;
  graph: TraceGraph | undefined;
  title: string;
  subtitle: string;
  lead: ReactNode;
  navigation: Navigation;
  driver?: Driver;
  /** Why the view has stopped keeping up with the server. */
  offline?: unknown;
}

type Editing = Omit<ComponentProps<typeof EditDialog>, "onClose">;

/** A thread's graph, views and scrubber. */
function Panes({ thread, graph, navigation, driver, offline, ...heading }: ThreadViewProps): ReactNode {
  const { route, adjust } = navigation;
  // A node is chosen within one graph.
  const [chosen, setChosen] = useState<{ inside?: string; node?: string }>({});
  const node = chosen.inside === route.inside ? chosen.node : undefined;
  const [editing, setEditing] = useState<Editing>();
  const missing = useMissingLinkTarget(thread, route);
  const position = missing === undefined ? positionIn(thread, navigation) : undefined;
  const [inside, whole] = [position?.inside, position?.outermost ?? position];
  const inView = position?.thread ?? thread;
  // A thread grows in place, and these counts say when.
  const diagram = useMemo(
    () => diagramOf(inside ? (drawingOf(graph, inside) ?? observedDrawing(inView)) : graph, inView.seen),
    [graph, inside, inView, inView.seenCount, inside && inView.checkpoints.size],
  );
  const checkpointId = position?.step.checkpointId;
  const stepOut = (): void => adjust({ inside: undefined, step: undefined, fork: undefined });
  function edit(): void {
    if (driver?.stored === undefined || checkpointId === undefined) return;
    const forking = inside && innerForkDriver(driver, driver.stored, inside.ns, stepOut);
    const open = position?.branch.find((step) => step.kind === "open" && step.checkpointId === checkpointId);
    setEditing({
      checkpointId,
      checkpointNs: inside?.ns,
      unfinished: open && open === inView.head ? titleOf(open) : undefined,
      diagram,
      driver: forking ?? driver,
      stored: forking?.stored ?? driver.stored,
    });
  }
  const onEdit = driver?.stored && !driver.cancel && checkpointId ? edit : undefined;
  useKeys({ e: onEdit });

  const selectNode = useCallback(
    (id: string | undefined) => {
      setChosen({ inside: route.inside, node: id });
      if (id !== undefined) adjust({ view: "timeline", span: undefined });
    },
    [adjust, route.inside],
  );

  const link = (): string => new URL(hashOf({ ...route, step: position?.step.id }), location.href).href;
  const actions = (
    <>
      <GraphToggle navigation={navigation} />
      {whole && <RunSearch position={whole} adjust={adjust} />}
      {position && <CompareActions thread={thread} navigation={navigation} />}
      {driver && <SignalButton />}
      {driver && <ThreadActions driver={driver} />}
      {position && <CopyButton icon="link" label="Copy a link to this step" text={link} />}
    </>
  );
  const side = (
    <>
      <Views key={route.inside} {...{ position, navigation, node, onEdit, driver }} onClearNode={() => setChosen({})} />
      <Dock
        position={whole}
        driver={driver && inside ? innerGraphDriver(driver, stepOut) : driver}
        refusal={thread.refusal}
      />
    </>
  );
  if (missing !== undefined) {
    return (
      <Page {...heading}>
        <UnknownLink missing={missing} navigation={navigation} />
      </Page>
    );
  }
  return (
    <Page {...heading} actions={actions} summary={whole && <Summary position={whole} />}>
      {offline !== undefined && <Problem error={`${messageOf(offline)} Trying again…`} />}
      {position && <Breadcrumb position={position} title={heading.title} />}
      <StepIntoProvider position={position}>
        <Split side={side} view={route.view}>
          <Boundary>
            <GraphPane key={route.inside} diagram={diagram} position={position} selected={node} onSelect={selectNode} />
          </Boundary>
        </Split>
      </StepIntoProvider>
      {position && <Scrubber key={route.inside} position={position} />}
      {editing && <EditDialog {...editing} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}

/** A thread, or the comparison that the address names. */
export function ThreadView(props: ThreadViewProps): ReactNode {
  return (
    <HeldImages value={props.thread.images}>
      {props.navigation.route.compare === undefined ? <Panes {...props} /> : <ComparePage {...props} />}
    </HeldImages>
  );
}
