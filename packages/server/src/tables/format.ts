import { type Component, type Database, toColumn } from "@pawl/storage";
import { HAS_INTERRUPTS, UNCOUNTED } from "./open-interrupts.ts";

/** The condition that a run has not ended. Queries repeat it word for word, so that they can use its indexes. */
export const UNFINISHED = "status in ('pending', 'running')";

/** The names of the server's tables in statements. */
export const tablesOf = (db: Database) => ({
  assistants: db.table("server_assistants"),
  threads: db.table("server_threads"),
  runs: db.table("server_runs"),
  requests: db.table("server_requests"),
  events: db.table("server_events"),
  crons: db.table("server_crons"),
  terms: db.table("server_thread_terms"),
  versions: db.table("server_assistant_versions"),
  webhooks: db.table("server_webhooks"),
});

/** The condition that a thread, whose id is this SQL, has no unfinished run. */
export const isAtRest = (db: Database, threadId: string): string =>
  `not exists (select 1 from ${tablesOf(db).runs} where thread_id = ${threadId} and ${UNFINISHED})`;

/** The server's tables. Times are milliseconds since 1970. Wide columns come last, where SQLite can skip them. */
export const SERVER_FORMAT: Component = {
  name: "server",
  firstVersion: 3,
  migrations(db) {
    const { assistants, threads, runs, requests, events, crons, terms, versions, webhooks } = tablesOf(db);
    const id = db.dialect.sortedText;
    return [
      [
        `create table ${assistants} (id ${id} primary key, owner text, assistant text not null)`,
        `create index pawl_server_assistants_owner on ${assistants} (owner)`,
        `create table ${threads} (
          id ${id} primary key, owner text, status text not null, transient integer not null,
          run_count bigint not null default 0, last_event bigint not null default 0,
          created_at bigint not null, updated_at bigint not null, metadata text not null)`,
        `create index pawl_server_threads_owner on ${threads} (owner, created_at)`,
        `create index pawl_server_threads_created on ${threads} (transient, created_at)`,
        `create index pawl_server_threads_updated on ${threads} (transient, updated_at)`,
        `create table ${runs} (
          id ${id} primary key, thread_id ${id} not null, position bigint not null, status text not null,
          attempts integer not null default 0, crashes integer not null default 0, cancel text not null default '',
          last_event bigint not null default 0, events_expired integer not null default 0,
          created_at bigint not null, updated_at bigint not null, checkpoint_id text, failure text,
          due_at bigint not null default 0, unique (thread_id, position))`,
        // What a run was asked is large, so it is kept apart from the row that changes as the run goes on.
        `create table ${requests} (run_id ${id} primary key, asked text not null)`,
        `create index pawl_server_runs_unfinished on ${runs} (thread_id, position) where ${UNFINISHED}`,
        `create index pawl_server_runs_expiring on ${runs} (updated_at) where events_expired = 0`,
        `create table ${events} (
          run_id ${id} not null, id bigint not null, mode text not null, size integer not null,
          name text not null, data text not null, task text, primary key (run_id, id))`,
        `create table ${crons} (id ${id} primary key, owner text, thread_id ${id}, next_at bigint, cron text not null)`,
        `create index pawl_server_crons_due on ${crons} (next_at)`,
        `create index pawl_server_crons_thread on ${crons} (thread_id)`,
      ],
      [
        `alter table ${threads} add column ttl_ms bigint`,
        `alter table ${threads} add column ttl_strategy text`,
        `alter table ${threads} add column pruned_at bigint not null default 0`,
        `alter table ${threads} add column indexed integer not null default 0`,
        `alter table ${threads} add column configurable text not null default '{}'`,
        `alter table ${threads} add column wake_at bigint`,
        `alter table ${threads} add column wake text`,
        `alter table ${threads} add column steered_by text`,
        `alter table ${threads} add column interrupt_count integer`,
        `alter table ${threads} add column counted_seq bigint`,
        `alter table ${threads} add column interrupt_id text`,
        `alter table ${threads} add column interrupted_at bigint`,
        `alter table ${threads} add column deadline_at bigint`,
        `create index pawl_server_threads_interrupted on ${threads} (interrupted_at, id) where ${HAS_INTERRUPTS}`,
        `create index pawl_server_threads_uncounted on ${threads} (id) where ${UNCOUNTED}`,
        `create index pawl_server_threads_waking on ${threads} (wake_at) where wake_at is not null`,
        `create index pawl_server_threads_expiring on ${threads} ((updated_at + ttl_ms))
          where ttl_ms is not null and pruned_at < updated_at and wake is null`,
        `create index pawl_server_threads_temporary on ${threads} (transient, updated_at)
          where transient = 1 and wake is null`,
        `create index pawl_server_threads_unindexed on ${threads} (id) where indexed = 0`,
        `create table ${terms} (term ${id} not null, created_at bigint not null, thread_id ${id} not null,
          primary key (term, created_at, thread_id)) ${db.dialect.name === "sqlite" ? "without rowid" : ""}`,
        `create table ${versions} (assistant_id ${id} not null, version integer not null, assistant text not null,
          primary key (assistant_id, version))`,
        `create table ${webhooks} (run_id ${id} primary key, thread_id ${id} not null,
          attempts integer not null default 0, due_at bigint not null)`,
        `create index pawl_server_webhooks_due on ${webhooks} (due_at)`,
        `create index pawl_server_webhooks_thread on ${webhooks} (thread_id)`,
        `alter table ${runs} add column cancel_reason text`,
        `alter table ${runs} add column usage text`,
        `alter table ${runs} add column output_shape text`,
        `alter table ${threads} add column rolled_back_usage text`,
        `alter table ${runs} add column woken integer not null default 0`,
      ],
    ];
  },
};

/** An owner as a column holds it. */
export const ownerColumn = (owner: string | undefined): string | null => (owner === undefined ? null : toColumn(owner));
