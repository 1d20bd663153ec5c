/** How the instances of one class are stored: as `{ "<tag>": data }`. */
export interface Form<T = unknown, Data = unknown> {
  /** Starts with `$`. Part of the storage format, so it never changes. */
  tag: string;
  prototype: object | null;
  pack(value: T): Data;
  unpack(data: Data): T;
  /** The steps of a path through the data, as a reader of the value would write them. */
  locate?(steps: Step[], data: Data): Step[];
}

/** One step of a path: a key or a position. */
export type Step = string | number;

/** Defines an own property, which plain assignment would not do for the key `__proto__`. */
export function define(target: object, key: string, value: unknown, enumerable = true): void {
  if (enumerable && !(key in target)) (target as Record<string, unknown>)[key] = value;
  else Object.defineProperty(target, key, { value, enumerable, writable: true, configurable: true });
}
