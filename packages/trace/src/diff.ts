import { diffArrays } from "diff";
import type { Edit, Json, JsonObject, Path } from "./format.ts";
import { isSpecial } from "./format.ts";

/** Below this length a changed string is clearer whole than as an addition. */
const MIN_APPEND = 80;

export const isRecord = (value: Json | undefined): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** An object's own property, never one that it inherits. */
export const own = (object: JsonObject, key: string): Json | undefined =>
  Object.hasOwn(object, key) ? object[key] : undefined;

/** Whether two shown values are equal. Parts that are shared cost nothing. */
export function same(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, at) => same(item, b[at]));
  if (!isRecord(a) || !isRecord(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], own(b, key)));
}

/** Whether two objects look like one item before and after a change: by their ids, or else by half of their fields. */
function related(a: Json, b: Json): boolean {
  if (!isRecord(a) || !isRecord(b) || "$pawl" in a) return same(a, b);
  if (a.id !== undefined && b.id !== undefined) return same(a.id, b.id);
  const keys = Object.keys(a);
  return keys.filter((key) => same(a[key], own(b, key))).length * 2 >= keys.length;
}

/** A place at which two lists differ. If both sides are equally long, each item has changed where it is. */
export interface Hunk {
  /** Where `removed` starts in the first list. */
  from: number;
  /** Where `added` starts in the second list. */
  to: number;
  removed: Json[];
  added: Json[];
}

type Match = (a: Json, b: Json) => boolean;

/** The limit on insertions and removals to search for, because the search is quadratic in their number. */
const MOST_EDITS = 100;

/** Cuts a hunk into parts, given how many items of each side are in each. */
function cut({ from, to, removed, added }: Hunk, sizes: [removed: number, added: number][]): Hunk[] {
  let [left, right] = [0, 0];
  return sizes.map(([out, into]) => {
    const start = { from: from + left, to: to + right };
    [left, right] = [left + out, right + into];
    return { ...start, removed: removed.slice(left - out, left), added: added.slice(right - into, right) };
  });
}

/** How many items `a` has before a tail that `b` starts with, or 0. */
function lead(a: Json[], b: Json[]): number {
  const start = a.findIndex((item) => same(item, b[0]));
  return start > 0 && a.slice(start).every((item, at) => same(item, b[at])) ? start : 0;
}

/** A window that slides, as a trimmed conversation does, may lose and gain any number of items at its ends. */
function slide(hunk: Hunk): Hunk[] | undefined {
  const { removed, added } = hunk;
  const out = lead(removed, added);
  const into = out > 0 ? 0 : lead(added, removed);
  if (out + into === 0) return undefined;
  const kept = out > 0 ? removed.length - out : added.length - into;
  const rest: [number, number] = [removed.length - out - kept, added.length - into - kept];
  return cut(hunk, [[out, into], [kept, kept], rest]).filter((_, at) => at !== 1);
}

/** Splits a hunk into runs of items that match and runs of those that do not, if that is simpler than leaving it. */
function split(hunk: Hunk, match: Match): Hunk[] | undefined {
  const { removed, added } = hunk;
  if (removed.length === 0 || added.length === 0) return undefined;
  const inPlace =
    removed.length === added.length
      ? 2 * removed.filter((item, at) => !match(item, added[at] as Json)).length
      : removed.length + added.length;
  if (inPlace <= 2 && removed.length === added.length) return undefined;
  const runs = diffArrays(removed, added, { comparator: match, maxEditLength: Math.min(MOST_EDITS, inPlace - 1) });
  if (runs === undefined) return match === same && inPlace > MOST_EDITS ? slide(hunk) : undefined;
  const sizes: [number, number][] = [];
  for (const [at, run] of runs.entries()) {
    const continues = (run.added || run.removed) && (runs[at - 1]?.added || runs[at - 1]?.removed);
    const [out, into] = (continues && sizes.pop()) || [0, 0];
    sizes.push([out + (run.added ? 0 : run.count), into + (run.removed ? 0 : run.count)]);
  }
  return cut(hunk, sizes);
}

/** The places at which two lists differ, in order. Items between them are equal. */
export function alignLists(before: Json[], after: Json[]): Hunk[] {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && before[head] === after[head]) head++;
  while (head < shortest && same(before[head], after[head])) head++;
  let tail = 0;
  while (tail < shortest - head && same(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  const [removed, added] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  const whole = { from: head, to: head, removed, added };
  return (split(whole, same) ?? [whole])
    .filter((hunk) => !same(hunk.removed, hunk.added))
    .flatMap((hunk) => split(hunk, related) ?? hunk);
}

function diffLists(before: Json[], after: Json[], path: Path): Edit[] {
  const hunks = alignLists(before, after);
  const edits = hunks.flatMap(({ to, removed, added }): Edit[] =>
    removed.length === added.length
      ? added.flatMap((item, at) => diff(removed[at], item, [...path, to + at]))
      : [{ op: "splice", path, index: to, remove: removed.length, items: added }],
  );
  const [first, last] = [hunks[0], hunks.at(-1)];
  if (first === undefined || last === undefined) return [];
  const [index, end] = [first.to, last.to + last.added.length];
  // Each edit costs its reader a copy of the list.
  if (edits.length * 2 <= Math.max(end - index, 100)) return edits;
  return [
    { op: "splice", path, index, remove: last.from + last.removed.length - index, items: after.slice(index, end) },
  ];
}

/**
 * Whether two values are similar enough to show an edit instead of a replacement. Two dates are not, nor are a Map and
 * a Set.
 */
function alike(before: JsonObject, after: JsonObject): boolean {
  if (!isSpecial(before) && !isSpecial(after)) return true;
  return before.$pawl === after.$pawl && typeof after.value === "object";
}

/** The edits that turn one shown value into another. Undefined stands for a key that is absent. */
export function diff(before: Json | undefined, after: Json | undefined, path: Path = []): Edit[] {
  if (before === after) return [];
  if (after === undefined) return [{ op: "delete", path }];
  if (Array.isArray(before) && Array.isArray(after)) return diffLists(before, after, path);
  if (isRecord(before) && isRecord(after) && alike(before, after)) {
    const keys = [...new Set([...Object.keys(before), ...Object.keys(after)])];
    return keys.flatMap((key) => diff(own(before, key), own(after, key), [...path, key]));
  }
  if (typeof before === "string" && typeof after === "string") {
    const grew = before.length >= MIN_APPEND && after.startsWith(before);
    if (grew) return [{ op: "append", path, text: after.slice(before.length) }];
  }
  return same(before, after) ? [] : [{ op: "set", path, value: after }];
}
