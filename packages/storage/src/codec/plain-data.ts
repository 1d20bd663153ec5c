import { isImmutable } from "@pawl/graph";
import { MESSAGE_FORMS } from "./messages.ts";

// Both are far below the encoder's limits. The depth also ends the walk round a cycle.
const MAX_LENGTH = 2 ** 20;
const MAX_DEPTH = 16;

const RECORDS = new Set([Object.prototype, ...MESSAGE_FORMS.map(({ prototype }) => prototype)]);

/** What is left of `room` after a value. Negative if that is too large, or is anything but plain data. */
function roomAfter(value: unknown, room: number, depth: number): number {
  if (typeof value === "string") return room - value.length - 1;
  if (typeof value === "number" || typeof value === "boolean" || value === undefined || value === null) return room - 1;
  if (typeof value !== "object" || depth > MAX_DEPTH) return -1;
  const prototype = Object.getPrototypeOf(value);
  let left = room - 1;
  if (prototype === Array.prototype) {
    // Freezing copies a list, and the copy has no gaps or named properties.
    if (!isImmutable(value)) return -1;
    for (const item of value as unknown[]) if (left >= 0) left = roomAfter(item, left, depth + 1);
    return left;
  }
  if (!RECORDS.has(prototype) || Object.getOwnPropertySymbols(value).length > 0) return -1;
  for (const key in value) if (left >= 0) left = roomAfter(Reflect.get(value, key), left - key.length, depth + 1);
  return left;
}

/** Whether a value holds only primitives, frozen lists, plain objects and messages, and so can certainly be stored. */
export const isPlainData = (value: unknown): boolean => roomAfter(value, MAX_LENGTH, 0) >= 0;
