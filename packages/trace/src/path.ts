import { type NodeVisit, type RunListener, START } from "@pawl/graph";
import { nodeIdOf } from "./describe.ts";

/** A listener that gathers the nodes that runs reach. Give it to `drawMermaid` as `path`. */
export type RunPath = RunListener & Iterable<NodeVisit>;

const WANTED = new Set(["run:start", "run:end", "position", "task:start", "task:end", "call:start", "call:end"]);

/** Starts a path. Put it in the `listeners` of one run or of several. */
export function trackPath(): RunPath {
  const visits = new Map<string, NodeVisit>();
  /** For each run, task and call that is under way, by its id: the node whose code it is, or is within. */
  const holders = new Map<string | undefined, string | undefined>();

  function visit(
    holder: string | undefined,
    name: string,
    status: NodeVisit["status"],
    chosen?: readonly { node: string }[],
  ): void {
    const node = nodeIdOf(holder, name);
    const earlier = visits.get(node)?.routes;
    const routes = chosen && [...new Set([...(earlier ?? []), ...chosen.map((to) => nodeIdOf(holder, to.node))])];
    visits.set(node, { node, status, routes: routes ?? earlier });
  }

  return {
    [Symbol.iterator]: () => visits.values(),
    wants: (type) => WANTED.has(type),
    onEvent(event) {
      const { id, parentId } = event;
      const holder = holders.get(parentId);
      if (event.type === "run:start" || event.type === "call:start") holders.set(id, holder);
      else if (event.type === "task:start") holders.set(id, nodeIdOf(holder, event.node));
      else holders.delete(id);
      if (event.type === "position" && event.results[0]?.node === START)
        visit(holder, START, "done", event.results[0].routes);
      if (event.type !== "task:end") return;
      const unfinished = event.interrupts ? "paused" : event.stopped ? "stopped" : "failed";
      visit(holder, event.node, event.result ? "done" : unfinished, event.result?.routes);
    },
  };
}
