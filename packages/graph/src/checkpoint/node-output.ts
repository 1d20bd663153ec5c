import { type Awaitable, andThen } from "@pawl/base";
import { END, START } from "../constants.ts";
import { InvalidUpdateError, UnknownNodeError } from "../errors.ts";
import { Command, Send } from "../node/command.ts";
import type { Values } from "../state/field.ts";
import { entriesOf, toWrites, type UpdateEntry, type Write, writerName } from "../state/write.ts";
import type { GraphTable, PlannedTask } from "../table/graph-table.ts";
import { targetNames } from "../table/names.ts";
import { packCommand, sendTask } from "./packed-command.ts";
import type { PackedCommand, TaskResult } from "./saved.ts";

/** What only a running task knows about its output. */
export interface OutputContext {
  /** The state of the parent graph, if there is one. */
  readonly parentValues: Values | undefined;
  /** The entries to use in place of an update's own, if it is the output of a child graph. */
  resolveChildOutput(update: unknown): readonly UpdateEntry[] | undefined;
  /** Called with the update's entries, and the write that each became. */
  onWrites(entries: readonly UpdateEntry[], writes: readonly Write[]): void;
}

const NONE: readonly never[] = Object.freeze([]);

/** The task that a node name or Send asks for. */
export function toTask(graph: GraphTable, target: unknown, trigger: "edge" | "goto", from: string): PlannedTask {
  const isSend = target instanceof Send;
  const node: unknown = isSend ? target.node : target;
  if (typeof node === "string" && (node === END ? !isSend : node !== START && graph.nodes.has(node))) {
    return isSend ? sendTask(target) : { node, trigger };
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

function handOff(command: Command, node: string, parentValues: Values | undefined): PackedCommand {
  if (parentValues !== undefined) return packCommand(command, parentValues, node);
  const message = `${writerName(node)} gave a Command for the parent graph, but this graph has no parent.`;
  throw new InvalidUpdateError("NO_PARENT_GRAPH", message, { nodes: [node] });
}

/** Reads what a node returned: checks and freezes its updates, and resolves its Commands and Sends. */
export function readOutput(
  graph: GraphTable,
  values: Values,
  node: string,
  output: unknown,
  context?: OutputContext,
): Awaitable<TaskResult> {
  const isList = Array.isArray(output);
  let entries: readonly UpdateEntry[] = NONE;
  let routes: PlannedTask[] | undefined;
  let handoff: PackedCommand[] | undefined;
  let skipEdges = false;

  for (const item of isList ? output : [output]) {
    const isCommand = item instanceof Command;
    if (isCommand && item.graph !== undefined) {
      handoff ??= [];
      handoff.push(handOff(item, node, context?.parentValues));
      continue;
    }
    for (const target of isCommand ? item.goto : item instanceof Send ? [item] : NONE) {
      routes ??= [];
      routes.push(toTask(graph, target, "goto", node));
    }
    if (item instanceof Send) continue;
    const update = isCommand ? item.update : item;
    skipEdges ||= isCommand && item.skipEdges === true;
    let more = context?.resolveChildOutput(update) ?? entriesOf(update, node, isCommand);
    if (graph.options.unknownKeys === "ignore") more = more.filter(([key]) => graph.fields.has(key));
    entries = entries.length === 0 ? more : [...entries, ...more];
  }

  return andThen(toWrites(graph.fields, values, entries, node), (writes) => {
    context?.onWrites(entries, writes);
    const result = { node, writes: isList ? lastWrites(graph, writes) : writes, routes: routes ?? NONE, handoff };
    return skipEdges ? { ...result, skipEdges } : result;
  });
}
