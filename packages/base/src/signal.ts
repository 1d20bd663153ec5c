import { setTimer } from "./platform/clock.ts";
import { allowAnyListeners } from "./platform/host.ts";

type Follower = (reason: unknown) => void;

/** Followers share one listener for each signal: a signal's own list costs linear time to add to, and warns past ten. */
const followers = new WeakMap<AbortSignal, Set<Follower>>();

function notify(this: AbortSignal): void {
  for (const follower of followers.get(this) ?? []) follower(this.reason);
}

function ignore(): void {}

/** Calls `follower` when `signal` aborts, at once if it already has. Returns the function that stops following. */
export function onAbort(signal: AbortSignal | undefined, follower: Follower): () => void {
  if (signal === undefined) return ignore;
  if (signal.aborted) {
    follower(signal.reason);
    return ignore;
  }
  const all = followers.get(signal) ?? new Set();
  if (all.size === 0) {
    followers.set(signal, all);
    signal.addEventListener("abort", notify);
  }
  all.add(follower);
  return () => {
    if (all.delete(follower) && all.size === 0) signal.removeEventListener("abort", notify);
  };
}

/** A controller that aborts when `parent` does, and whose signal takes any number of listeners. */
export function linkSignal(parent?: AbortSignal): { controller: AbortController; unlink: () => void } {
  const controller = new AbortController();
  allowAnyListeners(controller.signal);
  return { controller, unlink: onAbort(parent, (reason) => controller.abort(reason)) };
}

/** Waits, or rejects with the signal's reason. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const timer = setTimer(ms, () => {
      unfollow();
      resolve();
    });
    const unfollow = onAbort(signal, (reason) => {
      timer.cancel();
      reject(reason);
    });
  });
}

/** Returns the result of `work`, or undefined if it takes longer than `ms`. The work is not cancelled. */
export function waitAtMost<T>(ms: number, work: Promise<T> | undefined): Promise<T | undefined> {
  const timer = new AbortController();
  return Promise.race([work, sleep(ms, timer.signal).then(() => undefined)]).finally(() => timer.abort());
}
