import { isPlainObject, type Loose, quote } from "@pawl/base";
import { freezeValue } from "@pawl/graph";
import { type BaseMessageLike, coerceMessage } from "@pawl/messages";
import { ImportError } from "../copy/report.ts";

const utf8 = new TextDecoder("utf-8", { fatal: true });

const unreadable = (problem: string): ImportError => new ImportError("UNREADABLE_VALUE", problem);

/** A column as JSON that is still to be revived, or as bytes. */
export function parseColumn(type: string | null, data: Uint8Array | null): unknown {
  if (type === "bytes") return new Uint8Array(data ?? []);
  if ((type ?? "json") !== "json") {
    const cause = "Only the default serializer of LangGraph.js can be read, and not Python's or a custom one.";
    throw unreadable(`A value is saved as ${quote(String(type))}. ${cause}`);
  }
  try {
    return JSON.parse(utf8.decode(data ?? undefined));
  } catch {
    throw unreadable("A value is not JSON. It is damaged, or a custom serializer wrote it.");
  }
}

/** By the name under which LangGraph.js saves an instance, what makes one from its arguments. */
const BUILT_INS = new Map<unknown, (...args: never[]) => unknown>([
  ["Set", (members: unknown[]) => new Set(members)],
  ["Map", (entries: [unknown, unknown][]) => new Map(entries)],
  ["RegExp", (source: string, flags: string) => new RegExp(source, flags)],
  ["Error", (message: string) => new Error(message)],
  ["Uint8Array", (bytes: number[]) => new Uint8Array(bytes)],
]);

function fromLangChain(saved: Loose): unknown {
  const name = String(saved.id.at(-1));
  if (/Message(Chunk)?$/.test(name)) return coerceMessage(saved as BaseMessageLike);
  if (name === "Document") return saved.kwargs;
  throw unreadable(`It holds an instance of LangChain's ${name}, which Pawl cannot store.`);
}

/** The value that LangGraph.js saved as this JSON. Within `escaped` data, nothing is one of LangChain's objects. */
export function revive(json: unknown, escaped = false): unknown {
  if (Array.isArray(json)) return json.map((item) => revive(item, escaped));
  if (!isPlainObject(json)) return json;
  const entries = Object.entries(json);
  if (!escaped && entries.length === 1 && entries[0]?.[0] === "__lc_escaped__") return revive(entries[0][1], true);
  const saved: Loose = Object.fromEntries(entries.map(([key, member]) => [key, revive(member, escaped)]));
  const isInstance = saved.type === "constructor" && Array.isArray(saved.id);
  if (saved.lc === 1 && isInstance && !escaped) return fromLangChain(saved);
  if (saved.lc !== 2) return saved;
  if (saved.type === "undefined") return undefined;
  if (saved.type === "delta_snapshot") return saved.value;
  const make = isInstance && Array.isArray(saved.args) ? BUILT_INS.get(saved.id[0]) : undefined;
  return make === undefined ? saved : make(...(saved.args as never[]));
}

/** A frozen value, with the JSON that it came from. */
export interface Revived {
  readonly json: unknown;
  readonly value: unknown;
}

/** Several times faster than `isDeepStrictEqual`, on a path that sees every message of every checkpoint. */
function sameJson(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, at) => sameJson(item, b[at]));
  if (!isPlainObject(a) || !isPlainObject(b)) return false;
  const keys = Object.keys(a);
  const others = Object.keys(b);
  return keys.length === others.length && keys.every((key, at) => key === others[at] && sameJson(a[key], b[key]));
}

/**
 * Revives a key's value. LangGraph.js saves the whole value each time, so items that are unchanged from `before` are
 * reused.
 */
export function reviveAfter(json: unknown, before: Revived | undefined): Revived {
  if (Array.isArray(json) && Array.isArray(before?.json)) {
    const oldJson: unknown[] = before.json;
    const old = [...(before.value as unknown[])];
    const items = json.map((item, at) => (sameJson(item, oldJson[at]) ? old[at] : revive(item)));
    return { json, value: freezeValue(items, before.value) };
  }
  return before !== undefined && sameJson(json, before.json) ? before : { json, value: freezeValue(revive(json)) };
}
