import { decodeBase64, encodeBase64, fieldsOf, isDeepStrictEqual, isPlainObject, toJsonText } from "@pawl/base";
import { isMessage, type Message } from "../state/message-protocol.ts";
import { fingerprintOf } from "./fingerprint.ts";

/** How far down in a record a reply may lie: in a list, in a write, in one of a unit's Commands. */
const REPLY_DEPTH = 6;
const REPLY_FIELDS = [
  ...["content", "tool_calls", "invalid_tool_calls"],
  ...["additional_kwargs", "response_metadata", "usage_metadata"],
];

/** The fields of a reply, apart from its id and name. */
export const replyFields = (reply: object): Record<string, unknown> =>
  Object.fromEntries(REPLY_FIELDS.map((field) => [field, fieldsOf(reply)[field]]));

/** Enough for the arguments of most tool calls. */
const PLAIN_DEPTH = 4;

/**
 * Compares plain data directly. `isDeepStrictEqual` is several times slower, so it is used only for instances and
 * possible cycles.
 */
function isSame(a: unknown, b: unknown, depth: number): boolean {
  if (Object.is(a, b)) return true;
  const isPlain = Array.isArray(a) ? Array.isArray(b) : isPlainObject(a) && isPlainObject(b);
  if (!isPlain || depth === 0) return isDeepStrictEqual(a, b);
  const [one, other] = [fieldsOf(a), fieldsOf(b)];
  const keys = Object.keys(one);
  if (keys.length !== Object.keys(other).length) return false;
  return keys.every((key) => Object.hasOwn(other, key) && isSame(one[key], other[key], depth - 1));
}

/** Whether two replies have the same `replyFields`. */
export const isSameReply = (a: object, b: object): boolean =>
  REPLY_FIELDS.every((field) => isSame(fieldsOf(a)[field], fieldsOf(b)[field], PLAIN_DEPTH));

/** The last message with this id in a task's or unit's result. */
export function messageIn(result: unknown, id: string, depth = REPLY_DEPTH): Message | undefined {
  if (typeof result !== "object" || result === null) return undefined;
  if (isMessage(result)) return result.id === id ? result : undefined;
  const members = depth === 0 ? [] : Array.isArray(result) ? result : Object.values(result);
  for (let index = members.length - 1; index >= 0; index--) {
    const found = messageIn(members[index], id, depth - 1);
    if (found !== undefined) return found;
  }
  return undefined;
}

/**
 * Encodes part of an exchange as JSON text, which every saver can store. Calls `onLoss` for a value that will not
 * round-trip.
 */
export function toExchangeText(value: unknown, onLoss?: () => void): string {
  return toJsonText(value, (part) => {
    if (part instanceof Date) return { $date: part.getTime() };
    if (part instanceof Uint8Array) return { $bytes: encodeBase64(part) };
    if (part !== undefined) onLoss?.();
    return undefined;
  });
}

/** A hash of a model request, by which a call in a trace is found in its thread. */
export const requestDigest = (texts: readonly string[]): string => fingerprintOf(texts.join(""));

/** The value that `toExchangeText` was given. */
export function fromExchangeText(text: string): unknown {
  return JSON.parse(text, (_, value: unknown) => {
    if (!isPlainObject(value) || Object.keys(value).length !== 1) return value;
    if (typeof value.$date === "number") return new Date(value.$date);
    return typeof value.$bytes === "string" ? decodeBase64(value.$bytes) : value;
  });
}
