import { errorText, withRetries } from "@pawl/base";
import { type RetryPolicy, retryDelay } from "@pawl/graph";
import { ModelCallError } from "@pawl/models";
import { InvalidToolCallError, isFatalError, ToolInputParsingException, UnknownToolError } from "@pawl/tools";
import { checkKeys } from "../../check-options.ts";
import { AgentOptionError } from "../../errors.ts";

/** When, and how soon, a failed call is made again. */
export interface RetryOptions {
  /** Attempts after the first. 2 by default. */
  maxRetries?: number;
  /** A test, or a list of error classes. By default every error but cancellations and most 4xx. */
  retryOn?: ((error: Error) => boolean) | readonly (abstract new (...args: never[]) => Error)[];
  /** The first wait. 1,000 by default. */
  initialDelayMs?: number;
  /** What each further wait is multiplied by. 2 by default; 0 keeps the wait the same. */
  backoffFactor?: number;
  /** The longest wait, before jitter. 60,000 by default. */
  maxDelayMs?: number;
  /** Whether to lengthen each wait at random. True by default. */
  jitter?: boolean;
  /** After the last attempt: `"continue"` (the default) puts the error in a message, `"error"` fails the run, and a function gives the message's text. */
  onFailure?: "continue" | "error" | ((error: Error) => string);
}

/** The last error of a call, and how often the call was made. */
export interface Failure {
  readonly error: Error;
  readonly attempts: number;
}

const NUMBERS = ["maxRetries", "initialDelayMs", "backoffFactor", "maxDelayMs"] as const;

/** Checks the options of a retry middleware, which takes `more` besides these. */
export function retryPolicyOf(owner: string, options: RetryOptions, more: string[] = []): RetryPolicy {
  checkKeys(owner, options, [...NUMBERS, "retryOn", "jitter", "onFailure", ...more]);
  const { maxRetries = 2, initialDelayMs = 1000, backoffFactor = 2, maxDelayMs = 60_000 } = options;
  const { jitter, retryOn, onFailure = "continue" } = options;
  const wrong = NUMBERS.find((option) => !((options[option] ?? 0) >= 0));
  if (wrong) throw new AgentOptionError(wrong, `${owner} needs a number from 0 up as ${wrong}.`);
  if (typeof onFailure !== "function" && onFailure !== "continue" && onFailure !== "error") {
    throw new AgentOptionError("onFailure", `${owner} needs "continue", "error" or a function as onFailure.`);
  }
  return {
    maxAttempts: maxRetries + 1,
    initialInterval: initialDelayMs,
    backoffFactor: backoffFactor || 1,
    maxInterval: maxDelayMs,
    jitter,
    retryOn: typeof retryOn === "object" ? (error) => retryOn.some((kind) => error instanceof kind) : retryOn,
  };
}

/** Errors that retrying the same request cannot fix. */
const MISTAKES = [ToolInputParsingException, UnknownToolError, InvalidToolCallError, AgentOptionError];

/** Whether an error is a call's own failure, rather than an interrupt, a cancellation or a mistake, and may be retried. */
export const isFailure = (error: unknown, signal: AbortSignal): boolean =>
  !signal.aborted &&
  !isFatalError(error) &&
  !(error instanceof ModelCallError && error.mayHaveActed) &&
  !MISTAKES.some((kind) => error instanceof kind);

/** Retries a call until it succeeds. When `policy` allows no more attempts, returns the result of `giveUp`. */
export async function retryCall<Result>(
  policy: RetryPolicy,
  signal: AbortSignal,
  call: () => Promise<Result>,
  giveUp: (failure: Failure) => Result,
): Promise<Result> {
  let last: Failure | undefined;
  function delayAfter(thrown: unknown, attempts: number): number | undefined {
    if (!isFailure(thrown, signal)) return undefined;
    const error = thrown instanceof Error ? thrown : new Error(errorText(thrown), { cause: thrown });
    const delay = retryDelay(policy, attempts, error);
    const asked = (error instanceof ModelCallError && error.retryAfterMs) || 0;
    if (delay !== undefined && asked <= (policy.maxInterval as number)) return Math.max(delay, asked);
    last = { error, attempts };
    return undefined;
  }
  try {
    return await withRetries(call, { delayAfter, signal });
  } catch (error) {
    if (last === undefined) throw error;
    return giveUp(last);
  }
}

/** Says that `subject` failed, and why. */
export const failureText = (subject: string, { error, attempts }: Failure): string =>
  `${subject} failed after ${attempts} ${attempts === 1 ? "attempt" : "attempts"}: ${errorText(error)}`;
