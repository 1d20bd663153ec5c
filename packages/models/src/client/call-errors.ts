import { type Fields, fieldsOf, type Loose, stringOf } from "@pawl/base";
import type { UsageMetadata } from "@pawl/messages";
import { ModelCallError } from "./errors.ts";
import { retryAfterMs } from "./retry.ts";

/** The types and codes of in-stream errors that mean a rate limit or an overloaded server. */
const PASSING_ERRORS =
  /overloaded|rate_limit|server_?error|api_error|throttling|internalServer|unavailable|modelStreamError|\b(429|5\d\d)\b/i;

/** How the AI SDK's openai-compatible provider words a connection that closed early. */
const ENDED_EARLY = /stream ended without a finish reason/;

/**
 * The error of a Responses API reply whose status is "failed". It arrives with HTTP 200, which the AI SDK reports as
 * 400.
 */
function failureIn(body: unknown): Fields | undefined {
  try {
    const { status, error, usage } = fieldsOf(JSON.parse(String(body)));
    return status === "failed" ? { error, usage } : undefined;
  } catch {
    return undefined;
  }
}

/** The tokens that such a reply used. Undefined for any other failure. */
export function usageOfFailure(cause: unknown): UsageMetadata | undefined {
  const { input_tokens, output_tokens, total_tokens, ...details } = fieldsOf(
    failureIn(fieldsOf(cause).responseBody)?.usage,
  ) as Loose;
  if (input_tokens === undefined) return undefined;
  const input_token_details = { cache_read: details.input_tokens_details?.cached_tokens };
  const output_token_details = { reasoning: details.output_tokens_details?.reasoning_tokens };
  return { input_tokens, output_tokens, total_tokens, input_token_details, output_token_details };
}

/** Providers throw errors with HTTP fields, and report those inside a stream as objects, some of them nested. */
export function toCallError(cause: unknown, label: string): ModelCallError {
  const outer = failureIn(fieldsOf(cause).responseBody) ?? fieldsOf(cause);
  const inner = fieldsOf(outer.error);
  const fields: Fields = { ...outer, name: outer.name, message: outer.message, ...inner, ...fieldsOf(inner.error) };
  const { message, name, type, code, status } = fields;
  const mayPass = PASSING_ERRORS.test(`${name} ${type} ${code} ${status}`) || ENDED_EARLY.test(String(message));
  return new ModelCallError(label, stringOf(message) ?? String(cause), {
    status: outer.statusCode as number | undefined,
    retryable: (outer.isRetryable as boolean | undefined) ?? mayPass,
    retryAfterMs: retryAfterMs(fieldsOf(outer.responseHeaders)),
    cause,
  });
}
