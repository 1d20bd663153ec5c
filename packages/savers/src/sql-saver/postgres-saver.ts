import { PostgresDatabase, type PostgresOptions, type PostgresPool } from "@pawl/storage";
import { checkSaverOptions, type SaverOptions } from "../saver/saver.ts";
import { SqlSaver } from "./sql-saver.ts";

/** Options of `PostgresSaver`. */
export interface PostgresSaverOptions extends SaverOptions, PostgresOptions {}

/** Keeps threads in PostgreSQL, which the processes of many machines may share. */
export class PostgresSaver extends SqlSaver {
  /** A pool that is passed in stays open when the saver closes. */
  constructor(pool: PostgresPool | string, options?: PostgresSaverOptions);
  /** The form of LangGraph.js, whose second argument is a serializer. */
  constructor(pool: PostgresPool | string, serializer: undefined, options: PostgresSaverOptions);
  constructor(pool: PostgresPool | string, second?: PostgresSaverOptions, options = second) {
    checkSaverOptions(options ?? {}, ["classes", "schema"], "PostgresSaver");
    super(new PostgresDatabase(pool, options), options, true);
  }

  /** Takes a `postgres://` URL. It connects, and makes its tables, on first use. */
  static fromConnString(url: string, options?: PostgresSaverOptions): PostgresSaver {
    return new PostgresSaver(url, options);
  }
}
