import {
  checkOptions,
  GraphValueError,
  type PricedUsage,
  type PriceTable,
  priceUsage,
  quote,
  type Usage,
} from "@pawl/base";
import type { Checkpointer } from "../checkpoint/checkpointer.ts";
import type { SavedCheckpoint } from "../checkpoint/saved.ts";
import { latestUsage, usageOfRows } from "../checkpoint/saved-usage.ts";
import type { ConfiguredGraph, RunConfig } from "../runtime/config.ts";
import { addressOf } from "./read-state.ts";

/** Options of `getUsage`. */
export interface UsageOptions {
  /** Without a price for each model that was used, the cost is null. */
  prices?: PriceTable | undefined;
  /** Counts only the run that was given this `runId` or `idempotencyKey`. */
  runId?: string | undefined;
}

const PAGE_SIZE = 20;

/** A thread's token usage. With `runId`, that run's usage, provided that no other run has followed it. */
export async function usageAtHead(checkpointer: Checkpointer, threadId: string, runId?: string): Promise<Usage> {
  const head = await checkpointer.get(threadId, "");
  const usage = head && latestUsage(head, runId);
  return usageOfRows(runId === undefined ? usage?.thread : usage?.run);
}

const wasSavedBy = ({ checkpoint, log }: SavedCheckpoint, runId: string): boolean =>
  checkpoint.runId === runId || log.some((record) => record.kind === "resumed" && record.runId === runId);

async function usageOfRun(checkpointer: Checkpointer, threadId: string, runId: string): Promise<Usage> {
  for (let before: string | undefined; ; ) {
    const page = await checkpointer.list(threadId, "", { before, limit: PAGE_SIZE });
    for (const saved of page) {
      const usage = latestUsage(saved, runId);
      if (usage !== undefined || wasSavedBy(saved, runId)) return usageOfRows(usage?.run);
    }
    if (page.length < PAGE_SIZE) break;
    before = page.at(-1)?.checkpoint.id;
  }
  throw new GraphValueError("RUN_NOT_FOUND", `The thread has nothing of run ${quote(runId)}. It may have been pruned.`);
}

/** See `CompiledStateGraph.getUsage`. */
export async function getUsage(graph: ConfiguredGraph, config: RunConfig, options: UsageOptions): Promise<PricedUsage> {
  checkOptions(options, ["prices", "runId"], "getUsage");
  const { checkpointer, threadId } = addressOf(graph, config);
  const { prices, runId } = options;
  const usage = runId === undefined ? usageAtHead(checkpointer, threadId) : usageOfRun(checkpointer, threadId, runId);
  return priceUsage(await usage, prices);
}
