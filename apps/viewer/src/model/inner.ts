import type { TraceEvent, TraceGraph } from "@pawl/trace/format";
import { fold } from "./fold.ts";
import { stopSpans } from "./fold-steps.ts";
import { emptyThread, type Inner, type Span, type Thread } from "./thread.ts";

const folded = new WeakMap<Inner, { thread: Thread; count: number }>();

/** What the ids of an inner graph's nodes start with, in the drawing of the outermost. */
const prefixOf = ({ task }: Inner): string => `${task.nodeId}:`;

/** An event as it would be if the inner graph were the outermost. */
function rebased(event: TraceEvent, inner: Inner): TraceEvent {
  const ns = event.ns === inner.ns ? "" : event.ns;
  return event.type === "task:start"
    ? { ...event, ns, nodeId: event.nodeId.slice(prefixOf(inner).length) }
    : { ...event, ns };
}

/** One call of a graph within `outer`, as a thread of its own. It is folded on first use, and then kept up to date. */
export function threadOf(outer: Thread, inner: Inner): Thread {
  const entry = folded.get(inner) ?? { thread: { ...emptyThread(), outer }, count: 0 };
  folded.set(inner, entry);
  const { thread } = entry;
  while (entry.count < inner.events.length) fold(thread, rebased(inner.events[entry.count++] as TraceEvent, inner));
  // What cuts the caller off, or drops its step, leaves no event in the inner graph.
  for (const [runId, step] of thread.running) {
    if (outer.running.has(runId)) continue;
    if (step !== undefined) stopSpans(step, "running");
    thread.running.delete(runId);
  }
  if (inner.task.status === "stopped" && thread.head !== undefined) stopSpans(thread.head, "waiting");
  return thread;
}

/** The graphs on the way to an inner one, outermost first, and then itself. */
export const pathTo = (inner: Inner | undefined): Inner[] => (inner ? [...pathTo(inner.parent), inner] : []);

/** The part of the outermost graph's drawing that shows an inner graph, if it is declared and is the one that ran. */
export function drawingOf(graph: TraceGraph | undefined, inner: Inner): TraceGraph | undefined {
  const prefix = prefixOf(inner);
  const within = ({ id }: { id: string }): boolean => id.startsWith(prefix);
  const drawn = new Set([...(graph?.nodes ?? []), ...(graph?.subgraphs ?? [])].filter(within).map(({ id }) => id));
  if (graph === undefined || drawn.size === 0 || inner.tasks.some(({ nodeId }) => !drawn.has(nodeId ?? "")))
    return undefined;
  const strip = (id: string): string => id.slice(prefix.length);
  const lifted = <Part extends { id: string; parent?: string }>(part: Part): Part => ({
    ...part,
    id: strip(part.id),
    parent: strip(part.parent ?? "") || undefined,
  });
  return {
    nodes: graph.nodes.filter(within).map(lifted),
    subgraphs: graph.subgraphs.filter(within).map(lifted),
    edges: graph.edges
      .filter(({ source, target }) => drawn.has(source) && drawn.has(target))
      .map((edge) => ({ ...edge, source: strip(edge.source), target: strip(edge.target) })),
  };
}

/** Every start of a task or call within its step, oldest first. */
export function startsOf(span: Span): Span[] {
  const starts: Span[] = [];
  for (let at: Span | undefined = span; at?.step === span.step; at = at.earlier) starts.push(at);
  return starts.reverse();
}

/** The graphs that a task or tool call has called itself, in any of its starts. */
export const calledBy = (span: Span): Inner[] =>
  [...new Set(startsOf(span).flatMap(({ called = [] }) => called))].filter(({ last }) => last !== undefined);
