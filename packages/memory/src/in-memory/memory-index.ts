import type { ItemRow } from "../backend/backend.ts";
import { carriedRows, type IndexReader, type Posting, prefixesOf, type Totals } from "../backend/term-index.ts";
import type { ItemTerms } from "../backend/terms.ts";

/** An indexed item. Its terms are joined by spaces, which takes less memory than a list. */
type Entry = { row: ItemRow; seq: number; length: number; terms: string };

/** The items that have a term, with their counts. Most terms occur once in one item, and then need no Map. */
type Holders = Entry | Map<Entry, number>;

/** The index of `InMemoryStore`. */
export class MemoryIndex {
  readonly #entries = new Map<ItemRow, Entry>();
  readonly #holders = new Map<string, Holders>();
  /** For each prefix that has items. `rows` also counts those without words. */
  readonly #totals = new Map<string, Totals & { rows: number }>();
  #lastSeq = 0;

  /** Adds a row, in the place of the one that it replaces. */
  add(row: ItemRow, { counts, length }: ItemTerms, replaced?: ItemRow): void {
    const seq = replaced ? this.remove(replaced) : ++this.#lastSeq;
    const entry = { row, seq, length, terms: [...counts.keys()].join(" ") };
    this.#entries.set(row, entry);
    this.#tally(entry, 1);
    // A substring keeps its parent string alive in V8. Take the keys from the entry's terms, so that the decoded text can be freed.
    for (const term of termsIn(entry)) {
      const count = counts.get(term) as number;
      const holders = this.#holders.get(term);
      if (holders instanceof Map) holders.set(entry, count);
      else this.#holders.set(term, holders || count > 1 ? asMap(holders).set(entry, count) : entry);
    }
  }

  /** Removes a row, and gives its `seq`. */
  remove(row: ItemRow): number {
    const entry = this.#entries.get(row) as Entry;
    this.#entries.delete(row);
    this.#tally(entry, -1);
    for (const term of termsIn(entry)) {
      const holders = this.#holders.get(term);
      if (holders instanceof Map && holders.size > 1) holders.delete(entry);
      else this.#holders.delete(term);
    }
    return entry.seq;
  }

  /** Expired rows must have been removed. */
  reader(prefix: string, scan: (pageSize: number) => Iterable<ItemRow[]>): IndexReader {
    const { rows = 0, items = 0, words = 0 } = this.#totals.get(prefix) ?? {};
    const holdersOf = (term: string): Map<Entry, number> => asMap(this.#holders.get(term));
    const postings = (terms: readonly string[]): Posting[] => {
      let own: Entry[] | undefined;
      return terms.flatMap((term) => {
        const holders = holdersOf(term);
        // In a small namespace, its own items are fewer than those that have a common word.
        if (rows < holders.size) own ??= [...scan(Infinity)].flat().map((row) => this.#entries.get(row) as Entry);
        const found: Posting[] = [];
        for (const entry of own && rows < holders.size ? own : holders.keys()) {
          const { row, seq, length } = entry;
          const count = holders.get(entry);
          if (count && row.path.startsWith(prefix)) found.push({ term, seq, path: row.path, count, length, row });
        }
        return found;
      });
    };
    return {
      totals: async () => ({ items, words }),
      postings: async (terms) => postings(terms),
      estimate: async (terms) =>
        Math.min(
          rows,
          terms.reduce((sum, term) => sum + holdersOf(term).size, 0),
        ),
      rows: carriedRows,
      scan,
    };
  }

  #tally({ row, length }: Entry, sign: 1 | -1): void {
    for (const prefix of prefixesOf(row.path)) {
      const totals = this.#totals.get(prefix) ?? { rows: 0, items: 0, words: 0 };
      totals.rows += sign;
      totals.items += length > 0 ? sign : 0;
      totals.words += sign * length;
      if (totals.rows > 0) this.#totals.set(prefix, totals);
      else this.#totals.delete(prefix);
    }
  }
}

const termsIn = ({ terms }: Entry): string[] => (terms === "" ? [] : terms.split(" "));

function asMap(holders: Holders | undefined): Map<Entry, number> {
  return holders instanceof Map ? holders : new Map(holders && [[holders, 1]]);
}
