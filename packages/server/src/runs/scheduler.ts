import type { Sql } from "@pawl/storage";
import type { Backend } from "../backend/backend.ts";
import { RequestError } from "../protocol/errors.ts";
import { changes } from "../queue/wakeups.ts";
import type { CronRecord } from "../tables/crons.ts";
import { isOutage } from "../tables/outage.ts";
import { startRun } from "./start.ts";
import { currentUser } from "./unattended-runs.ts";

/** How long a process that lacks a cron's graph leaves a due run for other processes to start. */
const LEAVE_MS = 60_000;

/** The schedule moves on in the transaction that records its run, so each time gives one run however many processes try. */
async function fire(backend: Backend, cron: CronRecord): Promise<void> {
  const { crons, db, settings } = backend;
  const { id, threadId, body } = cron;
  async function precondition(tx: Sql): Promise<void> {
    if (!(await crons.advance(tx, cron))) throw new RequestError(409, "CRON_FIRED", "Another process was first.");
  }
  try {
    const user = await currentUser(settings, cron.user);
    const metadata = { ...body.metadata, cron_id: id };
    await startRun(backend, { threadId, user, body: { ...body, metadata }, precondition });
  } catch (error) {
    if (isOutage(error)) throw error;
    // A run that is refused is skipped, so that it does not come up again every second.
    const skipped = await db.transaction("write", (tx) => crons.advance(tx, cron));
    if (skipped && (error as RequestError).code !== "THREAD_BUSY") settings.onError(error);
  }
}

async function hasGraphOf({ assistants, settings }: Backend, { body, user }: CronRecord): Promise<boolean> {
  const assistant = await assistants.get(body.assistant_id, user?.identity);
  return assistant !== undefined && settings.graphs.has(assistant.graphId);
}

/** Until the process stops, starts the runs of schedules as they come due. Times that were missed give one run together. */
export async function keepSchedules(backend: Backend): Promise<void> {
  const { crons, wakeups, draining, settings } = backend;
  let leftSince = new Map<string, number>();
  for await (const _ of changes(wakeups, "crons", draining)) {
    try {
      const left = new Map<string, number>();
      for (const cron of await crons.due()) {
        if (draining.aborted) break;
        const key = `${cron.id} ${cron.nextAt}`;
        const since = leftSince.get(key) ?? Date.now();
        if (Date.now() - since < LEAVE_MS && !(await hasGraphOf(backend, cron))) left.set(key, since);
        else await fire(backend, cron);
      }
      leftSince = left;
    } catch (error) {
      settings.onError(error);
    }
  }
}
