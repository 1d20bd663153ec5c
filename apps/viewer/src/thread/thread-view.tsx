import type { JsonObject, TraceGraph } from "@pawl/trace/format";
import { type ReactNode, useCallback, useMemo, useState } from "react";
import { GraphPane } from "../graph/graph-pane.tsx";
import { diagramOf } from "../model/diagram.ts";
import type { Thread } from "../model/thread.ts";
import { RunSearch } from "../search/run-search.tsx";
import { Page } from "../shell/page.tsx";
import { hashOf, type Navigation } from "../shell/route.ts";
import { EditDialog } from "../state/edit-dialog.tsx";
import { CopyButton } from "../ui/button.tsx";
import { Boundary, messageOf, Problem } from "../ui/notice.tsx";
import { useKeys } from "../ui/use-keys.ts";
import { Dock } from "./dock.tsx";
import type { Driver } from "./driver.ts";
import { positionIn } from "./position.ts";
import { Scrubber } from "./scrubber.tsx";
import { GraphToggle, Split } from "./split.tsx";
import { Summary, ThreadActions } from "./summary.tsx";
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

/** A thread's graph, views and scrubber. */
export function ThreadView({ thread, graph, navigation, driver, offline, ...heading }: ThreadViewProps): ReactNode {
  const { route, adjust } = navigation;
  const [node, setNode] = useState<string>();
  const [editing, setEditing] = useState<{ checkpointId: string; shown: JsonObject }>();
  const { seen, seenCount } = thread;
  // `seen` grows in place, and `seenCount` says when.
  const diagram = useMemo(() => diagramOf(graph, seen), [graph, seen, seenCount]);
  const position = positionIn(thread, navigation);
  const checkpointId = position?.step.checkpointId;
  const onEdit =
    driver?.stored && !driver.cancel && checkpointId
      ? () => setEditing({ checkpointId, shown: position.step.values })
      : undefined;
  useKeys({ e: onEdit });

  const selectNode = useCallback(
    (id: string | undefined) => {
      setNode(id);
      if (id !== undefined) adjust({ view: "timeline", span: undefined });
    },
    [adjust],
  );

  const link = (): string => new URL(hashOf({ ...route, step: position?.step.id }), location.href).href;
  const actions = (
    <>
      <GraphToggle navigation={navigation} />
      {position && <RunSearch position={position} adjust={adjust} />}
      {driver && <ThreadActions driver={driver} />}
      {position && <CopyButton icon="link" label="Copy a link to this step" text={link} />}
    </>
  );
  const side = (
    <>
      <Views {...{ position, navigation, node, onEdit, driver }} onClearNode={() => setNode(undefined)} />
      <Dock position={position} driver={driver} refusal={thread.refusal?.message} />
    </>
  );
  return (
    <Page {...heading} actions={actions} summary={position && <Summary position={position} />}>
      {offline !== undefined && <Problem error={`${messageOf(offline)} Trying again…`} />}
      <Split side={side} view={route.view}>
        <Boundary>
          <GraphPane diagram={diagram} position={position} selected={node} onSelect={selectNode} />
        </Boundary>
      </Split>
      {position && <Scrubber position={position} />}
      {editing !== undefined && driver?.stored && (
        <EditDialog
          {...editing}
          diagram={diagram}
          stored={driver.stored}
          driver={driver}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Page>
  );
}
