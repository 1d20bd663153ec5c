import { type Database, toColumn } from "@pawl/storage";
import { digest } from "./tables.ts";

/** Looks up the long strings that a thread keeps once, so that other tables can refer to them without a copy. */
export class SavedTexts {
  readonly #db: Database;
  readonly #source: string;

  constructor(db: Database) {
    this.#db = db;
    this.#source = `from ${db.table("blobs")} where thread = (select key from ${db.table("threads")} where id = $1)
      and hash ${db.dialect.among("$2", "text")}`;
  }

  /** The hash under which a thread would keep what `BlobSink.keep` is given. */
  static hashOf(text: string): string {
    return digest(text);
  }

  /** Those of the hashes that the thread has. */
  async present(threadId: string, hashes: readonly string[]): Promise<string[]> {
    const parameters = [toColumn(threadId), JSON.stringify(hashes)];
    return (await this.#db.query<{ hash: string }>(`select hash ${this.#source}`, parameters)).map(({ hash }) => hash);
  }

  /** The texts that the thread has, by hash. */
  async read(threadId: string, hashes: readonly string[]): Promise<Map<string, string>> {
    const parameters = [toColumn(threadId), JSON.stringify(hashes)];
    const rows = await this.#db.query<{ hash: string; body: string }>(`select hash, body ${this.#source}`, parameters);
    return new Map(rows.map(({ hash, body }) => [hash, body]));
  }
}
