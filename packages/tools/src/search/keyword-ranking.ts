import { queryWords, splitWords, wordForms } from "@pawl/base";
import { expandIdentifiers } from "./identifiers.ts";
import type { ToolText } from "./tool-text.ts";

/** The positions of the tools that match a query, best first. */
export type Ranking = (query: string) => number[] | Promise<number[]>;

/** The textbook parameters. */
const BM25 = { k: 1.2, b: 0.75, d: 0 };

/** Ranks by BM25 over stemmed words. */
export async function keywordRanking(texts: readonly ToolText[]): Promise<Ranking> {
  const { MiniSearch, stem, stopWords } = await import("./libraries.ts");
  const termsOf = (words: string[]): string[] => words.flatMap((word) => (stopWords.has(word) ? [] : stem(word)));
  const index = new MiniSearch({
    fields: ["summary", "whole"],
    tokenize: (text) => termsOf(splitWords(expandIdentifiers(text)).flatMap(wordForms)),
    processTerm: (term) => term,
    // Count each word of a query once, however often it is repeated.
    searchOptions: { bm25: BM25, tokenize: (query) => [...new Set(termsOf(queryWords(expandIdentifiers(query))))] },
  });
  // The name and description are in both fields, so they count for more than the parameters.
  index.addAll(
    texts.map(({ name, description, parameters }, id) => {
      const summary = `${name}\n${description}`;
      return { id, summary, whole: `${summary}\n${parameters}` };
    }),
  );
  return (query) =>
    index
      .search(query)
      // MiniSearch multiplies by the number of words matched, which lets a wordy tool win on common words.
      .map(({ id, score, queryTerms }) => ({ id, score: score / queryTerms.length }))
      .sort((a, b) => b.score - a.score)
      .map(({ id }) => id);
}
