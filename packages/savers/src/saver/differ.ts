import { sameBytes } from "@pawl/base";
import { isImmutable, sharedLength } from "@pawl/graph";
import { type Copier, isList, isRecord, WALK_DEPTH } from "./copier.ts";
import type { Delta, Piece } from "./delta.ts";

type Fields = Record<string, unknown>;

/** A delta that uses some of the old value, or else that the value is the "same" or wholly "new". */
export type Difference = Delta | "same" | "new";

/** A shorter string is cheaper to repeat than to extend. */
const MIN_EXTENDED_LENGTH = 64;

const bytesOf = (view: ArrayBufferView): Uint8Array => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** Finds what changed. The old value is the saver's own copy, so whatever the two have in common cannot have changed. */
export class Differ {
  readonly #copier: Copier;
  /** About how many words of memory the last value that was compared does not share with the old one. */
  width = 0;

  constructor(copier: Copier) {
    this.#copier = copier;
  }

  /** The delta holds copies of the new parts. */
  compare(before: unknown, after: unknown): Difference {
    this.width = 0;
    return this.#compare(before, after, 0);
  }

  #compare(before: unknown, after: unknown, depth: number): Difference {
    if (Object.is(before, after)) return "same";
    if (typeof before === "string" && typeof after === "string") return this.#strings(before, after);
    if (typeof before !== "object" || typeof after !== "object" || before === null || after === null) return "new";
    if (depth < WALK_DEPTH) {
      if (isList(after)) return Array.isArray(before) ? this.#lists(before, after, depth + 1) : "new";
      if (isRecord(after)) return isRecord(before) ? this.#records(before, after, depth + 1) : "new";
    }
    return this.#equal(before, after) ? "same" : "new";
  }

  #equal(before: object, after: object): boolean {
    if (Object.getPrototypeOf(before) === Object.getPrototypeOf(after)) {
      if (Object.getPrototypeOf(after) === Date.prototype) return Object.is(Number(before), Number(after));
      if (ArrayBuffer.isView(after)) return sameBytes(bytesOf(before as ArrayBufferView), bytesOf(after));
    }
    return this.#copier.codec.encode(before) === this.#copier.codec.encode(after);
  }

  #strings(before: string, after: string): Difference {
    if (before.length < MIN_EXTENDED_LENGTH || after.slice(0, before.length) !== before) return "new";
    this.width += after.length / 8;
    // A slice would keep the whole string alive.
    return ["+", structuredClone(after.slice(before.length))];
  }

  #lists(before: unknown[], after: unknown[], depth: number): Difference {
    this.width += after.length;
    // Reading a frozen array by index is several times slower than spreading it and reading the copy.
    const pieces = this.#pieces([...before], [...after], depth);
    if (pieces.every(([from]) => from === "+")) return before.length + after.length === 0 ? "same" : "new";
    for (const piece of pieces) if (piece[0] === "+") piece[1] = piece[1].map((item) => this.#copier.copy(item));
    const [first, second] = pieces;
    if (first?.[0] !== 0 || first[1] !== before.length || pieces.length > 2) return ["[", pieces];
    if (second === undefined) return "same";
    return second[0] === "+" ? second : ["[", pieces];
  }

  #pieces(before: unknown[], after: unknown[], depth: number): Piece[] {
    let cursor = sharedLength(before, after);
    const pieces: Piece[] = cursor > 0 ? [[0, cursor]] : [];
    const appended = cursor === before.length;
    let places: Map<unknown, number> | undefined;

    for (let index = cursor; index < after.length; index++, cursor++) {
      const item = after[index];
      if (!appended && !Object.is(before[cursor], item) && isImmutable(item)) {
        places ??= new Map(Array.from(before, (old, place) => [old, place]));
        cursor = places.get(item) ?? cursor;
      }
      const difference = cursor < before.length ? this.#compare(before[cursor], item, depth) : "new";
      const last = pieces.at(-1);
      if (difference === "new") {
        if (last?.[0] === "+") last[1].push(item);
        else pieces.push(["+", [item]]);
      } else if (difference !== "same") pieces.push([cursor, difference]);
      else if (typeof last?.[1] === "number" && (last[0] as number) + last[1] === cursor) last[1]++;
      else pieces.push([cursor, 1]);
    }
    return pieces;
  }

  #records(before: Fields, after: Fields, depth: number): Difference {
    const keys = Object.keys(after);
    const oldKeys = Object.keys(before);
    const kept = oldKeys.filter((key) => Object.hasOwn(after, key));
    this.width += keys.length;
    if (kept.some((key, place) => key !== keys[place])) {
      // A delta adds keys at the end, but an object puts whole numbers first by itself.
      const order = Object.keys(Object.fromEntries([...kept, ...keys].map((key) => [key, 0])));
      if (order.some((key, place) => key !== keys[place])) return "new";
    }
    const changes: [string, Delta | "new"][] = [];
    for (const key of keys) {
      const difference = Object.hasOwn(before, key) ? this.#compare(before[key], after[key], depth) : "new";
      if (difference !== "same") changes.push([key, difference]);
    }
    if (changes.length === 0 && kept.length === oldKeys.length) return "same";
    if (changes.length === keys.length && changes.every(([, change]) => change === "new")) return "new";
    return [
      "{",
      changes.map(([key, change]): [string, Delta] => [
        key,
        change === "new" ? ["=", this.#copier.copy(after[key])] : change,
      ]),
      oldKeys.filter((key) => !Object.hasOwn(after, key)),
    ];
  }
}
