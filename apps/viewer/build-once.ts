import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { lock } from "proper-lockfile";

const WAIT = { stale: 120_000, retries: { retries: 3000, factor: 1, minTimeout: 200 } };

/**
 * Makes `folder` with `build`, unless it exists. Builds in the same parent folder take turns, also among processes,
 * because Vite refuses to build a project twice at once.
 */
export async function buildOnce(folder: string, build: (draft: string) => Promise<unknown>): Promise<void> {
  if (existsSync(folder)) return;
  const cache = dirname(folder);
  await mkdir(cache, { recursive: true });
  const release = await lock(cache, WAIT);
  const draft = await mkdtemp(join(cache, "build-"));
  try {
    if (existsSync(folder)) return;
    await build(draft);
    await rename(draft, folder);
  } finally {
    await rm(draft, { recursive: true, force: true });
    await release();
  }
}
