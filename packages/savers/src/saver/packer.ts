import {
  type Checkpoint,
  isImmutable,
  type LogRecord,
  type SavedCheckpoint,
  type ThreadEntry,
  takenBy,
} from "@pawl/graph";
import { type Codec, define, UnstorableValueError } from "@pawl/storage";
import { checkStorable } from "./checkpoint-codec.ts";
import { Copier } from "./copier.ts";
import { applyDelta, type Delta } from "./delta.ts";
import { Differ } from "./differ.ts";
import { type Body, mapStateParts } from "./state-parts.ts";

/** The saver's own copy of a value, and where it is kept. */
export interface Held<Ref> {
  readonly value: unknown;
  readonly ref: Ref;
}

/** A checkpoint's values, by key. */
export type State<Ref> = ReadonlyMap<string, Held<Ref>>;

/** A body with the values that were taken out of it: a state key's under its name, a state part's under its number. */
export interface Packed<Ref> {
  readonly body: Body;
  readonly refs: readonly (readonly [place: string | number, ref: Ref])[];
}

/** A checkpoint and its log, as they are kept. */
export interface PackedStep<Ref> {
  readonly checkpoint: Packed<Ref>;
  readonly log: Packed<Ref>[];
}

/** An entry that is ready to be kept. Only a checkpoint has a `state`. */
export interface PackedEntry<Ref> extends Packed<Ref> {
  readonly ns: string;
  readonly checkpointId: string;
  readonly state: State<Ref> | undefined;
}

/** The keys of the inbox items that entries deliver. */
export function keysTakenBy(entries: readonly PackedEntry<unknown>[]): string[] {
  const keys: string[] = [];
  for (const { body } of entries) if ("taken" in body) keys.push(...(takenBy(body) ?? []));
  return keys;
}

/** Keeps a value, whole or as a change to one that it has. `width` is `Differ.width`. */
export type Keep<Ref> = (value: unknown, change?: { base: Ref; delta: Delta; width: number }) => Ref;

/** Finds a checkpoint's state, if it is at hand. Without it, values are kept whole. */
export type FindState<Ref> = (checkpointId: string) => State<Ref> | undefined;

/** A state part narrower than this stays in its body. */
const MIN_LINKED_WIDTH = 8;

function isWorthComparing(value: unknown): boolean {
  if (typeof value === "string") return value.length >= 8 * MIN_LINKED_WIDTH;
  return Array.isArray(value) ? value.length >= MIN_LINKED_WIDTH : typeof value === "object";
}

/** Splits entries into what is new and what a thread already has, and puts them together again. */
export class Packer {
  readonly #keeping: Copier;
  readonly #sharing: Copier;
  readonly #differ: Differ;

  /** `checks` is for a saver that will not encode what it keeps, and so would not find out what cannot be stored. */
  constructor(codec: Codec, checks: boolean) {
    this.#keeping = new Copier(codec, checks);
    this.#sharing = new Copier(codec, false);
    this.#differ = new Differ(this.#keeping);
  }

  pack<Ref>(entry: ThreadEntry, find: FindState<Ref>, keep: Keep<Ref>): PackedEntry<Ref> {
    const refs: [string | number, Ref][] = [];
    let bases: (State<Ref> | undefined)[];
    let state: Map<string, Held<Ref>> | undefined;
    let body: Body;
    if ("record" in entry) {
      bases = [find(entry.checkpointId)];
      body = entry.record;
    } else {
      const { parentId, parents, values: given } = entry.checkpoint;
      bases = [parentId === undefined ? undefined : find(parentId)];
      // A child graph mostly starts with its caller's values.
      if (parents !== undefined) bases.push(...Object.values(parents).reverse().map(find));
      body = { ...entry.checkpoint, values: undefined };
      state = new Map();
      for (const key of Object.keys(given)) {
        const held = this.#derive(key, given[key], bases, keep, 0) ?? this.#whole(given[key], keep);
        state.set(key, held);
        refs.push([key, held.ref]);
      }
    }

    let part = -1;
    const hollow = mapStateParts(body, (key, value) => {
      part++;
      const held = isWorthComparing(value) ? this.#derive(key, value, bases, keep, MIN_LINKED_WIDTH) : undefined;
      if (held === undefined) return value;
      refs.push([part, held.ref]);
      return null;
    });
    const ns = "record" in entry ? entry.ns : entry.checkpoint.ns;
    const checkpointId = "record" in entry ? entry.checkpointId : entry.checkpoint.id;
    body = this.#keeping.copyBody(refs.length > (state?.size ?? 0) ? hollow : body);
    return { ns, checkpointId, state, body, refs };
  }

  /** The result is the caller's: it shares with the saver only what cannot change. */
  unpack<Ref>({ checkpoint, log }: PackedStep<Ref>, read: (ref: Ref) => unknown): SavedCheckpoint {
    const values = {};
    for (const [place, ref] of checkpoint.refs) {
      if (typeof place === "string") define(values, place, this.#sharing.copy(read(ref)));
    }
    return {
      checkpoint: { ...this.#fill(checkpoint, read), values } as Checkpoint,
      log: log.map((record) => this.#fill(record, read) as LogRecord),
    };
  }

  /** Only the changed parts of an entry are checked, so an error's path is found by going through all of it. */
  explain(error: unknown, entries: readonly ThreadEntry[]): unknown {
    if (!(error instanceof UnstorableValueError)) return error;
    const { codec } = this.#keeping;
    try {
      for (const entry of entries) checkStorable(codec, "record" in entry ? entry.record : entry.checkpoint);
    } catch (located) {
      return located;
    }
    return error;
  }

  #whole<Ref>(given: unknown, keep: Keep<Ref>): Held<Ref> {
    const value = this.#keeping.copy(given);
    return { value, ref: keep(value) };
  }

  /** Keeps a value as a change to the same key in the first of `bases` with which it has something in common. */
  #derive<Ref>(
    key: string,
    given: unknown,
    bases: readonly (State<Ref> | undefined)[],
    keep: Keep<Ref>,
    minWidth: number,
  ): Held<Ref> | undefined {
    for (const state of bases) {
      const base = state?.get(key);
      if (base === undefined) continue;
      const delta = this.#differ.compare(base.value, given);
      const { width } = this.#differ;
      if (delta === "same") return base.value !== given && isImmutable(given) ? { value: given, ref: base.ref } : base;
      if (delta === "new" || width < minWidth) continue;
      const value = isImmutable(given) ? given : applyDelta(base.value, delta);
      return { value, ref: keep(value, { base: base.ref, delta, width }) };
    }
    return undefined;
  }

  #fill<Ref>({ body, refs }: Packed<Ref>, read: (ref: Ref) => unknown): Body {
    if (typeof refs.at(-1)?.[0] !== "number") return this.#sharing.copyBody(body);
    const links = new Map(refs);
    let part = 0;
    const filled = mapStateParts(body, (_, value) => {
      const ref = links.get(part++);
      return ref === undefined ? value : read(ref);
    });
    return this.#sharing.copyBody(filled);
  }
}
