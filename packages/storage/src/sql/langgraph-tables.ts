import type { Component, Database } from "./database.ts";
import { DatabaseError } from "./errors.ts";

/** What `pawl import` has copied into a database. docs/storage.md describes the table. */
export const IMPORT_FORMAT: Component = {
  name: "imports",
  migrations: (db) => [
    [
      `create table ${db.table("imports")} (
        kind text not null, id ${db.dialect.sortedText} not null, head text not null, version text not null, stamp text,
        primary key (kind, id))`,
    ],
  ],
};

/** Finds the table of LangGraph.js's SQLite saver. */
export const FIND_SQLITE_CHECKPOINTS = "select 1 from pragma_table_info('checkpoints') where name = 'checkpoint_ns'";

/** The tables that LangGraph.js has in a database. */
export interface LangGraphTables {
  readonly threads: boolean;
  readonly items: boolean;
  readonly vectors: boolean;
  /** Whether `checkpoint_writes` has the column `task_path`. */
  readonly taskPaths: boolean;
  /** A table's name in statements. */
  table(name: string): string;
}

/** Looks for LangGraph.js's tables. On PostgreSQL it finds those that the role may read. */
export async function findLangGraphTables(db: Database, schema = "public"): Promise<LangGraphTables> {
  if (db.dialect.name === "sqlite") {
    const threads = (await db.query(FIND_SQLITE_CHECKPOINTS)).length > 0;
    return { threads, items: false, vectors: false, taskPaths: false, table: (name) => name };
  }
  const rows = await db.query<{ name: string }>(
    `select c.relname as name from pg_class c
    join pg_namespace n on n.oid = c.relnamespace join pg_attribute a on a.attrelid = c.oid
    where n.nspname = $1 and has_schema_privilege(n.oid, 'usage') and has_table_privilege(c.oid, 'select')
    and (c.relname, a.attname) in (('checkpoints', 'checkpoint_ns'), ('checkpoint_writes', 'task_path'),
      ('store', 'namespace_path'), ('store_vectors', 'namespace_path'))`,
    [schema],
  );
  const has = (table: string): boolean => rows.some(({ name }) => name === table);
  return {
    threads: has("checkpoints"),
    items: has("store"),
    vectors: has("store_vectors"),
    taskPaths: has("checkpoint_writes"),
    table: (name) => `"${schema}".${name}`,
  };
}

/** For a row `s` of LangGraph.js's `store`: its `id` and `head` in `pawl_imports`, and whether it has not expired. */
export const LANGGRAPH_ITEM = {
  id: "length(s.namespace_path) || ':' || s.namespace_path || s.key",
  head: "coalesce(floor(extract(epoch from s.updated_at) * 1000), 0)::bigint::text",
  live: "(s.expires_at is null or s.expires_at > now())",
};

/** A thread id of LangGraph.js as `toColumn` gives it, for a statement. */
const escaped = ({ dialect }: Database, id: string): string => {
  const quoted = dialect.name === "sqlite" ? `json_quote(${id})` : `to_json(${id})::text`;
  return `substr(${quoted}, 2, length(${quoted}) - 2)`;
};

/** Steps from one thread to the next along the primary key, so that the cost does not grow with their histories. */
function findNewThread(db: Database, { table }: LangGraphTables, imported: boolean): string {
  const checkpoints = table("checkpoints");
  const head = `select max(checkpoint_id) from ${checkpoints} where thread_id = ids.id and checkpoint_ns = ''`;
  const known = `select 1 from ${db.table("imports")} i
    where i.kind = 'thread' and i.id = ${escaped(db, "ids.id")} and i.head = coalesce((${head}), '') limit 1`;
  return `with recursive ids (id) as (
      select min(thread_id) from ${checkpoints}
      union all select (select min(thread_id) from ${checkpoints} where thread_id > ids.id) from ids where id is not null)
    select 1 as found from ids where id is not null ${imported ? `and (${known}) is null` : ""} limit 1`;
}

function findNewItem(db: Database, { table }: LangGraphTables, imported: boolean): string {
  const { id, head, live } = LANGGRAPH_ITEM;
  const known = `select 1 from ${db.table("imports")} i
    where i.kind = 'item' and i.id = (${id}) collate "C" and i.head = ${head}`;
  return `select 1 from ${table("store")} s where ${live} ${imported ? `and not exists (${known})` : ""} limit 1`;
}

/** How an error names a database, and where in it LangGraph.js's tables would be. */
export interface DatabaseLocation {
  readonly label: string;
  readonly schema?: string | undefined;
  /** What `pawl import` takes for it. It must hold no password. */
  readonly argument: string;
}

/** Refuses a database whose threads or store items would seem to be missing, as only LangGraph.js's tables have them. */
export async function refuseUnimported(
  db: Database,
  { label, schema, argument }: DatabaseLocation,
  what: "threads" | "items",
  hasImports: () => Promise<boolean>,
): Promise<void> {
  const tables = await findLangGraphTables(db, schema);
  if (!tables[what]) return;
  const find = what === "threads" ? findNewThread : findNewItem;
  if ((await db.query(find(db, tables, await hasImports()))).length === 0) return;
  const command = `pawl import ${argument}${schema === undefined ? "" : ` --schema ${schema}`}`;
  const detail = `to copy its ${what === "items" ? "store items" : what}, run: ${command}`;
  throw new DatabaseError("DATABASE_NOT_IMPORTED", label, detail);
}
