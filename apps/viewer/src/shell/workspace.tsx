import { type ReactNode, useCallback, useState } from "react";
import { InboxPage } from "../inbox/inbox-page.tsx";
import { useOpenCount } from "../inbox/use-inbox.ts";
import type { Client } from "../server/client.ts";
import type { ServerInfo } from "../server/resources.ts";
import { StorePage } from "../store/store-page.tsx";
import { IconButton } from "../ui/button.tsx";
import { Boundary } from "../ui/notice.tsx";
import { useKeys } from "../ui/use-keys.ts";
import { useNavigation } from "./route.ts";
import { NewThread, StoredThread } from "./server-thread.tsx";
import { Sidebar } from "./sidebar.tsx";
import { useSidebar } from "./use-sidebar.tsx";

/** The pages of a server, beside the list of its threads. */
export function Workspace({ client, info }: { client: Client; info: ServerInfo }): ReactNode {
  const navigation = useNavigation();
  const { route, go } = navigation;
  const sidebar = useSidebar(route);
  const [changes, setChanges] = useState(0);
  const onChange = useCallback(() => setChanges((count) => count + 1), []);
  const count = useOpenCount(client, changes);
  const graphs = info.read_only ? [] : info.graphs;
  const graph = graphs.find((name) => name === route.graph) ?? graphs[0];
  useKeys({ n: () => go({ graph }) });

  const lead = <IconButton icon="sidebar" label="Show or hide the threads" onClick={sidebar.toggle} />;
  const page = { client, navigation, lead, onChange };
  return (
    <div className="app">
      {sidebar.backdrop}
      {sidebar.shown && <Sidebar {...{ client, navigation, graphs, graph, changes, count }} />}
      <Boundary key={`${route.page} ${route.thread ?? graph}`}>
        {route.page === "store" ? (
          <StorePage client={client} lead={lead} info={info} />
        ) : route.page === "inbox" ? (
          <InboxPage {...{ client, lead, graphs, count, changes, onChange }} />
        ) : route.thread === undefined ? (
          <NewThread {...page} graph={graph} />
        ) : (
          <StoredThread {...page} id={route.thread} graphs={graphs} graph={graph} />
        )}
      </Boundary>
    </div>
  );
}
