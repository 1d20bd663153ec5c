import { checkCount, fieldsOf, GraphValueError, type Loose, warn } from "@pawl/base";
import { InvalidUpdateError, ReplayError, StateMutationError, UnknownNodeError } from "../errors.ts";
import { isGraphBubbleUp } from "./bubble-up.ts";

/** When, and how soon, to try again after an error. Times are in milliseconds. */
export interface RetryPolicy {
  /** Counts the first attempt. 3 by default. */
  maxAttempts?: number;
  /** The wait before the second attempt. 500 by default. */
  initialInterval?: number;
  /** What each further wait is multiplied by. 2 by default. */
  backoffFactor?: number;
  /** The longest wait. 128,000 by default. */
  maxInterval?: number;
  /** Whether to lengthen each wait at random, by up to its own length or a second. True by default. */
  jitter?: boolean;
  /**
   * Whether to retry an error. By default all are retried except cancellations, programming errors and most 4xx
   * responses.
   */
  retryOn?: (error: Loose[string]) => boolean;
  /** Whether to emit a process warning for each retry. False by default. */
  logWarning?: boolean;
}

const FINAL_STATUSES = new Set([400, 401, 402, 403, 404, 405, 406, 407, 409]);
const MISTAKES = [GraphValueError, InvalidUpdateError, StateMutationError, UnknownNodeError];

function isTransient(thrown: unknown): boolean {
  if (MISTAKES.some((kind) => thrown instanceof kind)) return false;
  const error = Object(thrown) as Loose;
  if (error.name === "AbortError" || error.code === "ECONNABORTED") return false;
  if (error.error?.code === "insufficient_quota" || error.name === "ContextOverflowError") return false;
  return !FINAL_STATUSES.has(Number(error.response?.status ?? error.status ?? error.statusCode));
}

/** Refuses a policy that cannot work. */
export function checkRetryPolicy(policy: RetryPolicy): RetryPolicy {
  checkCount("maxAttempts", policy.maxAttempts);
  for (const option of ["initialInterval", "backoffFactor", "maxInterval"] as const) {
    if ((policy[option] ?? 0) >= 0) continue;
    throw new GraphValueError("INVALID_OPTION", `${option} must be a number from 0 up, not ${policy[option]}.`);
  }
  return policy;
}

/** How long to wait after attempt number `attempt` threw; undefined if there is to be no other. */
export function retryDelay(policy: RetryPolicy | undefined, attempt: number, error: unknown): number | undefined {
  if (policy === undefined || isGraphBubbleUp(error) || error instanceof ReplayError) return undefined;
  const { maxAttempts = 3, initialInterval = 500, backoffFactor = 2, maxInterval = 128_000, jitter = true } = policy;
  // A model call that carried an approval may have had its effect.
  if (fieldsOf(error).mayHaveActed === true) return undefined;
  if (attempt >= maxAttempts || !(policy.retryOn ?? isTransient)(error)) return undefined;
  const interval = Math.min(maxInterval, initialInterval * backoffFactor ** (attempt - 1));
  if (policy.logWarning) warn(`Retrying after attempt ${attempt}: ${String(error)}`);
  return jitter ? interval + Math.random() * Math.min(interval, 1000) : interval;
}
