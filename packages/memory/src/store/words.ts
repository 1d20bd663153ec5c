const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}";

/** Built on first use, to keep Unicode tables out of the import. */
let wordPattern: RegExp | undefined;

/** A word is a run of letters and digits, or one character of a script that is written without spaces. */
function wordsOf(text: string): string[] {
  wordPattern ??= new RegExp(`[${UNSPACED}]|[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED}]]+`, "gv");
  return text.normalize("NFKC").toLowerCase().match(wordPattern) ?? [];
}

/** Makes a scorer that gives the share of the query's words found in a value's strings and numbers, from 0 to 1. */
export function wordScorer(query: string): (value: unknown) => number {
  const wanted = new Set(wordsOf(query));
  return (value) => {
    const found = new Set<string>();
    const visit = (part: unknown): void => {
      if (typeof part === "string" || typeof part === "number" || typeof part === "bigint") {
        for (const word of wordsOf(String(part))) if (wanted.has(word)) found.add(word);
      } else if (typeof part === "object" && part !== null && !ArrayBuffer.isView(part)) {
        for (const child of part instanceof Map || part instanceof Set ? part.values() : Object.values(part))
          visit(child);
      }
    };
    visit(value);
    return found.size === 0 ? 0 : found.size / wanted.size;
  };
}
