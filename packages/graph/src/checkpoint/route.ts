import { type Awaitable, all, andThen, GraphValueError, quote } from "@pawl/base";
import { UnknownNodeError } from "../errors.ts";
import { Send } from "../node/command.ts";
import type { Runtime } from "../node/runtime.ts";
import type { Values } from "../state/field.ts";
import { writerName } from "../state/write.ts";
import type { GraphTable, NodeEntry, PlannedTask, Router } from "../table/graph-table.ts";
import { toTask } from "./node-output.ts";
import type { TaskResult } from "./saved.ts";

function tasksFor(graph: GraphTable, node: string, { paths }: Router, chosen: unknown): PlannedTask[] {
  return (Array.isArray(chosen) ? chosen : [chosen]).map((choice: unknown) => {
    if ((choice === undefined || choice === null) && !paths?.has(String(choice))) {
      const message = `The router after ${quote(node)} returned ${choice}. Return a node's name, a Send or END.`;
      throw new GraphValueError("NO_ROUTE", message);
    }
    if (paths === undefined || choice instanceof Send) return toTask(graph, choice, "edge", node);
    const target = paths.get(String(choice));
    if (target !== undefined) return { node: target, trigger: "edge" };
    throw new UnknownNodeError(String(choice), `${writerName(node)} gave a route that`, paths.keys());
  });
}

function withRoutes(result: TaskResult, routes: readonly PlannedTask[][]): TaskResult {
  const chosen = routes.length === 1 && result.routes.length === 0 ? routes[0] : [result.routes, ...routes].flat();
  const routed = { node: result.node, writes: result.writes, routes: chosen as PlannedTask[] };
  const commanded = result.routes.length;
  const sends = routed.routes.some(({ trigger }, index) => trigger === "send" && index >= commanded);
  return sends ? { ...routed, commanded } : routed;
}

/** Whether a node's routers must be called for this result. */
export const needsRouting = ({ routers }: NodeEntry, { handoff, skipEdges }: TaskResult): boolean =>
  routers.length > 0 && handoff === undefined && skipEdges === undefined;

/**
 * Adds the choices of a node's routers to its result. `state` is the step's state with only this result's writes
 * applied.
 */
export function route(
  graph: GraphTable,
  { name, routers, askRouters }: NodeEntry,
  result: TaskResult,
  state: Values,
  runtime: Runtime,
): Awaitable<TaskResult> {
  if (askRouters !== undefined) {
    return andThen(askRouters(state, runtime, result.writes), ({ chosen, writes }) => {
      const routed = withRoutes(
        result,
        routers.map((router, index) => tasksFor(graph, name, router, chosen[index])),
      );
      if (writes === result.writes) return routed;
      const keys = writes.filter((write) => !result.writes.includes(write)).map(({ key }) => key);
      return {
        ...routed,
        writes,
        beforeRouters: { keys, writes: result.writes.filter(({ key }) => keys.includes(key)) },
      };
    });
  }
  const choices = routers.map((router) =>
    andThen(router.route(state, runtime), (chosen) => tasksFor(graph, name, router, chosen)),
  );
  return andThen(all(choices), (routes) => withRoutes(result, routes));
}
