import { GraphValueError } from "@pawl/base";
import type { Run } from "./run.ts";
import { requireScope, type Scope } from "./scope.ts";

/** For outermost runs that have no thread. */
const unsaved = new WeakMap<Run, Map<string, number>>();

/** The names of the tool calls that a scope is within, outermost first. */
function toolsAround({ place }: Scope): string[] {
  if (place === undefined) return [];
  return [...toolsAround(place.parent), ...(place.spec.kind === "toolCall" ? [place.spec.name] : [])];
}

/**
 * Adds `amount(count)` to a counter that outlives the running graph's state, and returns its previous value. A thread
 * has one counter per name for each place from which a graph is called. Without a thread, it lasts for the outermost
 * run. Call it in a `task()`, so that a restarted node does not add again.
 */
export function countInThread(name: string, amount: (count: number) => number): number {
  let { run } = requireScope("countInThread").attempt;
  const path = [name];
  for (; !run.ownsThread && run.callerScope !== undefined; run = run.callerScope.attempt.run) {
    path.unshift(run.callerScope.attempt.segment, ...toolsAround(run.callerScope), run.graph.options.name ?? "");
  }
  const key = JSON.stringify(path);
  const ledger = run.thread?.usage;
  const count = (ledger ? ledger.countOf(key) : unsaved.get(run)?.get(key)) ?? 0;
  const added = amount(count);
  if (!(Number.isFinite(added) && added >= 0)) {
    throw new GraphValueError("INVALID_OPTION", "countInThread adds a number from 0 up.");
  }
  if (added === 0) return count;
  if (ledger) ledger.setCount(key, count + added);
  else unsaved.set(run, (unsaved.get(run) ?? new Map()).set(key, count + added));
  return count;
}
