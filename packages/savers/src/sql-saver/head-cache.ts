import { LRUCache } from "lru-cache";
import type { PackedEntry } from "../saver/packer.ts";
import type { LoadedStep } from "./row-reader.ts";
import type { StoredVersion } from "./row-writer.ts";

const MAX_THREADS = 1000;

/** In characters, over all threads. The last thread that was used stays whatever its size. */
const MAX_SIZE = 2 ** 26;

const MAX_HEADS = 8;

const MAX_BLOBS = 64;

function keepLast<Key>(items: Set<Key> | Map<Key, unknown>, count: number): void {
  for (const key of items.keys()) {
    if (items.size <= count) return;
    items.delete(key);
  }
}

/** What is known of a thread for as long as its row has this `stamp`. */
export class CachedThread {
  stamp: string | null;
  /** Some blobs that the thread is known to have. */
  readonly blobs = new Set<string>();
  /** The last steps of some namespaces. */
  readonly #heads = new Map<string, LoadedStep>();

  constructor(stamp: string | null) {
    this.stamp = stamp;
  }

  get size(): number {
    let size = 0;
    for (const head of this.#heads.values()) {
      size += head.checkpoint.refs.reduce((sum, [, { cost }]) => sum + cost, head.size);
    }
    return size;
  }

  find(ns: string, checkpointId: string | undefined): LoadedStep | undefined {
    const head = this.#heads.get(ns);
    return checkpointId === undefined || checkpointId === head?.id ? head : undefined;
  }

  setHead(ns: string, step: LoadedStep): void {
    this.#heads.delete(ns);
    this.#heads.set(ns, step);
    keepLast(this.#heads, MAX_HEADS);
  }

  /** Follows a commit. `size` is that of all the entries. */
  advance(stamp: string, entries: readonly PackedEntry<StoredVersion>[], hashes: string[], size: number): void {
    this.stamp = stamp;
    for (const { ns, checkpointId: id, body, refs } of entries) {
      const head = this.find(ns, id);
      if (!("kind" in body)) {
        // A task's own child is seldom read again, and many of them would push out the heads that are.
        if (ns.includes(":")) this.#heads.delete(ns);
        else this.setHead(ns, { id, checkpoint: { body, refs }, log: [], size });
      } else if (head !== undefined) {
        head.log.push({ body, refs });
        head.size += size / entries.length;
      }
    }
    for (const hash of hashes) this.blobs.add(hash);
    keepLast(this.blobs, MAX_BLOBS);
  }
}

/** The threads that were used last, so that a turn need not read what the one before it wrote. */
export class HeadCache {
  readonly #threads = new LRUCache<string, CachedThread>({ max: MAX_THREADS, maxSize: MAX_SIZE });

  get(threadId: string): CachedThread | undefined {
    return this.#threads.peek(threadId);
  }

  /** What is known of a thread that has this stamp, which may be nothing. */
  at(threadId: string, stamp: string | null): CachedThread {
    const thread = this.get(threadId);
    return thread?.stamp === stamp ? thread : new CachedThread(stamp);
  }

  set(threadId: string, thread: CachedThread): void {
    // The cache measures a value only when it is new, and this thread may have grown since.
    this.#threads.delete(threadId);
    // It takes whole sizes from 1 up, and would refuse a thread that is larger than all the room.
    this.#threads.set(threadId, thread, { size: Math.min(Math.ceil(thread.size) || 1, MAX_SIZE) });
  }

  delete(threadId: string): void {
    this.#threads.delete(threadId);
  }
}
