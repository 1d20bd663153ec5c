import { diffArrays } from "diff";
import type { Step } from "../model/thread.ts";

/** Two things that stand side by side. One is left out where only the other side has it. */
export type Pair<Item> = [left: Item | undefined, right: Item | undefined];

/** The alignment's cost is quadratic in this. Branches that differ by more are paired by position. */
const MOST_EDITS = 600;

/** Pairs two lists by position. */
export const zip = <Item>(left: readonly Item[], right: readonly Item[]): Pair<Item>[] =>
  Array.from({ length: Math.max(left.length, right.length) }, (_, at) => [left[at], right[at]]);

/** The items of each list that have no equal in the other, in order. */
export function unmatched<Item>(
  left: readonly Item[],
  right: readonly Item[],
  keyOf: (item: Item) => number | string,
): [Item[], Item[]] {
  let head = 0;
  const shortest = Math.min(left.length, right.length);
  while (head < shortest && keyOf(left[head] as Item) === keyOf(right[head] as Item)) head++;
  function without(items: readonly Item[], others: readonly Item[]): Item[] {
    const counts = new Map<number | string, number>();
    for (const key of others.slice(head).map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
    return items.slice(head).filter((item) => {
      const key = keyOf(item);
      const count = counts.get(key) ?? 0;
      if (count > 0) counts.set(key, count - 1);
      return count === 0;
    });
  }
  return [without(left, right), without(right, left)];
}

const shapeOf = ({ kind, tasks }: Step): string =>
  tasks.length === 0 ? kind : JSON.stringify([...new Set(tasks.map(({ name }) => name))].sort());

/** Steps that ran other nodes at one place share a row, but an input or an edit has its own. */
function sideBySide(left: Step[], right: Step[]): Pair<Step>[] {
  return zip(left, right).flatMap(([a, b]): Pair<Step>[] => {
    if (a === undefined || b === undefined || (a.tasks.length > 0 && b.tasks.length > 0)) return [[a, b]];
    return [
      [a, undefined],
      [undefined, b],
    ];
  });
}

/** Sets the steps of two branches side by side, so that those which ran the same nodes share a row. */
export function alignSteps(left: readonly Step[], right: readonly Step[]): Pair<Step>[] {
  const runs = diffArrays(left.map(shapeOf), right.map(shapeOf), { maxEditLength: MOST_EDITS });
  if (runs === undefined) return zip(left, right);
  const parts: Pair<Step>[][] = [];
  let [a, b, fromA, fromB] = [0, 0, 0, 0];
  for (const { added, removed, count } of runs) {
    if (added) b += count;
    else if (removed) a += count;
    else {
      parts.push(sideBySide(left.slice(fromA, a), right.slice(fromB, b)));
      parts.push(zip(left.slice(a, a + count), right.slice(b, b + count)));
      [a, b, fromA, fromB] = [a + count, b + count, a + count, b + count];
    }
  }
  return [...parts, sideBySide(left.slice(fromA), right.slice(fromB))].flat();
}

/** Items by a key, in the order in which the keys come. */
export function grouped<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

/** Pairs the items that have one name, in order. */
export function pairByName<Item>(
  left: readonly Item[],
  right: readonly Item[],
  nameOf: (item: Item) => string,
): Pair<Item>[] {
  const [a, b] = [grouped(left, nameOf), grouped(right, nameOf)];
  return [...new Set([...a.keys(), ...b.keys()])].flatMap((name) => zip(a.get(name) ?? [], b.get(name) ?? []));
}
