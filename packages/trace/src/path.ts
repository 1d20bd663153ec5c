import { type NodeVisit, type RunListener, START } from "@pawl/graph";
import { nodeIdOf } from "./describe.ts";

/** A listener that gathers the nodes that runs reach. Give it to `drawMermaid` as `path`. */
export type RunPath = RunListener & Iterable<NodeVisit>;

const WANTED = new Set(["run:start", "position", "task:start", "task:end"]);

/** Starts a path. Put it in the `listeners` of one run or of several. */
export function trackPath(): RunPath {
  const visits = new Map<string, NodeVisit>();
  /** The node that each running task is of, and the node that holds each namespace. */
  const tasks = new Map<string | undefined, string>();
  const holders = new Map<string, string | undefined>();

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
      const ns = event.ns.join("|");
      if (event.type === "run:start") holders.set(ns, tasks.get(event.caller));
      const holder = holders.get(ns);
      if (event.type === "task:start") tasks.set(event.taskId, nodeIdOf(holder, event.node));
      if (event.type === "position" && event.results[0]?.node === START)
        visit(holder, START, "done", event.results[0].routes);
      if (event.type !== "task:end") return;
      tasks.delete(event.taskId);
      visit(holder, event.node, event.result ? "done" : event.interrupts ? "paused" : "failed", event.result?.routes);
    },
  };
}
