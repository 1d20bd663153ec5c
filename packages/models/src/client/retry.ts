import { withRetries } from "@pawl/base";
import { ModelCallError } from "./errors.ts";

const FIRST_DELAY_MS = 500;
const MAX_BACKOFF_MS = 8_000;
/** A provider that asks for a longer wait than this fails the call, so that the caller decides. */
const MAX_RETRY_AFTER_MS = 60_000;

/** The wait that a response asks for, in `retry-after-ms` or in `Retry-After` (seconds or a date). */
export function retryAfterMs(headers: Record<string, unknown>): number | undefined {
  const [exact, standard] = [headers["retry-after-ms"], headers["retry-after"]];
  const candidates = [
    exact ? Number(exact) : Number.NaN,
    standard ? Number(standard) * 1000 : Number.NaN,
    Date.parse(String(standard)) - Date.now(),
  ];
  const delay = candidates.find(Number.isFinite);
  return delay === undefined ? undefined : Math.max(0, delay);
}

interface RetryOptions {
  maxRetries: number;
  signal: AbortSignal | undefined;
  /** False once a listener has seen tokens, which a second attempt would repeat. */
  mayRepeat(): boolean;
  onRetry(error: unknown, delayMs: number): void;
}

/** Retries a call after a temporary failure, waiting as long as the provider asks. */
export function withModelRetries<T>(call: () => Promise<T>, options: RetryOptions): Promise<T> {
  function delayAfter(error: unknown, attempt: number): number | undefined {
    const mayPass = error instanceof ModelCallError && error.retryable;
    if (!mayPass || attempt > options.maxRetries || !options.mayRepeat()) return undefined;
    const backoff = Math.min(FIRST_DELAY_MS * 2 ** (attempt - 1), MAX_BACKOFF_MS) * (1 - Math.random() / 4);
    const delay = error.retryAfterMs ?? backoff;
    if (delay > MAX_RETRY_AFTER_MS) return undefined;
    options.onRetry(error, delay);
    return delay;
  }
  return withRetries(() => call(), { delayAfter, signal: options.signal });
}
