// The searches for text in threads, in a run and in the names of store items all use these, so that they agree.

/** A form that is the same for texts that differ only in case, or in how their letters are composed. */
export const foldCase = (text: string): string =>
  // Lower and then upper case joins ß with SS and ς with σ. Lower case turns the Turkish İ into i and a dot, which is dropped.
  text.normalize("NFKC").toLowerCase().toUpperCase().replaceAll("I\u0307", "I").normalize("NFC");

/** How much of a text makes up its first `length` folded characters. */
function unfoldedLength(text: string, length: number): number {
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (foldCase(text.slice(0, middle)).length <= length) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Where a match in `foldCase(text)` is in `text`. Folding may change the length, as for ß. The range is never empty. */
export function unfoldedRange(text: string, index: number, length: number): [start: number, end: number] {
  const start = unfoldedLength(text, index);
  return [start, Math.max(unfoldedLength(text, index + length), start + 1)];
}
