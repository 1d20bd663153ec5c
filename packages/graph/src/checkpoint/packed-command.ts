import { Command, Send } from "../node/command.ts";
import { Edit } from "../state/edit.ts";
import type { Values } from "../state/field.ts";
import { freezeValue, thaw } from "../state/freeze.ts";
import { Overwrite } from "../state/overwrite.ts";
import { editWrite, entriesOf, valueAt, type Write, writtenValue } from "../state/write.ts";
import type { PlannedTask } from "../table/graph-table.ts";
import type { PackedCommand, PackedResult } from "./saved.ts";

/** The task that a Send asks for. */
export function sendTask({ node, args, timeout }: Send): PlannedTask {
  const task = { node, trigger: "send", args: freezeValue(args) } as const;
  return timeout === undefined ? task : { ...task, timeout: freezeValue(timeout) };
}

/** A Command as data that can be saved. `values` is the state that its edits are made against. */
export function packCommand(command: Command, values: Values, node: string): PackedCommand {
  const { update, goto, graph, skipEdges, withWrites } = command;
  const writes = entriesOf(update, node, true).map(([key, value]): Write => {
    if (value instanceof Edit) return editWrite(key, value, valueAt(values, key), node);
    if (value instanceof Overwrite) return { key, value: freezeValue(value.value), op: "overwrite" };
    return { key, value: freezeValue(value) };
  });
  const tasks = goto.map(
    (target): PlannedTask => (target instanceof Send ? sendTask(target) : { node: target, trigger: "goto" }),
  );
  return {
    writes,
    goto: tasks,
    parent: graph !== undefined,
    ...(skipEdges && { skipEdges }),
    ...(withWrites !== undefined && { withWrites }),
  };
}

/** The Command that was packed. With `parent` false, it is addressed to the graph that gets it. */
export function unpackCommand({ writes, goto, skipEdges, withWrites }: PackedCommand, parent: boolean): Command {
  const pairs = writes.map((write) => [write.key, writtenValue(write)] as const);
  const merged = Object.fromEntries(pairs);
  return new Command({
    update: Object.keys(merged).length === pairs.length ? merged : pairs,
    goto: goto.map(({ node, trigger, args, timeout }) =>
      trigger === "send" ? new Send(node, args, { timeout }) : node,
    ),
    graph: parent ? Command.PARENT : undefined,
    skipEdges,
    withWrites: parent && withWrites,
  });
}

/** A unit's result as data that can be saved. It may be a Command, or a list with Commands in it. */
export function packResult(value: unknown, pack: (command: Command) => PackedCommand): PackedResult {
  if (value instanceof Command) return { value: pack(value), commands: "one" };
  if (!Array.isArray(value) || !value.some((item) => item instanceof Command)) return { value: freezeValue(value) };
  return {
    value: value.map((item) => (item instanceof Command ? pack(item) : freezeValue(item))),
    commands: value.flatMap((item, index) => (item instanceof Command ? index : [])),
  };
}

/** A saved result as a copy that may be changed, like the one that its unit returned. */
export function unpackResult({ value, commands }: PackedResult): unknown {
  const unpack = (packed: unknown): Command => unpackCommand(packed as PackedCommand, (packed as PackedCommand).parent);
  if (commands === undefined) return thaw(value);
  if (commands === "one") return unpack(value);
  return (value as unknown[]).map((item, index) => (commands.includes(index) ? unpack(item) : thaw(item)));
}
