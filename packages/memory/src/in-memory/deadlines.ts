import { SortedStrings } from "./sorted-strings.ts";

/** Text that sorts as the times do: the bits of a positive number rise with it. */
function sortKey(time: number): string {
  const view = new DataView(new ArrayBuffer(8));
  view.setFloat64(0, Math.max(time, 0));
  return view.getBigUint64(0).toString(16).padStart(16, "0");
}

/** Expiry times in sorted order, so that finding the expired entries does not visit the others. */
export class Deadlines<Thing> {
  readonly #times = new Map<Thing, number>();
  readonly #due = new Map<string, Set<Thing>>();
  readonly #keys = new SortedStrings();

  get(thing: Thing): number | undefined {
    return this.#times.get(thing);
  }

  set(thing: Thing, time: number): void {
    this.delete(thing);
    this.#times.set(thing, time);
    const key = sortKey(time);
    if (!this.#due.has(key)) this.#keys.add(key);
    this.#due.set(key, (this.#due.get(key) ?? new Set<Thing>()).add(thing));
  }

  delete(thing: Thing): void {
    const time = this.#times.get(thing);
    if (time === undefined) return;
    this.#times.delete(thing);
    const key = sortKey(time);
    const things = this.#due.get(key) as Set<Thing>;
    things.delete(thing);
    if (things.size > 0) return;
    this.#due.delete(key);
    this.#keys.delete(key);
  }

  /** The things whose time is up. They may be deleted meanwhile. */
  *expired(now: number): Generator<Thing> {
    const last = sortKey(now);
    for (let key = this.#keys.firstFrom(""); key && key <= last; key = this.#keys.firstFrom(`${key} `)) {
      for (const thing of this.#due.get(key) ?? []) if ((this.#times.get(thing) as number) <= now) yield thing;
    }
  }
}
