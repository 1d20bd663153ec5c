import type { Checkpoint, ThreadEntry } from "@pawl/graph";
import type { Keep, PackedEntry, PackedStep, Packer, State } from "./packer.ts";

/** How many states a thread keeps between runs: its head's, and those of a few subgraphs. */
const KEPT_BETWEEN_RUNS = 8;

/** The states that a thread's next checkpoints are likely to follow, by checkpoint id. */
export class RecentStates<Ref> {
  readonly #states = new Map<string, State<Ref>>();

  readonly find = (checkpointId: string): State<Ref> | undefined => this.#states.get(checkpointId);

  /** Notes a checkpoint that a run has read. */
  add({ checkpoint }: PackedStep<Ref>, read: (ref: Ref) => unknown): void {
    const { id } = checkpoint.body as Pick<Checkpoint, "id">;
    const keys = checkpoint.refs.filter(([place]) => typeof place === "string");
    this.#states.set(id, new Map(keys.map(([key, ref]) => [key as string, { ref, value: read(ref) }])));
  }

  /** Packs entries, each against the states before it. If one cannot be stored, it is as if none had been given. */
  pack(
    packer: Packer,
    entries: readonly ThreadEntry[],
    keep: Keep<Ref>,
    write?: (entry: PackedEntry<Ref>) => void,
  ): PackedEntry<Ref>[] {
    const packed: PackedEntry<Ref>[] = [];
    try {
      for (const entry of entries) {
        const next = packer.pack(entry, this.find, keep);
        write?.(next);
        packed.push(next);
        if (next.state !== undefined) this.#states.set(next.checkpointId, next.state);
      }
    } catch (error) {
      for (const { state, checkpointId } of packed) if (state !== undefined) this.#states.delete(checkpointId);
      throw packer.explain(error, entries);
    }
    for (const entry of entries) {
      if ("record" in entry) continue;
      const { id, parentId, ns, tasks } = entry.checkpoint;
      if (parentId !== undefined) this.#states.delete(parentId);
      // A task's own child has no further use for its state once it has finished.
      if (tasks.length === 0 && ns.includes(":")) this.#states.delete(id);
    }
    return packed;
  }

  /** Forgets all but the latest. */
  trim(count = KEPT_BETWEEN_RUNS): void {
    for (const id of this.#states.keys()) {
      if (this.#states.size <= count) return;
      this.#states.delete(id);
    }
  }
}
