import type { BaseStore } from "@pawl/graph";
import { InMemoryStore, SqlStore, STORE_FORMAT } from "@pawl/memory";
import { INBOX_FORMAT, MemorySaver, type Saver, SqlSaver, THREAD_FORMAT } from "@pawl/savers";
import { type Database, openDatabase } from "@pawl/storage";
import { joinCluster } from "../queue/cluster/join.ts";
import type { Coordination, RunQueue } from "../queue/queue.ts";
import { SqliteWakeups } from "../queue/sqlite-wakeups.ts";
import { QUEUE_FORMAT, TableQueue } from "../queue/table-queue.ts";
import { LocalWakeups, type Wakeups } from "../queue/wakeups.ts";
import { isCluster, type Settings } from "../settings/options.ts";
import { Assistants } from "../tables/assistants.ts";
import { Crons } from "../tables/crons.ts";
import { DiskFullRetry } from "../tables/disk-full-retry.ts";
import { EventCodec } from "../tables/event-codec.ts";
import { EventLog } from "../tables/event-log.ts";
import { SERVER_FORMAT } from "../tables/format.ts";
import { Runs } from "../tables/runs.ts";
import { SavedThreads } from "../tables/saved-threads.ts";
import { Sleepers } from "../tables/sleepers.ts";
import { ThreadExpiry } from "../tables/thread-expiry.ts";
import { ThreadTerms } from "../tables/thread-terms.ts";
import { type ThreadDirectory, Threads } from "../tables/threads.ts";
import { isOutdated, upgradedCopy } from "../tables/upgraded-copy.ts";
import { Webhooks } from "../tables/webhooks.ts";

/** Everything that routes and executors share. They communicate only through it. */
export interface Backend {
  settings: Settings;
  /** Holds the server's own tables. */
  db: Database;
  disk: DiskFullRetry;
  saver: Saver;
  store: BaseStore;
  assistants: Assistants;
  threads: Threads;
  directory: ThreadDirectory;
  expiry: ThreadExpiry;
  webhooks: Webhooks;
  runs: Runs;
  sleepers: Sleepers;
  events: EventLog;
  eventCodec: EventCodec;
  crons: Crons;
  queue: RunQueue;
  wakeups: Wakeups;
  /**
   * One promise for each client that waits for a run's output. Unlike a stream, such a request is not retried by the
   * client.
   */
  waits: Set<Promise<unknown>>;
  /** Aborts when the process begins to stop. */
  draining: AbortSignal;
  /** Aborts when the server has stopped its runs, and is about to close the database. */
  closing: AbortSignal;
  close(): Promise<void>;
}

type Storage = Pick<Backend, "db" | "saver" | "store">;

async function openStorage(database: Database, { readOnly, classes, store = {} }: Settings): Promise<Storage> {
  // Where a read-only database lacks some tables, empty ones in memory stand in.
  const lacks = async (format: typeof SERVER_FORMAT): Promise<boolean> => readOnly && !(await database.has(format));
  const saver = (await lacks(THREAD_FORMAT)) ? new MemorySaver() : new SqlSaver(database, { classes });
  const ownStore = async (options: object): Promise<BaseStore> =>
    (await lacks(STORE_FORMAT)) ? new InMemoryStore() : new SqlStore(database, { classes, ...options });
  const own = (await lacks(SERVER_FORMAT)) ? openDatabase(":memory:") : database;
  const db = readOnly && own === database && (await isOutdated(own)) ? await upgradedCopy(own) : own;
  if (db === own) await db.ensure(SERVER_FORMAT);
  if (!readOnly || db !== database) await new ThreadTerms(db).catchUp();
  // Tables that are too new, or cannot be made, must stop the start rather than fail every run.
  if (!readOnly) for (const format of [THREAD_FORMAT, INBOX_FORMAT]) await database.ensure(format);
  if (!readOnly && !("batch" in store)) await database.ensure(STORE_FORMAT);
  return { db, saver, store: "batch" in store ? store : await ownStore(store) };
}

async function coordinate(db: Database, saver: Saver, settings: Settings): Promise<Coordination> {
  if (isCluster(settings)) return joinCluster(db, saver as SqlSaver, settings);
  if (!settings.readOnly) await db.ensure(QUEUE_FORMAT);
  const wakeups = db.dialect.name === "sqlite" ? new SqliteWakeups(db) : new LocalWakeups();
  return {
    queue: new TableQueue(db, settings.onError, settings.auth !== undefined),
    wakeups,
    close: () => wakeups.close(),
  };
}

/** Opens the database, with the queue and wake-ups that suit it. */
export async function openBackend(
  settings: Settings,
  signals: Pick<Backend, "draining" | "closing">,
): Promise<Backend> {
  const database = openDatabase(settings.db, { readOnly: settings.readOnly });
  async function giveUp(error: unknown): Promise<never> {
    await database.close();
    throw error;
  }
  const { db, saver, store } = await openStorage(database, settings).catch(giveUp);
  const { queue, wakeups, close: leave } = await coordinate(db, saver, settings).catch(giveUp);
  const threads = new Threads(db, settings);
  return {
    settings,
    db,
    disk: new DiskFullRetry(settings.onError),
    saver,
    store,
    assistants: new Assistants(db, settings),
    threads,
    directory: settings.readOnly ? new SavedThreads(threads, saver) : threads,
    expiry: new ThreadExpiry(db),
    webhooks: new Webhooks(db),
    runs: new Runs(db, threads),
    sleepers: new Sleepers(db),
    events: new EventLog(db, wakeups),
    eventCodec: new EventCodec(settings.classes),
    crons: new Crons(db),
    queue,
    wakeups,
    waits: new Set(),
    ...signals,
    async close() {
      await leave();
      if (saver instanceof SqlSaver) await saver.close();
      for (const each of new Set([db, database])) await each.close();
    },
  };
}
