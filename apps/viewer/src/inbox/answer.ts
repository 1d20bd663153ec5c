import { describeRefusal } from "../forms/refusals.ts";
import { reviewsIn } from "../interrupts/approvals.ts";
import { cameTooLate, decidedBy } from "../interrupts/decided.ts";
import type { Interrupt } from "../model/steps.ts";
import { type Client, threadPath } from "../server/client.ts";
import { settingsOf } from "../server/live-thread.ts";
import type { RunRecord } from "../server/resources.ts";
import { sendRun } from "../server/send-run.ts";
import { optionsFrom, readOptions } from "../thread/options.ts";
import type { InboxEntry } from "./use-inbox.ts";

/** What became of an interrupt, in a word and perhaps at more length. */
export interface Outcome {
  label: "Sent" | "Answered" | "Closed" | "Run failed";
  detail?: string;
}

const PAUSE_MS = { first: 150, most: 3000 };

async function endOf(client: Client, path: string, run: RunRecord, signal: AbortSignal): Promise<RunRecord> {
  let latest = run;
  for (let ms = PAUSE_MS.first; ["pending", "running"].includes(latest.status); ms = Math.min(2 * ms, PAUSE_MS.most)) {
    await new Promise((resolve) => setTimeout(resolve, ms));
    signal.throwIfAborted();
    latest = await client.send<RunRecord>("GET", `${path}/runs/${run.run_id}`);
  }
  return latest;
}

/**
 * Answers one interrupt by its id, with the settings that the thread's own page would send, and waits for the run to end.
 * It queues behind other answers. Throws if the answer was not taken and the interrupt may still be open.
 */
export async function answerInterrupt(
  client: Client,
  { thread_id: threadId, metadata }: InboxEntry,
  interrupt: Interrupt,
  { resume, onSent, signal }: { resume: Record<string, unknown>; onSent: () => void; signal: AbortSignal },
): Promise<Outcome> {
  const path = threadPath(threadId);
  const listRuns = (): Promise<RunRecord[]> => client.send("GET", `${path}/runs?limit=100`);
  const options = optionsFrom({}, settingsOf(await listRuns()) ?? {});
  const request = { ...readOptions({ schemas: {}, options }), command: { resume } };
  const assistant = (metadata.assistant_id ?? metadata.graph_id) as string;
  const sent = await sendRun(client, { threadId, assistant, queues: true }, request);
  onSent();
  const run = await endOf(client, path, sent, signal);
  if (cameTooLate(run) || run.error?.code === "INTERRUPT_EXPIRED") {
    const decided = decidedBy(await listRuns(), [interrupt]);
    return { label: "Closed", detail: decided ?? "That interrupt had already closed. This answer changed nothing." };
  }
  if (run.status === "success") return { label: "Answered" };
  const why = describeRefusal(
    run.error?.message ?? "The run was cancelled.",
    (index) => reviewsIn(interrupt)[index]?.name,
  );
  const { interrupts } = await client.send<{ interrupts: Record<string, { id: string }[]> }>("GET", path);
  if (Object.values(interrupts).some((open) => open.some(({ id }) => id === interrupt.id))) throw new Error(why);
  return run.error ? { label: "Run failed", detail: why } : { label: "Answered", detail: why };
}
