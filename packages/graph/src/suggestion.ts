/** Longer names are compared by their beginning, which bounds the cost of a name that a model made up. */
const COMPARED_LENGTH = 64;

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 0; i < a.length; i++) {
    const above = row;
    row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const replace = (above[j] as number) + (a[i] === b[j] ? 0 : 1);
      row.push(Math.min(replace, (above[j + 1] as number) + 1, (row[j] as number) + 1));
    }
  }
  return row[b.length] as number;
}

/** A sentence, with a leading space, that names the candidate nearest to `name`; empty when there is none. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const compared = (text: string): string => text.slice(0, COMPARED_LENGTH).toLowerCase();
  let nearest: string | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const distance = editDistance(compared(name), compared(candidate));
    if (distance < least) [nearest, least] = [candidate, distance];
  }
  return nearest === undefined ? "" : ` Did you mean ${JSON.stringify(nearest)}?`;
}
