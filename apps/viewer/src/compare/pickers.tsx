import { type ReactNode, useCallback, useState } from "react";
import { forkTree } from "../model/steps.ts";
import type { Step, Thread } from "../model/thread.ts";
import type { ThreadRecord } from "../server/resources.ts";
import { formatAge, formatCount, shortId } from "../ui/format.ts";
import { Problem } from "../ui/notice.tsx";
import { useLoaded } from "../ui/use-async.ts";
import { useDebouncedText } from "../ui/use-debounced-text.ts";
import type { Side } from "./comparison.ts";
import type { ThreadHost } from "./host.ts";

const THREADS = 25;

type Found = Pick<ThreadRecord, "thread_id" | "metadata" | "updated_at"> & { title?: string | null };

interface Matches {
  threads: Found[];
  next_offset?: number | null;
}

/** The last step of each of a thread's forks, with words that tell it from the others. */
export function forksOf(thread: Thread): { last: Step; label: string }[] {
  const ends = forkTree(thread).filter(({ last }) => last.children.length === 0);
  return ends.map(({ first, last, from }, index) => {
    const edited = first.kind === "update" ? `, edited ${first.changes.map(({ key }) => key).join(", ")}` : "";
    return { last, label: `Fork ${index + 1}, from step ${from}${edited}${last === thread.head ? " (latest)" : ""}` };
  });
}

/** Chooses among a thread's forks, if it has several. */
export function ForkPicker({ side, onPick }: { side: Side; onPick: (stepId: string) => void }): ReactNode {
  const forks = forksOf(side.thread);
  if (forks.length < 2) return null;
  return (
    <select aria-label="Fork" value={side.branch.at(-1)?.id} onChange={(event) => onPick(event.target.value)}>
      {forks.map(({ last, label }) => (
        <option key={last.id} value={last.id}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** Chooses another thread: one of the latest, or one that a search finds. */
export function ThreadPicker({ host, onPick }: { host: ThreadHost; onPick: (threadId: string) => void }): ReactNode {
  const { client, threadId, graphName } = host;
  const [typed, setTyped] = useState("");
  const text = useDebouncedText(typed);
  const load = useCallback(async (): Promise<Matches> => {
    const page = { limit: THREADS, select: ["thread_id", "metadata", "updated_at", "title"] };
    const latest = (filter: object): Promise<Found[]> =>
      client.send("POST", "threads/search", { ...page, ...filter, sort_by: "updated_at", sort_order: "desc" });
    if (text === "") {
      // Those of the same graph come first.
      return { threads: (await Promise.all([latest({ metadata: { graph_id: graphName } }), latest({})])).flat() };
    }
    const [named, { threads, next_offset }] = await Promise.all([
      latest({ ids: [text] }),
      client.send<Matches>("POST", "threads/text/search", { ...page, text }),
    ]);
    return { threads: [...named, ...threads], next_offset };
  }, [client, graphName, text]);
  const { value, error } = useLoaded(load);
  const threads = new Map(value?.threads.map((thread) => [thread.thread_id, thread]));
  threads.delete(threadId);
  return (
    <div className="scroll">
      <nav className="stack thread-picker" aria-label="Threads to compare with">
        <h2>Choose a thread to compare with</h2>
        <input
          type="search"
          aria-label="Find a thread"
          placeholder="Find by text or id"
          maxLength={200}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Problem error={error} />
        {value?.next_offset != null && (
          <p className="hint">
            Searched the latest {formatCount(value.next_offset)}. An older thread is found by its whole id.
          </p>
        )}
        {value !== undefined && value.next_offset == null && threads.size === 0 && (
          <p className="hint">There is no other thread{text && " that matches"}.</p>
        )}
        {[...threads].map(([id, thread]) => (
          <button type="button" key={id} onClick={() => onPick(id)}>
            <strong className="clip">{thread.title || shortId(id)}</strong>
            <small className="clip">
              {[thread.metadata.graph_id, shortId(id), formatAge(thread.updated_at)].filter(Boolean).join(" · ")}
            </small>
          </button>
        ))}
      </nav>
    </div>
  );
}
