import type { ItemRow } from "./backend.ts";

/** An entry of the inverted index: one term of one item. */
export interface Posting {
  term: string;
  /** The item's sequence number, which also orders the items of a path. */
  seq: number;
  path: string;
  /** How often the item has the term. */
  count: number;
  /** How many words the item has. */
  length: number;
  /** The item, from a reader that has it at hand. */
  row?: ItemRow;
}

/** How many items have words, and how many words they have in all. */
export interface Totals {
  items: number;
  words: number;
}

/** Reads the index of the live items under one prefix. No other item shows in any answer. */
export interface IndexReader {
  totals(): Promise<Totals>;
  /** The postings of some distinct terms, in any order. */
  postings(terms: readonly string[]): Promise<Posting[]>;
  /** About how many postings the terms have. Counting may stop at `most`. */
  estimate(terms: readonly string[], most: number): Promise<number>;
  /** The item of each posting, in the same order. Within a batch that writes, another writer may have deleted one. */
  rows(postings: readonly Posting[], withVectors: boolean): Promise<(ItemRow | undefined)[]>;
  /** `StoreBackend.scan`. */
  scan(pageSize: number, withVectors: boolean): Iterable<ItemRow[]> | AsyncIterable<ItemRow[]>;
}

/** Sorts as `scan` does. */
export function storedOrder(left: Posting, right: Posting): number {
  if (left.path === right.path) return left.seq - right.seq;
  return left.path < right.path ? -1 : 1;
}

/** The rows of postings that carry them. */
export const carriedRows = async (postings: readonly Posting[]): Promise<ItemRow[]> =>
  postings.map(({ row }) => row as ItemRow);

/** A path and each prefix of it, starting with the empty one. */
export function prefixesOf(path: string): string[] {
  return ["", ...Array.from(path.matchAll(/ /g), ({ index }) => path.slice(0, index + 1))];
}
