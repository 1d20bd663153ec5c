import { unfoldedRange } from "@pawl/trace/format";

/** A match with the text around it. */
export interface Excerpt {
  before: string;
  match: string;
  after: string;
}

const [BEFORE, AFTER] = [36, 140];
const HALF_CHARACTERS = /^[\udc00-\udfff]|[\ud800-\udbff]$/g;

/** The excerpt for a match of `length` characters at `at` in `foldCase(text)`. */
export function excerptOf(text: string, at: number, length: number): Excerpt {
  const [start, end] = unfoldedRange(text, at, length);
  const cut = (from: number, to: number): string => text.slice(Math.max(from, 0), to).replace(HALF_CHARACTERS, "");
  return {
    before: (start > BEFORE ? "…" : "") + cut(start - BEFORE, start),
    match: text.slice(start, end),
    after: cut(end, end + AFTER),
  };
}
