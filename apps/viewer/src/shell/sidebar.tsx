import type { ReactNode } from "react";
import type { Client } from "../server/client.ts";
import { Button } from "../ui/button.tsx";
import { formatCount } from "../ui/format.ts";
import { Icon, Logo } from "../ui/icon.tsx";
import { hashOf, type Navigation } from "./route.ts";
import { ThreadList } from "./thread-list.tsx";

interface SidebarProps {
  client: Client;
  navigation: Navigation;
  /** The graphs that can be run, and the one that a new thread would use. */
  graphs: string[];
  graph: string | undefined;
  /** Goes up whenever the list is known to be out of date. */
  changes: number;
  /** How many interrupts are open in all threads. */
  count: number | undefined;
}

/** The graphs, the threads, and the ways to the inbox and the store. */
export function Sidebar({ client, navigation, graphs, graph, changes, count }: SidebarProps): ReactNode {
  const { route, go } = navigation;
  return (
    <aside className="sidebar">
      <header>
        <Logo />
        {graph === undefined && <span className="tag">Read-only</span>}
      </header>
      {graph !== undefined && (
        <div className="sidebar-start">
          <select aria-label="Graph" value={graph} onChange={(event) => go({ graph: event.target.value })}>
            {graphs.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          <Button icon="plus" tone="primary" onClick={() => go({ graph })}>
            New thread
          </Button>
        </div>
      )}
      <a
        className="sidebar-inbox"
        href={hashOf({ page: "inbox", graph })}
        aria-current={route.page === "inbox" ? "page" : undefined}
      >
        <Icon name="inbox" />
        Inbox {count ? <span className="count">{formatCount(count)}</span> : null}
      </a>
      <ThreadList client={client} current={route.thread} runs={graph !== undefined} changes={changes} />
      <footer>
        <a href={hashOf({ page: "store", graph })} aria-current={route.page === "store" ? "page" : undefined}>
          <Icon name="store" />
          Store
        </a>
      </footer>
    </aside>
  );
}
