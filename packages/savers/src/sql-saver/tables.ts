import { hash } from "node:crypto";
import type { Component, Database } from "@pawl/storage";

/** The columns of the tables that hold a thread's contents, after `thread`. `seq` numbers rows in the order of saving. */
export const CONTENTS = {
  checkpoints: ["seq", "id", "ns", "body", "refs"],
  log: ["seq", "checkpoint", "body", "refs"],
  versions: ["seq", "base", "body"],
  blobs: ["seq", "hash", "body"],
} as const;

/** A table that holds a thread's contents. */
export type ContentTable = keyof typeof CONTENTS;

/** The tables that hold a thread's contents. */
export const CONTENT_TABLES = Object.keys(CONTENTS) as ContentTable[];

/** A row of one of them. */
export type Row<Table extends ContentTable> = {
  [Column in (typeof CONTENTS)[Table][number]]: Column extends "seq"
    ? number
    : Column extends "base"
      ? number | null
      : string;
};

/** Rows to insert, by table. */
export type Rows = { [Table in ContentTable]: Row<Table>[] };

/** A set of rows to add to. */
export const noRows = (): Rows => ({ checkpoints: [], log: [], versions: [], blobs: [] });

/** What taking a thread reads of its row. */
export interface ThreadRow {
  key: number;
  /** The number of the next row. 0 while the thread is empty. */
  seq: number;
  /** Changes with every change to the contents, and never comes back. */
  stamp: string | null;
  graph: string | null;
  run_id: string | null;
  run_start: number | null;
}

/** 132 bits of a text's SHA-256. */
export const digest = (text: string): string => hash("sha256", text, "base64url").slice(0, 22);

/** A namespace as it is indexed: it may hold any character, and be longer than an index entry can. */
export const namespaceKey = (ns: string): string => (ns === "" ? "" : digest(JSON.stringify(ns)));

function version1(db: Database): string[] {
  const text = db.dialect.sortedText;
  const content = (name: ContentTable, columns: string): string =>
    `create table ${db.table(name)} (thread bigint not null, seq bigint not null, ${columns})`;
  return [
    `create table ${db.table("threads")} (
      key ${db.dialect.serialKey}, id ${text} not null unique, created_at bigint, updated_at bigint,
      seq bigint not null default 0, stamp text, graph text, run_id text, run_start bigint,
      holder text, held_until bigint, waiter text, waits_until bigint)`,
    `create index pawl_threads_latest on ${db.table("threads")} (updated_at, id)`,
    `create table ${db.table("graphs")} (hash ${text} primary key, body text not null)`,
    content(
      "checkpoints",
      `id ${text} not null, ns ${text} not null, body text not null, refs text not null,
      primary key (thread, ns, seq), unique (thread, id)`,
    ),
    content(
      "log",
      `checkpoint ${text} not null, body text not null, refs text not null, primary key (thread, checkpoint, seq)`,
    ),
    content("versions", "base bigint, body text not null, primary key (thread, seq)"),
    content("blobs", `hash ${text} not null, body text not null, primary key (thread, hash)`),
  ];
}

/**
 * The saver's tables. docs/storage.md describes them. Version 2 has the tables of version 1, and kinds of log record that
 * a reader of version 1 does not know. The engine converts older records as it reads them.
 */
export const THREAD_FORMAT: Component = { name: "threads", migrations: (db) => [version1(db), []] };
