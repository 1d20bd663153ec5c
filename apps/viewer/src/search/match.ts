/** Text in a form that is the same whatever its case, and however its letters were composed. */
export const foldCase = (text: string): string =>
  // Lower and then upper case joins ß with SS and ς with σ. The dot is what lower case leaves of a Turkish İ.
  text.normalize("NFKC").toLowerCase().toUpperCase().replaceAll("I\u0307", "I");

/** A match with the text around it. */
export interface Excerpt {
  before: string;
  match: string;
  after: string;
}

const [BEFORE, AFTER] = [36, 140];
const HALF_CHARACTERS = /^[\udc00-\udfff]|[\ud800-\udbff]$/g;

/** Where in a text a place in its folded form is. Folding changes lengths, so this searches for it. */
function unfolded(text: string, place: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (foldCase(text.slice(0, middle)).length <= place) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The part of a text whose folded form has a match of some length at `at`. */
export function excerptOf(text: string, at: number, length: number): Excerpt {
  const start = unfolded(text, at);
  const end = Math.max(unfolded(text, at + length), start + 1);
  const cut = (from: number, to: number): string => text.slice(Math.max(from, 0), to).replace(HALF_CHARACTERS, "");
  return {
    before: (start > BEFORE ? "…" : "") + cut(start - BEFORE, start),
    match: text.slice(start, end),
    after: cut(end, end + AFTER),
  };
}
