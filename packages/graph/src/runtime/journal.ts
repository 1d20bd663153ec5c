import { type Awaitable, andThen } from "@pawl/base";
import type { ThreadEntry, ThreadLease } from "../checkpoint/checkpointer.ts";
import { takenBy } from "../checkpoint/inbox.ts";
import { entryOf } from "../checkpoint/step.ts";
import type { RunConfig } from "./config.ts";
import { isUnitResult, keepUnsaved } from "./unsaved-results.ts";

type Durability = NonNullable<RunConfig["durability"]>;

/** Decides when what a run stages is committed. Whatever is staged during one commit goes into the next, together. */
export class Journal {
  readonly #threadId: string;
  readonly #lease: ThreadLease;
  readonly #durability: Durability;
  readonly #onFailure: (error: unknown) => void;
  /** With durability "exit": each namespace's latest checkpoint and its records, by checkpoint id. */
  readonly #held = new Map<string, ThreadEntry[]>();
  /** The last commit that was asked for. Once one has failed, so has every later one. */
  #committed: Promise<void> = Promise.resolve();
  /** Unit results whose commit has not been confirmed yet. */
  #unconfirmed: ThreadEntry[] = [];
  /** The keys of the inbox items that have been delivered, which the inbox still has until they are committed. */
  taken: Set<string> | undefined;
  #failed = false;
  #dirty = false;
  #queued = false;
  #closed = false;

  constructor(threadId: string, lease: ThreadLease, durability: Durability, onFailure: (error: unknown) => void) {
    this.#threadId = threadId;
    this.#lease = lease;
    this.#durability = durability;
    this.#onFailure = onFailure;
  }

  stage(entries: readonly ThreadEntry[]): void {
    if (this.#closed || this.#failed) {
      keepUnsaved(this.#threadId, entries.filter(isUnitResult));
      return;
    }
    if (this.#durability === "exit") for (const entry of entries) this.#hold(entry);
    else {
      this.#lease.stage(entries);
      this.#dirty = true;
    }
    for (const entry of entries) {
      if (isUnitResult(entry)) this.#unconfirmed.push(entry);
      const keys = "record" in entry ? takenBy(entry.record) : undefined;
      if (keys === undefined) continue;
      this.taken ??= new Set();
      for (const key of keys) this.taken.add(key);
    }
  }

  #hold(entry: ThreadEntry): void {
    if ("record" in entry) {
      if (!this.#held.has(entry.checkpointId)) this.#held.set(entry.checkpointId, []);
      this.#held.get(entry.checkpointId)?.push(entry);
      return;
    }
    let { checkpoint } = entry;
    let taken: readonly string[] = [];
    const held = this.#held.get(checkpoint.parentId ?? "") ?? [];
    const [parent] = held;
    if (parent !== undefined && "checkpoint" in parent) {
      // With durability "exit" the parent's log is never saved, but the items that it delivered must still leave the
      // inbox.
      taken = held.flatMap((each) => ("record" in each && takenBy(each.record)) || []);
      this.#held.delete(parent.checkpoint.id);
      checkpoint = { ...checkpoint, parentId: parent.checkpoint.parentId };
    }
    const carried = taken.length === 0 ? [] : [entryOf(checkpoint, { kind: "taken", taken })];
    this.#held.set(checkpoint.id, [{ checkpoint }, ...carried]);
  }

  /** Commits as `durability` asks. Returns a promise only if the run is to wait for it. */
  save(): Promise<void> | undefined {
    if (this.#durability === "exit") return undefined;
    const committed = this.flush();
    return this.#durability === "sync" ? committed : undefined;
  }

  /** Commits everything, whatever the durability. */
  flush(): Promise<void> {
    if (this.#closed || this.#queued || !(this.#dirty || this.#held.size > 0)) return this.#committed;
    this.#queued = true;
    this.#committed = this.#committed.then(() => this.#commit());
    this.#committed.catch((error: unknown) => {
      this.#failed = true;
      keepUnsaved(this.#threadId, this.#unconfirmed.splice(0));
      this.#onFailure(error);
    });
    return this.#committed;
  }

  #commit(): Awaitable<void> {
    if (this.#held.size > 0) this.#lease.stage([...this.#held.values()].flat());
    this.#held.clear();
    this.#queued = false;
    this.#dirty = false;
    const count = this.#unconfirmed.length;
    const committed = this.#lease.commit();
    return count === 0 ? committed : andThen(committed, () => void this.#unconfirmed.splice(0, count));
  }

  /** Commits what is left, and releases the thread. */
  async close(): Promise<void> {
    const committed = this.flush();
    this.#closed = true;
    try {
      await committed;
    } finally {
      await this.#lease.release();
    }
  }
}
