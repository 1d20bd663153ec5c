import type { TraceEvent, TraceGraph } from "@pawl/trace/format";
import { edgeId } from "./diagram.ts";
import { fold } from "./fold.ts";
import { stopSpans } from "./fold-steps.ts";
import { END, idOf, nameOf, START } from "./node-id.ts";
import { emptyThread, type Inner, type Span, type Step, type Thread } from "./thread.ts";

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
  const entry = folded.get(inner) ?? { thread: { ...emptyThread(), outer, images: outer.images }, count: 0 };
  folded.set(inner, entry);
  const { thread } = entry;
  while (entry.count < inner.events.length) fold(thread, rebased(inner.events[entry.count++] as TraceEvent, inner));
  // The inner graph gets no event when its caller is cancelled or the caller's step is dropped.
  for (const [runId, step] of thread.running) {
    if (outer.running.has(runId)) continue;
    if (step !== undefined) stopSpans(step, "running");
    thread.running.delete(runId);
  }
  if (inner.task.status === "stopped" && thread.head !== undefined) stopSpans(thread.head, "waiting");
  thread.revision = outer.revision;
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

const hasSteps = ({ first }: Inner): boolean => first !== undefined;

/** The graphs that a task or tool call has called itself, in any of its starts. */
export const calledBy = (span: Span): Inner[] =>
  [...new Set(startsOf(span).flatMap(({ called = [] }) => called))].filter(hasSteps);

/** The graphs that the tasks of some steps, and their tools, have called themselves. */
export function callsWithin({ inners }: Thread, steps: readonly Step[]): Inner[] {
  if (inners.size === 0) return [];
  const among = new Set(steps);
  return [...inners.values()].filter((call) => !call.parent && hasSteps(call) && among.has(call.task.step));
}

/** What an inner graph is called: by the tool or node that ran it, and by its own name if that says more. */
export function labelOf({ caller, name }: Inner): string {
  return name === undefined || name === caller.name ? caller.name : `${caller.name} (${name})`;
}

/** The drawing of a graph that nothing declares, as far as its steps tell. A node that ran alone led to what was next. */
export function observedDrawing({ steps }: Thread): TraceGraph {
  const ids = new Set([START, END]);
  const edges = new Map<string, TraceGraph["edges"][number]>();
  for (const { kind, tasks, next } of steps.values()) {
    const ran = new Set(tasks.map(({ name }) => idOf(name)));
    const [source, ...others] = ran;
    const targets = next.length === 0 ? [END] : next.map(({ node }) => idOf(node));
    for (const id of [...ran, ...targets]) ids.add(id);
    if (kind !== "loop" || source === undefined || others.length > 0) continue;
    for (const target of targets) edges.set(edgeId(source, target), { source, target, conditional: false });
  }
  // Only a node that always went the same way can be taken to have a fixed edge.
  const all = [...edges.values()];
  for (const edge of all) edge.conditional = all.some((other) => other !== edge && other.source === edge.source);
  return {
    nodes: Array.from(ids, (id) => ({ id, data: { name: nameOf(id) }, metadata: {} })),
    edges: all,
    subgraphs: [],
  };
}
