import { type Fields, fieldsOf, stringOf } from "@pawl/base";
import { ModelCallError } from "./errors.ts";
import { retryAfterMs } from "./retry.ts";

/** The kinds and codes of error inside a stream that stand for a rate limit or a busy server. */
const PASSING_ERRORS =
  /overloaded|rate_limit|server_?error|api_error|throttling|internalServer|unavailable|modelStreamError|\b(429|5\d\d)\b/i;

/** Providers throw errors with HTTP fields, and report those inside a stream as objects, some of them nested. */
export function toCallError(cause: unknown, label: string): ModelCallError {
  const outer = fieldsOf(cause);
  const inner = fieldsOf(outer.error);
  const fields: Fields = { ...outer, name: outer.name, message: outer.message, ...inner, ...fieldsOf(inner.error) };
  const { message, name, type, code, status } = fields;
  return new ModelCallError(label, stringOf(message) ?? String(cause), {
    status: outer.statusCode as number | undefined,
    retryable: (outer.isRetryable as boolean | undefined) ?? PASSING_ERRORS.test(`${name} ${type} ${code} ${status}`),
    retryAfterMs: retryAfterMs(fieldsOf(outer.responseHeaders)),
    cause,
  });
}
