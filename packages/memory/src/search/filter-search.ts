import type { ItemRow } from "../backend/backend.ts";
import { type IndexReader, type Posting, storedOrder } from "../backend/term-index.ts";

/** A condition that fewer items meet is selective: reading them all is cheap. */
const FEW = 1000;

const PAGE_SIZE = 100;

/** How many pages are read in order before the index is used for a filter that many items pass. */
const SCANNED_PAGES = 30;

/** The postings of the condition that the fewest items meet, if those are few. */
async function selectivePostings(reader: IndexReader, required: string[][]): Promise<Posting[] | undefined> {
  let best: string[] | undefined;
  let fewest = FEW;
  for (const terms of required) {
    const count = await reader.estimate(terms, fewest);
    if (count < fewest) [best, fewest] = [terms, count];
  }
  return best && reader.postings(best);
}

/** The postings whose items may pass a filter, given its `requiredTerms`. */
export async function narrowByFilter(
  reader: IndexReader,
  postings: Posting[],
  required: string[][],
): Promise<Posting[]> {
  const among = (kept: Posting[], others: Posting[]): Posting[] => {
    const seqs = new Set(others.map(({ seq }) => seq));
    return kept.filter(({ seq }) => seqs.has(seq));
  };
  let kept = postings;
  for (const terms of required) {
    // A posting costs about a tenth of what an item costs to read and test.
    const most = 10 * kept.length;
    if (kept.length > PAGE_SIZE && (await reader.estimate(terms, most)) < most)
      kept = among(kept, await reader.postings(terms));
  }
  return kept;
}

/** The items that may pass a filter, in the order of `scan`. `required` is its `requiredTerms`, and is not empty. */
export async function* candidateRows(
  reader: IndexReader,
  required: string[][],
  withVectors: boolean,
): AsyncGenerator<ItemRow[]> {
  const addressOf = ({ path, key }: ItemRow): string => `${path} ${key}`;
  const scanned = new Set<string>();
  let postings = await selectivePostings(reader, required);
  if (!postings) {
    // Where many items pass, the first ones that are stored tend to fill the page.
    for await (const page of reader.scan(PAGE_SIZE, withVectors)) {
      yield page;
      for (const row of page) scanned.add(addressOf(row));
      if (scanned.size >= SCANNED_PAGES * PAGE_SIZE) break;
    }
    if (scanned.size < SCANNED_PAGES * PAGE_SIZE) return;
    const [first = [], ...others] = required;
    postings = await narrowByFilter(reader, await reader.postings(first), others);
  }
  const items = [...new Map(postings.map((posting) => [posting.seq, posting])).values()].sort(storedOrder);
  for (let at = 0; at < items.length; at += PAGE_SIZE) {
    const rows = await reader.rows(items.slice(at, at + PAGE_SIZE), withVectors);
    yield rows.filter((row): row is ItemRow => row !== undefined && !scanned.has(addressOf(row)));
  }
}
