import { type ReactNode, useState } from "react";
import { linkedSpan } from "../model/span-link.ts";
import type { Thread } from "../model/thread.ts";
import type { Navigation, Route } from "../shell/route.ts";
import { Button } from "../ui/button.tsx";
import { Empty } from "../ui/notice.tsx";
import { threadIn } from "./position.ts";

function missingFrom(outermost: Thread, { inside, step, fork, span }: Route): string | undefined {
  const thread = threadIn(outermost, inside);
  if (inside !== undefined && (thread === outermost || thread.head === undefined)) return "inner graph";
  if (step !== undefined) return thread.steps.has(step) ? undefined : "step";
  if (span !== undefined) return linkedSpan(thread, span) ? undefined : "task or call";
  return fork === undefined || thread.steps.has(fork) ? undefined : "fork";
}

/** What the address names that the thread does not have. A run that is being read again may lack it for a moment. */
export function useMissingLinkTarget(thread: Thread, route: Route): string | undefined {
  const [found] = useState(() => ({ link: "" }));
  const link = [route.inside, route.step, route.fork, route.span].join(" ");
  const missing = missingFrom(thread, route);
  if (missing === undefined) found.link = link;
  return found.link === link && thread.running.size > 0 ? undefined : missing;
}

/** Stands in for the views when a link leads nowhere, as any other step could be taken for the one that was meant. */
export function UnknownLink({ missing, navigation }: { missing: string; navigation: Navigation }): ReactNode {
  const { inside: _inside, step: _step, fork: _fork, span: _span, ...rest } = navigation.route;
  const action = <Button onClick={() => navigation.go(rest)}>Show the latest step</Button>;
  return (
    <Empty icon="search" title={`There is no such ${missing} here`} action={action}>
      The link may be cut short or meant for another thread, or older steps may have been pruned.
    </Empty>
  );
}
