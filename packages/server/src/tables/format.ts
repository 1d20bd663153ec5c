import { type Component, type Database, toColumn } from "@pawl/storage";

/** The condition that a run has not ended. Queries repeat it word for word, so that they can use its indexes. */
export const UNFINISHED = "status in ('pending', 'running')";

/** The names of the server's tables in statements. */
export const tablesOf = (
  db: Database,
): Record<"assistants" | "threads" | "runs" | "requests" | "events" | "crons", string> => ({
  assistants: db.table("server_assistants"),
  threads: db.table("server_threads"),
  runs: db.table("server_runs"),
  requests: db.table("server_requests"),
  events: db.table("server_events"),
  crons: db.table("server_crons"),
});

/** The server's tables. Times are milliseconds since 1970. Wide columns come last, where SQLite can skip them. */
export const SERVER_FORMAT: Component = {
  name: "server",
  firstVersion: 3,
  migrations(db) {
    const { assistants, threads, runs, requests, events, crons } = tablesOf(db);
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
    ];
  },
};

/** An owner as a column holds it. */
export const ownerColumn = (owner: string | undefined): string | null => (owner === undefined ? null : toColumn(owner));
