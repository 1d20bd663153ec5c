import { dot } from "@pawl/models";
import type { Codec } from "@pawl/storage";
import type { Embedding, ItemRow, StoreBackend } from "../backend/backend.ts";
import { EmbeddingMismatchError } from "../items/errors.ts";
import { nameMatcher, toLabels } from "../items/namespace.ts";
import type { SearchRequest } from "../requests/requests.ts";
import { candidateRows } from "./filter-search.ts";
import { findByWords } from "./word-search.ts";

/** A row that a search found. Without a query, or without a vector to compare, it has no score. */
export type Hit = { row: ItemRow; score?: number };

/** What a search runs on. `embedding` is the embedded query, if the store has an index. */
export type SearchScope = { backend: StoreBackend; codec: Codec; now: number; embedding?: Embedding };

type MatchRow = (row: ItemRow) => Hit | undefined;

const PAGE_SIZE = 1000;
/** How many rows a shortlist holds beyond the page, at each try, to make up for filters and near ties. */
const SPARE_ROWS = [32, 2000];

/** The page of rows that a request asks for: in stored order, or best first when it has a query. */
export async function findRows(request: SearchRequest, scope: SearchScope): Promise<Hit[]> {
  const { prefix, limit, offset, query, test, required, nameContains } = request;
  const { backend, embedding, now } = scope;
  if (limit === 0) return [];
  const end = offset + limit;
  const matchRow = rowMatcher(request, scope);
  if (query && !embedding) {
    const accepts = (row: ItemRow): boolean => matchRow(row) !== undefined;
    return (await findByWords({ prefix, query, count: end, accepts, required }, scope)).slice(offset);
  }
  const best = await bestOfShortlist(prefix, end, matchRow, scope);
  if (best) return best.slice(offset, end);
  const withVectors = embedding !== undefined;
  const indexed =
    required.length > 0 &&
    (await backend.readIndex(prefix, now, (reader) =>
      pageOf(candidateRows(reader, required, withVectors), request, matchRow),
    ));
  const pageSize = test || query || nameContains ? PAGE_SIZE : Math.min(end, PAGE_SIZE);
  return indexed || pageOf(backend.scan(prefix, pageSize, now, withVectors), request, matchRow);
}

/** The page that a request asks for, out of rows in stored order. */
async function pageOf(
  pages: ReturnType<StoreBackend["scan"]>,
  { limit, offset, query }: SearchRequest,
  matchRow: MatchRow,
): Promise<Hit[]> {
  const end = offset + limit;
  const hits: Hit[] = [];
  let skipped = 0;
  for await (const page of pages) {
    for (const row of page) {
      const hit = matchRow(row);
      if (!hit) continue;
      if (query) hits.push(hit);
      else if (skipped < offset) skipped++;
      else if (hits.push(hit) === limit) return hits;
    }
    // Keep only the best `end` hits, so that memory use depends on the page and not on the store.
    if (query && hits.length >= 2 * end) hits.sort(bestFirst).length = end;
  }
  return query ? hits.sort(bestFirst).slice(offset, end) : hits;
}

/** The best `count` hits or more, if a shortlist proves to hold them. They are scored here, as a scan's would be. */
async function bestOfShortlist(
  prefix: string,
  count: number,
  matchRow: MatchRow,
  scope: SearchScope,
): Promise<Hit[] | undefined> {
  const { backend, embedding, now } = scope;
  if (!embedding || count > PAGE_SIZE) return undefined;
  for (const spare of SPARE_ROWS) {
    const shortlist = await backend.shortlist?.(prefix, embedding, count + spare, now);
    if (!shortlist) break;
    const hits = shortlist.rows.flatMap((row) => matchRow(row) ?? []).sort(bestFirst);
    if ((hits[count - 1]?.score ?? -2) > shortlist.ceiling) return hits;
  }
  return undefined;
}

/** Every real score is at least -1. Sorting is stable, so ties stay in stored order. */
const bestFirst = (left: Hit, right: Hit): number => (right.score ?? -2) - (left.score ?? -2);

function rowMatcher({ prefix, test, nameContains }: SearchRequest, { codec, embedding }: SearchScope): MatchRow {
  const isNamed = nameContains === undefined ? undefined : nameMatcher(nameContains);
  return (row) => {
    if (isNamed && !isNamed(toLabels(row.path.slice(prefix.length)), row.key)) return undefined;
    if (test && !test(codec.decode(row.text))) return undefined;
    if (!embedding || row.model === null) return { row };
    const { vector, model, comparable } = embedding;
    if (!comparable.has(row.model)) {
      throw new EmbeddingMismatchError({ namespace: toLabels(row.path), key: row.key }, row.model, model);
    }
    return { row, score: row.vectors.reduce((best, stored) => Math.max(best, dot(stored, vector)), -1) };
  };
}
