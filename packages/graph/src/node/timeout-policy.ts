import { GraphValueError, MAX_DELAY_MS } from "@pawl/base";

/** How long one attempt of a node may take, in milliseconds. */
export interface TimeoutPolicy {
  /** The limit on the whole attempt. */
  runTimeout?: number;
  /** The limit on the time without progress. */
  idleTimeout?: number;
  /** What counts as progress: any token, `writer` call or heartbeat ("auto", the default), or heartbeats alone. */
  refreshOn?: "auto" | "heartbeat";
}

/** Refuses a time that a timer cannot wait. */
export function checkDelay(subject: string, ms: number | undefined): void {
  if (ms === undefined || (ms > 0 && ms <= MAX_DELAY_MS)) return;
  throw new GraphValueError("INVALID_OPTION", `${subject} must be from 1 to ${MAX_DELAY_MS} ms, not ${ms}.`);
}

/** Checks a node's `timeout` option. */
export function toTimeoutPolicy(timeout: number | TimeoutPolicy | undefined): TimeoutPolicy | undefined {
  if (timeout === undefined) return undefined;
  const policy = typeof timeout === "object" ? timeout : { runTimeout: timeout };
  for (const limit of [policy.runTimeout, policy.idleTimeout]) checkDelay("A timeout", limit);
  return policy;
}
