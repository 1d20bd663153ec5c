import { types } from "node:util";
import { isObject, isPlainObject } from "@pawl/base";
import { type BaseMessageLike, coerceMessage, isBaseMessage, toOwnMessage } from "@pawl/messages";
import { RequestError } from "./errors.ts";
import { type JsonObject, toJson } from "./json.ts";
import { pairItems } from "./pair-items.ts";
import { typedScalarOf } from "./typed-scalars.ts";

const kindOf = (value: unknown): unknown =>
  isBaseMessage(value) ? "message" : isObject(value) ? Object.getPrototypeOf(value) : typeof value;

/** A sample value that gives the types for a new item of a list. It is null wherever the existing items disagree. */
function patternOf(items: readonly unknown[]): unknown {
  const present = items.filter((item) => item != null);
  const last = present.at(-1) ?? null;
  // One NaN says nothing of what follows it.
  if (typeof last === "number" || present.some((item) => kindOf(item) !== kindOf(last))) return null;
  const partsAt = (key: string | number): unknown => patternOf(present.map((item) => (item as JsonObject)[key]));
  if (Array.isArray(last)) {
    const areTuples = present.every((item) => (item as unknown[]).length === last.length);
    return areTuples ? last.map((_, at) => partsAt(at)) : [patternOf(present.flat())];
  }
  return isPlainObject(last) ? Object.fromEntries(Object.keys(last).map((key) => [key, partsAt(key)])) : last;
}

/** One pass over a value and its edited JSON. */
class Merge {
  /** The values that were removed from their position, and their parts, by JSON text. */
  readonly dropped = new Map<string, unknown>();
  /** The first part that could not keep its type. */
  problem: string | undefined;
  readonly #moved: ReadonlyMap<string, unknown>;

  /** `moved` is what an earlier pass dropped, which may turn up elsewhere. */
  constructor(moved: ReadonlyMap<string, unknown> = new Map()) {
    this.#moved = moved;
  }

