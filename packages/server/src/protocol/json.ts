import { isDeepStrictEqual } from "node:util";
import { encodeBase64, isPlainObject, toJsonText } from "@pawl/base";
import { isBaseMessage, isLangChainMessage, toOwnMessage } from "@pawl/messages";

/** A JSON object that a client chose. */
export type JsonObject = Record<string, unknown>;

/** Clients get bytes as base64, messages in one shape, and no more of an error than its name and message. */
function forClients(value: unknown): unknown {
  if (value instanceof Uint8Array) return encodeBase64(value);
  if (value instanceof ArrayBuffer) return encodeBase64(new Uint8Array(value));
  if (value instanceof Error) return { name: value.name, message: value.message };
  return isLangChainMessage(value) ? toOwnMessage(value) : undefined;
}

/** Past this depth a value may be a cycle. */
const PLAIN_DEPTH = 32;

/** Whether `JSON.stringify` gives the same text for a value as the general way, which takes several times as long. */
function isPlainJson(value: unknown, depth: number): boolean {
  if (typeof value !== "object")
    return typeof value === "number"
      ? Number.isFinite(value)
      : typeof value !== "bigint" && typeof value !== "function";
  if (value === null) return true;
  if (depth === PLAIN_DEPTH || "toJSON" in value) return false;
  if (Array.isArray(value)) {
    for (const item of value) if (!isPlainJson(item, depth + 1)) return false;
    return true;
  }
  if (Object.getPrototypeOf(value) !== Object.prototype && (!isBaseMessage(value) || isLangChainMessage(value)))
    return false;
  for (const key in value) if (!isPlainJson((value as JsonObject)[key], depth + 1)) return false;
  return true;
}

/** A value as the text that clients get. What JSON has no type for is rendered, not dropped. */
export const toJson = (value: unknown): string =>
  isPlainJson(value, 0) ? (JSON.stringify(value) ?? "null") : toJsonText(value, forClients);

/** Whether arrays and objects are nested more than `limit` deep. */
export function nestsDeeperThan(value: unknown, limit: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return limit === 0 || Object.values(value).some((inner) => nestsDeeperThan(inner, limit - 1));
}

/** How many keys an object has, with those of the objects in it. A list's items are not counted. */
export const countKeys = (value: unknown): number =>
  isPlainObject(value) ? Object.values(value).reduce<number>((sum, inner) => sum + 1 + countKeys(inner), 0) : 0;

/** Whether `value` has all that `filter` has: objects by key, at any depth, and anything else as a whole. */
export function contains(value: unknown, filter: unknown): boolean {
  if (!isPlainObject(filter)) return isDeepStrictEqual(value, filter);
  return isPlainObject(value) && Object.entries(filter).every(([key, wanted]) => contains(value[key], wanted));
}
