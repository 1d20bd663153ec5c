import { sumUsage, type Usage } from "@pawl/base";
import type { Database, Sql } from "@pawl/storage";
import { tablesOf } from "./format.ts";

/** A usage as a column holds it. */
export const usageColumn = (usage: Usage | undefined): string | null =>
  usage?.total.calls ? JSON.stringify(usage) : null;

const parse = ([row]: { usage: string | null }[]): Usage => (row?.usage ? JSON.parse(row.usage) : sumUsage([]));

/** The tokens that a thread's checkpoints do not keep: those of each ended run, and of the runs that were rolled back. */
export class UsageColumns {
  readonly #db: Database;
  readonly #tables: ReturnType<typeof tablesOf>;

  constructor(db: Database) {
    this.#db = db;
    this.#tables = tablesOf(db);
  }

  async ofRun(runId: string): Promise<Usage> {
    return parse(await this.#db.query(`select usage from ${this.#tables.runs} where id = $1`, [runId]));
  }

  async rolledBack(sql: Sql, threadId: string): Promise<Usage> {
    const text = `select rolled_back_usage as usage from ${this.#tables.threads} where id = $1`;
    return parse(await sql.query(text, [threadId]));
  }

  /** The thread must be locked. */
  async addRolledBack(tx: Sql, threadId: string, usage: Usage): Promise<void> {
    const sum = usageColumn(sumUsage([await this.rolledBack(tx, threadId), usage]));
    await tx.query(`update ${this.#tables.threads} set rolled_back_usage = $2 where id = $1`, [threadId, sum]);
  }
}
