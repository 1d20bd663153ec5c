import assert from "node:assert/strict";
import fc from "fast-check";
import type { Checkpointer } from "pawl";
import { Ledger } from "./ledger.ts";
import { startWorker } from "./processes.ts";
import { INVOICES, payInvoices } from "./programs.ts";

/** A kill comes `delayMs` after a worker's nth report, or its start for 0, or at the latest once it is stuck. */
export interface Moment {
  reports: number;
  delayMs: number;
}

export function randomMoments(count: number, seed: number): Moment[] {
  const moment = fc.record({ reports: fc.nat(2 * INVOICES), delayMs: fc.nat(8) });
  return fc.sample(moment, { numRuns: count, seed, unbiased: true });
}

/** Gives the time of the kill. */
async function killAt({ reports, delayMs }: Moment, database: string, thread: string, ledger: Ledger): Promise<number> {
  const worker = await startWorker({ database, thread });
  let killedAt = 0;
  function kill(): void {
    killedAt ||= performance.now();
    worker.kill();
  }
  // Opening the database and saving the input take longer than a step does.
  if (reports === 0) setTimeout(kill, 10 * delayMs);
  const outcome = await worker.go((report, count) => {
    const stuck = report.kind === "started" && report.invoice === INVOICES - 1;
    if (stuck || count === reports) setTimeout(kill, delayMs);
  });
  for (const report of outcome.reports) ledger.note(report);
  assert.equal(outcome.signal, "SIGKILL");
  return killedAt;
}

/** Kills a process on the thread at each moment in turn, finishes the run in this one, and checks every guarantee. */
export async function killedRun(saver: Checkpointer, database: string, thread: string, moments: Moment[]) {
  const ledger = new Ledger();
  const kills: { freeAfterMs: number; savedCalls: number }[] = [];
  for (const moment of moments) {
    const killedAt = await killAt(moment, database, thread, ledger);
    const lease = await saver.acquire(thread, { onBusy: "wait" });
    const freeAfterMs = performance.now() - killedAt;
    await ledger.readBack(saver, thread);
    await lease.release();
    kills.push({ freeAfterMs, savedCalls: ledger.saved.size });
  }
  ledger.settle(await payInvoices(saver, thread, (report) => ledger.note(report)));
  return { kills, repeats: ledger.repeats };
}
