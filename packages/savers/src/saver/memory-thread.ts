import type { Checkpoint, GraphJson } from "@pawl/graph";
import type { Keep, Packed, PackedEntry, PackedStep } from "./packer.ts";
import { RecentStates } from "./recent-states.ts";
import { type Retention, retained } from "./retention.ts";
import { type Version, VersionReader } from "./version.ts";

/** A version that knows how many deltas lead to it. */
export interface MemoryVersion extends Version {
  depth: number;
}

/** A step, and its place in its namespace. */
export interface MemoryStep extends PackedStep<MemoryVersion> {
  readonly place: number;
}

/** A value is kept whole if it costs at most this many words of memory for each delta in its chain. That keeps chains short. */
const WIDTH_PER_DELTA = 16;

/** Keeps a value by reference, or as a delta while that saves much memory. */
export const keepInMemory: Keep<MemoryVersion> = (value, change) =>
  change === undefined || change.width <= WIDTH_PER_DELTA * (change.base.depth + 1)
    ? { base: undefined, data: value, depth: 0 }
    : { base: change.base, data: change.delta, depth: change.base.depth + 1 };

interface Entry extends Packed<MemoryVersion> {
  readonly ns: string;
  readonly checkpointId: string;
}

/** All that `MemorySaver` has of one thread. */
export class MemoryThread {
  readonly recent = new RecentStates<MemoryVersion>();
  readonly steps = new Map<string, MemoryStep>();
  readonly namespaces = new Map<string, MemoryStep[]>();
  createdAt = 0;
  updatedAt = 0;
  graph: GraphJson | undefined;
  /** The run that saved last, how many entries there were before it, and the inbox items that it delivered. */
  #lastRun: { id: string | undefined; start: number; taken: Set<string> } | undefined;
  #entries: Entry[] = [];

  get empty(): boolean {
    return this.steps.size === 0;
  }

  append(entries: readonly PackedEntry<MemoryVersion>[], runId: string | undefined, taken: readonly string[]): void {
    this.updatedAt = Date.now();
    if (this.empty) this.createdAt = this.updatedAt;
    if (this.#lastRun?.id !== runId) this.#lastRun = { id: runId, start: this.#entries.length, taken: new Set() };
    for (const key of taken) this.#lastRun?.taken.add(key);
    for (const { ns, checkpointId, body, refs } of entries) this.#add({ ns, checkpointId, body, refs });
  }

  copyFrom(source: MemoryThread): void {
    this.#replace(source.#entries);
    this.graph = source.graph;
    this.createdAt = this.updatedAt = Date.now();
  }

  clear(): void {
    this.#replace([]);
  }

  /** Gives the keys of the inbox items that the run had delivered; undefined if it was not the last. */
  rollback(runId: string): ReadonlySet<string> | undefined {
    const run = this.#lastRun;
    if (run?.id !== runId) return undefined;
    this.#replace(this.#entries.slice(0, run.start));
    return run.taken;
  }

  prune(retention: Retention): number {
    const checkpoints = Array.from(this.steps.values(), ({ checkpoint }) => checkpoint.body);
    const kept = retained(checkpoints as Omit<Checkpoint, "values">[], retention);
    if (kept.size === checkpoints.length) return 0;
    this.#replace(this.#entries.filter(({ checkpointId }) => kept.has(checkpointId)));
    const used = new Set<Version>(this.#entries.flatMap(({ refs }) => refs.map(([, version]) => version)));
    const reader = new VersionReader();
    for (const version of used) {
      if (version.base === undefined || used.has(version.base)) continue;
      Object.assign(version, keepInMemory(reader.read(version)));
    }
    return checkpoints.length - kept.size;
  }

  #replace(entries: readonly Entry[]): void {
    this.#entries = [];
    this.#lastRun = undefined;
    this.steps.clear();
    this.namespaces.clear();
    this.recent.trim(0);
    for (const entry of entries) this.#add(entry);
  }

  #add(entry: Entry): void {
    this.#entries.push(entry);
    if ("kind" in entry.body) {
      this.steps.get(entry.checkpointId)?.log.push(entry);
      return;
    }
    const steps = this.namespaces.get(entry.ns) ?? [];
    if (steps.length === 0) this.namespaces.set(entry.ns, steps);
    const step = { checkpoint: entry, log: [], place: steps.length };
    steps.push(step);
    this.steps.set(entry.checkpointId, step);
  }
}
