import type { Span } from "./thread.ts";

const hasFailed = (span: Span): boolean =>
  span.status === "failed" && span.error !== undefined && !span.restarted && !span.handled;

/**
 * Where a task's failure began. A call or an inner task may fail and be handled, so the way down follows only an
 * error that the one above repeats, or one after which nothing else started.
 */
export function innermostFailure(span: Span): Span {
  const failed = span.children.filter(hasFailed);
  const cause =
    failed.findLast(({ error }) => error?.message && span.error?.message.includes(error.message)) ??
    failed.find((child) => child === span.children.at(-1));
  return cause === undefined ? span : innermostFailure(cause);
}
