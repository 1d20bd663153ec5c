import { hash } from "node:crypto";
import { explainImportError } from "@pawl/base";
import type { SqlSaver } from "@pawl/savers";
import type { Component, Database } from "@pawl/storage";
import type { Settings } from "../../settings/options.ts";
import type { Coordination } from "../queue.ts";
import { BossQueue } from "./boss-queue.ts";
import { LeaseRenewer } from "./lease-renewer.ts";
import { PostgresWakeups } from "./postgres-wakeups.ts";

const DAY = 86_400;

const SCHEMA = "pawl_queue";

/** pg-boss can make its schema, but fails when processes that are behind a pooler ask it to at the same time. */
const QUEUE_SCHEMA: Component = {
  name: "server-cluster",
  migrations: () => [[`create schema if not exists ${SCHEMA}`]],
};

/** pg-boss must never give up on a job or drop it: the table of runs counts attempts, and decides when a run has failed. */
const QUEUE_OPTIONS = {
  retryLimit: 2 ** 31 - 1,
  retryDelay: 0,
  retentionSeconds: 3650 * DAY,
  // The most that pg-boss allows.
  expireInSeconds: 14 * DAY,
};

/** Joins the servers and workers of a PostgreSQL database. */
export async function joinCluster(
  db: Database,
  saver: SqlSaver,
  { db: connectionString, onError }: Settings,
): Promise<Coordination> {
  const { PgBoss } = await importPgBoss();
  await db.ensure(QUEUE_SCHEMA);
  // Deployments whose tables are in different schemas of one database must not take each other's jobs.
  const [place] = await db.query<{ schema: string }>("select current_schema() as schema");
  const name = `pawl_runs_${hash("sha256", place?.schema ?? "").slice(0, 16)}`;
  const boss = new PgBoss({
    connectionString,
    schema: SCHEMA,
    application_name: "pawl-queue",
    max: 3,
    // pg-boss hands this to its pool. Without it, one connection that hangs would stop all fetching.
    ...{ query_timeout: 10_000 },
    schedule: false,
  });
  boss.on("error", onError);
  const wakeups = new PostgresWakeups(db, name);
  let listener: { close(): Promise<void> } | undefined;

  async function close(): Promise<void> {
    await wakeups.close();
    await listener?.close();
    await boss.stop();
  }

  try {
    await boss.start();
    await boss.createQueue(name, QUEUE_OPTIONS);
    // A queue that format 3 made has a heartbeat, and so have its jobs. Nothing renews it now.
    if ((await boss.getQueue(name))?.heartbeatSeconds) {
      await db.write(`update ${SCHEMA}.job set heartbeat_seconds = null where name = $1`, [name]);
      await boss.updateQueue(name, { heartbeatSeconds: null });
    }
    listener = await boss.getDb().listen?.(
      name,
      (payload) => wakeups.hear(payload),
      () => wakeups.wakeAll(),
    );
  } catch (error) {
    await close();
    throw error;
  }
  const startStandIn = (): LeaseRenewer => new LeaseRenewer(db, connectionString, saver, onError);
  return {
    queue: new BossQueue({ boss, schema: SCHEMA, name, db, wakeups, report: onError, startStandIn }),
    wakeups,
    close,
  };
}

async function importPgBoss(): Promise<typeof import("pg-boss")> {
  try {
    return await import(/* turbopackOptional: true */ "pg-boss");
  } catch (error) {
    throw explainImportError(error, "pg-boss", "A server or worker on PostgreSQL");
  }
}
