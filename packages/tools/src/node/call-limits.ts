import { linkSignal, sleep } from "@pawl/base";
import { ToolTimeoutError } from "../errors.ts";

/** Runs `job` for every item, at most `limit` at a time, and waits for all of them whatever happens. */
export async function settleAll<Item, Result>(
  items: readonly Item[],
  limit: number,
  job: (item: Item) => Promise<Result>,
): Promise<PromiseSettledResult<Result>[]> {
  const settled = new Array<PromiseSettledResult<Result>>(items.length);
  let next = 0;
  async function work(): Promise<void> {
    while (next < items.length) {
      const index = next++;
      try {
        settled[index] = { status: "fulfilled", value: await job(items[index] as Item) };
      } catch (reason) {
        settled[index] = { status: "rejected", reason };
      }
    }
  }
  const workers = Math.min(limit, items.length);
  await (workers === 1 ? work() : Promise.all(Array.from({ length: workers }, work)));
  return settled;
}

/** Gives `job` a signal of its own, and stops waiting for it when `timeout` passes or `parent` aborts. */
export async function withTimeout<Result>(
  toolName: string,
  timeout: number,
  parent: AbortSignal | undefined,
  job: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const { controller, unlink } = linkSignal(parent);
  const { signal } = controller;
  const finished = new AbortController();
  sleep(timeout, finished.signal).then(
    () => controller.abort(new ToolTimeoutError(toolName, timeout)),
    () => undefined,
  );
  try {
    return await new Promise<Result>((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason), { once: true });
      job(signal).then(resolve, reject);
    });
  } finally {
    finished.abort("finished");
    unlink();
  }
}
