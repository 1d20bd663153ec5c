import type { ReactNode } from "react";
import type { UnreadableThread } from "../server/resources.ts";
import { plural, shortId } from "../ui/format.ts";
import { Problem } from "../ui/notice.tsx";

const MAX_NAMED = 5;

/** Says which threads a search could not look into, and why. */
export function UnreadableThreads({ threads }: { threads: UnreadableThread[] }): ReactNode {
  const [first] = threads;
  if (first === undefined) return null;
  const ids = threads.slice(0, MAX_NAMED).map(({ thread_id }) => shortId(thread_id));
  const named = [...ids, ...(threads.length > MAX_NAMED ? ["…"] : [])].join(", ");
  const text = `${plural(threads.length, "thread")} could not be read (${named}). ${first.error.message}`;
  return <Problem error={new Error(text)} />;
}
