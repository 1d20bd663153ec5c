import { onTestFinished } from "vitest";
import { setClock, systemClock } from "../../packages/base/src/index.ts";

/** Makes the engine's waits a hundred times shorter for the running test. */
export function hurryClock(): void {
  setClock({ ...systemClock, setTimer: (ms, callback) => systemClock.setTimer(ms / 100, callback) });
  onTestFinished(() => setClock(systemClock));
}

/** A saver whose next commit fails, unsaved, once `failNext` has been called. */
export function failingSaver(saver) {
  let fails = false;
  return {
    failNext: () => {
      fails = true;
    },
    get: (...args) => saver.get(...args),
    list: (...args) => saver.list(...args),
    async acquire(...args) {
      const lease = await saver.acquire(...args);
      const commit = () => {
        if (!fails) return lease.commit();
        fails = false;
        throw new Error("disk full");
      };
      return { stage: (entries) => lease.stage(entries), commit, release: () => lease.release() };
    },
  };
}
