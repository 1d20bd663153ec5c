import type { Edit, Json, JsonObject, Path } from "./format.ts";
import { isSpecial } from "./format.ts";

/** Below this length a changed string is clearer whole than as an addition. */
const MIN_APPEND = 80;

const isRecord = (value: Json | undefined): value is JsonObject =>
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

function diffLists(before: Json[], after: Json[], path: Path): Edit[] {
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  while (head < shortest && same(before[head], after[head])) head++;
  let tail = 0;
  while (tail < shortest - head && same(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  const removed = before.slice(head, before.length - tail);
  const items = after.slice(head, after.length - tail);

  // A window that slides, as a trimmed conversation does, loses items at one end and gains them at the other.
  const dropped = removed.findIndex((item) => same(item, items[0]));
  if (dropped > 0 && removed.slice(dropped).every((item, at) => same(item, items[at]))) {
    const kept = removed.length - dropped;
    return [
      { op: "splice", path, index: head, remove: dropped, items: [] },
      { op: "splice", path, index: head + kept, remove: 0, items: items.slice(kept) },
    ];
  }
  if (removed.length !== items.length) return [{ op: "splice", path, index: head, remove: removed.length, items }];
  const edits = items.flatMap((item, at) => diff(removed[at], item, [...path, head + at]));
  // Each edit costs its reader a copy of the list.
  return edits.length * 2 <= Math.max(items.length, 100)
    ? edits
    : [{ op: "splice", path, index: head, remove: items.length, items }];
}

/** Whether an edit within a value says more than its replacement: not so for two dates, or a Map and a Set. */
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
