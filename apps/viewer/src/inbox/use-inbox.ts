import { useCallback, useEffect } from "react";
import type { Interrupt } from "../model/steps.ts";
import type { Client } from "../server/client.ts";
import type { ThreadRecord, UnreadableThread } from "../server/resources.ts";
import { type Loaded, useLoaded } from "../ui/use-async.ts";
import { usePolled } from "../ui/use-polled.ts";

const PAGE = 20;
const POLL_MS = 4000;

export type InboxOrder = "oldest" | "deadline";

/** A thread with the first of its `count` open interrupts. */
export interface InboxEntry extends Pick<ThreadRecord, "thread_id" | "metadata" | "title"> {
  since: string;
  count: number;
  interrupts: Interrupt[];
}

interface InboxPage {
  threads: InboxEntry[];
  unreadable: UnreadableThread[];
  next: unknown;
  loadedAt: number;
}

/** How many interrupts are open in all threads. */
export function useOpenCount(client: Client, changes: number): number | undefined {
  const load = useCallback(() => client.send<number>("POST", "threads/interrupts/count", {}), [client]);
  return usePolled(load, POLL_MS, changes).value;
}

/** A page of the inbox as it was when it was asked for, with what has happened to it since. */
export interface Inbox extends Loaded<InboxPage> {
  /** Whether an interrupt on the page is still open. */
  isOpen(threadId: string, interruptId: string): boolean;
  /** Whether loading the page again would show interrupts that it lacks. */
  hasNew: boolean;
}

type Open = Pick<ThreadRecord, "thread_id"> & { interrupts: Record<string, { id: string }[]> };

/** The rows never change by themselves, since a person may be about to click one. */
export function useInbox(client: Client, order: InboxOrder, after: unknown, changes: number): Inbox {
  const load = useCallback(
    async () => ({
      ...(await client.send<InboxPage>("POST", "threads/interrupts/search", { order, after, limit: PAGE })),
      loadedAt: performance.now(),
    }),
    [client, order, after],
  );
  const loaded = useLoaded(load);
  const { value: page, reload } = loaded;
  const check = useCallback(async () => {
    if (page === undefined) return undefined;
    const ids = page.threads.map(({ thread_id }) => thread_id);
    const search = { ids, limit: PAGE, select: ["thread_id", "interrupts"] };
    const [threads, latest] = await Promise.all([client.send<Open[]>("POST", "threads/search", search), load()]);
    const open = threads.flatMap(({ thread_id, interrupts }) =>
      Object.values(interrupts).flatMap((each) => each.map(({ id }) => `${thread_id} ${id}`)),
    );
    const shown = new Set(keysOf(page));
    return { page, open: new Set(open), hasNew: keysOf(latest).some((key) => !shown.has(key)) };
  }, [client, load, page]);
  const { value: checked, error } = usePolled(check, POLL_MS, changes);
  const now = checked?.page === page ? checked : undefined;
  const fillsItself = page?.threads.length === 0 && now?.hasNew;
  useEffect(() => {
    if (fillsItself) reload();
  }, [fillsItself, reload]);
  return {
    ...loaded,
    error: loaded.error ?? error,
    isOpen: (threadId, interruptId) => now?.open.has(`${threadId} ${interruptId}`) ?? true,
    hasNew: now?.hasNew ?? false,
  };
}

// A copy of a thread has the same interrupt ids as its original.
const keysOf = ({ threads }: InboxPage): string[] =>
  threads.flatMap(({ thread_id, interrupts }) => interrupts.map(({ id }) => `${thread_id} ${id}`));
