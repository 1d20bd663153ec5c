import { inspect, types } from "node:util";

const isError = (value: unknown): value is Error => value instanceof Error || types.isNativeError(value);

/** What JSON should hold for a value that it would otherwise drop, blank or refuse. */
function standIn(value: unknown): unknown {
  if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
  if (typeof value === "bigint" || typeof value === "symbol") return value.toString();
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  const prototype: unknown = Object.getPrototypeOf(value);
  if (prototype === Object.prototype || prototype === null) return value;
  if (value instanceof Map || value instanceof Set || types.isTypedArray(value))
    return [...(value as Iterable<unknown>)];
  if (isError(value)) return { ...value, name: value.name, message: value.message, stack: undefined };
  return Object.keys(value).length > 0 ? value : inspect(value, { breakLength: Number.POSITIVE_INFINITY });
}

function toJson(root: object): string | undefined {
  const ancestors: { original: unknown; written: unknown }[] = [];
  return JSON.stringify(root, function (this: unknown, _key, original: unknown) {
    const written = standIn(original);
    if (typeof written !== "object" || written === null) return written;
    while (ancestors.length > 0 && ancestors.at(-1)?.written !== this) ancestors.pop();
    if (ancestors.some((ancestor) => ancestor.original === original)) return "[Circular]";
    ancestors.push({ original, written });
    return written;
  });
}

/** Any value as text for a model: a string as it is, and data as JSON that keeps what plain JSON loses. */
export function toText(value: unknown): string {
  if (value === undefined) return "";
  if (typeof value === "function") return inspect(value);
  if (typeof value !== "object" || value === null) return String(value);
  return toJson(value) ?? "";
}

/** What went wrong, from anything thrown, with no stack trace. */
export function errorText(thrown: unknown): string {
  if (!isError(thrown)) return thrown === undefined ? "undefined" : toText(thrown);
  if (thrown.message) return thrown.message;
  return thrown instanceof AggregateError ? thrown.errors.map(errorText).join("; ") : thrown.name;
}
