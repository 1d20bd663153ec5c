import { types } from "node:util";
import { isPlainObject } from "@pawl/base";
import { describeError, isImmutable, sharedLength } from "@pawl/graph";
import { isBaseMessage } from "@pawl/messages";
import type { Json, JsonObject, Special } from "./format.ts";
import type { Images } from "./images.ts";

/** How much of one value is kept. */
export interface Caps {
  /** The characters of each string. */
  text: number;
  /** The size of the whole: each value in it counts as one, and so do each 100 characters. */
  size: number;
}

/** For the value of a state key, of which only changes are recorded. */
export const STATE_CAPS: Caps = { text: 200_000, size: 1_000_000 };

/** For what is recorded whole each time: arguments, results, interrupts, answers and `writer` data. */
export const DETAIL_CAPS: Caps = { text: 20_000, size: 2000 };

/** For a Send's input, which often repeats the state a thousand times over. */
export const SEND_CAPS: Caps = { text: 1000, size: 100 };

const MAX_DEPTH = 64;
const MAX_BYTES = 64;

/** The names under which API and database clients keep their credentials. */
const CREDENTIAL = /(api|access|private|secret)[-_]?key|(token|secret|password|authorization|connection[-_]?string)$/i;

const MESSAGE_FIELDS = [
  ...["id", "name", "tool_calls", "invalid_tool_calls", "tool_call_id", "status", "artifact", "role"],
  ...["usage_metadata", "additional_kwargs", "response_metadata"],
];

const special = ($pawl: Special["$pawl"], text: string, value?: Json): Special =>
  value === undefined ? { $pawl, text } : { $pawl, text, value };

const isEmpty = (value: unknown): boolean =>
  value === undefined || ((Array.isArray(value) || isPlainObject(value)) && Object.keys(value).length === 0);

const classOf = (value: object): string => String(Object.getPrototypeOf(value)?.constructor?.name || "Object");

function showBytes(value: ArrayBufferView | ArrayBufferLike, images: Images | undefined): Special {
  const bytes = ArrayBuffer.isView(value)
    ? Buffer.from(value.buffer, value.byteOffset, value.byteLength)
    : Buffer.from(value);
  const image = images?.ofBytes(bytes, value);
  if (image !== undefined) return image;
  const hex = bytes.toString("hex", 0, MAX_BYTES) + (bytes.length > MAX_BYTES ? "…" : "");
  return special("bytes", `${classOf(value)}(${bytes.length} bytes)`, hex);
}

/** An object's own data. Getters are left out, since showing a value must run none of its code. */
function dataOf(value: object): [string, unknown][] {
  const properties = Object.entries(Object.getOwnPropertyDescriptors(value));
  return properties.filter(([, slot]) => slot.enumerable && "value" in slot).map(([key, slot]) => [key, slot.value]);
}

/**
 * Converts values to their display form. An immutable value is converted once, so equal parts of two states are the
 * same object.
 */
export class Display {
  readonly #caps: Caps;
  readonly #isStable: (value: object) => boolean;
  readonly #images: Images | undefined;
  readonly #known = new WeakMap<object, { shown: Json; size: number }>();
  /** The last list of each state key, and how much of the cap it left. */
  readonly #lists = new Map<string, { value: object; items: unknown[]; shown: Json[]; left: number }>();
  readonly #open = new Set<object>();
  readonly #instances = new WeakSet<object>();
  #left = 0;
  /** Counts truncations that depend on a value's position. A form that includes one must not be cached. */
  #cuts = 0;

  constructor(caps: Caps, isStable: (value: object) => boolean = isImmutable, images?: Images) {
    this.#images = images;
    this.#caps = caps;
    this.#isStable = isStable;
  }

  show(value: unknown): Json {
    this.#left = this.#caps.size;
    this.#open.clear();
    return this.#any(value);
  }

