import type * as Node from "../timers.ts";
import { keepContext } from "./async-context.ts";

export const startTimer: typeof Node.startTimer = (ms, callback) => {
  const bound = keepContext(callback);
  let timeout: ReturnType<typeof setTimeout> | undefined = setTimeout(bound, ms);
  return {
    cancel() {
      clearTimeout(timeout);
      timeout = undefined;
    },
    restart() {
      if (timeout === undefined) return;
      clearTimeout(timeout);
      timeout = setTimeout(bound, ms);
    },
  };
};

export const yieldToHost: typeof Node.yieldToHost = () => new Promise((resolve) => setTimeout(resolve, 0));

/** The web has no hook for the end of the microtask queue, so this outlasts a chain of so many promise callbacks. */
const LONGEST_CHAIN = 1000;

export const afterMicrotasks: typeof Node.afterMicrotasks = async () => {
  for (let turn = 0; turn < LONGEST_CHAIN; turn++) await undefined;
};
