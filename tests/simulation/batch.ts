import { HAZARDS, type Hazard } from "./hazards.ts";
import type { Counts } from "./record.ts";
import { crashAtEverySave, runSeed, type SeedResult } from "./simulation.ts";
import { openStorage, type SaverName } from "./storage.ts";

/** Storage is replaced after so many seeds, so that a long batch does not fill the memory or the disk. */
const SEEDS_A_STORAGE = 200;

export interface Batch {
  readonly from: number;
  readonly seeds: number;
  readonly saver: SaverName;
  /** All of them by default. */
  readonly hazards?: readonly Hazard[];
  /** Whether to crash each seed at every save in turn. */
  readonly everySave?: boolean;
}

/** Runs seeds one after another, and adds what they did to `counts`. */
export async function* runBatch(batch: Batch, counts: Counts = new Map()): AsyncGenerator<SeedResult> {
  const { from, seeds, saver, hazards = HAZARDS, everySave } = batch;
  const run = everySave ? crashAtEverySave : runSeed;
  for (let first = from; first < from + seeds; first += SEEDS_A_STORAGE) {
    const storage = openStorage(saver);
    const end = Math.min(first + SEEDS_A_STORAGE, from + seeds);
    try {
      for (let seed = first; seed < end; seed++) yield await run(seed, { storage, hazards, counts });
    } finally {
      await storage.close();
    }
  }
}
