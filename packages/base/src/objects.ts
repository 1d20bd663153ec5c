/** Values that the caller chose and did not give a type. */
// biome-ignore lint/suspicious/noExplicitAny: programs read `configurable` and untyped context without casts
export type Loose = Record<string, any>;

/** Whether a value was made by an object literal, `JSON.parse` or `Object.create(null)`, in any realm. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}
