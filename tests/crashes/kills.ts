// npm run kills -- [sqlite] [postgres] [--kills N] [--seed N]
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import * as z from "zod";
import { startPostgres } from "../../packages/storage/src/sql/postgres.fixture.ts";
import { killedRun, randomMoments } from "./killed-run.ts";
import { AT_ONCE, openSaver } from "./programs.ts";

/** The second kill of a run hits the process that is recovering from the first. */
const KILLS_A_RUN = 2;

async function startSqlite() {
  const folder = mkdtempSync(join(tmpdir(), "pawl-kills-"));
  return { url: join(folder, "threads.db"), real: true, close: async () => rmSync(folder, { recursive: true }) };
}

/** Runs on PostgreSQL mostly wait for a lease to end, so many go at once. */
const BACK_ENDS = {
  sqlite: { start: startSqlite, atOnce: 2, limitMs: 1000 },
  postgres: { start: startPostgres, atOnce: 20, limitMs: 15_000 },
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { kills: { type: "string" }, seed: { type: "string" } },
});
const whole = z.coerce.number().int().positive();
const options = z
  .object({ kills: whole.default(200), seed: whole.default(1), names: z.enum(["sqlite", "postgres"]).array() })
  .safeParse({ ...values, names: positionals.length > 0 ? positionals : Object.keys(BACK_ENDS) });
if (!options.success) {
  console.error(z.prettifyError(options.error));
  process.exit(1);
}

for (const name of options.data.names) {
  const { start, atOnce, limitMs } = BACK_ENDS[name];
  const { url, real, close } = await start();
  const saver = openSaver(url);
  const moments = randomMoments(options.data.kills, options.data.seed);
  const runs: Awaited<ReturnType<typeof killedRun>>[] = [];
  async function takeRuns(): Promise<void> {
    while (moments.length > 0) {
      const thread = `run-${moments.length}`;
      try {
        runs.push(await killedRun(saver, url, thread, moments.splice(0, KILLS_A_RUN)));
      } catch (error) {
        console.error(`${name}, ${thread}:`, error);
        process.exitCode = 1;
      }
    }
  }
  await Promise.all(Array.from({ length: atOnce }, takeRuns));
  await saver.close();
  await close();

  const kills = runs.flatMap((run) => run.kills);
  const waits = kills.map(({ freeAfterMs }) => Math.round(freeAfterMs)).sort((a, b) => a - b);
  const inTime = waits.every((wait) => wait <= limitMs);
  if (!inTime) process.exitCode = 1;
  console.log(`${name}${real ? "" : " (PGlite: set PAWL_TEST_POSTGRES_URL for a server)"}
  ${kills.length} of ${options.data.kills} kills were in runs that ended in the right state and repeated no saved call.
  ${kills.filter(({ savedCalls }) => savedCalls % AT_ONCE > 0).length} kills left a step with only some of its calls saved.
  ${runs.reduce((total, run) => total + run.repeats, 0)} calls in flight ran again, each under the same idempotency key.
  The thread was free after ${waits[waits.length >> 1]} ms (median), ${waits.at(-1)} ms at most: ${inTime ? "within" : "OVER"} ${limitMs} ms.`);
}
