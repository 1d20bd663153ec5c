import { setTimeout as delay } from "node:timers/promises";

/** Only a run that is stuck should ever get this far. */
const DEADLINE_MS = 180_000;

/** Gives the first truthy result of `look`. A throw counts as "not yet". */
export async function until<T>(what: string, look: () => T | Promise<T>): Promise<NonNullable<T>> {
  const deadline = performance.now() + DEADLINE_MS;
  let cause: unknown;
  while (performance.now() < deadline) {
    try {
      const found = await look();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
    await delay(100);
  }
  throw new Error(`Gave up waiting until ${what}.`, { cause });
}
