import { isPlainObject, type Loose, sha256 } from "@pawl/base";
import { isImmutable, MAX_DEPTH } from "../state/freeze.ts";

// Saved threads hold these fingerprints, so the text that a value is reduced to is part of the stored format.

/** A longer text is replaced by its hash in its parent's text, so that shared parts and long histories stay cheap. */
const MAX_INLINE_LENGTH = 96;

const ROLES = new Set<unknown>(["user", "human", "assistant", "ai", "system", "developer", "tool"]);

const ENTRY_LISTS = new Set<unknown>(["Headers", "FormData"]);

const hashes = new WeakMap<object, string>();

type Seen = Map<object, string>;

/**
 * Clients, streams, graphs and runtimes are not data: their fields change on their own, so they must not affect a
 * fingerprint.
 */
const isHandle = (value: Loose): boolean =>
  value instanceof AbortSignal ||
  "executionInfo" in value ||
  [value.invoke, value.on, value.batch, value.then].some((member) => typeof member === "function");

/**
 * The fields that identify a message, whether Pawl's or LangChain's. The id is left out, as it changes each time code
 * builds it.
 */
function messageFields(message: Loose): object {
  const type: string = message._getType();
  const calls = message.tool_calls?.map(({ id, name, args }: Loose) => ({ id, name, args }));
  const { content, name, tool_call_id, id } = message;
  return { type, content, name, tool_call_id, calls: calls?.length ? calls : undefined, id: type === "remove" && id };
}

function fieldsText(fields: object, seen: Seen, depth: number): string {
  let text = "{";
  for (const key of Object.keys(fields).sort()) {
    const member: unknown = (fields as Loose)[key];
    if (member !== undefined) text += `${JSON.stringify(key)}:${textOf(member, seen, depth)},`;
  }
  return `${text}}`;
}

function instanceText(value: Loose, seen: Seen, depth: number): string {
  if (typeof value._getType === "function") return `message${fieldsText(messageFields(value), seen, depth)}`;
  if (value instanceof Map || value instanceof Set) {
    return `set[${Array.from(value as Iterable<unknown>, (member) => textOf(member, seen, depth)).sort()}]`;
  }
  // Detect these by `Symbol.toStringTag`, because touching their globals would load Node's HTTP client.
  if (ENTRY_LISTS.has(Reflect.get(value, Symbol.toStringTag)))
    return `entries${textOf([...(value as Iterable<unknown>)], seen, depth)}`;
  if (value instanceof ArrayBuffer) return `bytes${sha256(new Uint8Array(value))}`;
  if (ArrayBuffer.isView(value))
    return `bytes${sha256(new Uint8Array(value.buffer, value.byteOffset, value.byteLength))}`;
  if (isHandle(value)) return "handle";
  if (typeof value.toJSON === "function") return `json${textOf(value.toJSON(), seen, depth)}`;
  const ownText = typeof value.toString === "function" && value.toString !== Object.prototype.toString;
  return (ownText ? JSON.stringify(String(value)) : "") + fieldsText(value, seen, depth);
}

function objectText(value: object, seen: Seen, depth: number): string {
  if (Array.isArray(value)) return `[${[...value].map((item) => textOf(item, seen, depth))}]`;
  if (!isPlainObject(value)) return instanceText(value, seen, depth);
  const isMessage = "id" in value && "content" in value && ROLES.has(value.role);
  return fieldsText(isMessage ? { ...value, id: undefined } : value, seen, depth);
}

function textOf(value: unknown, seen: Seen, depth: number): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "function";
  if (typeof value !== "object" || value === null) return typeof value === "bigint" ? `${value}n` : String(value);
  const known = seen.get(value) ?? hashes.get(value);
  if (known !== undefined) return known;
  if (depth > 2 * MAX_DEPTH) return "deep";
  seen.set(value, "cycle");
  let text = objectText(value, seen, depth + 1);
  if (text.length > MAX_INLINE_LENGTH) {
    text = `#${sha256(text)}`;
    if (isImmutable(value)) hashes.set(value, text);
  }
  seen.set(value, text);
  return text;
}

/** 32 hex digits that are the same for equal data in any process. Key order and message ids play no part. */
export const fingerprintOf = (value: unknown): string => sha256(textOf(value, new Map(), 0)).slice(0, 32);

/** Whether two values hold the same data, in the sense of `fingerprintOf`. */
export const sameData = (a: unknown, b: unknown): boolean => Object.is(a, b) || fingerprintOf(a) === fingerprintOf(b);

/** A fingerprint that is the same before and after LangGraph.js has saved a value, which turns a `Date` into text. */
export function importedFingerprint(value: unknown): string {
  function replacer(this: Loose, key: string, json: unknown): unknown {
    const member = this[key];
    const kept = typeof member?._getType === "function" || member instanceof Map || member instanceof Set;
    return kept || ArrayBuffer.isView(member) || typeof member === "bigint" ? fingerprintOf(member) : json;
  }
  try {
    return fingerprintOf(JSON.parse(JSON.stringify([value], replacer)));
  } catch {
    // It has a cycle, so it equals nothing that was saved.
    return fingerprintOf(value);
  }
}

const MAX_OUTLINE_LENGTH = 120;
const OUTLINE_DEPTH = 3;
const OUTLINE_WIDTH = 8;

function outline(value: unknown, depth: number): string {
  if (value instanceof Date) return String(value.toJSON());
  if (["number", "boolean", "bigint", "undefined"].includes(typeof value) || value === null) return String(value);
  const inner = (member: unknown): string => outline(member, depth + 1);
  if (depth < OUTLINE_DEPTH && Array.isArray(value) && value.length <= OUTLINE_WIDTH) {
    return `[${value.map(inner).join(", ")}]`;
  }
  const entries = depth < OUTLINE_DEPTH && isPlainObject(value) ? Object.entries(value) : undefined;
  if (entries === undefined || entries.length > OUTLINE_WIDTH) {
    return `<${typeof value === "string" ? "text" : "data"} ${fingerprintOf(value).slice(0, 4)}>`;
  }
  return `{ ${entries.map(([key, member]) => `${key}: ${inner(member)}`).join(", ")} }`;
}

/**
 * An outline of arguments for error messages. It is saved, and arguments may hold secrets, so each string becomes a
 * short hash.
 */
export function outlineOf(args: readonly unknown[]): string {
  const text = args.map((arg) => outline(arg, 0)).join(", ");
  return text.length > MAX_OUTLINE_LENGTH ? `${text.slice(0, MAX_OUTLINE_LENGTH)}…` : text;
}

/** The digest that distinguishes an interrupt from the others in its unit. */
export const interruptDigest = (value: unknown, key: string | undefined): string =>
  fingerprintOf(key === undefined ? ["value", value] : ["key", key]);
