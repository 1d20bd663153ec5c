import { setImmediate } from "node:timers/promises";
import type { Backend } from "../backend/backend.ts";
import { changes } from "../queue/wakeups.ts";
import { noticeItems } from "./notice-items.ts";
import { wakeThreads } from "./wake-threads.ts";

/** Every process looks once a second, and sets a timer for a thread that is due sooner than this. */
const SOON_MS = 1500;

async function noticeAll(backend: Backend): Promise<void> {
  const { sleepers, draining } = backend;
  for (let items = await sleepers.unnoticed(0); items.length > 0 && !draining.aborted; ) {
    for (const id of new Set(items.map(({ threadId }) => threadId))) {
      const own = items.filter(({ threadId }) => threadId === id);
      await noticeItems(backend, id, own);
    }
    await wakeThreads(backend);
    // SQLite calls are synchronous, so yield, or many items would block requests.
    await setImmediate();
    items = await sleepers.unnoticed(items.at(-1)?.seq as number);
  }
}

/** Gives the time at which the next thread is due. */
async function wakeAll(backend: Backend): Promise<number | undefined> {
  for (;;) {
    const next = await backend.sleepers.earliest();
    if (next === undefined || next > Date.now() || backend.draining.aborted) return next;
    if ((await wakeThreads(backend)).length === 0) return undefined;
    await setImmediate();
  }
}

/** Until the process stops, wakes the threads whose time has come, or to which any process has sent what they wait for. */
export async function keepWaking(backend: Backend): Promise<void> {
  const { wakeups, draining, settings } = backend;
  let timer: NodeJS.Timeout | undefined;
  for await (const _ of changes(wakeups, "sleepers", draining)) {
    clearTimeout(timer);
    await noticeAll(backend).catch(settings.onError);
    const next = await wakeAll(backend).catch(settings.onError);
    const delay = typeof next === "number" ? next - Date.now() : SOON_MS;
    if (delay < SOON_MS) timer = setTimeout(() => wakeups.wake("sleepers"), Math.max(0, delay) + 1).unref();
  }
  clearTimeout(timer);
}

/**
 * Processes a thread's inbox at once. `runCount` is its number of runs before the item was sent. Returns the id of the
 * run that is under way, or that any process has started since.
 */
export async function wakeNow(backend: Backend, threadId: string, runCount: number): Promise<string | undefined> {
  const { runs, sleepers } = backend;
  const [going] = await runs.unfinishedOf(threadId);
  if (going !== undefined) return going;
  const items = await sleepers.unnoticedOf(threadId);
  if (items.length > 0) await noticeItems(backend, threadId, items);
  return ((await wakeThreads(backend, threadId))[0] ?? (await runs.after(threadId, runCount))[0])?.id;
}
