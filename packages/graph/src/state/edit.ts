import { isPlainObject, quote } from "@pawl/base";
import type { Patch } from "immer";
import { InvalidUpdateError } from "../errors.ts";
import { STATE_DATA, shallowCopy } from "./freeze.ts";

/** A change to part of a key's value. Made by `edit`. */
export class Edit<Value = unknown> {
  /** The patches, or a function that makes them from the current value. */
  readonly change: ((current: Value) => readonly Patch[]) | readonly Patch[];
  /** Set on an edit that the node did not return itself. The `updates` mode leaves it out. */
  declare readonly unlisted?: true;

  constructor(change: Edit<Value>["change"], unlisted = false) {
    this.change = change;
    if (unlisted) this.unlisted = true;
  }
}

/** What an edit changes in `base`. */
export const patchesOf = ({ change }: Edit, base: unknown): readonly Patch[] =>
  typeof change === "function" ? change(base) : change;

/** Whether a value has parts that an edit can change. A class may be marked on itself, as well as on its prototype. */
export function isEditable(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  if (Array.isArray(value) || value instanceof Map || value instanceof Set || isPlainObject(value)) return true;
  return Boolean(Reflect.get(value, STATE_DATA) || Reflect.get(Object(value.constructor), STATE_DATA));
}

function copyOf(value: object): object {
  if (value instanceof Map) return new Map(value);
  if (value instanceof Set) return new Set(value);
  if (Array.isArray(value)) return [...value];
  return shallowCopy(value) ?? Object.assign(Object.create(Object.getPrototypeOf(value)), value);
}

type Key = Patch["path"][number];

function memberOf(holder: object, key: Key): unknown {
  if (holder instanceof Map) return holder.get(key);
  return Object.hasOwn(holder, key) ? Reflect.get(holder, key) : undefined;
}

function changeMember(holder: object, op: Patch["op"], key: Key, value: unknown): void {
  if (holder instanceof Set) holder[op === "remove" ? "delete" : "add"](value);
  else if (holder instanceof Map) holder[op === "remove" ? "delete" : "set"](key, value);
  else if (Array.isArray(holder) && op === "add") holder.splice(key as number, 0, value);
  else if (Array.isArray(holder) && op === "remove") holder.splice(key as number, 1);
  else if (op === "remove") Reflect.deleteProperty(holder, key);
  else if (Object.hasOwn(holder, key)) Reflect.set(holder, key, value);
  else Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
}

/**
 * `base` with immer's patches applied, sharing all that they leave alone. Any graph may find patches in a thread, so
 * using immer here would put it in every bundle.
 */
export function applyPatches(base: unknown, patches: readonly Patch[]): unknown {
  const root = { value: base };
  const copies = new Set<unknown>();
  for (const { op, path, value } of patches) {
    let holder: object = root;
    let key: Key = "value";
    for (const next of path) {
      const member = memberOf(holder, key);
      if (!isEditable(member)) {
        const message = `An edit changes ${quote(path.join("."))}, but no object or array is there to hold it.`;
        throw new InvalidUpdateError("INVALID_EDIT", message);
      }
      const copy: object = copies.has(member) ? member : copyOf(member);
      copies.add(copy);
      changeMember(holder, "replace", key, copy);
      holder = copy;
      key = next;
    }
    changeMember(holder, op, key, value);
  }
  return root.value;
}

/** The paths that patches claim. Adding to or removing from an array also claims its length. */
function claimedPaths(base: unknown, patches: readonly Patch[]): string[][] {
  return patches.flatMap(({ op, path }) => {
    const parent = path.slice(0, -1);
    const holder = parent.reduce(
      (value, step) => (value instanceof Map ? value.get(step) : (value as Record<string, unknown>)?.[step]),
      base,
    );
    const resizes = op !== "replace" && (Array.isArray(holder) || holder instanceof Set);
    return (resizes ? [path, [...parent, "length"]] : [path]).map((steps) => steps.map(String));
  });
}

/** A path that two of the edits both change, directly or through a parent. Undefined if they merge. */
export function findConflict(base: unknown, edits: (readonly Patch[])[]): string | undefined {
  const changed = new Set<string>();
  const passedThrough = new Set<string>();
  for (const patches of edits) {
    const claims = claimedPaths(base, patches).map((path) => ({
      path,
      prefixes: path.map((_, index) => JSON.stringify(path.slice(0, index + 1))),
    }));
    for (const { path, prefixes } of claims) {
      if (passedThrough.has(prefixes.at(-1) as string) || prefixes.some((prefix) => changed.has(prefix))) {
        return path.join(".");
      }
    }
    for (const { prefixes } of claims) {
      changed.add(prefixes.at(-1) as string);
      for (const prefix of prefixes) passedThrough.add(prefix);
    }
  }
  return undefined;
}
