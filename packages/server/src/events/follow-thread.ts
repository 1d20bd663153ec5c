import type { Backend } from "../backend/backend.ts";
import { changes, threadTopic } from "../queue/wakeups.ts";
import { retryThroughOutage } from "../tables/outage.ts";
import type { RunRecord } from "../tables/runs.ts";

/**
 * Yields a thread's runs in order, starting after the position `after` (see `EventLog.positionBefore`), and waits for
 * more until `signal` aborts or the thread is deleted. `followRun` gives each run's events. The thread need not exist
 * yet.
 */
export async function* followThread(
  backend: Backend,
  { threadId, owner }: { threadId: string; owner: string | undefined },
  after: number,
  signal: AbortSignal,
): AsyncGenerator<RunRecord> {
  const { runs, directory, wakeups } = backend;
  const read = <T>(work: () => Promise<T>): Promise<T> => retryThroughOutage(work, signal);
  let position = after;
  let createdAt: number | undefined;
  for await (const _ of changes(wakeups, threadTopic(threadId), signal)) {
    while (!signal.aborted) {
      const [next, later] = await read(() => runs.after(threadId, position));
      // Read the thread after its runs, so that no run is shown from a thread that another owner has since created with
      // this id.
      const thread = await read(() => directory.get(threadId, owner));
      if (createdAt !== undefined && thread?.createdAt !== createdAt) return;
      createdAt = thread?.createdAt;
      if (thread === undefined || next === undefined) break;
      position = next.position;
      const run = await read(() => runs.get(next.id));
      // A run that was cancelled in the queue has nothing to show between two others.
      if (run !== undefined && !(run.status === "interrupted" && run.attempts === 0 && later)) yield run;
    }
  }
}
