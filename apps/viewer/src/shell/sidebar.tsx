import type { JsonObject } from "@pawl/trace/format";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import { messagesIn, textOf } from "../model/conversation.ts";
import type { Status } from "../model/thread.ts";
import type { Client } from "../server/client.ts";
import { isBlank, type ThreadRecord } from "../server/resources.ts";
import { Button } from "../ui/button.tsx";
import { formatAge, shortId } from "../ui/format.ts";
import { Icon, Logo } from "../ui/icon.tsx";
import { Problem } from "../ui/notice.tsx";
import { StatusIcon } from "../ui/status.tsx";
import { useLoaded } from "../ui/use-async.ts";
import { hashOf, type Navigation } from "./route.ts";

const PAGE = 25;
const POLL_MS = 5000;
const STATUSES: Record<ThreadRecord["status"], Status> = {
  idle: "done",
  busy: "running",
  interrupted: "waiting",
  error: "failed",
};

function titleOf({ values, thread_id }: ThreadRecord): string {
  const first = messagesIn((values ?? {}) as JsonObject).find(({ type }) => type !== "system");
  const text = first ? textOf(first) : Object.values(values ?? {}).find((value) => typeof value === "string");
  return text?.slice(0, 80) || shortId(thread_id);
}

interface SidebarProps {
  client: Client;
  navigation: Navigation;
  /** The graphs that can be run, and the one that a new thread would use. */
  graphs: string[];
  graph: string | undefined;
  /** Goes up whenever the list is known to be out of date. */
  changes: number;
}

function ThreadList({ client, navigation: { route }, changes }: SidebarProps): ReactNode {
  const [pages, setPages] = useState(1);
  const [status, setStatus] = useState("");
  const load = useCallback(async () => {
    const search = { limit: PAGE, status: status || undefined, sort_by: "updated_at", sort_order: "desc" };
    const page = (_: unknown, index: number): Promise<ThreadRecord[]> =>
      client.send("POST", "threads/search", { ...search, offset: index * PAGE });
    return (await Promise.all(Array.from({ length: pages }, page))).flat();
  }, [client, pages, status]);
  const { value: threads, error, reload } = useLoaded(load);
  useEffect(() => {
    if (changes > 0) reload();
    const timer = setInterval(() => document.hidden || reload(), POLL_MS);
    return () => clearInterval(timer);
  }, [reload, changes]);

  return (
    <>
      <div className="sidebar-heading">
        <h2>Threads</h2>
        <select aria-label="Show threads that are" value={status} onChange={(event) => setStatus(event.target.value)}>
          <option value="">All</option>
          <option value="busy">Running</option>
          <option value="interrupted">Waiting</option>
          <option value="error">Failed</option>
        </select>
      </div>
      <nav className="threads" aria-label="Threads">
        <Problem error={error} />
        {threads?.length === 0 && <p className="hint">No threads {status ? "match" : "yet"}.</p>}
        {threads?.map((thread) => (
          <a
            key={thread.thread_id}
            href={hashOf({ graph: thread.metadata.graph_id, thread: thread.thread_id })}
            aria-current={thread.thread_id === route.thread ? "page" : undefined}
          >
            <StatusIcon status={isBlank(thread) ? undefined : STATUSES[thread.status]} />
            <span className="clip">{titleOf(thread)}</span>
            <small className="clip">
              {[thread.metadata.graph_id, formatAge(thread.updated_at)].filter(Boolean).join(" · ")}
            </small>
          </a>
        ))}
        {threads?.length === pages * PAGE && (
          <Button tone="quiet" onClick={() => setPages(pages + 1)}>
            Older threads
          </Button>
        )}
      </nav>
    </>
  );
}

/** The graphs, the threads and the way to the store. */
export function Sidebar(props: SidebarProps): ReactNode {
  const { graphs, graph, navigation } = props;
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
      <ThreadList {...props} />
      <footer>
        <a href={hashOf({ page: "store", graph })} aria-current={route.page === "store" ? "page" : undefined}>
          <Icon name="store" />
          Store
        </a>
      </footer>
    </aside>
  );
}
