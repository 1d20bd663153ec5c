import { queryWords } from "@pawl/base";
import type { Codec } from "@pawl/storage";
import type { ItemRow, StoreBackend } from "../backend/backend.ts";
import { carriedRows, type IndexReader, type Posting, storedOrder, type Totals } from "../backend/term-index.ts";
import { termsOf, wordTerm } from "../backend/terms.ts";
import { narrowByFilter } from "./filter-search.ts";

/** A search by words. */
export interface WordSearch {
  prefix: string;
  query: string;
  /** How many hits are wanted. */
  count: number;
  /** Whether a row may be a hit. It changes no score. */
  accepts(row: ItemRow): boolean;
  /** The `requiredTerms` of the filter that `accepts` applies. They only save time. */
  required?: string[][];
}

type WordHit = { row: ItemRow; score: number };

/** The textbook parameters of BM25. */
const K1 = 1.2;
const B = 0.75;

const MAX_PAGE_SIZE = 1000;

/**
 * The best items for the words of a query by BM25, best first, and ties in stored order. The rows may lack their vectors.
 * Only the live items under the prefix count towards a score, so it tells nothing of any others.
 */
export async function findByWords(
  search: WordSearch,
  { backend, codec, now }: { backend: StoreBackend; codec: Codec; now: number },
): Promise<WordHit[]> {
  const terms = queryWords(search.query).map(wordTerm);
  if (terms.length === 0) return [];
  const indexed = await backend.readIndex(search.prefix, now, async (reader) => {
    // First, so that no write to an `InMemoryStore` comes between the reader's totals and these.
    const postings = await reader.postings(terms);
    if (postings.length === 0) return [];
    const scores = bm25(terms, postings, await reader.totals());
    return bestOf(await narrowByFilter(reader, postings, search.required ?? []), scores, search, reader.rows);
  });
  if (indexed) return indexed;
  const { postings, totals } = await scanPostings(backend.scan(search.prefix, MAX_PAGE_SIZE, now, false), terms, codec);
  return bestOf(postings, bm25(terms, postings, totals), search, carriedRows);
}

/** The score of each item, by `seq`. The sums are made in the order of the terms, so that every back end rounds alike. */
function bm25(terms: string[], postings: Posting[], { items, words }: Totals): Map<number, number> {
  const byTerm = new Map(terms.map((term) => [term, [] as Posting[]]));
  for (const posting of postings) byTerm.get(posting.term)?.push(posting);
  const scores = new Map<number, number>();
  for (const found of byTerm.values()) {
    const rarity = Math.log(1 + (items - found.length + 0.5) / (found.length + 0.5));
    for (const { seq, count, length } of found) {
      const weight = (count * (K1 + 1)) / (count + K1 * (1 - B + (B * length * items) / words));
      scores.set(seq, (scores.get(seq) ?? 0) + rarity * weight);
    }
  }
  return scores;
}

/** Reads the items of some postings, best first, until enough are accepted. */
async function bestOf(
  postings: Posting[],
  scores: Map<number, number>,
  { count, accepts }: WordSearch,
  rowsOf: IndexReader["rows"],
): Promise<WordHit[]> {
  const items = new Map(postings.map((posting) => [posting.seq, posting]));
  const ranked = Array.from(items.values(), (posting) => ({ posting, score: scores.get(posting.seq) as number }));
  ranked.sort((left, right) => right.score - left.score || storedOrder(left.posting, right.posting));
  const hits: WordHit[] = [];
  for (let at = 0; at < ranked.length && hits.length < count; ) {
    const page = ranked.slice(at, at + Math.min(count + at, MAX_PAGE_SIZE));
    const rows = await rowsOf(
      page.map(({ posting }) => posting),
      false,
    );
    for (const [place, { score }] of page.entries()) {
      const row = rows[place];
      if (row && hits.length < count && accepts(row)) hits.push({ row, score });
    }
    at += page.length;
  }
  return hits;
}

/** What the index would give, for a database that has none and may not be written to. */
async function scanPostings(
  pages: ReturnType<StoreBackend["scan"]>,
  terms: string[],
  codec: Codec,
): Promise<{ postings: Posting[]; totals: Totals }> {
  const wanted = new Set(terms);
  const postings: Posting[] = [];
  const totals = { items: 0, words: 0 };
  for await (const page of pages) {
    for (const row of page) {
      const { counts, length } = termsOf(row, codec);
      if (length === 0) continue;
      totals.items++;
      totals.words += length;
      for (const [term, count] of counts) {
        if (wanted.has(term)) postings.push({ term, seq: totals.items, path: row.path, count, length, row });
      }
    }
  }
  return { postings, totals };
}
