import { isRecord } from "./json.ts";

/** One place at which two values differ. A side is left out where nothing was, or is. */
export interface Difference {
  path: string;
  before?: unknown;
  after?: unknown;
}

const isSame = (a: unknown, b: unknown): boolean => a === b || JSON.stringify(a) === JSON.stringify(b);

/** A stand-in for a value that JSON lacks changes as a whole. */
const isPlain = (value: unknown): value is Record<string, unknown> => isRecord(value) && !("$pawl" in value);

function diffLists(before: unknown[], after: unknown[], path: string, found: Difference[]): void {
  // Without the common end set aside, one item dropped from the front would change every item.
  let [oldEnd, newEnd] = [before.length, after.length];
  while (oldEnd > newEnd && newEnd > 0 && isSame(before[oldEnd - 1], after[newEnd - 1])) {
    oldEnd--;
    newEnd--;
  }
  for (let index = 0; index < Math.max(oldEnd, newEnd); index++) {
    const [was, is] = [index < oldEnd ? before[index] : undefined, index < newEnd ? after[index] : undefined];
    if (was !== is) collect(was, is, `${path}[${index}]`, found);
  }
}

function collect(before: unknown, after: unknown, path: string, found: Difference[]): void {
  if (before === after) return;
  if (Array.isArray(before) && Array.isArray(after)) {
    diffLists(before, after, path, found);
  } else if (isPlain(before) && isPlain(after)) {
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
      collect(ownValue(before, key), ownValue(after, key), `${path}.${key}`, found);
    }
  } else if (!isSame(before, after)) {
    found.push({ path, ...(before !== undefined && { before }), ...(after !== undefined && { after }) });
  }
}

/** What a record holds under a key, never what it inherits. */
export const ownValue = (record: Record<string, unknown>, key: string): unknown =>
  Object.hasOwn(record, key) ? record[key] : undefined;

/** The smallest parts in which two JSON values differ. */
export function diff(before: unknown, after: unknown): Difference[] {
  const found: Difference[] = [];
  collect(before, after, "", found);
  return found;
}
