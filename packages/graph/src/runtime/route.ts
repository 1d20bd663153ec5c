import { type Awaitable, all, andThen, GraphValueError, quote } from "@pawl/base";
import type { PlannedTask, TaskResult } from "../checkpoint/checkpointer.ts";
import { toTask } from "../checkpoint/node-output.ts";
import { UnknownNodeError } from "../errors.ts";
import { Send } from "../node/command.ts";
import { applyWrites } from "../state/apply.ts";
import { writerName } from "../state/write.ts";
import type { Router } from "../table/graph-table.ts";
import type { Attempt } from "./attempt.ts";

function tasksFor({ paths }: Router, chosen: unknown, { step, node }: Attempt): PlannedTask[] {
  return (Array.isArray(chosen) ? chosen : [chosen]).map((choice: unknown) => {
    if ((choice === undefined || choice === null) && !paths?.has(String(choice))) {
      const message = `The router after ${quote(node.name)} returned ${choice}. Return a node's name, a Send or END.`;
      throw new GraphValueError("NO_ROUTE", message);
    }
    if (paths === undefined || choice instanceof Send) return toTask(step.run.graph, choice, "edge", node.name);
    const target = paths.get(String(choice));
    if (target !== undefined) return { node: target, trigger: "edge" };
    throw new UnknownNodeError(String(choice), `${writerName(node.name)} gave a route that`, paths.keys());
  });
}

/** Adds the choices of a node's routers to its result. They see the step's state with this task's writes alone. */
export function route(attempt: Attempt, result: TaskResult): Awaitable<TaskResult> {
  const { step, node, runtime } = attempt;
  if (node.routers.length === 0 || result.handoff !== undefined) return result;
  const state = applyWrites(step.run.graph.fields, step.values, [result]);
  const choices = node.routers.map((router) =>
    andThen(router.route(state, runtime), (chosen) => tasksFor(router, chosen, attempt)),
  );
  return andThen(all(choices), (routes) => {
    if (step.tasks.length === 1 && !attempt.closed) step.preview = state;
    const [only] = routes;
    const chosen = routes.length === 1 && result.routes.length === 0 ? only : [result.routes, ...routes].flat();
    return { node: result.node, writes: result.writes, routes: chosen as PlannedTask[] };
  });
}
