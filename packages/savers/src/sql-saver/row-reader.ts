import { type Codec, type Database, fromColumn, type Sql, toColumn, UnreadableValueError } from "@pawl/storage";
import type { Packed, PackedStep } from "../saver/packer.ts";
import type { Body } from "../saver/state-parts.ts";
import { type Version, VersionReader } from "../saver/version.ts";
import { ROW_COST, type StoredVersion } from "./row-writer.ts";
import { namespaceKey, type Row, type Rows } from "./tables.ts";

/** A step with its values worked out. `size` is about how many characters its bodies hold. */
export interface LoadedStep extends PackedStep<StoredVersion> {
  readonly id: string;
  size: number;
}

/** Which of a namespace's checkpoints to read: the one with an `id`, or the last `limit`, perhaps `before` an id. */
export interface Selection {
  readonly id?: string | undefined;
  readonly before?: string | undefined;
  readonly limit: number;
}

type Linked = { body: string; refs: string };

/** Quotes inside JSON strings are escaped, so text cannot pass for a reference. */
export const BLOB_REFERENCE = /\{"\$blob":"([\w-]{22})"\}/g;

/** The hashes of the blobs that rows refer to. */
export const blobsIn = (rows: readonly { body: string }[]): Set<string> =>
  new Set(rows.flatMap(({ body }) => Array.from(body.matchAll(BLOB_REFERENCE), ([, hash]) => hash as string)));

const refsOf = ({ refs }: Linked): [place: string | number, seq: number][] => JSON.parse(refs);

/** The numbers of the versions that rows refer to. */
export const versionsIn = (rows: readonly Linked[]): Set<number> =>
  new Set(rows.flatMap((row) => refsOf(row).map(([, seq]) => seq)));

function found<T>(part: T | undefined): T {
  if (part !== undefined) return part;
  throw new UnreadableValueError("a row that it is built on is missing. Restore the database from a backup.");
}

/** Fetches a thread's rows inside a transaction, so that they can be decoded after it has ended. */
export class RowReader {
  readonly #db: Database;
  readonly #codec: Codec;
  readonly #blobs = new Map<string, string>();
  #chains: Row<"versions">[] = [];
  #checkpoints: Row<"checkpoints">[] = [];
  #log: Row<"log">[] = [];
  /** The characters that have been decoded, blobs included. */
  #size = 0;

  constructor(db: Database, codec: Codec) {
    this.#db = db;
    this.#codec = codec;
  }

  /** Fetches all that `steps` needs in at most four queries. */
  async fetchSteps(sql: Sql, thread: number, ns: string, { id, before, limit }: Selection): Promise<void> {
    const checkpoints = this.#db.table("checkpoints");
    const within = `from ${checkpoints} where thread = $1 and ns = $2`;
    const named = id ?? before;
    const bound = `and seq ${id === undefined ? "<" : "="} (select seq from ${checkpoints} where thread = $1 and id = $4)`;
    this.#checkpoints = await sql.query(
      `select * ${within} ${named === undefined ? "" : bound} order by seq desc limit $3`,
      [thread, namespaceKey(ns), limit, ...(named === undefined ? [] : [toColumn(named)])],
    );
    if (this.#checkpoints.length === 0) return;
    this.#log = await sql.query(
      `select * from ${this.#db.table("log")}
      where thread = $1 and checkpoint ${this.#db.dialect.among("$2", "text")} order by seq`,
      [thread, JSON.stringify(this.#checkpoints.map((row) => row.id))],
    );
    const rows = [...this.#checkpoints, ...this.#log];
    await this.fetchValues(sql, thread, versionsIn(rows), rows);
  }

  /** Fetches the chains of some versions, and the blobs that they and `others` refer to. */
  async fetchValues(sql: Sql, thread: number, seqs: Set<number>, others: readonly { body: string }[]): Promise<void> {
    const { dialect } = this.#db;
    const versions = `${this.#db.table("versions")} as v where v.thread = $1`;
    if (seqs.size > 0) {
      this.#chains = await sql.query(
        `with recursive chain (seq) as (
          select v.seq from ${versions} and v.seq ${dialect.among("$2", "bigint")}
          union select (select base from ${versions} and v.seq = chain.seq) from chain where chain.seq is not null)
        select seq, base, body from ${versions} and v.seq in (select seq from chain) order by seq`,
        [thread, JSON.stringify([...seqs])],
      );
    }
    const hashes = blobsIn([...this.#chains, ...others]);
    if (hashes.size === 0) return;
    const blobs = await sql.query<Row<"blobs">>(
      `select hash, body from ${this.#db.table("blobs")} where thread = $1 and hash ${dialect.among("$2", "text")}`,
      [thread, JSON.stringify([...hashes])],
    );
    for (const { hash, body } of blobs) this.#blobs.set(hash, body);
  }

  /** Takes rows of one thread that were fetched together with those of others. `versions` are in the order of `seq`. */
  take({ checkpoints, log, versions, blobs }: Rows): void {
    this.#checkpoints = checkpoints;
    this.#log = log;
    this.#chains = versions;
    for (const { hash, body } of blobs) this.#blobs.set(hash, body);
  }

  /** The steps that were fetched, the last saved first. */
  steps(): LoadedStep[] {
    const values = this.values(versionsIn([...this.#checkpoints, ...this.#log]));
    const packed = (row: Linked, body: unknown): Packed<StoredVersion> => ({
      body: body as Body,
      refs: refsOf(row).map(([place, seq]) => [place, found(values.get(seq))]),
    });
    const steps = new Map<string, LoadedStep>();
    for (const row of this.#checkpoints) {
      const before = this.#size;
      const checkpoint = packed(row, this.checkpoint(row));
      steps.set(row.id, { id: fromColumn(row.id), checkpoint, log: [], size: this.#size - before });
    }
    for (const row of this.#log) {
      const step = found(steps.get(row.checkpoint));
      const before = this.#size;
      step.log.push(packed(row, this.#decode(row.body)));
      step.size += this.#size - before;
    }
    return [...steps.values()];
  }

  /** A checkpoint without its values. */
  checkpoint({ id, body }: Row<"checkpoints">): Exclude<Body, { kind: string }> {
    return { ...(this.#decode(body) as Exclude<Body, { kind: string }>), id: fromColumn(id) };
  }

  /** Works out some of the versions that were fetched. */
  values(wanted: ReadonlySet<number>): Map<number, StoredVersion> {
    const reader = new VersionReader();
    const chains = new Map<number, Version & { cost: number }>();
    const values = new Map<number, StoredVersion>();
    for (const row of this.#chains) {
      const base = row.base === null ? undefined : found(chains.get(row.base));
      const before = this.#size;
      const data = this.#decode(row.body);
      const version = { base, data, cost: (base?.cost ?? 0) + ROW_COST + this.#size - before };
      chains.set(row.seq, version);
      if (!wanted.has(row.seq)) continue;
      values.set(row.seq, { seq: row.seq, value: reader.read(version), cost: version.cost, limit: 0 });
    }
    return values;
  }

  #decode(text: string): unknown {
    this.#size += text.length;
    const loadBlob = (hash: string): string | undefined => {
      const blob = this.#blobs.get(hash);
      this.#size += blob?.length ?? 0;
      return blob;
    };
    return this.#codec.decode(text, { loadBlob });
  }
}
