import { isPlainObject } from "../objects.ts";
import { isError } from "../platform/host.ts";

/** What JSON can hold. */
export type JsonValue = null | boolean | number | string | JsonValue[] | { [key: string]: JsonValue };

/**
 * Gives what to write in place of a value that JSON has no type for, or undefined for the default.
 * It never sees strings, booleans, finite numbers, null, arrays or plain objects.
 */
export type JsonReplacer = (value: unknown) => unknown;

const isJsonScalar = (value: unknown): value is null | boolean | number | string =>
  value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);

/** Whether a value has a `toJSON` method. */
export const hasToJson = (value: unknown): value is { toJSON(): unknown } =>
  typeof (value as { toJSON?: unknown } | null | undefined)?.toJSON === "function";

/** A value in a form that JSON can hold, one level deep. */
function simplify(value: unknown): unknown {
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  if (value instanceof Map || value instanceof Set) return [...value];
  if (ArrayBuffer.isView(value) && Symbol.iterator in value) return [...(value as Iterable<unknown>)];
  if (value instanceof RegExp) return String(value);
  if (isError(value)) return { ...value, name: value.name, message: value.message, stack: undefined };
  return value;
}

/**
 * A copy of a value as JSON data. Unlike `JSON.stringify`, it keeps bigints, NaN and patterns as strings, and maps,
 * sets and typed arrays as lists. An error keeps its name and message, and a cycle becomes "[Circular]".
 * Undefined, functions and symbols are left out of objects and are null in lists.
 */
export function toJsonValue(root: unknown, replace?: JsonReplacer): JsonValue | undefined {
  const ancestors = new Set<unknown>();

  function convert(value: unknown): unknown {
    const replaced = Array.isArray(value) || isPlainObject(value) ? undefined : replace?.(value);
    if (replaced !== undefined) return replaced;
    return hasToJson(value) ? value.toJSON() : value;
  }

  function render(value: unknown): JsonValue | undefined {
    if (isJsonScalar(value)) return value;
    if (ancestors.has(value)) return "[Circular]";
    const converted = convert(value);
    if (isJsonScalar(converted)) return converted;
    const simple = simplify(converted);
    if (typeof simple === "string") return simple;
    if (typeof simple !== "object" || simple === null) return undefined;
    ancestors.add(value);
    const rendered = Array.isArray(simple) ? Array.from(simple, (item) => render(item) ?? null) : renderFields(simple);
    ancestors.delete(value);
    return rendered;
  }

  function renderFields(object: object): JsonValue {
    const fields: [string, JsonValue][] = [];
    for (const [key, field] of Object.entries(object)) {
      const rendered = render(field);
      if (rendered !== undefined) fields.push([key, rendered]);
    }
    return Object.fromEntries(fields);
  }

  return render(root);
}

/** `toJsonValue` as text. A value that JSON leaves out is "null". */
export const toJsonText = (value: unknown, replace?: JsonReplacer): string =>
  JSON.stringify(toJsonValue(value, replace) ?? null);
