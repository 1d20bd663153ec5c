import { v7 } from "uuid";
import { type Client, RefusedError, threadPath } from "./client.ts";
import type { RunRecord, RunRequest } from "./resources.ts";

/** For each thread, the last request whose reply never came, and the key that it had. */
const unconfirmed = new Map<string, { asked: string; key: string }>();

const printOf = ({ input, command, checkpoint_id }: RunRequest): string =>
  JSON.stringify([input, command, checkpoint_id]);

/** Whether this request was sent to a thread before, and its reply never came. */
export const isUnconfirmed = (threadId: string, request: RunRequest): boolean =>
  unconfirmed.get(threadId)?.asked === printOf(request);

/** How a run is sent. */
export interface Sending {
  threadId: string;
  assistant: string;
  /** Whether the run makes its thread. A request that is refused then leaves none behind. */
  creates?: boolean;
  /** Whether it waits for a run that is under way, which would otherwise refuse it. */
  queues?: boolean;
  /** Requests with the same key start one run, from whichever page they come. */
  key?: string;
  /** The latest run that the page has checked, or null for none. The server refuses the request if there is a later one. */
  after?: string | null;
}

/** Starts a run. If its reply is lost, sending the same again gives the run that it started, if any. */
export async function sendRun(client: Client, sending: Sending, request: RunRequest): Promise<RunRecord> {
  const { threadId, assistant, creates } = sending;
  const asked = printOf(request);
  const earlier = unconfirmed.get(threadId);
  const key = sending.key ?? (earlier?.asked === asked ? earlier.key : v7());
  try {
    const run = await client.send<RunRecord>("POST", `${threadPath(threadId)}/runs`, {
      ...request,
      assistant_id: assistant,
      stream_mode: ["trace"],
      multitask_strategy: sending.queues ? "enqueue" : "reject",
      if_not_exists: creates ? "create" : "reject",
      idempotency_key: key,
      if_latest_run: sending.after,
    });
    unconfirmed.delete(threadId);
    return run;
  } catch (cause) {
    // A proxy's own error says nothing of what the server did.
    if (cause instanceof RefusedError && cause.status < 500) throw cause;
    unconfirmed.set(threadId, { asked, key });
    const advice = "This may have arrived all the same. Sending it again will not run it twice.";
    throw new Error(`${(cause as Error).message} ${advice}`, { cause });
  }
}
