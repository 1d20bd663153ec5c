import { type Awaitable, andThen } from "@pawl/base";
import { targetNames } from "../builder/compile.ts";
import { END, START } from "../constants.ts";
import { InvalidUpdateError, UnknownNodeError } from "../errors.ts";
import { Command, Send } from "../node/command.ts";
import type { Attempt } from "../runtime/attempt.ts";
import { emitReturnedMessages } from "../runtime/returned-messages.ts";
import type { Values } from "../state/field.ts";
import { freezeValue } from "../state/freeze.ts";
import { entriesOf, toWrites, type UpdateEntry, type Write, writerName } from "../state/write.ts";
import type { GraphTable } from "../table/graph-table.ts";
import type { PackedCommand, PlannedTask, TaskResult } from "./checkpointer.ts";
import { packCommand } from "./packed-command.ts";

const NONE: readonly never[] = Object.freeze([]);

/** The task that a node name or Send asks for. */
export function toTask(graph: GraphTable, target: unknown, trigger: "edge" | "goto", from: string): PlannedTask {
  const isSend = target instanceof Send;
  const node: unknown = isSend ? target.node : target;
  if (typeof node === "string" && (node === END ? !isSend : node !== START && graph.nodes.has(node))) {
    return isSend ? { node, trigger: "send", args: freezeValue(target.args) } : { node, trigger };
  }
  const what = isSend ? "a Send" : trigger === "goto" ? "a goto" : "a route";
  const known = targetNames(graph.nodes).filter((name) => !isSend || name !== END);
  throw new UnknownNodeError(String(node), `${writerName(from)} gave ${what} that`, known);
}

/** One task's updates are in a known order, so a later write to a plain key replaces an earlier one. */
function lastWrites(graph: GraphTable, writes: Write[]): Write[] {
  const replaces = ({ key, op }: Write): boolean => op === undefined && graph.fields.get(key)?.reducer === undefined;
  const last = new Map(writes.filter(replaces).map((write) => [write.key, write]));
  return writes.filter((write) => !replaces(write) || last.get(write.key) === write);
}

function handOff(command: Command, node: string, attempt: Attempt | undefined): PackedCommand {
  const parentStep = attempt?.step.run.parent?.attempt.step;
  if (parentStep !== undefined) return packCommand(command, parentStep.values, node);
  const message = `${writerName(node)} gave a Command for the parent graph, but this graph has no parent.`;
  throw new InvalidUpdateError("NO_PARENT_GRAPH", message, { nodes: [node] });
}

/** Reads what a node returned: checks and freezes its updates, and resolves its Commands and Sends. */
export function readOutput(
  graph: GraphTable,
  values: Values,
  node: string,
  output: unknown,
  attempt?: Attempt,
): Awaitable<TaskResult> {
  const isList = Array.isArray(output);
  let entries: readonly UpdateEntry[] = NONE;
  let routes: PlannedTask[] | undefined;
  let handoff: PackedCommand[] | undefined;

  for (const item of isList ? output : [output]) {
    const isCommand = item instanceof Command;
    if (isCommand && item.graph !== undefined) {
      handoff ??= [];
      handoff.push(handOff(item, node, attempt));
      continue;
    }
    for (const target of isCommand ? item.goto : item instanceof Send ? [item] : NONE) {
      routes ??= [];
      routes.push(toTask(graph, target, "goto", node));
    }
    if (item instanceof Send) continue;
    const update = isCommand ? item.update : item;
    let more = entriesOf(update, node, isCommand);
    if (graph.options.unknownKeys === "ignore" || attempt?.childOutputs?.has(update)) {
      more = more.filter(([key]) => graph.fields.has(key));
    }
    entries = entries.length === 0 ? more : [...entries, ...more];
  }

  return andThen(toWrites(graph.fields, values, entries, node), (writes) => {
    if (attempt?.step.run.events?.wants("message")) emitReturnedMessages(attempt, entries, writes);
    return { node, writes: isList ? lastWrites(graph, writes) : writes, routes: routes ?? NONE, handoff };
  });
}
