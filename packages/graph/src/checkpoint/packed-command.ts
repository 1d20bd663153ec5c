import { Command, Send } from "../node/command.ts";
import { Edit } from "../state/edit.ts";
import type { Values } from "../state/field.ts";
import { freezeValue } from "../state/freeze.ts";
import { Overwrite } from "../state/overwrite.ts";
import { editWrite, entriesOf, valueAt, type Write, writtenValue } from "../state/write.ts";
import type { PackedCommand, PlannedTask } from "./checkpointer.ts";

/** A Command as data that can be saved. `values` is the state that its edits are made against. */
export function packCommand({ update, goto, graph }: Command, values: Values, node: string): PackedCommand {
  const writes = entriesOf(update, node, true).map(([key, value]): Write => {
    if (value instanceof Edit) return editWrite(key, value, valueAt(values, key), node);
    if (value instanceof Overwrite) return { key, value: freezeValue(value.value), op: "overwrite" };
    return { key, value: freezeValue(value) };
  });
  const tasks = goto.map(
    (target): PlannedTask =>
      target instanceof Send
        ? { node: target.node, trigger: "send", args: freezeValue(target.args) }
        : { node: target, trigger: "goto" },
  );
  return { writes, goto: tasks, parent: graph !== undefined };
}

/** The Command that was packed. With `parent` false, it is addressed to the graph that gets it. */
export function unpackCommand({ writes, goto }: PackedCommand, parent: boolean): Command {
  const pairs = writes.map((write) => [write.key, writtenValue(write)] as const);
  const merged = Object.fromEntries(pairs);
  return new Command({
    update: Object.keys(merged).length === pairs.length ? merged : pairs,
    goto: goto.map(({ node, trigger, args }) => (trigger === "send" ? new Send(node, args) : node)),
    graph: parent ? Command.PARENT : undefined,
  });
}
