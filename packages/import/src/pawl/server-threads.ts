import { fingerprint } from "@pawl/base";
import type { Database, Parameter, Sql } from "@pawl/storage";
import type { ThreadSource } from "../copy/copy-threads.ts";
import { ImportError } from "../copy/report.ts";

const COLUMNS = ["id", "owner", "status", "transient", "created_at", "updated_at", "metadata", "wake_at", "wake"];

/**
 * Gives each thread the row by which a server in `target` lists it, knows its owner and wakes it. That is the row of the server in
 * `served`, if it has one. Any other thread has no owner.
 */
export function withServerRows(source: ThreadSource, served: Database | undefined, target: Database): ThreadSource {
  const table = target.table("server_threads");
  const insert = `insert into ${table} as old (${COLUMNS}) values (${COLUMNS.map((_, at) => `$${at + 1}`)})
    on conflict (id) do update set status = excluded.status, updated_at = excluded.updated_at,
      wake_at = excluded.wake_at, wake = excluded.wake, interrupt_count = null
    where coalesce(old.owner, '') = coalesce(excluded.owner, '') returning id`;
  /** A server of format 3 lacks some of the columns. */
  async function rowOf(id: string): Promise<Record<string, Parameter> | undefined> {
    const select = `select * from ${served?.table("server_threads")} where id = $1`;
    return (await served?.query<Record<string, Parameter>>(select, [id]))?.[0];
  }
  return {
    count: () => source.count(),
    ids: () => source.ids(),
    idInTarget: (id) => source.idInTarget(id),
    async versionOf(id) {
      const own = await source.versionOf(id);
      const { wake, wake_at } = (await rowOf(id)) ?? {};
      return wake ? { ...own, version: `${own.version} ${fingerprint(String(wake_at), String(wake))}` } : own;
    },
    follows: (id, version) => source.follows(id, version),
    async copy(id, replacement) {
      const copied = await source.copy(id, replacement);
      const known = await rowOf(id);
      const row = known
        ? COLUMNS.map((column) => known[column] ?? null)
        : [
            source.idInTarget(id),
            null,
            copied.waits ? "interrupted" : "idle",
            0,
            copied.createdAt,
            copied.updatedAt,
            "{}",
            null,
            null,
          ];
      async function also(sql: Sql): Promise<void> {
        await copied.also?.(sql);
        if ((await sql.query(insert, row)).length > 0) return;
        throw new ImportError("IMPORT_CONFLICT", "The target's server has a thread with this id and another owner.");
      }
      return { ...copied, also };
    },
  };
}
