import { alignLists, diff, isSpecial, type Json } from "@pawl/trace/format";
import { isRecord, ownValue } from "./json.ts";

/** One place at which two values differ. A side is left out where nothing was, or is. */
export interface Difference {
  /** Unique among the differences of two values. An index is that in the second list, unless the item was removed. */
  path: string;
  before?: Json;
  after?: Json;
}

type Side = Json | undefined;

/** A stand-in for a value that JSON lacks changes as a whole. */
const hasFields = (value: Side): value is Record<string, Json> => isRecord(value) && !isSpecial(value);

/** Whether two items of a list are different things, and not one thing before and after a change. */
const haveOtherIds = (a: Side, b: Side): boolean =>
  hasFields(a) && hasFields(b) && typeof a.id === "string" && typeof b.id === "string" && a.id !== b.id;

function* changesOf(before: Side, after: Side, path: string): Generator<Difference> {
  if (before === after) return;
  if (Array.isArray(before) && Array.isArray(after)) {
    for (const { from, to, removed, added } of alignLists(before, after)) {
      for (let at = 0; at < Math.max(removed.length, added.length); at++) {
        const [was, is, place] = [removed[at], added[at], `${path}[${(at < added.length ? to : from) + at}]`];
        if (haveOtherIds(was, is)) yield { path: place, before: was, after: is };
        else yield* changesOf(was, is, place);
      }
    }
  } else if (hasFields(before) && hasFields(after)) {
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
      yield* changesOf(ownValue(before, key), ownValue(after, key), `${path}.${key}`);
    }
  } else if (diff(before, after).length > 0) {
    yield { path, ...(before !== undefined && { before }), ...(after !== undefined && { after }) };
  }
}

/** The smallest parts in which two values differ, as lines to show. */
export function differencesOf(before: Side, after: Side): Difference[] {
  const lines = new Map<string, Difference>();
  for (const line of changesOf(before, after, "")) {
    // A removed item may have had the index that another has now. A space tells the two apart, and does not show.
    while (lines.has(line.path)) line.path += " ";
    lines.set(line.path, line);
  }
  return [...lines.values()];
}
