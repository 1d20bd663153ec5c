import type { Sql } from "@pawl/storage";
import { LocalWakeups, type Topic } from "./wakeups.ts";

/** Each stream and each running run has one of these, and this process announces its own changes to them. */
const isOfRun = (topic: Topic): boolean => topic.startsWith("progress:") || topic.startsWith("cancel:");

/** Wake-ups on a SQLite file. Those who wait for a run are polled only after another connection has written to it. */
export class SqliteWakeups extends LocalWakeups {
  readonly #db: Sql;
  #version: number | undefined;

  constructor(db: Sql) {
    super();
    this.#db = db;
  }

  protected override async poll(): Promise<void> {
    const [row] = await this.#db.query<{ data_version: number }>("pragma data_version").catch(() => []);
    const unchanged = row !== undefined && row.data_version === this.#version;
    this.#version = row?.data_version;
    for (const topic of this.topics) if (!(unchanged && isOfRun(topic))) this.wake(topic);
  }
}
