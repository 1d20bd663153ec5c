import { FieldTarget, isObject, isPlainObject, localPrototypeOf } from "@pawl/base";
import { InvalidUpdateError } from "../errors.ts";

/** A class whose prototype has this key set to true is data: copied, frozen and edited like a plain object. */
export const STATE_DATA: unique symbol = Symbol.for("immer-draftable");

/** The deepest nesting that a value in state may have. */
export const MAX_DEPTH = 500;

/** Marks what this module froze. A private field is invisible to users, and ten times faster than a WeakMap. */
class Seal extends FieldTarget {
  readonly #immutable: boolean;

  constructor(target: object, immutable: boolean) {
    super(target);
    this.#immutable = immutable;
  }

  /** Undefined for an object that was not frozen here; otherwise whether nothing inside it can change. */
  static of(target: object): boolean | undefined {
    return #immutable in target ? target.#immutable : undefined;
  }
}

/** Whether a value is a primitive, or was frozen by `freezeValue` and holds nothing that can change. */
export function isImmutable(value: unknown): boolean {
  return isObject(value) ? Seal.of(value) === true : typeof value !== "function" && typeof value !== "symbol";
}

/** Whether an instance is a LangChain `Document`, which has no brand, and no name once it is minified: three fields and no method. */
export function isDocument(value: object): boolean {
  if (!Object.hasOwn(value, "pageContent") || Object.keys(value).sort().join() !== "id,metadata,pageContent")
    return false;
  const prototype: object = Object.getPrototypeOf(value);
  const above: object | null = Object.getPrototypeOf(prototype);
  return Reflect.ownKeys(prototype).length === 1 && above !== null && Object.getPrototypeOf(above) === null;
}

/** A shallow copy of a container; undefined for anything that passes by reference. */
export function shallowCopy(value: object): object | undefined {
  const prototype: object | null = Object.getPrototypeOf(value);
  if (prototype === Object.prototype) return { ...value };
  // Spreading is the one fast way to copy a frozen array: slice takes fifty times as long.
  if (Array.isArray(value)) return Array.isArray(prototype) ? [...value] : undefined;
  if (STATE_DATA in value || prototype === null) return Object.assign(Object.create(prototype), value);
  const local = localPrototypeOf(value);
  if (local === Map.prototype) return Object.assign(new Map(value as Map<unknown, unknown>), value);
  if (local === Set.prototype) return Object.assign(new Set(value as Set<unknown>), value);
  if (isDocument(value)) return Object.assign(Object.create(prototype), value);
  return isPlainObject(value) ? { ...value } : undefined;
}

const copyDate = (date: object): Date => Object.assign(new Date(Number(date)), date);

type Copies = Map<object, object>;
type Slots = Record<string | number, unknown>;

function refuseChange(): never {
  throw new TypeError("Cannot change a read only Map or Set");
}

const LOCKED = { value: refuseChange };

/** Replaces each member of a Map or Set by what `map` makes of it. */
function mapMembers(collection: Map<unknown, unknown> | Set<unknown>, map: (member: unknown) => unknown): void {
  if (collection instanceof Map) {
    for (const [key, member] of collection) collection.set(key, map(member));
    return;
  }
  const members = [...collection];
  collection.clear();
  for (const member of members) collection.add(map(member));
}

/** The length of two lists' common prefix. It is a small separate function so that V8 optimises it early. */
export function sharedLength(a: readonly unknown[], b: readonly unknown[]): number {
  const end = Math.min(a.length, b.length);
  let length = 0;
  while (length < end && Object.is(a[length], b[length])) length++;
  return length;
}

function sameKeys(keys: string[], other: object): boolean {
  const others = Object.keys(other);
  return keys.length === others.length && keys.every((key, index) => key === others[index]);
}