  /** Shows the value of a state key. A list that has only grown since the key's last costs only its new items. */
  showKey(key: string, value: unknown): Json {
    if (types.isProxy(value) || !Array.isArray(value) || !this.#isStable(value)) return this.show(value);
    const last = this.#lists.get(key);
    if (last?.value === value) return last.shown;
    // A frozen array is slow to read by index.
    const [items, cuts] = [[...value], this.#cuts];
    const grown = last !== undefined && sharedLength(last.items, items) === last.items.length;
    this.#left = grown ? last.left : this.#caps.size - 1;
    this.#open.clear();
    this.#open.add(value);
    const added = grown ? items.slice(last.items.length) : items;
    const shown = (grown ? last.shown : []).concat(this.#list(added, added.length));
    if (cuts === this.#cuts) this.#lists.set(key, { value, items, shown, left: this.#left });
    return shown;
  }

  #cut(kind: "cycle" | "omitted", text: string): Special {
    this.#cuts++;
    return special(kind, text);
  }

  #any(value: unknown): Json {
    this.#left--;
    switch (typeof value) {
      case "string":
        return this.#images?.ofText(value) ?? this.#text(value);
      case "boolean":
        return value;
      case "number":
        if (Object.is(value, -0)) return special("number", "-0");
        return Number.isFinite(value) ? value : special("number", String(value));
      case "bigint":
        return special("bigint", `${value}n`);
      case "undefined":
        return special("undefined", "undefined");
      case "symbol":
        return special("symbol", String(value));
      case "function":
        return special("function", `function ${value.name}`.trim());
      default:
        return value === null ? null : this.#remembered(value as object);
    }
  }

  #text(text: string): Json {
    const cap = this.#caps.text;
    this.#left -= Math.floor(Math.min(text.length, cap) / 100);
    return text.length <= cap ? text : special("omitted", `${text.length - cap} more characters`, text.slice(0, cap));
  }

  #remembered(value: object): Json {
    const known = this.#known.get(value);
    if (known !== undefined && known.size <= this.#left) {
      this.#left -= known.size;
      return known.shown;
    }
    if (this.#open.has(value)) return this.#cut("cycle", "circular reference");
    if (this.#open.size >= MAX_DEPTH) return this.#cut("omitted", `nested more than ${MAX_DEPTH} deep`);
    const [left, cuts] = [this.#left, this.#cuts];
    this.#open.add(value);
    const shown = this.#object(value);
    this.#open.delete(value);
    if (cuts === this.#cuts && this.#isStable(value)) this.#known.set(value, { shown, size: left - this.#left });
    return shown;
  }

  #object(value: object): Json {
    if (types.isProxy(value)) return special("instance", "Proxy");
    if (Array.isArray(value)) return this.#list(value, value.length);
    if (isPlainObject(value)) return this.#fields(dataOf(value));
    if (isBaseMessage(value)) {
      const rest = MESSAGE_FIELDS.map((key): [string, unknown] => [key, Reflect.get(value, key)]);
      const given = rest.filter(([, field]) => !isEmpty(field));
      return this.#fields([["type", value._getType()], ["content", value.content], ...given]);
    }
    if (types.isDate(value)) return special("date", value.toJSON() ?? "Invalid Date");
    if (types.isRegExp(value)) return special("regexp", String(value));
    if (value instanceof URL) return special("url", value.href);
    if (types.isMap(value)) return special("map", `Map(${value.size})`, this.#list(value, value.size));
    if (types.isSet(value)) return special("set", `Set(${value.size})`, this.#list(value, value.size));
    if (ArrayBuffer.isView(value) || types.isAnyArrayBuffer(value)) return showBytes(value, this.#images);
    if (value instanceof Error) {
      const { name, message } = describeError(value);
      return special("error", name, this.#text(message));
    }
    this.#instances.add(value);
    return special("instance", classOf(value), this.#fields(dataOf(value)));
  }

  #list(items: Iterable<unknown>, count: number): Json[] {
    const shown: Json[] = [];
    for (const item of items) {
      if (this.#left <= 0) return [...shown, this.#cut("omitted", `${count - shown.length} more items`)];
      shown.push(this.#any(item));
    }
    return shown;
  }

  /** A client that ends up in the state must not put its key in a recording. Plain data is shown as the user wrote it. */
  #isCredential(key: string, value: unknown): boolean {
    if (typeof value !== "string" || !CREDENTIAL.test(key)) return false;
    return [...this.#open].some((parent) => this.#instances.has(parent));
  }

  #fields(entries: [string, unknown][]): Json {
    const kept: [string, Json][] = [];
    for (const [key, value] of entries) {
      if (this.#left <= 0) {
        kept.push(["…", this.#cut("omitted", `${entries.length - kept.length} more keys`)]);
        break;
      }
      kept.push([key, this.#isCredential(key, value) ? this.#cut("omitted", "a credential") : this.#any(value)]);
    }
    const shown: JsonObject = Object.fromEntries(kept);
    return Object.hasOwn(shown, "$pawl") ? special("object", "Object", kept) : shown;
  }
}
