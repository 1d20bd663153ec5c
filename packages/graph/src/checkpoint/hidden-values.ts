import { fieldsOf, isPlainObject } from "@pawl/base";

// What a prompt takes from a run's context is saved as a placeholder that names it, such as ⟦context.user.name⟧.

const OPEN = "⟦";
const PLACEHOLDER = /⟦([^⟦⟧]*)⟧/g;
/** A shorter value is replaced only where it stands as a word of its own. */
const MIN_INNER_LENGTH = 8;
/** A shorter value is not looked for in the keys of objects, which are mostly a format's own words. */
const MIN_KEY_LENGTH = 16;
const MAX_VALUES = 2000;
/** The placeholder that replaces every text when there are too many values to search for. */
export const WITHHELD = "⟦withheld⟧";
/** How many levels deep the fields of a class instance, such as a client or cache, are read. */
const INSTANCE_DEPTH = 2;
const WORD = /[A-Za-z0-9]/;

/** The ways in which code commonly writes a value into text. */
const FORMS: Record<string, (text: string) => string> = {
  "": (text) => text,
  "|json": (text) => JSON.stringify(text).slice(1, -1),
  "|url": (text) => encodeURIComponent(text.replace(/\p{Surrogate}/gu, "")),
  "|upper": (text) => text.toUpperCase(),
  "|lower": (text) => text.toLowerCase(),
  "|trim": (text) => text.trim(),
};

/** Each text and number in the sources, by its path. Undefined if plain data has too many. */
function leavesOf(sources: object): Map<string, string> | undefined {
  const leaves = new Map<string, string>();
  const seen = new Set<unknown>();
  const queue = Object.entries(sources).map(([path, value]) => ({ path, value: value as unknown, inside: 0 }));
  for (const { path, value, inside } of queue) {
    if (["string", "number", "bigint"].includes(typeof value)) leaves.set(path, String(value));
    else if (value instanceof URL) leaves.set(path, value.href);
    else if (value instanceof Date) leaves.set(path, String(value.toJSON()));
    if (typeof value !== "object" || value === null || seen.has(value) || ArrayBuffer.isView(value)) continue;
    seen.add(value);
    const depth = inside > 0 || !(isPlainObject(value) || Array.isArray(value)) ? inside + 1 : 0;
    if (depth > INSTANCE_DEPTH) continue;
    const members =
      value instanceof Map || value instanceof Set
        ? (value instanceof Map ? value : [...value]).entries()
        : Object.keys(value).map((key) => [key, Object.getOwnPropertyDescriptor(value, key)?.value] as const);
    for (const [key, member] of members) {
      if (queue.length > MAX_VALUES && depth === 0) return undefined;
      if (queue.length > 2 * MAX_VALUES) break;
      queue.push({ path: `${path}.${String(key).replace(/[⟦⟧|]/g, "_")}`, value: member, inside: depth });
    }
  }
  return leaves;
}

/** A JSON value with each text changed. */
function mapTexts(value: unknown, change: (text: string, isKey: boolean) => string): unknown {
  if (typeof value === "string") return change(value, false);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [change(key, true), mapTexts(item, change)]));
}

interface Needle {
  readonly text: string;
  /** The text as it appears inside JSON. */
  readonly json: string;
  readonly placeholder: string;
}

/** Splits a text at each occurrence of a hidden value. The odd indexes of the result hold its placeholder. */
function splitAt(text: string, { text: needle, placeholder }: Needle): string[] {
  const parts: string[] = [];
  const joins = (inner: string | undefined, outer = ""): boolean => WORD.test(inner as string) && WORD.test(outer);
  let from = 0;
  for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, Math.max(at + 1, from))) {
    const end = at + needle.length;
    if (needle.length < MIN_INNER_LENGTH && (joins(needle[0], text[at - 1]) || joins(needle.at(-1), text[end])))
      continue;
    parts.push(text.slice(from, at), placeholder);
    from = end;
  }
  return [...parts, text.slice(from)];
}

/**
 * Values that must not be saved in a thread, such as a run's context. Replaces them with placeholders in JSON, and
 * back.
 */
export class HiddenValues {
  readonly #leaves: Map<string, string> | undefined;
  /** Longest first. */
  readonly #needles: Needle[] = [];

  constructor(sources: object | "every text") {
    this.#leaves = sources === "every text" ? undefined : leavesOf(sources);
    const known = new Set([""]);
    for (const [suffix, form] of Object.entries(FORMS)) {
      for (const [path, value] of this.#leaves ?? []) {
        const text = form(value);
        if (known.has(text) || (suffix !== "" && value.length < MIN_INNER_LENGTH && /^\|(upp|low)/.test(suffix)))
          continue;
        known.add(text);
        this.#needles.push({ text, json: JSON.stringify(text).slice(1, -1), placeholder: `⟦${path}${suffix}⟧` });
      }
    }
    this.#needles.sort((a, b) => b.text.length - a.text.length);
  }

  /** JSON with placeholders in its texts. With too many values to look for, each text is one placeholder. */
  readonly hide = (json: string): string => {
    const found = this.#needles.filter((needle) => json.includes(needle.json));
    if (this.#leaves !== undefined && found.length === 0 && !json.includes(OPEN)) return json;
    const change = (text: string, isKey: boolean): string => {
      if (this.#leaves === undefined) return isKey ? text : WITHHELD;
      let parts = [text];
      for (const needle of found) {
        if (isKey && needle.text.length < MIN_KEY_LENGTH) break;
        parts = parts.flatMap((part, place) => (place % 2 === 0 ? splitAt(part, needle) : part));
      }
      return parts.map((part, place) => (place % 2 === 0 ? part.replaceAll(OPEN, "⟦⟧") : part)).join("");
    };
    return JSON.stringify(mapTexts(JSON.parse(json), change));
  };

  /**
   * Replaces the placeholders in JSON with their values. Calls `onMissing` for each placeholder whose value is not
   * known.
   */
  reveal(json: string, onMissing?: (path: string) => void): string {
    if (!json.includes(OPEN)) return json;
    const fill = (placeholder: string, name: string): string => {
      if (name === "") return OPEN;
      const [path = "", form] = name.split("|");
      const value = this.#leaves?.get(path);
      if (value === undefined) onMissing?.(path);
      return value === undefined ? placeholder : (FORMS[form ? `|${form}` : ""]?.(value) ?? value);
    };
    return JSON.stringify(mapTexts(JSON.parse(json), (text) => text.replace(PLACEHOLDER, fill)));
  }
}

/** Whether `text` matches `saved`, with each placeholder in `saved` as a wildcard. */
export function fitsPlaceholders(saved: string, text: string): boolean {
  const [first = "", ...rest] = saved.split(PLACEHOLDER).filter((_, place) => place % 2 === 0);
  const last = rest.pop();
  if (last === undefined || !text.startsWith(first)) return saved === text;
  let at = first.length;
  for (const part of rest) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}

const THREAD_KEYS = ["thread_id", "run_id", "assistant_id", "graph_id"];

/** The values that a run is given but does not save, under the names that their placeholders use. */
export function hiddenSources(context: unknown, configurable: object, state?: object): object {
  const own = Object.entries(fieldsOf(configurable)).filter(([key]) => !THREAD_KEYS.includes(key));
  return { context, configurable: Object.fromEntries(own), state };
}
