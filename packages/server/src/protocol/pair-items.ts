import { toJson } from "./json.ts";

/** Where an item of an edited list came from. */
export interface Origin {
  /** Its index in the list as it was. */
  index: number;
  /** Whether it is as it was. */
  untouched: boolean;
}

/** The most pairs of changed items that are compared. Past that, they pair by position. */
const MOST_COMPARISONS = 250_000;

/** Each field of an object or list, with its value, as text. */
const fieldsIn = (json: unknown): string[] =>
  typeof json === "object" && json !== null ? Object.entries(json).map((entry) => JSON.stringify(entry)) : [];

/** An equal id counts for more than any number of other fields. */
const likeness = (old: Set<string>, fields: string[]): number =>
  fields.reduce((sum, field) => sum + (!old.has(field) ? 0 : field.startsWith('["id",') ? fields.length : 1), 0);

/**
 * The origin of each item in an edited JSON copy of a list, or undefined for a new item. Equal items are paired first,
 * wherever they have moved, then those that share the most fields, and last those that follow the same item.
 */
export function pairItems(items: readonly unknown[], edited: readonly unknown[]): (Origin | undefined)[] {
  const [before, after] = [items.map(toJson), edited.map((item) => JSON.stringify(item))];
  const origins: (Origin | undefined)[] = after.map(() => undefined);
  const free = new Set(before.keys());
  const pair = (at: number, index: number): void => {
    if (origins[at] === undefined && free.delete(index))
      origins[at] = { index, untouched: before[index] === after[at] };
  };

  // The ends go first, so that items which look equal but differ in type keep their places.
  for (let at = 0; at < after.length && before[at] === after[at]; at++) pair(at, at);
  for (let back = 1; back <= after.length && before.at(-back) === after.at(-back); back++) {
    pair(after.length - back, before.length - back);
  }
  const byText = new Map<string | undefined, number[]>();
  for (const index of [...free].reverse()) {
    if (!byText.get(before[index])?.push(index)) byText.set(before[index], [index]);
  }
  for (const [at, text] of after.entries()) if (origins[at] === undefined) pair(at, byText.get(text)?.pop() ?? -1);

  const changed = [...after.keys()].filter((at) => origins[at] === undefined);
  if (changed.length * free.size <= MOST_COMPARISONS) {
    const olds = [...free].map((index) => ({ index, fields: new Set(fieldsIn(JSON.parse(before[index] as string))) }));
    const candidates = changed.flatMap((at) => {
      const fields = fieldsIn(edited[at]);
      return olds.map((old) => ({ at, index: old.index, score: likeness(old.fields, fields) }));
    });
    const alike = candidates.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
    for (const { at, index } of alike) pair(at, index);
  }

  let next = 0;
  for (const at of after.keys()) {
    pair(at, next);
    next = (origins[at]?.index ?? next - 1) + 1;
  }
  return origins;
}
