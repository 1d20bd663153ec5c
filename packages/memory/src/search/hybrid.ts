import type { SearchRequest } from "../requests/requests.ts";
import { findRows, type Hit, type SearchScope } from "./search.ts";

/** The usual constant of reciprocal rank fusion. It keeps first place in one list from outweighing good places in both. */
const RANK_OFFSET = 60;

/** How many places of each ranking count. It is the same for every page, so that pages neither overlap nor skip items. */
const DEPTH = 100;

/** A page of the rankings by words and by meaning, merged by reciprocal rank. First place in both scores 1. */
export async function findHybrid(request: SearchRequest, scope: SearchScope): Promise<Hit[]> {
  if (request.limit === 0) return [];
  const end = request.offset + request.limit;
  const byMeaning = await findRows({ ...request, offset: 0, limit: Math.max(DEPTH, end) }, scope);
  const byWords = await findRows({ ...request, offset: 0, limit: DEPTH }, { ...scope, embedding: undefined });
  const merged = new Map<string, Hit>();
  for (const ranking of [byWords, byMeaning]) {
    let rank = 0;
    for (const [place, { row, score }] of ranking.entries()) {
      // Equal scores share a rank, or the order in which items were stored would count as evidence.
      if (score !== ranking[rank]?.score) rank = place;
      const address = `${row.path} ${row.key}`;
      const hit = merged.get(address) ?? { row };
      merged.set(address, hit);
      if (score === undefined) continue;
      hit.score = (hit.score ?? 0) + (place < DEPTH ? (RANK_OFFSET + 1) / (RANK_OFFSET + 1 + rank) / 2 : 0);
    }
  }
  return [...merged.values()]
    .sort((left, right) => (right.score ?? -1) - (left.score ?? -1))
    .slice(request.offset, end);
}
