import { isPlainObject } from "@pawl/base";
import type { ChildState } from "../checkpoint/child-update.ts";
import { childUnitName } from "../checkpoint/declared-graphs.ts";
import { withinWrappers } from "../checkpoint/format-1.ts";
import { childNamespace } from "../checkpoint/namespace.ts";
import type { Step } from "../checkpoint/step.ts";
import { START } from "../constants.ts";
import { GraphInterrupt } from "../node/bubble-up.ts";
import type { Values } from "../state/field.ts";
import type { GraphTable } from "../table/graph-table.ts";
import { originalNodeName } from "../table/versions.ts";
import type { Opening } from "./first-step.ts";
import { importedCaller } from "./imported-task.ts";
import { admitChild, parentThreadOf } from "./join-thread.ts";
import type { Run } from "./run.ts";
import type { Scope } from "./scope.ts";
import type { UnitSpec } from "./task-scope.ts";
import { runUnit } from "./unit.ts";
import { stageUnit } from "./unit-records.ts";

/** The most wrappers that a child of format 1 is looked for within. */
const MAX_WRAPPERS = 32;

/** The part of an input that a graph takes. */
function givenTo({ inputFields }: GraphTable, input: unknown): Values {
  return isPlainObject(input) ? Object.fromEntries(Object.entries(input).filter(([key]) => inputFields.has(key))) : {};
}

/** A child's latest state, in the form that its parent takes over. */
export function childStateOf({ graph, step, beforeUpdate }: Run, input: unknown, values: Values): ChildState {
  return { graph, given: givenTo(graph, input), values, written: (step as Step).written ?? [], beforeUpdate };
}

function specOf(run: Run, scope: Scope, input: unknown, isNode: boolean): UnitSpec<never> {
  const { graph, config } = run;
  const name = childUnitName(scope.attempt.run.graph, scope.attempt.node.name, run.name);
  const shared = { kind: "graph", saves: false, onMismatch: config.onMismatch } as const;
  if (isNode) return { ...shared, name: "graph", key: "node" };
  // If the child was given the task's own input, it is the same call even after `updateState` has changed that input.
  const given =
    input === scope.input
      ? "the node's input"
      : isPlainObject(input) && graph.entrypoint === undefined
        ? givenTo(graph, input)
        : input;
  const entry = graph.nodes.get(START)?.edges.map(({ node }) => originalNodeName(graph.options, node));
  // Graphs without a name are told apart by their nodes. A deploy may add nodes, but seldom changes the first.
  const variant = Array.from(graph.nodes.keys(), (node) => originalNodeName(graph.options, node))
    .sort()
    .join();
  // A LangChain tool that forwards its config also forwards its own idempotency key, which is not meant for this call.
  const key =
    config.idempotencyKey && config.idempotencyKey !== scope.idempotencyKey ? config.idempotencyKey : undefined;
  return { ...shared, name, key, args: run.name === undefined ? [given, entry] : [given], variant };
}

/** A task of format 1 numbered its children by position, under a slot that counted the wrappers around the call. */
function placeInFormat1(run: Run, scope: Scope): void {
  const { log, segment, run: parent } = scope.attempt;
  const caller = scope.callerOf(scope.claims.take("~graph").nth);
  const callers = Array.from({ length: MAX_WRAPPERS }, (_, count) => ({
    ...caller,
    unit: withinWrappers(caller.unit, count),
  }));
  run.caller = callers.find((one) => log?.children.has(childNamespace(parent.place.ns, segment, one))) ?? caller;
}

/** Runs a child graph as a durable unit of the scope that called it. Its checkpoints are its saved work. */
export function runAsUnit<Result>(
  run: Run,
  scope: Scope,
  input: unknown,
  isNode: boolean,
  work: (opening: Opening) => Promise<Result>,
): Promise<Result> {
  const { attempt } = scope;
  const thread = parentThreadOf(run);
  // A child that saves nothing here has nothing to be matched with.
  const spec =
    thread === undefined
      ? ({ kind: "graph", name: "graph", key: "", saves: false } as const)
      : specOf(run, scope, input, isNode);
  return runUnit<Result>(scope, spec, async (unit, describe) => {
    const imported = scope.imported && importedCaller(scope, scope.imported, input);
    if (scope.format1 !== undefined) placeInFormat1(run, scope);
    else run.caller = imported ?? scope.callerOf(scope.claims.childNumber(unit.unit));
    const again = attempt.log?.units.get(unit.unit)?.child !== undefined;
    if (thread !== undefined) {
      admitChild(run, thread);
      if (!again) stageUnit(scope, { ...describe(), child: { ns: run.place.ns, nth: run.caller?.nth ?? 0 } });
      attempt.pause.addChild(run, unit.unit);
    }
    try {
      return await work({ again: again || scope.format1 !== undefined || imported !== undefined });
    } catch (error) {
      const interrupts = error instanceof GraphInterrupt ? error.interrupts : [];
      for (const interrupt of interrupts) attempt.pause.raise({ ...interrupt, unit: unit.unit, order: unit.order });
      throw error;
    }
  });
}
