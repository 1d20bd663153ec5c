import { type ReactNode, useCallback, useState } from "react";
import type { Status } from "../model/thread.ts";
import { soonestFirst } from "../model/waits.ts";
import type { Client } from "../server/client.ts";
import type { UnreadableThread } from "../server/resources.ts";
import { isBlank, type ThreadRecord } from "../server/resources.ts";
import { Button } from "../ui/button.tsx";
import { formatAge, formatCount, shortId } from "../ui/format.ts";
import { Problem } from "../ui/notice.tsx";
import { StatusIcon } from "../ui/status.tsx";
import { useAction, useLoaded } from "../ui/use-async.ts";
import { useDebouncedText } from "../ui/use-debounced-text.ts";
import { usePolled } from "../ui/use-polled.ts";
import { WaitLabel } from "../waits/time-left.tsx";
import { hashOf } from "./route.ts";
import { UnreadableThreads } from "./unreadable-threads.tsx";

const PAGE = 25;
const POLL_MS = 5000;
const MAX_TEXT_LENGTH = 200;
const FIELDS = [
  "thread_id",
  "status",
  "outcome",
  "metadata",
  "created_at",
  "updated_at",
  "state_updated_at",
  "title",
  "waits",
  "waiting",
];

const STATUSES: Record<ThreadRecord["status"], Status> = {
  idle: "done",
  busy: "running",
  interrupted: "waiting",
  error: "failed",
};

interface ListProps {
  client: Client;
  /** The id of the thread that is open. */
  current: string | undefined;
  /** Whether the server runs threads, and so knows which of them will wake. */
  runs: boolean;
  /** Goes up whenever the list is known to be out of date. */
  changes: number;
}

type Filtered = ListProps & { status: string | undefined };

function ThreadLink({ thread, current, runs }: ListProps & { thread: ThreadRecord }): ReactNode {
  const { thread_id, metadata, title, waits = [], match, updated_at } = thread;
  const status = thread.outcome === "stopped" ? "stopped" : STATUSES[thread.status];
  const found = match && (
    <>
      {match[0]}
      <mark>{match[1]}</mark>
      {match[2]}
    </>
  );
  const inTitle = match !== undefined && match.join("") === title;
  const [wait] = status === "waiting" ? soonestFirst(waits) : [];
  return (
    <a
      href={hashOf({ graph: metadata.graph_id, thread: thread_id })}
      aria-current={thread_id === current ? "page" : undefined}
    >
      <StatusIcon status={isBlank(thread) ? undefined : status} />
      <span className="clip">{inTitle ? found : (title ?? shortId(thread_id))}</span>
      <small className="clip">{[metadata.graph_id, formatAge(updated_at)].filter(Boolean).join(" · ")}</small>
      {wait && (
        <small className="clip thread-wait">
          {runs && thread.waiting === null ? "Not set to wake" : <WaitLabel wait={wait} />}
        </small>
      )}
      {found && !inTitle && <small className="clip">{found}</small>}
    </a>
  );
}

/** A thread that changes between the requests for two pages can be on both. */
const linksTo = (threads: ThreadRecord[] = [], list: ListProps): ReactNode =>
  [...new Map(threads.map((thread) => [thread.thread_id, thread]))].map(([id, thread]) => (
    <ThreadLink key={id} {...list} thread={thread} />
  ));

function Latest({ status, ...list }: Filtered): ReactNode {
  const { client, changes } = list;
  const [pages, setPages] = useState(1);
  const load = useCallback(async () => {
    const search = { limit: PAGE, status, select: FIELDS, sort_by: "updated_at", sort_order: "desc" };
    const page = (_: unknown, index: number): Promise<ThreadRecord[]> =>
      client.send("POST", "threads/search", { ...search, offset: index * PAGE });
    return (await Promise.all(Array.from({ length: pages }, page))).flat();
  }, [client, pages, status]);
  const { value: threads, error } = usePolled(load, POLL_MS, changes);
  return (
    <>
      <Problem error={error} />
      {threads?.length === 0 && <p className="hint">No threads {status ? "match" : "yet"}.</p>}
      {linksTo(threads, list)}
      {threads?.length === pages * PAGE && (
        <Button tone="quiet" onClick={() => setPages(pages + 1)}>
          Older threads
        </Button>
      )}
    </>
  );
}

interface Matches {
  threads: ThreadRecord[];
  unreadable: UnreadableThread[];
  next_offset: number | null;
}

/** A search reads threads, so it is not repeated unless a person asks. */
function Found({ status, text, ...list }: Filtered & { text: string }): ReactNode {
  const { client } = list;
  const from = useCallback(
    (offset = 0) =>
      client.send<Matches>("POST", "threads/text/search", { text, status, offset, limit: PAGE, select: FIELDS }),
    [client, text, status],
  );
  const { value: first, error } = useLoaded(from);
  const [later, setLater] = useState<Matches[]>([]);
  const more = useAction();
  const pages = first ? [first, ...later] : [];
  const threads = pages.flatMap((page) => page.threads);
  const next = pages.at(-1)?.next_offset ?? undefined;
  const empty = first === undefined ? error === undefined && "Searching…" : next === undefined && "No threads match.";
  return (
    <>
      <Problem error={error ?? more.error} />
      <UnreadableThreads threads={pages.flatMap((page) => page.unreadable)} />
      {threads.length === 0 && empty && <p className="hint">{empty}</p>}
      {linksTo(threads, list)}
      {next !== undefined && (
        <>
          <p className="hint">Searched the latest {formatCount(next)}.</p>
          <Button
            tone="quiet"
            disabled={more.busy}
            onClick={() => more.run(async () => setLater([...later, await from(next)]))}
          >
            Search older threads
          </Button>
        </>
      )}
    </>
  );
}

/** The latest threads, or those that hold some text, of any status or of one. */
export function ThreadList(props: ListProps): ReactNode {
  const [status, setStatus] = useState("");
  const [typed, setTyped] = useState("");
  const text = useDebouncedText(typed);
  const filtered = { ...props, status: status || undefined };
  return (
    <>
      <div className="sidebar-heading">
        <h2>Threads</h2>
        <select aria-label="Show threads that are" value={status} onChange={(event) => setStatus(event.target.value)}>
          <option value="">All</option>
          <option value="busy">Running</option>
          <option value="interrupted">Waiting or stopped</option>
          <option value="error">Failed</option>
          <option value="idle">Finished</option>
        </select>
      </div>
      <input
        type="search"
        className="thread-search"
        aria-label="Search threads"
        placeholder="Search threads"
        maxLength={MAX_TEXT_LENGTH}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <nav className="threads" aria-label="Threads">
        {text === "" ? (
          <Latest key={status} {...filtered} />
        ) : (
          <Found key={`${status} ${text}`} {...filtered} text={text} />
        )}
      </nav>
    </>
  );
}
