import type { Inbox, InboxItem } from "@pawl/graph";
import type { Codec } from "@pawl/storage";
import { checkRoom, restoreItem, type StoredItem, storeItem } from "./inbox-limits.ts";
import { InboxWatchers } from "./inbox-watchers.ts";

/** One thread's items. */
interface Items {
  /** By key, oldest first. */
  readonly all: Map<string, StoredItem>;
  readonly waiting: Set<StoredItem>;
  readonly ids: Set<string>;
}

const NONE: readonly InboxItem[] = [];

const identityOf = ({ name, id }: Pick<InboxItem, "name" | "id">): string => JSON.stringify([name, id]);

/** The inbox of `MemorySaver`. */
export class MemoryInbox implements Inbox {
  readonly #threads = new Map<string, Items>();
  readonly #watchers = new InboxWatchers();
  readonly #codec: Codec;

  constructor(codec: Codec) {
    this.#codec = codec;
  }

  async add(threadId: string, given: InboxItem): Promise<boolean> {
    const item = storeItem(this.#codec, given);
    const items: Items = this.#threads.get(threadId) ?? { all: new Map(), waiting: new Set(), ids: new Set() };
    if (items.ids.has(identityOf(item))) return false;
    const size = [...items.waiting].reduce((sum, { body }) => sum + body.length, 0);
    checkRoom(threadId, { count: items.waiting.size, size }, item);
    this.#threads.set(threadId, items);
    items.all.set(item.key, item);
    items.waiting.add(item);
    if (item.id !== undefined) items.ids.add(identityOf(item));
    this.#watchers.notify(threadId);
    return true;
  }

  read(threadId: string, name: string): readonly InboxItem[] {
    const waiting = this.#threads.get(threadId)?.waiting;
    if (!waiting?.size) return NONE;
    return [...waiting].filter((item) => item.name === name).map((item) => restoreItem(this.#codec, item));
  }

  async forget(threadId: string, key: string): Promise<void> {
    const items = this.#threads.get(threadId);
    const item = items?.all.get(key);
    if (items === undefined || item === undefined) return;
    items.all.delete(key);
    items.waiting.delete(item);
    items.ids.delete(identityOf(item));
  }

  watch(threadId: string, onChange: () => void): () => void {
    return this.#watchers.add(threadId, onChange);
  }

  /** Notes that items have been delivered, and gives the keys of those that were waiting. */
  take(threadId: string, keys: readonly string[]): string[] {
    const items = this.#threads.get(threadId);
    return keys.filter((key) => items?.waiting.delete(items.all.get(key) as StoredItem));
  }

  /** Undoes `take`. */
  putBack(threadId: string, keys: ReadonlySet<string>): void {
    const items = this.#threads.get(threadId);
    if (items === undefined) return;
    const waiting = [...items.all.values()].filter((item) => items.waiting.has(item) || keys.has(item.key));
    this.#threads.set(threadId, { ...items, waiting: new Set(waiting) });
  }

  /** Drops the payloads of delivered items. Their ids stay known. */
  prune(threadId: string): void {
    const items = this.#threads.get(threadId);
    for (const item of items?.all.values() ?? []) if (!items?.waiting.has(item)) items?.all.delete(item.key);
  }

  clear(threadId: string): void {
    this.#threads.delete(threadId);
  }
}
