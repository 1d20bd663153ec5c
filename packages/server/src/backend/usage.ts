import { type PricedUsage, priceUsage, sumUsage } from "@pawl/base";
import { usageAtHead } from "@pawl/graph";
import { isUnfinished, type RunRecord } from "../tables/runs.ts";
import { UsageColumns } from "../tables/usage-columns.ts";
import type { Backend } from "./backend.ts";

/** What a thread has used, with the runs that were rolled back, which were paid for all the same. */
export async function usageOfThread({ db, saver, settings }: Backend, threadId: string): Promise<PricedUsage> {
  const parts = [await usageAtHead(saver, threadId), await new UsageColumns(db).rolledBack(db, threadId)];
  return priceUsage(sumUsage(parts), settings.prices);
}

/** What a run has used, in all its attempts. Until it ends, only its thread knows. */
export async function usageOfRun({ db, saver, settings }: Backend, run: RunRecord): Promise<PricedUsage> {
  const usage = isUnfinished(run.status)
    ? usageAtHead(saver, run.threadId, run.id)
    : new UsageColumns(db).ofRun(run.id);
  return priceUsage(await usage, settings.prices);
}
