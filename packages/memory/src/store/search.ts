import type { Codec } from "../codec/codec.ts";
import type { ItemRow, StoreBackend } from "./backend.ts";
import { dot } from "./embedder.ts";
import { selectFields } from "./field-path.ts";
import type { SearchRequest } from "./requests.ts";
import { wordScorer } from "./words.ts";

/** A row that a search found. Without a query, or without a vector to compare, it has no score. */
export type Hit = { row: ItemRow; score?: number };

/** What a search runs on. `vector` is the embedded query, if the store has an index. */
export type SearchScope = { backend: StoreBackend; codec: Codec; now: number; vector?: Float32Array };

const PAGE_SIZE = 1000;

/** The page of rows that a request asks for: in stored order, or best first when it has a query. */
export async function findRows(request: SearchRequest, scope: SearchScope): Promise<Hit[]> {
  const { prefix, limit, offset, query, test } = request;
  if (limit === 0) return [];
  const end = offset + limit;
  const judge = judgeOf(request, scope);
  const pageSize = test || query ? PAGE_SIZE : Math.min(end, PAGE_SIZE);
  const hits: Hit[] = [];
  let skipped = 0;
  for await (const page of scope.backend.scan(prefix, pageSize, scope.now)) {
    for (const row of page) {
      const hit = judge(row);
      if (!hit) continue;
      if (query) hits.push(hit);
      else if (skipped < offset) skipped++;
      else if (hits.push(hit) === limit) return hits;
    }
    // Only the best `end` can reach the page, so memory follows the page and not the store.
    if (query && hits.length >= 2 * end) hits.sort(bestFirst).length = end;
  }
  return query ? hits.sort(bestFirst).slice(offset, end) : hits;
}

/** Every real score is at least -1. Sorting is stable, so ties stay in stored order. */
const bestFirst = (left: Hit, right: Hit): number => (right.score ?? -2) - (left.score ?? -2);

function judgeOf({ query, test }: SearchRequest, { codec, vector }: SearchScope): (row: ItemRow) => Hit | undefined {
  const scoreWords = query && !vector ? wordScorer(query) : undefined;
  return (row) => {
    const value = test || scoreWords ? codec.decode(row.text) : undefined;
    if (test && !test(value)) return undefined;
    if (scoreWords) {
      const score = scoreWords(row.fields ? selectFields(value, row.fields) : value);
      return score > 0 ? { row, score } : undefined;
    }
    if (!vector || row.vectors.length === 0) return { row };
    return { row, score: row.vectors.reduce((best, stored) => Math.max(best, dot(stored, vector)), -1) };
  };
}
