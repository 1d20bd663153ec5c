import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MemorySaver } from "pawl";
import { SqliteSaver } from "pawl/sqlite";

export const SAVER_NAMES = ["memory", "sqlite"] as const;
export type SaverName = (typeof SAVER_NAMES)[number];

/** Where threads are kept. Processes take turns with `savers`, so that a new one does not find a warm cache. */
export interface Storage {
  readonly savers: readonly (MemorySaver | SqliteSaver)[];
  close(): Promise<void>;
}

export function openStorage(name: SaverName): Storage {
  if (name === "memory") return { savers: [new MemorySaver()], close: async () => undefined };
  const folder = mkdtempSync(join(tmpdir(), "pawl-simulation-"));
  const open = () => SqliteSaver.fromConnString(join(folder, "threads.db"), { synchronous: "normal" });
  const savers = [open(), open()];
  return {
    savers,
    async close() {
      for (const saver of savers) await saver.close();
      rmSync(folder, { recursive: true });
    },
  };
}
