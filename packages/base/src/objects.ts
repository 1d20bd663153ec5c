/** Values that the caller chose and did not give a type. */
// biome-ignore lint/suspicious/noExplicitAny: programs read `configurable` and untyped context without casts
export type Loose = Record<string, any>;

/** Whether a value was made by an object literal, `JSON.parse` or `Object.create(null)`, in any realm. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

const BUILT_INS: Record<string, { prototype: object }> = { Date, Map, Set, RegExp };

/**
 * A value's prototype. For a Date, Map, Set or RegExp from another realm, such as Jest's sandbox, it is this realm's.
 */
export function localPrototypeOf(value: object): object | null {
  const prototype: object | null = Object.getPrototypeOf(value);
  if (prototype === null || value instanceof Object) return prototype;
  const name = Object.prototype.toString.call(value).slice("[object ".length, -1);
  return (prototype.constructor?.name === name && BUILT_INS[name]?.prototype) || prototype;
}

/** A base class whose constructor returns its argument, so that a subclass can add private fields to any object. */
export class FieldTarget {
  constructor(target: object) {
    // biome-ignore lint/correctness/noConstructorReturn: lets a subclass put its private field on any object
    return target;
  }
}

/** Whether a value is an object of any kind, including an array. Functions and null are not. */
export const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;
