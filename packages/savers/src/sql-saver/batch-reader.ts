import { setImmediate } from "node:timers/promises";
import type { SavedCheckpoint } from "@pawl/graph";
import { type Codec, type Database, type Sql, toColumn } from "@pawl/storage";
import { Packer } from "../saver/packer.ts";
import { blobsIn, RowReader, versionsIn } from "./row-reader.ts";
import { CONTENTS, type ContentTable, namespaceKey, noRows, type Row, type Rows } from "./tables.ts";

/** One checkpoint that has been asked for, and the rows that it is made of. */
interface Wanted {
  readonly thread: number;
  readonly ns: string;
  readonly id: string | undefined;
  readonly rows: Rows;
}

/**
 * Reads checkpoints of many threads in one transaction. All that is asked for in one turn of the event loop takes at
 * most five queries together.
 */
export class BatchReader {
  /** About how many characters it has fetched. */
  size = 0;
  readonly #db: Database;
  readonly #sql: Sql;
  readonly #codec: Codec;
  readonly #packer: Packer;
  #gathering: Wanted[] = [];
  #fetched: Promise<void> = Promise.resolve();

  constructor(db: Database, sql: Sql, codec: Codec) {
    this.#db = db;
    this.#sql = sql;
    this.#codec = codec;
    this.#packer = new Packer(codec, false);
  }

  /** Like a checkpointer's `get`, for the thread whose row has the key `thread`. */
  async get(thread: number, ns: string, id?: string): Promise<SavedCheckpoint | undefined> {
    const rows = noRows();
    if (this.#gathering.push({ thread, ns, id, rows }) === 1) {
      this.#fetched = this.#fetched.then(() => setImmediate()).then(() => this.#fetch(this.#gathering.splice(0)));
    }
    await this.#fetched;
    const reader = new RowReader(this.#db, this.#codec);
    reader.take(rows);
    const [step] = reader.steps();
    return step && this.#packer.unpack(step, ({ value }) => value);
  }

  /** A table in which each row has a `place` in the batch, a `thread`, and an `item` to look up in it. */
  #list(type: "text" | "bigint"): string {
    return this.#db.dialect.name === "postgres"
      ? `(select (one ->> 0)::integer as place, (one ->> 1)::bigint as thread, (one ->> 2)::${type} as item
          from json_array_elements($1::json) as one) as w`
      : "(select value ->> 0 as place, value ->> 1 as thread, value ->> 2 as item from json_each($1)) as w";
  }

  /** Runs a query on the items of each checkpoint, and files its rows by their `place`. */
  async #fill<Table extends ContentTable>(
    batch: readonly Wanted[],
    table: Table,
    itemsOf: (wanted: Wanted) => Iterable<string | number>,
    text: string,
  ): Promise<void> {
    const list = batch.flatMap((wanted, place) => Array.from(itemsOf(wanted), (item) => [place, wanted.thread, item]));
    if (list.length === 0) return;
    for (const row of await this.#sql.query<Row<Table> & { place: number; body: string }>(text, [
      JSON.stringify(list),
    ])) {
      ((batch[row.place] as Wanted).rows[table] as Row<Table>[]).push(row);
      this.size += row.body.length;
    }
  }

  /** The rows of a table that meet a condition for each row of `list`. Both forms make the database use its index. */
  #lookUp(list: string, table: ContentTable, condition: string): string {
    const name = this.#db.table(table);
    const columns = ["w.place", ...CONTENTS[table].map((column) => `t.${column}`)];
    const where = `where t.thread = w.thread and ${condition}`;
    return this.#db.dialect.name === "postgres"
      ? `select ${columns} from ${list} cross join lateral (select * from ${name} as t ${where} offset 0) as t`
      : `select ${columns} from ${list} cross join ${name} as t ${where}`;
  }

  async #fetch(batch: readonly Wanted[]): Promise<void> {
    const texts = this.#list("text");
    const last = `(select seq from ${this.#db.table("checkpoints")} where thread = w.thread and ns = w.item order by seq desc limit 1)`;
    const heads = this.#lookUp(texts, "checkpoints", `t.ns = w.item and t.seq = ${last}`);
    await this.#fill(batch, "checkpoints", ({ ns, id }) => (id === undefined ? [namespaceKey(ns)] : []), heads);
    const byId = this.#lookUp(texts, "checkpoints", "t.id = w.item");
    await this.#fill(batch, "checkpoints", ({ id }) => (id === undefined ? [] : [toColumn(id)]), byId);
    const log = `${this.#lookUp(texts, "log", "t.checkpoint = w.item")} order by t.seq`;
    await this.#fill(batch, "log", ({ rows }) => rows.checkpoints.map(({ id }) => id), log);
    const versions = `with recursive chain (place, thread, item) as (
        select place, thread, item from ${this.#list("bigint")}
        union select place, thread, (select base from ${this.#db.table("versions")} as v
          where v.thread = chain.thread and v.seq = chain.item) from chain where item is not null)
      ${this.#lookUp("chain as w", "versions", "t.seq = w.item")} order by t.seq`;
    await this.#fill(batch, "versions", ({ rows }) => versionsIn([...rows.checkpoints, ...rows.log]), versions);
    const blobs = this.#lookUp(texts, "blobs", "t.hash = w.item");
    await this.#fill(
      batch,
      "blobs",
      ({ rows }) => blobsIn([...rows.checkpoints, ...rows.log, ...rows.versions]),
      blobs,
    );
  }
}