function freezeObject(value: object, previous: unknown, copies: Copies | undefined, depth: number): object {
  if (Seal.of(value) !== undefined) return value;
  const known = copies?.get(value);
  if (known !== undefined) return known;
  const copy = shallowCopy(value);
  if (copy === undefined) return localPrototypeOf(value) === Date.prototype ? copyDate(value) : value;
  if (depth >= MAX_DEPTH) {
    throw new InvalidUpdateError("VALUE_TOO_DEEP", `A value is nested more than ${MAX_DEPTH} levels deep. Flatten it.`);
  }
  copies?.set(value, copy);

  let immutable = true;
  const freezeMember = (member: unknown, before?: unknown): unknown => {
    if (isObject(member) && Seal.of(member) === undefined) {
      // Made on the first descent, so that flat values pay nothing. It keeps cycles and shared parts as they were.
      copies ??= new Map<object, object>().set(value, copy);
      member = freezeObject(member, before, copies, depth + 1);
    }
    immutable &&= isImmutable(member);
    return member;
  };

  if (copy instanceof Map || copy instanceof Set) {
    mapMembers(copy, (member) => freezeMember(member));
    if (copy instanceof Map) immutable &&= [...copy.keys()].every(isImmutable);
    Object.defineProperties(copy, { [copy instanceof Map ? "set" : "add"]: LOCKED, delete: LOCKED, clear: LOCKED });
    return Object.freeze(new Seal(copy, immutable));
  }

  const comparable =
    isObject(previous) && Seal.of(previous) === true && Object.getPrototypeOf(previous) === Object.getPrototypeOf(copy);
  let unchanged = comparable;
  if (Array.isArray(copy)) {
    const before = comparable ? [...(previous as unknown[])] : [];
    unchanged &&= before.length === copy.length;
    for (let index = sharedLength(before, copy); index < copy.length; index++) {
      if (index < before.length && Object.is(copy[index], before[index])) continue;
      copy[index] = freezeMember(copy[index], before[index]);
      unchanged &&= Object.is(copy[index], before[index]);
    }
  } else {
    const slots = copy as Slots;
    const keys = Object.keys(slots);
    for (const key of keys) {
      const member = slots[key];
      const before = comparable ? (previous as Slots)[key] : undefined;
      const frozen = freezeMember(member, before);
      if (isObject(member)) slots[key] = frozen;
      unchanged &&= Object.is(frozen, before);
    }
    unchanged &&= sameKeys(keys, previous as object);
  }
  if (!unchanged) return Object.freeze(new Seal(copy, immutable));
  copies?.set(value, previous as object);
  return previous as object;
}

/**
 * A deeply frozen copy of a value. Parts that were frozen here before are shared, not walked, and so are parts
 * equal to the same place in `previous`. Dates are copied, and other class instances pass by reference.
 */
export function freezeValue<T>(value: T, previous?: unknown): T {
  return isObject(value) ? (freezeObject(value, previous, undefined, 0) as T) : value;
}

/** A deep copy that may be changed. Class instances other than dates pass by reference. */
export function thaw<T>(value: T, copies: Copies = new Map()): T {
  if (!isObject(value)) return value;
  if (copies.has(value)) return copies.get(value) as T;
  const copy = shallowCopy(value);
  if (copy === undefined) return localPrototypeOf(value) === Date.prototype ? (copyDate(value) as T) : value;
  copies.set(value, copy);
  if (copy instanceof Map || copy instanceof Set) mapMembers(copy, (member) => thaw(member, copies));
  else for (const [key, member] of Object.entries(copy)) (copy as Slots)[key] = thaw(member, copies);
  return copy as T;
}

/** How V8 and `refuseChange` word an attempt to change something frozen. */
const MUTATION =
  /^Cannot (assign to read only property|(add|define) property .*, object is not extensible|(delete|redefine) property|change a read only Map or Set)/;

/** Whether an error is what the language throws at an attempt to change something frozen. */
export const isMutationError = (error: unknown): error is TypeError =>
  error instanceof TypeError && MUTATION.test(error.message);
