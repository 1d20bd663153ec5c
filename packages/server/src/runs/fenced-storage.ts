import type { BaseStore, Checkpoint, Checkpointer } from "@pawl/graph";
import { LeaseLostError } from "@pawl/savers";
import type { Backend } from "../backend/backend.ts";
import { isOutage } from "../tables/outage.ts";
import type { Turn } from "../tables/runs.ts";

/** Where a graph keeps its threads and its long-term memory. */
export interface GraphStorage {
  saver: Checkpointer;
  store: BaseStore;
}

/** What an attempt hears of its storage. */
export interface StorageHooks {
  suspend(cause?: unknown): void;
  /** Awaited once the attempt has its thread, before the graph reads it. */
  onHeld(): Promise<void>;
  /** A checkpoint of the run's thread was read. */
  onLoaded(checkpoint: Checkpoint): void;
  /** A commit to the run's thread has begun. */
  onCommit(committed: Promise<void>): void;
}

const STORE_WRITES = new Set<unknown>(["put", "delete", "batch"]);

/**
 * The server's storage as one attempt of a run sees it. If the database is out, or the run has gone to another attempt,
 * `suspend` is called before the graph hears of it, so that neither can be recorded as the failure of a node or a tool.
 */
export function fencedStorage(
  { saver, store, runs, settings }: Backend,
  turn: Turn,
  { suspend, onHeld, onLoaded, onCommit }: StorageHooks,
): GraphStorage {
  function fail(error: unknown): never {
    if (isOutage(error) || error instanceof LeaseLostError) suspend(error);
    throw error;
  }

  async function requireTurn(): Promise<void> {
    const run = await runs.progress(turn.runId);
    if (run?.attempts !== turn.attempt || run.status !== "running") throw new LeaseLostError(turn.threadId);
  }

  const fencedSaver: Checkpointer = {
    async get(threadId, ns, checkpointId) {
      const saved = await saver.get(threadId, ns, checkpointId).catch(fail);
      if (saved !== undefined && threadId === turn.threadId) onLoaded(saved.checkpoint);
      return saved;
    },
    list: (...given) => saver.list(...given).catch(fail),
    async acquire(threadId, options) {
      const onLost = (error: Error): void => {
        suspend();
        options.onLost?.(error);
      };
      const lease = await saver.acquire(threadId, { ...options, onLost }).catch(fail);
      try {
        // The lease fences commits from here on. An attempt that was frozen before it had one must not start over.
        await requireTurn();
        if (threadId === turn.threadId) await onHeld();
      } catch (error) {
        await lease.release();
        fail(error);
      }
      return {
        stage: (entries) => lease.stage(entries),
        async commit() {
          const committed = Promise.resolve(lease.commit()).catch(fail);
          if (threadId === turn.threadId) onCommit(committed);
          return committed;
        },
        release: () => lease.release(),
      };
    },
  };

  const fencedStore = new Proxy(store, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key);
      if (typeof member !== "function") return member;
      return async (...given: unknown[]) => {
        if (STORE_WRITES.has(key)) await requireTurn().catch(fail);
        return Promise.resolve(member.apply(target, given)).catch(fail);
      };
    },
  });
  // A store that was passed in is the application's, and so are its faults.
  return { saver: fencedSaver, store: store === settings.store ? store : fencedStore };
}
