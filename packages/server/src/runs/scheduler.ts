import type { Sql } from "@pawl/storage";
import type { Backend } from "../backend/backend.ts";
import { RequestError } from "../protocol/errors.ts";
import { changes } from "../queue/wakeups.ts";
import type { CronRecord } from "../tables/crons.ts";
import { isOutage } from "../tables/outage.ts";
import { startRun } from "./start.ts";

/** The schedule moves on in the transaction that records its run, so each time gives one run however many processes try. */
async function fire(backend: Backend, cron: CronRecord): Promise<void> {
  const { crons, db, settings } = backend;
  const { id, threadId, user, body } = cron;
  async function precondition(tx: Sql): Promise<void> {
    if (!(await crons.advance(tx, cron))) throw new RequestError(409, "CRON_FIRED", "Another process was first.");
  }
  try {
    const metadata = { ...body.metadata, cron_id: id };
    await startRun(backend, { threadId, user, body: { ...body, metadata }, precondition });
  } catch (error) {
    if (isOutage(error)) throw error;
    // A run that is refused is skipped, so that it does not come up again every second.
    const skipped = await db.transaction("write", (tx) => crons.advance(tx, cron));
    if (skipped && (error as RequestError).code !== "THREAD_BUSY") settings.onError(error);
  }
}

/** Until the process stops, starts the runs of schedules as they come due. Times that were missed give one run together. */
export async function keepSchedules(backend: Backend): Promise<void> {
  const { crons, wakeups, draining, settings } = backend;
  for await (const _ of changes(wakeups, "crons", draining)) {
    try {
      for (const cron of await crons.due()) if (!draining.aborted) await fire(backend, cron);
    } catch (error) {
      settings.onError(error);
    }
  }
}
