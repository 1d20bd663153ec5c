import { isPlainObject } from "@pawl/base";
import type { Values } from "../state/field.ts";
import type { Write } from "../state/write.ts";
import type { GraphTable, PlannedTask } from "../table/graph-table.ts";
import type { LogRecord, PackedCommand, PackedResult } from "./saved.ts";

/** The key among a checkpoint's values under which a child graph keeps what it has written. */
export const WRITTEN = "__written__";

function trackedValues({ untrackedKeys }: GraphTable, values: Values): Values {
  if (untrackedKeys.length === 0) return values;
  return Object.fromEntries(Object.entries(values).filter(([key]) => !untrackedKeys.includes(key)));
}

const trackedWrites = ({ untrackedKeys }: GraphTable, writes: readonly Write[]): readonly Write[] =>
  untrackedKeys.length === 0 ? writes : writes.filter(({ key }) => !untrackedKeys.includes(key));

/** A state as it is saved: without its untracked keys. */
export function storableValues(graph: GraphTable, values: Values, written: readonly Write[] | undefined): Values {
  const tracked = trackedValues(graph, values);
  return written === undefined ? tracked : { ...tracked, [WRITTEN]: trackedWrites(graph, written) };
}

/** Tasks as they are saved: without untracked keys in a run's input or a Send's. */
export function storableTasks(graph: GraphTable, tasks: readonly PlannedTask[]): readonly PlannedTask[] {
  if (graph.untrackedKeys.length === 0) return tasks;
  return tasks.map((task) => {
    if (task.trigger === "input") return { ...task, args: trackedWrites(graph, task.args as Write[]) };
    return isPlainObject(task.args) ? { ...task, args: trackedValues(graph, task.args) } : task;
  });
}

function storableResult(result: PackedResult, storable: (command: PackedCommand) => PackedCommand): PackedResult {
  const { value, commands } = result;
  if (commands === undefined) return result;
  if (commands === "one") return { commands, value: storable(value as PackedCommand) };
  const items = value as PackedCommand[];
  return { commands, value: items.map((item, index) => (commands.includes(index) ? storable(item) : item)) };
}

/** A record as it is saved: without writes to untracked keys, whether of its graph or, in a Command, of the `parent`. */
export function storableRecord(graph: GraphTable, record: LogRecord, parent: GraphTable = graph): LogRecord {
  if (graph.untrackedKeys.length === 0 && parent.untrackedKeys.length === 0) return record;
  function storable(command: PackedCommand): PackedCommand {
    const target = command.parent ? parent : graph;
    return { ...command, writes: trackedWrites(target, command.writes), goto: storableTasks(target, command.goto) };
  }
  if (record.kind === "unit")
    return record.result ? { ...record, result: storableResult(record.result, storable) } : record;
  if (record.kind === "resumed") {
    return { ...record, writes: trackedWrites(graph, record.writes), tasks: storableTasks(graph, record.tasks) };
  }
  if (record.kind !== "done") return record;
  const { writes, routes, handoff } = record.result;
  const result = { ...record.result, writes: trackedWrites(graph, writes), routes: storableTasks(graph, routes) };
  return { ...record, result: handoff === undefined ? result : { ...result, handoff: handoff.map(storable) } };
}
