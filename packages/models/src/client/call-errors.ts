import { type Fields, fieldsOf, stringOf } from "@pawl/base";
import { ModelCallError } from "./errors.ts";
import { retryAfterMs } from "./retry.ts";

/** The kinds and codes of error inside a stream that stand for a rate limit or a busy server. */
const PASSING_ERRORS =
  /overloaded|rate_limit|server_?error|api_error|throttling|internalServer|unavailable|modelStreamError|\b(429|5\d\d)\b/i;

/** How the AI SDK's openai-compatible provider words a connection that closed early. */
const ENDED_EARLY = /stream ended without a finish reason/;

/** The error of a Responses API reply whose status is "failed". It comes with a 200, which the AI SDK calls a 400. */
function failureIn(body: unknown): Fields | undefined {
  try {
    const { status, error } = fieldsOf(JSON.parse(String(body)));
    return status === "failed" ? { error } : undefined;
  } catch {
    return undefined;
  }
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
