import { FieldTarget, isObject } from "@pawl/base";
import { Command, Overwrite, Send, shallowCopy } from "@pawl/graph";

// Code that was written for LangGraph.js changes its state in place. It gets a copy to do that on, and what it has left
// unchanged is swapped back for the frozen original, so that savers still find a step's delta by identity.

/** Links a copy to its original. A private field is invisible to users, and much faster than a WeakMap. */
class Link extends FieldTarget {
  readonly #original: object;

  constructor(copy: object, original: object) {
    super(copy);
    this.#original = original;
  }

  static originalOf(copy: object): object | undefined {
    return #original in copy ? copy.#original : undefined;
  }
}

type Slots = Record<string | number, unknown>;
type Collection = Map<unknown, unknown> | Set<unknown>;

const isCollection = (value: unknown): value is Collection => value instanceof Map || value instanceof Set;

/** Replaces each member of a container by what `map` makes of it. */
function mapMembers(container: object, map: (member: unknown) => unknown): void {
  if (Array.isArray(container)) {
    for (let index = 0; index < container.length; index++) container[index] = map(container[index]);
  } else if (container instanceof Map) {
    for (const [key, member] of container) container.set(key, map(member));
  } else if (container instanceof Set) {
    const members = [...container].map(map);
    container.clear();
    for (const member of members) container.add(member);
  } else {
    for (const key of Object.keys(container)) {
      const member = (container as Slots)[key];
      if (isObject(member)) (container as Slots)[key] = map(member);
    }
  }
}

function copyOf(value: unknown, copies: Map<object, object>, openLevels: number): unknown {
  // What is not frozen passes by reference in Pawl too.
  if (!isObject(value) || (openLevels <= 0 && !Object.isFrozen(value))) return value;
  const known = copies.get(value);
  if (known !== undefined) return known;
  const copy = shallowCopy(value);
  if (copy === undefined) return value;
  copies.set(value, copy);
  mapMembers(copy, (member) =>
    copyOf(member, copies, Array.isArray(member) || isCollection(member) ? openLevels - 1 : 0),
  );
  return new Link(copy, value);
}

/** A deep copy of a frozen value, which may be changed. */
export const workingCopy = <T>(value: T): T => copyOf(value, new Map(), 0) as T;

/** The same for a run's result or a snapshot's values, of which the object and its lists are not frozen. */
export const workingResult = <T>(values: T): T => copyOf(values, new Map(), 2) as T;

function sameMembers(one: object, other: object, restore: (member: unknown) => unknown): boolean {
  const same = (mine: unknown[], theirs: unknown[]): boolean =>
    mine.length === theirs.length && mine.every((member, index) => Object.is(restore(member), theirs[index]));
  if (Array.isArray(one)) return same(one, [...(other as unknown[])]);
  if (isCollection(one)) return same([...one.entries()].flat(), [...(other as Collection).entries()].flat());
  const keys = Object.keys(one);
  return (
    keys.length === Object.keys(other).length &&
    keys.every((key) => key in other && Object.is(restore((one as Slots)[key]), (other as Slots)[key]))
  );
}

/** Makes a function that gives a value with the originals in place of the working copies that are unchanged. */
export function restorer(): <T>(value: T) => T {
  const seen = new Map<object, unknown>();

  function restoreObject(value: object): unknown {
    const original = Link.originalOf(value);
    if (original !== undefined && sameMembers(value, original, restore)) return original;
    if (value instanceof Send) return new Send(value.node, restore(value.args));
    if (value instanceof Overwrite) return new Overwrite(restore(value.value));
    if (value instanceof Command)
      return new Command({ ...value, update: restore(value.update), goto: restore(value.goto) });
    const copy = shallowCopy(value);
    if (copy === undefined || sameMembers(value, value, restore)) return value;
    mapMembers(copy, restore);
    return copy;
  }

  function restore<T>(value: T): T {
    if (!isObject(value) || Object.isFrozen(value)) return value;
    if (!seen.has(value)) {
      // A placeholder while the result is being built, so that a cycle terminates.
      seen.set(value, value);
      seen.set(value, restoreObject(value));
    }
    return seen.get(value) as T;
  }

  return restore;
}
