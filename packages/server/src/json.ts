import { isDeepStrictEqual } from "node:util";
import { isPlainObject } from "@pawl/base";
import { type BaseMessage, coerceMessage, isLangChainMessage } from "@pawl/messages";

/** A JSON object that a client chose. */
export type JsonObject = Record<string, unknown>;

/** An object as JSON can hold it, one level deep. */
function simplify(value: object): unknown {
  if (Array.isArray(value) || isPlainObject(value)) return value;
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof Uint8Array) return Buffer.from(value.buffer, value.byteOffset, value.length).toString("base64");
  if (value instanceof ArrayBuffer) return Buffer.from(value).toString("base64");
  if (ArrayBuffer.isView(value) && Symbol.iterator in value) return [...(value as Iterable<unknown>)];
  if (value instanceof RegExp) return String(value);
  if (value instanceof Error) return { name: value.name, message: value.message };
  if (isLangChainMessage(value)) return coerceMessage(value as BaseMessage);
  return "toJSON" in value && typeof value.toJSON === "function" ? value.toJSON() : value;
}

function render(value: unknown, above: Set<object>): unknown {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value))) return String(value);
  if (typeof value !== "object" || value === null) return value;
  if (above.has(value)) return "[Circular]";
  const simple = simplify(value);
  if (typeof simple !== "object" || simple === null) return render(simple, above);
  above.add(value);
  const rendered = Array.isArray(simple)
    ? simple.map((item) => render(item, above))
    : Object.fromEntries(Object.entries(simple).map(([key, item]) => [key, render(item, above)]));
  above.delete(value);
  return rendered;
}

/** A value as the text that clients get. What JSON has no type for is rendered, not dropped. */
export const toJson = (value: unknown): string => JSON.stringify(render(value, new Set())) ?? "null";

/** Whether arrays and objects are nested more than `limit` deep. */
export function nestsDeeperThan(value: unknown, limit: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return limit === 0 || Object.values(value).some((inner) => nestsDeeperThan(inner, limit - 1));
}

/** Whether `value` has all that `filter` has: objects by key, at any depth, and anything else as a whole. */
export function contains(value: unknown, filter: unknown): boolean {
  if (!isPlainObject(filter)) return isDeepStrictEqual(value, filter);
  return isPlainObject(value) && Object.entries(filter).every(([key, wanted]) => contains(value[key], wanted));
}
