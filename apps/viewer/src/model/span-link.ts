import type { Span, Thread } from "./thread.ts";

/** How an address names a span: by its task's or call's id, with its time if that id has started again since. */
export const linkOf = (thread: Thread, span: Span): string =>
  thread.spans.get(span.id) === span ? span.id : `${span.id}~${span.start}`;

/** The span that an address names. A bare id names the latest start of that task or call. */
export function linkedSpan(thread: Thread, link: string | undefined): Span | undefined {
  if (link === undefined) return undefined;
  const [, id = "", start] = /^(.*)~([\d.]+)$/.exec(link) ?? [];
  let span = thread.spans.get(id);
  while (span !== undefined && span.start !== Number(start)) span = span.earlier;
  return span ?? thread.spans.get(link);
}
