import type { ReactNode } from "react";
import { linkOf } from "../model/span-link.ts";
import type { Span } from "../model/thread.ts";
import type { Navigation } from "../shell/route.ts";
import type { Position } from "../thread/position.ts";
import { Button } from "../ui/button.tsx";

const hasFailed = (span: Span): boolean => span.status === "failed" && !span.restarted;

/**
 * Where a task's failure began. A call or an inner task may fail and be handled, so the way down follows only an
 * error that the one above repeats.
 */
export function innermostFailure(span: Span): Span {
  const repeats = ({ error }: Span): boolean => error !== undefined && span.error?.message.includes(error.message) === true;
  const cause = span.children.findLast((child) => hasFailed(child) && repeats(child));
  return cause === undefined ? span : innermostFailure(cause);
}

/** Leads from a failed task to the row of its cause. */
export function FailureLink(props: { position: Position; task: Span; adjust: Navigation["adjust"] }): ReactNode {
  const show = (): void => props.adjust({ span: linkOf(props.position.thread, innermostFailure(props.task)) });
  return (
    <Button icon="timeline" onClick={show}>
      Show where
    </Button>
  );
}