  /** The edited JSON with the types of `old`. Where `isNew`, `old` is only a pattern, and stays in its own place. */
  value(old: unknown, json: unknown, path: string, isNew = false): unknown {
    const text = JSON.stringify(json);
    if (isNew && this.#moved.has(text)) return this.#moved.get(text);
    if (!isNew && toJson(old) === text) return old;
    const typed = json === null ? undefined : this.#typed(old, json, path, isNew);
    if (typed !== undefined) return typed;
    const fields = isPlainObject(json) && isPlainObject(old) ? old : undefined;
    const items = Array.isArray(json) && Array.isArray(old) ? old : undefined;
    if (!isNew && !fields && !items) this.#drop(old);
    if (!fields && !items && (old == null || isObject(json)) && this.#moved.has(text)) return this.#moved.get(text);
    if (Array.isArray(json)) return this.#list(items ?? [], json, path, isNew);
    if (!isPlainObject(json)) return json;
    return Object.setPrototypeOf(this.#fields(fields ?? {}, json, path, isNew), Object.getPrototypeOf(fields ?? {}));
  }

  /** Undefined if `old` is of a type that JSON has. */
  #typed(old: unknown, json: unknown, path: string, isNew: boolean): unknown {
    const refuse = (expected: string): unknown => {
      this.problem ??= `${path} is ${expected}. To give it another type, first save it as null.`;
      return json;
    };
    const scalar = typedScalarOf(old);
    if (scalar !== undefined) {
      try {
        return scalar.read(json);
      } catch {
        return refuse(scalar.expected);
      }
    }
    if (!isObject(old) || Array.isArray(old) || isPlainObject(old)) return undefined;
    if (types.isSet(old)) {
      const set = Array.isArray(json) && new Set(this.#list([...old], json, path, isNew));
      return set && set.size === json.length ? set : refuse("a Set, so it needs a list in which no item repeats");
    }
    if (types.isMap(old)) {
      const paired = Array.isArray(json) && json.every((entry) => Array.isArray(entry) && entry.length === 2);
      const map = paired && new Map(this.#list([...old], json, path, isNew) as [unknown, unknown][]);
      return map && map.size === json.length ? map : refuse("a Map, so it needs [key, value] pairs with no key twice");
    }
    if (isBaseMessage(old)) {
      // A new message takes nothing from its neighbour.
      const fields = isPlainObject(json) ? this.#fields(isNew ? {} : { ...toOwnMessage(old) }, json, path, isNew) : {};
      try {
        const message = coerceMessage((isPlainObject(json) ? fields : json) as BaseMessageLike);
        const own = Object.entries(fields).filter(([key]) => key in old && !(key in message));
        return fields.type === old._getType() ? Object.assign(message, Object.fromEntries(own)) : message;
      } catch (error) {
        this.problem ??= `${path} is not a valid message. ${(error as Error).message}`;
        return json;
      }
    }
    const name = `an instance of ${old.constructor?.name}`;
    // Only the fields of such an instance are known to be what its JSON shows.
    if (
      "toJSON" in old ||
      Object.keys(old).length !== Object.getOwnPropertyNames(old).length ||
      Symbol.toStringTag in old
    ) {
      return refuse(`${name}, which cannot be made from JSON`);
    }
    if (!isPlainObject(json)) return refuse(`${name}, so it needs an object`);
    return Object.setPrototypeOf(this.#fields({ ...old }, json, path, isNew), Object.getPrototypeOf(old));
  }

  #fields(old: JsonObject, json: JsonObject, path: string, isNew: boolean): JsonObject {
    const entries = Object.entries(json).map(([key, part]) => {
      const had = Object.hasOwn(old, key);
      return [key, this.value(had ? old[key] : undefined, part, `${path}.${key}`, isNew || !had)];
    });
    for (const [key, part] of isNew ? [] : Object.entries(old)) {
      if (Object.hasOwn(json, key)) continue;
      // JSON omits undefined fields, so the client did not remove this one.
      if (part === undefined) entries.push([key, part]);
      else this.#drop(part);
    }
    return Object.fromEntries(entries);
  }

  #list(old: readonly unknown[], json: unknown[], path: string, isNew: boolean): unknown[] {
    const origins = pairItems(old, json);
    const kept = new Set(origins.map((origin) => origin?.index));
    for (const [index, item] of old.entries()) if (!isNew && !kept.has(index)) this.#drop(item);
    const pattern = origins.includes(undefined) ? patternOf(old) : null;
    return json.map((item, at) => {
      const origin = origins[at];
      if (origin?.untouched) return old[origin.index];
      return this.value(origin ? old[origin.index] : pattern, item, `${path}[${at}]`, isNew || !origin);
    });
  }

  #drop(value: unknown): void {
    if (typeof value !== "bigint" && !isObject(value)) return;
    const text = toJson(value);
    // These could stand for anything.
    if (!["[]", "{}", '""', "null"].includes(text)) this.dropped.set(text, value);
    if (!isObject(value) || ArrayBuffer.isView(value)) return;
    for (const part of types.isMap(value) || types.isSet(value) ? value : Object.values(value)) this.#drop(part);
  }
}

/**
 * Applies to a value the changes that were made to its JSON. Untouched parts are the originals, also where they have
 * moved. A changed part keeps its type, and a new item of a list gets the types of the others. `name` starts each path
 * in the refusal of a part that does not fit its type.
 */
export function withTypesOf(original: unknown, edited: unknown, name: string): unknown {
  let merge = new Merge();
  let value = merge.value(original, edited, name);
  if (merge.dropped.size > 0) {
    merge = new Merge(merge.dropped);
    value = merge.value(original, edited, name);
  }
  if (merge.problem !== undefined) throw new RequestError(422, "EDIT_CHANGES_TYPE", merge.problem);
  return value;
}
