import { Command } from "../node/command.ts";
import { applyAcceptedWrites } from "../state/apply.ts";
import { type ChildState, childUpdate, type GraphState, trackWrites } from "./child-update.ts";
import { unpackCommand } from "./packed-command.ts";
import type { TaskResult } from "./saved.ts";

/** What a child has written, as an update for its parent. A key that a Command writes is left to that Command. */
function writesSoFar(
  parent: GraphState,
  child: ChildState,
  results: readonly TaskResult[],
  taken: Set<string>,
): Command {
  const { fields, options } = child.graph;
  const values = { ...applyAcceptedWrites(fields, child.values, results).values };
  const ignoresRepeats = (key: string): boolean => parent.fields.get(key)?.reducer?.diff !== undefined;
  // A Command's messages are those of this step. It cannot know which ones the child removed before.
  for (const key of taken) if (Object.hasOwn(child.values, key)) values[key] = child.values[key];
  const others = results.map(({ node, writes }) => ({ node, writes: writes.filter(({ key }) => !taken.has(key)) }));
  const written = trackWrites(child.written, others, parent.fields, options.checkpointer === true) ?? [];
  const entries = childUpdate(parent, { ...child, values, written }, true);
  return new Command({ update: entries.filter(([key]) => !taken.has(key) || ignoresRepeats(key)) });
}

/** The `Command.PARENT` commands of a child's step, converted for the parent graph that receives them. */
export function handoffCommands(parent: GraphState, child: ChildState, results: readonly TaskResult[]): Command[] {
  const packed = results.flatMap(({ handoff = [] }) => handoff);
  const commands = packed.map((command) => unpackCommand(command, false));
  if (!packed.some(({ withWrites }) => withWrites)) return commands;
  const taken = new Set(packed.flatMap(({ writes }) => writes.map(({ key }) => key)));
  return [writesSoFar(parent, child, results, taken), ...commands];
}
