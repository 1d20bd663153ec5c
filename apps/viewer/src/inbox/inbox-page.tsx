import { type ReactNode, useState } from "react";
import type { Client } from "../server/client.ts";
import { Page } from "../shell/page.tsx";
import { UnreadableThreads } from "../shell/unreadable-threads.tsx";
import { Button, IconButton, Segments } from "../ui/button.tsx";
import { plural } from "../ui/format.ts";
import { Empty, Failure, messageOf } from "../ui/notice.tsx";
import { InboxRow } from "./inbox-row.tsx";
import { useInbox } from "./use-inbox.ts";

const ORDERS = { Oldest: "oldest", "Nearest deadline": "deadline" } as const;

type Order = keyof typeof ORDERS;

interface InboxProps {
  client: Client;
  lead: ReactNode;
  /** The graphs that can be run. */
  graphs: string[];
  count: number | undefined;
  changes: number;
  onChange: () => void;
}

/** The open interrupts and approvals of all threads. */
export function InboxPage({ client, lead, graphs, count, changes, onChange }: InboxProps): ReactNode {
  const [order, setOrder] = useState<Order>("Oldest");
  /** Where each page after the first begins, up to the one in view. */
  const [starts, setStarts] = useState<unknown[]>([]);
  const { value: page, error, reload, isOpen, hasNew } = useInbox(client, ORDERS[order], starts.at(-1), changes);
  function sortBy(next: Order): void {
    setOrder(next);
    setStarts([]);
  }
  return (
    <Page lead={lead} title="Inbox" subtitle={count ? plural(count, "open interrupt") : undefined}>
      <div className="toolbar inbox-bar">
        <Segments choices={Object.keys(ORDERS) as Order[]} value={order} onChange={sortBy} />
        <small className="spacer clip" role={page && error !== undefined ? "alert" : undefined}>
          {page && error !== undefined && messageOf(error)}
        </small>
        <Button icon="retry" tone={hasNew ? "primary" : "quiet"} onClick={reload}>
          {hasNew ? "Show new" : "Refresh"}
        </Button>
      </div>
      {page === undefined && error !== undefined && (
        <Failure title="The inbox could not be loaded" error={error} onRetry={reload} />
      )}
      <UnreadableThreads threads={page?.unreadable ?? []} />
      {page?.threads.length === 0 && page.unreadable.length === 0 && (
        <Empty icon="inbox" title={starts.length > 0 ? "No more interrupts" : "No open interrupts"}>
          Interrupts from all threads, such as approvals, wait here for an answer.
        </Empty>
      )}
      {page !== undefined && page.threads.length > 0 && (
        <div className="scroll" key={page.loadedAt}>
          <div className="inbox">
            {page.threads.map((entry) => (
              <InboxRow
                key={entry.thread_id}
                {...{ client, entry, isOpen, onChange }}
                answerable={graphs.includes(entry.metadata.graph_id ?? "")}
              />
            ))}
          </div>
        </div>
      )}
      {(starts.length > 0 || page?.next != null) && (
        <nav className="inbox-pages" aria-label="Pages">
          <IconButton
            icon="left"
            label="Previous page"
            disabled={starts.length === 0}
            onClick={() => setStarts(starts.slice(0, -1))}
          />
          <small>Page {starts.length + 1}</small>
          <IconButton
            icon="right"
            label="Next page"
            disabled={page?.next == null || page.next === starts.at(-1)}
            onClick={() => setStarts([...starts, page?.next])}
          />
        </nav>
      )}
    </Page>
  );
}
