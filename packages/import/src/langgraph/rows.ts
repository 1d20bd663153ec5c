import { fingerprint, type Loose, sha256 } from "@pawl/base";
import type { Database, LangGraphTables } from "@pawl/storage";
import type { ThreadVersion } from "../copy/copy-threads.ts";
import { ImportError } from "../copy/report.ts";
import { parseColumn, revive } from "./values.ts";

/** Where a checkpoint is in its thread. */
export interface Outline {
  readonly ns: string;
  readonly id: string;
  readonly parentId: string | null;
  /** For a child graph's: the checkpoints above it, by namespace. */
  readonly parents: Readonly<Record<string, string>>;
}

/** What a task wrote to a channel. */
export interface PendingWrite {
  readonly taskId: string;
  readonly channel: string;
  readonly value: unknown;
}

/** A checkpoint of LangGraph.js, with the writes of the step after it. */
export interface SourceStep {
  readonly ns: string;
  readonly id: string;
  readonly format: number;
  /** The name of its entrypoint, once it is known to have one. */
  readonly entrypoint?: string;
  readonly createdAt: number;
  readonly metadata: Loose;
  /** Not yet revived. */
  readonly channels: Map<string, unknown>;
  readonly versions: Readonly<Record<string, number | string>>;
  /** For each node, the versions that it last ran on. */
  readonly seen: Readonly<Record<string, Readonly<Record<string, number | string>>>>;
  /** In the order in which LangGraph.js reads them. */
  readonly writes: PendingWrite[];
}

type Stored = { ns: string; id: string; type: string | null; data: Uint8Array | null };

/** A page has at most so many steps, and fewer where the page before shows that they would pass so many bytes. */
const PAGE = { steps: 16, bytes: 2 ** 22 };

const IDS_IN_PAGE = 500;

/** One text for a namespace and what follows it. */
export const keyOf = (...parts: string[]): string => JSON.stringify(parts);

const sizeOf = (rows: readonly Stored[]): number => rows.reduce((size, { data }) => size + (data?.length ?? 0), 0);

function toStep({ ns, id, type, data, metadata }: Stored & { metadata: Uint8Array }): SourceStep {
  const checkpoint = parseColumn(type, data) as Loose;
  const createdAt = Date.parse(checkpoint?.ts);
  if (Number.isNaN(createdAt) || checkpoint.v > 4) {
    const problem = checkpoint?.v > 4 ? `has format ${checkpoint.v}, and Pawl reads up to 4` : "is damaged";
    throw new ImportError("UNREADABLE_CHECKPOINT", `Checkpoint ${id} ${problem}.`);
  }
  return {
    ns,
    id,
    format: checkpoint.v,
    createdAt,
    // Early releases repeat the step's writes here.
    metadata: revive({ ...(parseColumn(type, metadata) as object), writes: undefined }) as Loose,
    channels: new Map(Object.entries(checkpoint.channel_values ?? {})),
    versions: checkpoint.channel_versions ?? {},
    seen: checkpoint.versions_seen ?? {},
    writes: [],
  };
}

/** Reads the tables of LangGraph.js's SQLite or PostgreSQL saver. */
export class LangGraphRows {
  readonly #db: Database;
  readonly #tables: LangGraphTables;
  readonly #sqlite: boolean;
  readonly #checkpoints: string;
  readonly #writes: string;
  readonly #writeData: string;

  constructor(db: Database, tables: LangGraphTables) {
    this.#db = db;
    this.#tables = tables;
    this.#sqlite = db.dialect.name === "sqlite";
    this.#checkpoints = tables.table("checkpoints");
    this.#writes = tables.table(this.#sqlite ? "writes" : "checkpoint_writes");
    this.#writeData = this.#sqlite ? "cast(t.value as blob)" : "t.blob";
  }

