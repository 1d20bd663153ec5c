import { isImmutable, type Values } from "@pawl/graph";
import { applyDelta, Copier, type Delta, Differ, isRecord } from "@pawl/savers";
import type { EventCodec } from "../tables/event-codec.ts";
import type { Link } from "./log-lines.ts";

/** The values by key that a reader of the log has for one graph. */
export type KnownState = Map<string, unknown>;

/** How deep in an event state is looked for. The deepest is a field of a Send in a task's result. */
const SEARCH_DEPTH = 6;

const MIN_LINKED_TEXT = 64;

/** Whether a list shares items with one in the state, as a prompt does with the messages. */
function overlaps(list: readonly unknown[], known: unknown): boolean {
  if (!Array.isArray(known) || known.length === 0) return false;
  const isShared = (item: unknown): boolean => typeof item === "object" && item !== null && known.includes(item);
  return isShared(list[0]) || isShared(list[1]) || isShared(list[list.length >> 1]) || isShared(list.at(-1));
}

/** The state key that a value most likely repeats. `name` is the key under which it was found. */
function likelyKey(value: unknown, name: unknown, state: KnownState): string | undefined {
  const named = typeof name === "string" && state.has(name) ? name : undefined;
  if (typeof value === "string") return value.length >= MIN_LINKED_TEXT ? named : undefined;
  if (!Array.isArray(value)) return typeof value === "object" && value !== null ? named : undefined;
  if (value.length === 0) return undefined;
  const known = named === undefined ? undefined : state.get(named);
  if (Array.isArray(known) && 2 * value.length >= known.length) return named;
  for (const [key, list] of state) if (overlaps(value, list)) return key;
  return undefined;
}

/** Finds what in an event repeats the state of its graph, which the log then holds only as changes. */
export class StateLinks {
  readonly #codec: EventCodec;
  readonly #copier: Copier;
  readonly #differ: Differ;

  constructor(codec: EventCodec) {
    this.#codec = codec;
    this.#copier = new Copier(codec.strict, false);
    this.#differ = new Differ(this.#copier);
  }

  /** Notes the values of a saved checkpoint. */
  adopt(state: KnownState, values: Values): void {
    for (const [key, value] of Object.entries(values)) state.set(key, this.#copier.copy(value));
  }

  /** Notes a graph's new values, and gives what changed. */
  update(state: KnownState, values: Values): [key: string, change: Delta][] {
    const changes: [string, Delta][] = [];
    for (const key of Object.keys(values)) {
      const [before, value] = [state.get(key), values[key]];
      const found = state.has(key) ? this.#compare(before, value) : "new";
      const change: Delta | undefined =
        found === "same" ? undefined : found === "new" ? ["=", this.#copy(value)] : found;
      if (change !== undefined) changes.push([key, change]);
      // Keep an immutable value itself, so that later values can be compared with it by identity.
      if (isImmutable(value)) state.set(key, value);
      else if (change !== undefined) state.set(key, applyDelta(before, change));
    }
    return changes;
  }

  /** A value with null for each part that repeats the state. Those parts are added to `links`. */
  withoutLinkedState(
    value: unknown,
    path: Link[0],
    state: KnownState,
    links: Link[],
    name: unknown = path.at(-1),
  ): unknown {
    const key = path.length > 1 || Array.isArray(value) ? likelyKey(value, name, state) : undefined;
    const found = key === undefined ? "new" : this.#compare(state.get(key), value);
    if (key !== undefined && found !== "new") {
      links.push(found === "same" ? [[...path], key] : [[...path], key, found]);
      return null;
    }
    if (path.length > SEARCH_DEPTH || !(Array.isArray(value) || isRecord(value))) return value;
    const parts = value as Record<string | number, unknown>;
    let copy: typeof parts | undefined;
    for (const place of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const part = parts[place];
      if (typeof part !== "object" && typeof part !== "string") continue;
      path.push(place);
      // A write is `{ key, value }`.
      const hollowed = this.withoutLinkedState(
        part,
        path,
        state,
        links,
        place === "value" ? (parts.key ?? place) : place,
      );
      path.pop();
      if (hollowed === part) continue;
      copy ??= (Array.isArray(value) ? [...value] : { ...value }) as typeof parts;
      copy[place] = hollowed;
    }
    return copy ?? value;
  }

  /** An untracked key, and the state of a graph that saves nothing, may hold what cannot be stored. */
  #compare(before: unknown, after: unknown): Delta | "same" | "new" {
    try {
      return this.#differ.compare(before, after);
    } catch {
      return "new";
    }
  }

  #copy(value: unknown): unknown {
    try {
      return this.#copier.copy(value);
    } catch {
      return this.#copier.copy(this.#codec.storable(value));
    }
  }
}
