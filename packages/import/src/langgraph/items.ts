import { fingerprint } from "@pawl/base";
import { type CopiedItem, toPath } from "@pawl/memory";
import { toUnitVector } from "@pawl/models";
import { Codec, type Database, LANGGRAPH_ITEM, type LangGraphTables } from "@pawl/storage";
import type { ItemSource } from "../copy/copy-items.ts";

interface ItemRow {
  id: string;
  head: string;
  namespace_path: string;
  key: string;
  value: string;
  created_at: number | null;
  expires_at: number | null;
  /** A JSON list of vectors. */
  vectors: string | null;
}

const PAGE_SIZE = 100;

const milliseconds = (column: string): string => `floor(extract(epoch from s.${column}) * 1000) as ${column}`;

function toItem(row: ItemRow, codec: Codec, model: string): CopiedItem {
  const vectors = (JSON.parse(row.vectors ?? "[]") as number[][]).flatMap((vector) => toUnitVector(vector) ?? []);
  const updatedAt = Number(row.head);
  return {
    path: toPath(row.namespace_path.split(":")),
    key: row.key,
    text: codec.encode(JSON.parse(row.value)),
    fields: null,
    vectors,
    model: vectors[0] === undefined ? null : `${vectors[0].length} ${JSON.stringify(model)}`,
    lifetime: row.expires_at && Math.max(row.expires_at - updatedAt, 1),
    expiresAt: row.expires_at,
    createdAt: row.created_at ?? updatedAt,
    updatedAt,
  };
}

/** The items of LangGraph.js's PostgreSQL store. It does not save which `model` made their vectors. */
export function langGraphItems(db: Database, { table, vectors }: LangGraphTables, model: string): ItemSource {
  const { id, head, live } = LANGGRAPH_ITEM;
  const codec = new Codec();
  const embeddings = `(select json_agg(v.embedding::text::json order by v.field_path) from ${table("store_vectors")} v
    where v.namespace_path = s.namespace_path and v.key = s.key)`;
  const select = `select ${id} as id, ${head} as head, s.namespace_path, s.key, s.value,
      ${milliseconds("created_at")}, ${milliseconds("expires_at")}, ${vectors ? embeddings : "null"} as vectors
    from ${table("store")} s where ${live} and (s.namespace_path, s.key) > ($1, $2)
    order by s.namespace_path, s.key limit ${PAGE_SIZE}`;
  return {
    async count() {
      return (await db.query<{ n: number }>(`select count(*) as n from ${table("store")} s where ${live}`))[0]?.n ?? 0;
    },
    async *pages() {
      for (let after = ["", ""]; ; ) {
        const rows = await db.query<ItemRow>(select, after);
        const last = rows.at(-1);
        if (last === undefined) return;
        yield rows.map((row) => ({
          id: row.id,
          head: row.head,
          version: fingerprint(row.head, row.value, row.vectors === null ? "" : row.vectors + model),
          name: `${JSON.stringify(row.key)} in ${JSON.stringify(row.namespace_path.split(":"))}`,
          read: () => toItem(row, codec, model),
        }));
        after = [last.namespace_path, last.key];
      }
    },
  };
}