  async count(): Promise<number> {
    const text = `select count(*) as n from (select distinct thread_id from ${this.#checkpoints}) as ids`;
    return (await this.#db.query<{ n: number }>(text))[0]?.n ?? 0;
  }

  async *ids(): AsyncGenerator<string> {
    const from = (operator: string): string =>
      `select distinct thread_id from ${this.#checkpoints} where thread_id ${operator} $1 order by thread_id limit ${IDS_IN_PAGE}`;
    for (let page = await this.#db.query<{ thread_id: string }>(from(">="), [""]); page.length > 0; ) {
      for (const row of page) yield row.thread_id;
      page = await this.#db.query(from(">"), [page.at(-1)?.thread_id as string]);
    }
  }

  /** The SQLite saver stores a `thread_id` of 42 as "42.0", and Pawl looks for it under "42". */
  idAsGiven(threadId: string): string {
    return this.#sqlite ? threadId.replace(/^(-?(?:0|[1-9]\d*))\.0$/, "$1") : threadId;
  }

  /** Rows are only added, apart from the errors, interrupts and answers of a waiting step, which are replaced in place. */
  async versionOf(threadId: string): Promise<ThreadVersion> {
    const [counts] = await this.#db.query<{ head: string | null }>(
      `select max(case when checkpoint_ns = '' then checkpoint_id end) as head, count(*) as checkpoints,
        (select count(*) from ${this.#writes} where thread_id = $1) as writes
      from ${this.#checkpoints} where thread_id = $1`,
      [threadId],
    );
    const head = counts?.head ?? "";
    const replaced = await this.#db.query<Stored>(
      `select ${this.#writeData} as data from ${this.#writes} t where thread_id = $1 and checkpoint_id >= $2 and idx < 0
      order by checkpoint_ns, checkpoint_id, task_id, idx`,
      [threadId, head],
    );
    const parts = replaced.map(({ data }) => sha256(data ?? ""));
    return { head, version: `${head} ${fingerprint(JSON.stringify(counts), parts.join())}` };
  }

  async hasCheckpoint(threadId: string, id: string): Promise<boolean> {
    const text = `select 1 from ${this.#checkpoints} where thread_id = $1 and checkpoint_ns = '' and checkpoint_id = $2`;
    return (await this.#db.query(text, [threadId, id])).length > 0;
  }

  /** Oldest first. */
  async outlines(threadId: string): Promise<Outline[]> {
    const parents = this.#sqlite ? "json_extract(cast(metadata as text), '$.parents')" : "metadata ->> 'parents'";
    const rows = await this.#db.query<{ ns: string; id: string; parent: string | null; parents: string | null }>(
      `select checkpoint_ns as ns, checkpoint_id as id, parent_checkpoint_id as parent,
        case when checkpoint_ns <> '' then ${parents} end as parents
      from ${this.#checkpoints} where thread_id = $1`,
      [threadId],
    );
    return rows
      .map(({ ns, id, parent, parents }) => ({ ns, id, parentId: parent, parents: JSON.parse(parents ?? "{}") }))
      .sort((a, b) => (a.id < b.id ? -1 : 1));
  }

  /** The steps at `outlines`, in that order. */
  async *steps(threadId: string, outlines: readonly Outline[]): AsyncGenerator<SourceStep> {
    for (let from = 0, count = 4; from < outlines.length; ) {
      const keys = outlines.slice(from, from + count).map(({ ns, id }) => [ns, id]);
      const { steps, size } = await this.#page(threadId, keys);
      from += count;
      count = Math.min(Math.ceil((count * PAGE.bytes) / size), PAGE.steps);
      for (const key of keys) {
        const step = steps.get(keyOf(...key));
        if (step === undefined) throw new ImportError("SOURCE_IN_USE", "It was pruned or deleted while it was read.");
        yield step;
      }
    }
  }

  /** The rows of a thread that have these keys, each found through the primary key. */
  #select<Row>(columns: string, table: string, names: string[], threadId: string, keys: string[][], order = "") {
    const list = this.#sqlite ? "json_each($2)" : "json_array_elements($2::json)";
    const matches = names.map((name, at) => `t.${name} = k.value ->> ${at}`).join(" and ");
    const rows = `${table} t where t.thread_id = $1 and ${matches}`;
    // "offset 0" keeps PostgreSQL from reading all of a thread's rows for each page.
    const source = this.#sqlite ? rows : `lateral (select * from ${rows} offset 0) t`;
    return this.#db.query<Row>(
      `select t.checkpoint_ns as ns, ${columns} from ${list} k cross join ${source} ${order}`,
      [threadId, JSON.stringify(keys)],
    );
  }

  async #page(threadId: string, keys: string[][]): Promise<{ steps: Map<string, SourceStep>; size: number }> {
    const names = ["checkpoint_ns", "checkpoint_id"];
    const bytes = (name: string): string =>
      this.#sqlite ? `cast(t.${name} as blob)` : `convert_to(t.${name}::text, 'UTF8')`;
    const columns = `t.checkpoint_id as id, t.type, ${bytes("checkpoint")} as data, ${bytes("metadata")} as metadata`;
    const rows = await this.#select<Stored & { metadata: Uint8Array }>(
      columns,
      this.#checkpoints,
      names,
      threadId,
      keys,
    );
    const steps = new Map(rows.map((row) => [keyOf(row.ns, row.id), toStep(row)]));
    const writes = await this.#select<Stored & { task_id: string; channel: string }>(
      `t.checkpoint_id as id, t.task_id, t.channel, t.type, ${this.#writeData} as data`,
      this.#writes,
      names,
      threadId,
      keys,
      `order by ${this.#tables.taskPaths ? 't.task_path collate "C",' : ""} t.task_id, t.idx`,
    );
    for (const { ns, id, task_id, channel, type, data } of writes) {
      steps.get(keyOf(ns, id))?.writes.push({ taskId: task_id, channel, value: revive(parseColumn(type, data)) });
    }
    const blobSize = this.#sqlite ? 0 : await this.#addBlobs(threadId, [...steps.values()]);
    return { steps, size: sizeOf(rows) + sizeOf(writes) + blobSize };
  }

  /** On PostgreSQL each version of a channel is a row of its own. Gives their size. */
  async #addBlobs(threadId: string, steps: readonly SourceStep[]): Promise<number> {
    const keysOf = ({ ns, versions }: SourceStep): string[][] =>
      Object.entries(versions).map(([channel, version]) => [ns, channel, String(version)]);
    const rows = await this.#select<Stored & { channel: string; version: string }>(
      "t.channel, t.version, t.type, t.blob as data",
      this.#tables.table("checkpoint_blobs"),
      ["checkpoint_ns", "channel", "version"],
      threadId,
      [...new Map(steps.flatMap(keysOf).map((key) => [keyOf(...key), key])).values()],
    );
    const filled = rows.filter(({ type }) => type !== "empty");
    const blobs = new Map(
      filled.map((row) => [keyOf(row.ns, row.channel, row.version), parseColumn(row.type, row.data)]),
    );
    for (const step of steps) {
      for (const key of keysOf(step)) {
        if (blobs.has(keyOf(...key))) step.channels.set(key[1] as string, blobs.get(keyOf(...key)));
      }
    }
    return sizeOf(rows);
  }
}
