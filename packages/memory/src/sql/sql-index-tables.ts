import type { Database } from "@pawl/storage";
import { prefixesOf } from "../backend/term-index.ts";
import { digest } from "../backend/terms.ts";

/** The names of the tables of the index, and of the items. docs/memory.md describes them. */
export type IndexTables = Record<"items" | "postings" | "terms" | "totals" | "unindexed", string>;

/** The tables of a database. */
export function indexTables(database: Database): IndexTables {
  const table = (name: string): string => database.table(`store_${name}`);
  return {
    items: table("items"),
    postings: table("postings"),
    terms: table("terms"),
    totals: table("totals"),
    unindexed: table("unindexed"),
  };
}

/** Makes the tables. The items that exist are only listed, as making their terms takes long and needs their classes. */
export function createIndexTables(database: Database): string[] {
  const { items, postings, terms, totals, unindexed } = indexTables(database);
  const { name, sortedText } = database.dialect;
  const [seq, clustered] = name === "sqlite" ? ["integer", "without rowid"] : ["bigint", ""];
  return [
    `create table ${postings} (
      term ${sortedText} not null, place ${sortedText} not null, seq ${seq} not null,
      count integer not null, length integer not null, primary key (term, place, seq)
    ) ${clustered}`,
    `create table ${terms} (seq ${seq} primary key, length integer not null, terms text not null)`,
    `create table ${totals} (
      scope ${sortedText} not null, slot ${seq} not null, items ${seq} not null, words ${seq} not null,
      primary key (scope, slot)
    ) ${clustered}`,
    `create table ${unindexed} (seq ${seq} primary key, head ${sortedText} not null)`,
    `insert into ${unindexed} select seq, head from ${items}`,
    `create index pawl_store_unindexed_order on ${unindexed} (head)`,
  ];
}

/** Short names for the prefixes of a path, from the empty one to the whole. Each is made from the one before. */
export function scopesOf(path: string): string[] {
  let scope = "";
  return prefixesOf(path).map((prefix, depth, all) => {
    scope = digest(scope + prefix.slice(all[depth - 1]?.length), 15);
    return scope;
  });
}

/**
 * A short hash of a namespace: three characters for each of the first eight labels, so that the postings under a prefix lie together without each
 * holding its path. Two paths may share a place, so a reader checks the item's path too.
 */
export function placeOf(scopes: readonly string[]): string {
  return scopes
    .slice(1, 9)
    .map((scope) => scope.slice(0, 3))
    .join("");
}
