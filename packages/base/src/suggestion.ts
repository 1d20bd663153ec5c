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

const LISTED = 8;

/** A sentence, with a leading space, that names the candidate nearest to `name`, or the nearest few if none is near. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const compared = (text: string): string => text.slice(0, COMPARED_LENGTH).toLowerCase();
  const ranked = [...candidates]
    .map((candidate) => ({
      shown: JSON.stringify(candidate),
      distance: editDistance(compared(name), compared(candidate)),
    }))
    .sort((a, b) => a.distance - b.distance);
  const [nearest] = ranked;
  if (nearest === undefined) return "";
  const isNear = nearest.distance <= Math.ceil(compared(name).length / 2);
  if (isNear || ranked.length === 1) return ` Did you mean ${nearest.shown}?`;
  const shown = ranked.slice(0, LISTED).map(({ shown }) => shown);
  return ` Did you mean one of ${shown.join(", ")}${ranked.length > LISTED ? ", …" : ""}?`;
}
