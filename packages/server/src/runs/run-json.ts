import { failureFor, type Reader } from "../protocol/public-errors.ts";
import type { RunRecord } from "../tables/runs.ts";

/** A run as the protocol has it. */
export const runJson = (run: RunRecord, reader: Reader): object => ({
  run_id: run.id,
  thread_id: run.threadId,
  assistant_id: run.assistantId,
  status: run.status,
  error: failureFor(reader, run.failure) ?? null,
  cancel_reason: run.cancelReason ?? null,
  woken_by: run.woken?.cause ?? null,
  metadata: run.metadata,
  multitask_strategy: run.strategy,
  kwargs: run.request,
  created_at: new Date(run.createdAt),
  updated_at: new Date(run.updatedAt),
});
