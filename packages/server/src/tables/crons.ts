import type { Database, Sql } from "@pawl/storage";
import { Cron } from "croner";
import { toJson } from "../protocol/json.ts";
import type { RunBody } from "../protocol/run-body.ts";
import type { User } from "../settings/options.ts";
import { ownerColumn, tablesOf } from "./format.ts";

/** A schedule on which runs are started. */
export interface CronRecord {
  id: string;
  /** Without one, each run gets a thread of its own. */
  threadId: string | undefined;
  /** Whom its runs belong to. */
  user: User | undefined;
  schedule: string;
  timezone: string | undefined;
  endTime: string | undefined;
  enabled: boolean;
  body: RunBody;
  createdAt: number;
  updatedAt: number;
  /** When it is next due; null if never. */
  nextAt: number | null;
}

type Timing = Pick<CronRecord, "schedule" | "timezone" | "endTime" | "enabled">;

/** When a schedule is first due from now on. Throws if its pattern or time zone is not valid. */
export function nextTime({ schedule, timezone = "UTC", endTime, enabled }: Timing): number | null {
  const next = new Cron(schedule, { timezone }).nextRun()?.getTime();
  return !enabled || next === undefined || (endTime !== undefined && next > Date.parse(endTime)) ? null : next;
}

type Row = { cron: string; next_at: number | null };

const parse = ({ cron, next_at }: Row): CronRecord => ({ ...JSON.parse(cron), nextAt: next_at });

/** The table of cron schedules. */
export class Crons {
  readonly #db: Database;
  readonly #table: string;

  constructor(db: Database) {
    this.#db = db;
    this.#table = tablesOf(db).crons;
  }

  async get(id: string, owner: string | undefined): Promise<CronRecord | undefined> {
    const text = `select cron, next_at from ${this.#table} where id = $1 and ($2 = '' or owner = $2)`;
    return (await this.#db.query<Row>(text, [id, ownerColumn(owner) ?? ""])).map(parse)[0];
  }

  async list(owner: string | undefined): Promise<CronRecord[]> {
    const text = `select cron, next_at from ${this.#table} where $1 = '' or owner = $1 order by id`;
    return (await this.#db.query<Row>(text, [ownerColumn(owner) ?? ""])).map(parse);
  }

  async count(owner: string | undefined): Promise<number> {
    const text = `select count(*) as n from ${this.#table} where $1 = '' or owner = $1`;
    return (await this.#db.query<{ n: number }>(text, [ownerColumn(owner) ?? ""]))[0]?.n ?? 0;
  }

  /** Some of those that are due, longest first. */
  async due(): Promise<CronRecord[]> {
    const text = `select cron, next_at from ${this.#table} where next_at <= $1 order by next_at limit 100`;
    return (await this.#db.query<Row>(text, [Date.now()])).map(parse);
  }

  async insert({ nextAt, ...cron }: CronRecord): Promise<void> {
    const row = [cron.id, ownerColumn(cron.user?.identity), cron.threadId ?? null, nextAt, toJson(cron)];
    await this.#db.write(`insert into ${this.#table} values ($1, $2, $3, $4, $5)`, row);
  }

  /** Replaces a schedule with what `change` makes of it, and gives that. */
  update(id: string, change: (cron: CronRecord) => CronRecord): Promise<CronRecord | undefined> {
    return this.#db.transaction("write", async (tx) => {
      const locking = `update ${this.#table} set owner = owner where id = $1 returning cron, next_at`;
      const [changed] = (await tx.query<Row>(locking, [id])).map(parse).map(change);
      if (changed === undefined) return undefined;
      const { nextAt, ...cron } = changed;
      await tx.query(`update ${this.#table} set next_at = $2, cron = $3 where id = $1`, [id, nextAt, toJson(cron)]);
      return changed;
    });
  }

  /** Moves a schedule that is due on to its next time. False if another process has done so, or it has changed. */
  async advance(tx: Sql, cron: CronRecord): Promise<boolean> {
    const text = `update ${this.#table} set next_at = $3 where id = $1 and next_at = $2 returning id`;
    return (await tx.query(text, [cron.id, cron.nextAt, nextTime(cron)])).length > 0;
  }

  async delete(id: string): Promise<void> {
    await this.#db.write(`delete from ${this.#table} where id = $1`, [id]);
  }
}
