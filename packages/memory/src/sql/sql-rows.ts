import { createHash } from "node:crypto";
import type { Parameter } from "@pawl/storage";
import type { Address, ItemRow, ItemWrite } from "../backend/backend.ts";

/** An index entry holds about 2,700 bytes on PostgreSQL, and a character of a path takes at most three. */
const HEAD_LENGTH = 600;

/** The head of a path: its first characters, which is all that the database indexes. */
export const headOf = (path: string): string => path.slice(0, HEAD_LENGTH);

/** Whether several paths may have this head. Any other head is a whole path. */
export const isTruncated = (head: string): boolean => head.length === HEAD_LENGTH;

/** A short stand-in for an address of any length. JSON escapes the NULs and lone surrogates of a key. */
export const idOf = ({ path, key }: Address): string =>
  createHash("sha256").update(path).update(JSON.stringify(key)).digest("base64");

/** A row of `pawl_store_items`, as it is selected. */
export type SqlRow = {
  seq: number;
  path: string;
  item_key: string;
  value: string;
  fields: string | null;
  model: string | null;
  vectors?: Uint8Array | null;
  lifetime: number | null;
  /** Not selected from tables of format 1. */
  version?: string;
  created_at: number;
  updated_at: number;
};

/** A `Shortlist`, as it is selected. */
export type SqlShortlist = { rows: SqlRow[]; ceiling: number };

/** The version of each item that was written in format 1. No write gives it. */
export const FIRST_VERSION = "0";

/** The columns of `SqlRow`, apart from `version` and `vectors`. */
export const READ_COLUMNS = "seq, path, item_key, value, fields, model, lifetime, created_at, updated_at";

/** The columns that a put replaces. */
export const REPLACED_COLUMNS = [
  "value",
  "fields",
  "model",
  "vectors",
  "lifetime",
  "expires_at",
  "updated_at",
  "version",
];

/** The columns of `toValues`. */
export const WRITE_COLUMNS = ["id", "head", "path", "item_key", "created_at", ...REPLACED_COLUMNS];

/** How a database holds an item's vectors, end to end. */
export interface VectorColumn {
  type: string;
  /** The expression that gives them as bytes. */
  select: string;
  /** How many bytes come before the first number, and from one number to the next. */
  start: number;
  stride: number;
  encode(numbers: number[]): string | Uint8Array;
}

/** `real[]` needs no extension, and pgvector can cast it. Its binary form is exact and needs no parsing. */
export const VECTOR_COLUMNS: Record<"sqlite" | "postgres", VectorColumn> = {
  sqlite: {
    type: "blob",
    select: "vectors",
    start: 0,
    stride: 4,
    encode(numbers) {
      const bytes = Buffer.alloc(numbers.length * 4);
      for (const [position, number] of numbers.entries()) bytes.writeFloatBE(number, position * 4);
      return bytes;
    },
  },
  postgres: {
    type: "real[]",
    select: "array_send(vectors) as vectors",
    start: 24,
    stride: 8,
    encode: (numbers) => `{${numbers.join(",")}}`,
  },
};

/** The value of the column `vectors`. */
export const encodeVectors = ({ model, vectors }: ItemWrite, column: VectorColumn): Parameter =>
  model && column.encode(vectors.flatMap((vector) => [...vector]));

/** The values of `WRITE_COLUMNS`. */
export function toValues(id: string, item: ItemWrite, column: VectorColumn, now: number): Parameter[] {
  const { path, key, text, fields, model, lifetime, version } = item;
  return [
    id,
    headOf(path),
    path,
    JSON.stringify(key),
    now,
    text,
    fields && JSON.stringify(fields),
    model,
    encodeVectors(item, column),
    lifetime,
    lifetime && now + lifetime,
    now,
    version,
  ];
}

/** The item in a row. */
export function toItemRow(row: SqlRow, column: VectorColumn): ItemRow {
  return {
    path: row.path,
    key: JSON.parse(row.item_key),
    text: row.value,
    fields: row.fields && JSON.parse(row.fields),
    model: row.model,
    vectors: toVectors(row, column),
    lifetime: row.lifetime,
    version: row.version ?? FIRST_VERSION,
    createdAt: row.created_at,
    updatedAt: row.updated_at,
  };
}

/** The vectors in a row, if they were selected. */
export function toVectors(
  { model, vectors: bytes }: Pick<SqlRow, "model" | "vectors">,
  { start, stride }: VectorColumn,
): Float32Array[] {
  if (!bytes || !model) return [];
  const dims = Number.parseInt(model, 10);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const vectors: Float32Array[] = [];
  for (let at = start; at < view.byteLength; ) {
    const vector = new Float32Array(dims);
    for (let position = 0; position < dims; position++, at += stride) vector[position] = view.getFloat32(at);
    vectors.push(vector);
  }
  return vectors;
}
