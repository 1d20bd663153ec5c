import { Command } from "../node/command.ts";
import { Overwrite } from "../state/overwrite.ts";
import type { UpdateEntry } from "../state/write.ts";
import type { Action } from "../table/graph-table.ts";
import type { ConfiguredGraph } from "./config.ts";
import { execute, invokeGraph } from "./invoke.ts";
import { Run } from "./run.ts";

/** What a child wrote, as an update for its parent: each write where the parent can fold it, else the final value. */
function updatesOf(run: Run, output: Record<string, unknown>): UpdateEntry[] {
  const written = run.written ?? [];
  const parentFields = run.parent?.attempt.step.run.graph.fields;
  return Object.entries(output).flatMap(([key, final]): UpdateEntry[] => {
    const field = parentFields?.get(key);
    const writes = written.filter((write) => write.key === key);
    if (field === undefined || writes.length === 0) return [];
    if (field.reducer === undefined) return [[key, final]];
    if (writes.some(({ op }) => op !== undefined)) return [[key, new Overwrite(final)]];
    return run.graph.fields.get(key)?.reducer === undefined ? [[key, final]] : writes.map(({ value }) => [key, value]);
  });
}

/** The code of a node that is a graph. */
export function subgraphAction(child: ConfiguredGraph, updatesOnly: boolean): Action {
  if (!updatesOnly) return (input) => invokeGraph(child, input);
  return async (input) => {
    const run = new Run(child, undefined);
    run.written = [];
    return new Command({ update: updatesOf(run, await execute(run, input)) });
  };
}
