import {
  type BaseStore,
  type Checkpoint,
  type Checkpointer,
  internalsOf,
  type Operation,
  type ThreadLease,
} from "@pawl/graph";
import type { SqlStore } from "@pawl/memory";
import { LeaseLostError, type SqlLease, type SqlSaver } from "@pawl/savers";
import type { Backend } from "../backend/backend.ts";
import { isOutage } from "../tables/outage.ts";
import type { RunAttempt } from "../tables/runs.ts";

/** Where a graph keeps its threads and its long-term memory. */
export interface GraphStorage {
  saver: Checkpointer;
  store: BaseStore;
}

/** The callbacks through which an attempt observes its storage. */
export interface StorageHooks {
  /** Ends a wait for room on the disk. */
  signal: AbortSignal;
  suspend(): void;
  /** A checkpoint of the run's thread was read. */
  onLoaded(checkpoint: Checkpoint): void;
  /** A commit to the run's thread has begun. */
  onCommit(committed: Promise<void>): void;
}

/**
 * The server's storage as one attempt of a run sees it. If the database is down, or another attempt has taken the run,
 * `suspend` is called before the graph sees the error, so that it is not recorded as the failure of a node or tool.
 */
export function fencedStorage(
  { db, disk, saver, store, settings, wakeups }: Backend,
  runAttempt: RunAttempt,
  { signal, suspend, onLoaded, onCommit }: StorageHooks,
): GraphStorage {
  let lent = false;

  function fail(error: unknown): never {
    if (isOutage(error) || error instanceof LeaseLostError) suspend();
    throw error;
  }

  const persist = <T>(write: () => Promise<T>): Promise<T> => disk.persist(write, signal);

  /** The graph saves under the run's claim, but cannot release it. The executor does that as it ends the run. */
  function lend(lease: SqlLease): ThreadLease {
    let returned = false;
    return {
      stage: (entries) => lease.stage(entries),
      commit() {
        if (returned) return Promise.reject(new LeaseLostError(runAttempt.threadId));
        const committed = lease.commit(persist).catch(fail);
        onCommit(committed);
        return committed;
      },
      release() {
        returned = true;
      },
    };
  }

  const { inbox } = saver as SqlSaver;
  const send = <T>(write: () => Promise<T>): Promise<T> =>
    persist(() => runAttempt.lease.confirm(db).then(write)).catch(fail);

  const fencedSaver: Checkpointer = {
    serves: (table) =>
      [...settings.graphs.values()].some((graph) => typeof graph !== "function" && internalsOf(graph).table === table),
    afterRun: saver,
    inbox: {
      add: (threadId, item) => send(() => inbox.add(threadId, item)).finally(() => wakeups.wake("sleepers")),
      read: (threadId, name) => inbox.read(threadId, name).catch(fail),
      forget: (threadId, key) => send(() => inbox.forget(threadId, key)),
      watch: (threadId, onChange) => inbox.watch(threadId, onChange),
    },
    async get(threadId, ns, checkpointId) {
      const saved = await saver.get(threadId, ns, checkpointId).catch(fail);
      if (saved !== undefined && threadId === runAttempt.threadId) onLoaded(saved.checkpoint);
      return saved;
    },
    list: (...given) => saver.list(...given).catch(fail),
    async acquire(threadId, options) {
      const { graph } = options;
      if (threadId === runAttempt.threadId && !lent) {
        lent = true;
        if (graph !== undefined) await persist(() => runAttempt.lease.setGraph(graph)).catch(fail);
        return lend(runAttempt.lease);
      }
      const onLost = (error: Error): void => {
        suspend();
        options.onLost?.(error);
      };
      const lease = await persist(() => (saver as SqlSaver).acquire(threadId, { ...options, onLost })).catch(fail);
      // Another thread has a lease of its own. An attempt that was replaced before it had that must not start on it.
      await runAttempt.lease.confirm(db).catch((error: unknown) => lease.release().then(() => fail(error)));
      return {
        stage: (entries) => lease.stage(entries),
        commit: () => lease.commit(persist).catch(fail),
        release: () => lease.release(),
      };
    },
  };

  const batch = (operations: Operation[]): Promise<unknown> =>
    persist(() => (store as SqlStore).guardedBatch(operations, (tx) => runAttempt.lease.confirm(tx))).catch(fail);

  const fencedStore = new Proxy(store, {
    get(target, key, fenced) {
      if (key === "batch") return batch;
      const member: unknown = Reflect.get(target, key);
      if (typeof member !== "function") return member;
      // These two are made of `batch`.
      if (key === "put" || key === "delete") return member.bind(fenced);
      return async (...given: unknown[]) => Promise.resolve(member.apply(target, given)).catch(fail);
    },
  });
  // A store that was passed in is the application's, and so are its faults.
  return { saver: fencedSaver, store: store === settings.store ? store : fencedStore };
}
