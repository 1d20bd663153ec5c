import { SqliteDatabase, type SqliteOptions } from "@pawl/storage";
import { checkSaverOptions, type SaverOptions } from "../saver/saver.ts";
import { SqlSaver } from "./sql-saver.ts";

/** Options of `SqliteSaver`. */
export interface SqliteSaverOptions extends SaverOptions, SqliteOptions {}

/** Keeps threads in a SQLite file, which the processes of one machine may share. */
export class SqliteSaver extends SqlSaver {
  constructor(path: string, options: SqliteSaverOptions = {}) {
    checkSaverOptions(options, ["classes", "synchronous", "readOnly"], "SqliteSaver");
    super(new SqliteDatabase(path, options), options, true);
  }

  /** Takes a path, or ":memory:". The file is made on first use. */
  static fromConnString(path: string, options?: SqliteSaverOptions): SqliteSaver {
    return new SqliteSaver(path, options);
  }
}
