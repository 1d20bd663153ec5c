import type { Sql } from "@pawl/storage";
import { IDS_PER_LINE } from "../../packages/server/src/tables/event-log.ts";
import type { Accepted, Customers } from "./customers.ts";
import type { Line, PawlProcess } from "./pawl-process.ts";

/** A run's status or attempt changed. */
export interface Transition {
  id: string;
  thread_id: string;
  position: number;
  status: string;
}

/** A thread as a client finds it at the end. Its runs are in order. */
export interface FinalThread {
  id: string;
  status: string;
  runs: { runId: string; order: string; status: string }[];
  messages: { type: string; content: string }[];
  /** How often it was migrated. */
  migrated: number | undefined;
}

/** All that a chaos run leaves behind, from four sources: clients, processes' logs, a trigger, and the tables. */
export interface Evidence {
  accepted: Accepted[];
  unanswered: Set<string>;
  threads: FinalThread[];
  /** In the order in which they were written. */
  transitions: Transition[];
  calls: Line[];
  /** Every receipt that a checkpoint, or the log of a step, has ever held. Those tables are only added to. */
  recorded: Set<string>;
  /** By run. */
  logged: Map<string, { id: number; event: string; data: unknown }[]>;
  /** The runs whose logs lack lines. */
  gaps: Set<string>;
  jobsLeft: number;
  /** Each checkpoint's thread and version, in the order of saving. */
  versions: { id: string; version: number }[];
}

/** Has the database itself note each transition, in the transaction that makes it. */
export async function recordTransitions(db: Sql): Promise<void> {
  await db.query(`
    create table transitions (seq bigserial, id text, thread_id text, position bigint, status text);
    create function note_transition() returns trigger language plpgsql as $$ begin
      insert into transitions (id, thread_id, position, status) values (new.id, new.thread_id, new.position, new.status);
      return null;
    end $$;
    create trigger noted after update of status on pawl_server_runs for each row execute function note_transition()`);
}

async function finalThread(customers: Customers, id: string): Promise<FinalThread> {
  const client = customers.client();
  const { status, values } = await client.threads.get<Pick<FinalThread, "messages" | "migrated">>(id);
  const listed = await client.runs.list(id, { limit: 1000 });
  const runs = listed.map((run) => ({ runId: run.run_id, order: String(run.metadata?.order), status: run.status }));
  return { id, status, runs: runs.reverse(), messages: values.messages, migrated: values.migrated };
}

export async function gatherEvidence(db: Sql, customers: Customers, processes: PawlProcess[]): Promise<Evidence> {
  const { accepted, unanswered } = customers;
  const threads: FinalThread[] = [];
  for (const id of new Set(accepted.map(({ threadId }) => threadId))) threads.push(await finalThread(customers, id));
  const logged: Evidence["logged"] = new Map();
  const gaps = new Set<string>();
  for (const { runId, threadId } of accepted) {
    const events: NonNullable<ReturnType<typeof logged.get>> = [];
    for await (const { id, event, data } of customers.client().runs.joinStream(threadId, runId)) {
      events.push({ id: Number(id), event, data });
    }
    logged.set(runId, events.slice(1));
    const text = "select id, data from pawl_server_events where run_id = $1 order by id";
    const rows = await db.query<{ id: number; data: string }>(text, [runId]);
    const startOf = ({ id, data }: (typeof rows)[number]): number => id - IDS_PER_LINE * data.split("\n").length;
    if (rows.some((row, nth) => nth > 0 && startOf(row) !== rows[nth - 1]?.id)) gaps.add(runId);
  }
  const bodies = ["checkpoints", "log", "versions", "blobs"].map((table) => `select body from pawl_${table}`);
  const receipts = await db.query<{ receipt: string }>(
    `select distinct (regexp_matches(body, 'receipt [\\w.-]+ [\\w-]{36}', 'g'))[1] as receipt
    from (${bodies.join(" union all ")}) as saved`,
  );
  return {
    accepted,
    unanswered,
    threads,
    transitions: await db.query<Transition>("select * from transitions order by seq"),
    calls: processes.flatMap(({ lines }) => lines.filter(({ msg }) => msg === "call started")),
    recorded: new Set(receipts.map(({ receipt }) => receipt)),
    logged,
    gaps,
    versions: await db.query(`select t.id, coalesce(substring(body from '"version":(\\d+)')::integer, 1) as version
      from pawl_checkpoints c join pawl_threads t on t.key = c.thread order by c.seq`),
    jobsLeft: (await db.query("select id from pawl_queue.job")).length,
  };
}
