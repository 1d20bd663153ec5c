import { freezeValue } from "@pawl/graph";
import { applyDelta, type Delta } from "./delta.ts";

/** One value that a key has had: the value itself, or with a `base` the delta from that. */
export interface Version {
  base: Version | undefined;
  data: unknown;
}

/** Works versions out, and remembers them. Asking for older ones first applies each delta only once. */
export class VersionReader {
  readonly #values = new Map<Version, unknown>();

  /** Notes a value that is at hand already. */
  know(version: Version, value: unknown): void {
    this.#values.set(version, value);
  }

  /** A value that has to be worked out comes frozen, apart from dates and class instances. */
  read(version: Version): unknown {
    if (this.#values.has(version)) return this.#values.get(version);
    const deltas: Delta[] = [];
    let start = version;
    for (; start.base !== undefined && !this.#values.has(start); start = start.base) deltas.push(start.data as Delta);
    const scratch = new Set<unknown>();
    const first = this.#values.has(start) ? this.#values.get(start) : start.data;
    const value = freezeValue(deltas.reduceRight((before, delta) => applyDelta(before, delta, scratch), first));
    this.#values.set(version, value);
    return value;
  }
}
