import type { SavedUnit } from "../checkpoint/saved.ts";
import type { TaskLog } from "../checkpoint/task-log.ts";
import { UnmatchedCallWait } from "./unmatched-call-wait.ts";

/** A call's index among the identical calls of its scope. */
export interface Count {
  readonly digest: string;
  readonly nth: number;
  released: boolean;
}

/** The saved calls of one name that made progress, and that no call of this attempt has matched yet. */
export interface Unclaimed {
  readonly keyed: Set<SavedUnit>;
  readonly unkeyed: Set<SavedUnit>;
}

const groupOf = (kind: string, name: string): string => `${kind}:${name}`;

/** Counts one scope's calls and interrupts, and tracks which saved calls they have not matched yet. */
export class Claims {
  /** Whether an earlier attempt saved replies of model calls here. */
  readonly hasSavedReplies: boolean;
  readonly #counts = new Map<string, { next: number; free: number[] }>();
  readonly #taken: Count[] = [];
  readonly #unclaimed = new Map<string, Unclaimed>();
  readonly #byId = new Map<string, SavedUnit>();
  #children: Map<string, number> | undefined;
  #usedChildren: Set<number> | undefined;
  #unordered: Set<string> | undefined;
  #nextChild = 0;
  #quiet: UnmatchedCallWait | undefined;
  /** For each call that took over a saved call with a different id, the saved call's id. */
  #aliases: Map<string, string> | undefined;

  constructor(log: TaskLog | undefined, unit: string) {
    const saved = log?.unitsIn(unit) ?? [];
    this.hasSavedReplies = saved.some(({ of }) => of === "model");
    for (const one of saved) {
      if (one.unordered) this.#unordered = (this.#unordered ?? new Set()).add(`${one.args}:${one.name}`);
      if (one.child !== undefined) this.#placeChild(one.id, one.child.nth);
      if (one.of === "toolCall" || !log?.hasProgress(one.id)) continue;
      const group = this.#unclaimed.get(groupOf(one.of, one.name)) ?? { keyed: new Set(), unkeyed: new Set() };
      this.#unclaimed.set(groupOf(one.of, one.name), group);
      (one.keyed ? group.keyed : group.unkeyed).add(one);
      this.#byId.set(one.id, one);
    }
  }

  /** The count that the next call with this digest would get. */
  peek(digest: string): number {
    const counter = this.#counts.get(digest);
    return counter === undefined ? 0 : Math.min(counter.next, ...counter.free);
  }

  /** Counts a call. One that is `kept` is never given back by `releaseSince`. */
  take(digest: string, kept = false): Count {
    const nth = this.peek(digest);
    const counter = this.#counts.get(digest);
    if (counter === undefined) this.#counts.set(digest, { next: 1, free: [] });
    else if (nth === counter.next) counter.next++;
    else counter.free.splice(counter.free.indexOf(nth), 1);
    const count = { digest, nth, released: false };
    if (!kept) this.#taken.push(count);
    return count;
  }

  /** Frees a count, so that the next identical call reuses this one's idempotency key and finished work. */
  release(count: Count): void {
    if (count.released) return;
    count.released = true;
    this.#counts.get(count.digest)?.free.push(count.nth);
  }

  get mark(): number {
    return this.#taken.length;
  }

  releaseSince(mark: number): void {
    for (const count of this.#taken.splice(mark)) this.release(count);
  }

  unclaimed(kind: string, name: string): Unclaimed | undefined {
    return this.#unclaimed.size === 0 ? undefined : this.#unclaimed.get(groupOf(kind, name));
  }

  /** Whether saved calls with this name and fingerprint cannot be told apart. See `SavedUnit.unordered`. */
  hasUnordered(name: string, args: string | undefined): boolean {
    return this.#unordered?.has(`${args}:${name}`) === true;
  }

  /** Notes that a call has matched the saved one with this id. */
  claim(id: string): void {
    const saved = this.#byId.get(id);
    if (saved === undefined) return;
    const group = this.unclaimed(saved.of, saved.name);
    (saved.keyed ? group?.keyed : group?.unkeyed)?.delete(saved);
    this.#quiet?.noteActivity();
  }

  /** Lets the call `id` continue a saved call that has a different id, and returns that id. */
  takeOver(id: string, saved: SavedUnit): string {
    this.#aliases ??= new Map();
    this.#aliases.set(id, saved.id);
    this.claim(saved.id);
    return saved.id;
  }

  /** The id of the saved call that the call `id` has taken over. */
  aliasOf(id: string): string | undefined {
    return this.#aliases?.get(id);
  }

  /** Tracks activity in this scope. Exists only if the scope has saved calls that a new call might have to wait for. */
  get quiet(): UnmatchedCallWait | undefined {
    if (this.#byId.size > 0) this.#quiet ??= new UnmatchedCallWait();
    return this.#quiet;
  }

  #placeChild(id: string, nth: number): void {
    this.#children ??= new Map();
    this.#usedChildren ??= new Set();
    this.#children.set(id, nth);
    this.#usedChildren.add(nth);
  }

  /** The number in the namespace of the child graph that is the unit `id`: the one it has had, or the lowest unused. */
  childNumber(id: string | undefined): number {
    const known = id === undefined ? undefined : this.#children?.get(id);
    if (known !== undefined) return known;
    while (this.#usedChildren?.has(this.#nextChild)) this.#nextChild++;
    if (id !== undefined) this.#placeChild(id, this.#nextChild);
    return this.#nextChild++;
  }
}
