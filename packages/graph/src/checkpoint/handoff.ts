import { Command } from "../node/command.ts";
import { applyAcceptedWrites } from "../state/apply.ts";
import type { Write } from "../state/write.ts";
import { type ChildState, childUpdate, type GraphState, trackWrites } from "./child-update.ts";
import { sameData } from "./fingerprint.ts";
import { unpackCommand } from "./packed-command.ts";
import type { TaskResult } from "./saved.ts";

/**
 * Whether a Command's write already includes the child's whole value: it is an Overwrite, an edit, that value, or a
 * longer list.
 */
function includesValue({ op, value }: Write, held: unknown): boolean {
  if (op !== undefined) return true;
  return sameData(Array.isArray(value) && Array.isArray(held) ? value.slice(0, held.length) : value, held);
}

/** A child's writes as an update for its parent, except those that the Commands' own writes already include. */
function writesSoFar(
  parent: GraphState,
  child: ChildState,
  results: readonly TaskResult[],
  commanded: readonly Write[],
  withMessages: boolean,
): Command {
  const { fields, options } = child.graph;
  const taken = new Set(commanded.map(({ key }) => key));
  const values = { ...applyAcceptedWrites(fields, child.values, results).values };
  const ignoresRepeats = (key: string): boolean => parent.fields.get(key)?.reducer?.diff !== undefined;
  // A Command's messages are those of this step. It cannot know which ones the child removed before.
  for (const key of taken) if (Object.hasOwn(child.values, key)) values[key] = child.values[key];
  const others = results.map(({ node, writes }) => ({ node, writes: writes.filter(({ key }) => !taken.has(key)) }));
  const written = trackWrites(child.written, others, parent.fields, options.checkpointer === true) ?? [];
  const entries = childUpdate(parent, { ...child, values, written }, true);
  const isReplaced = (key: string): boolean =>
    commanded.some(
      (write) =>
        write.key === key && (parent.fields.get(key)?.reducer === undefined || includesValue(write, child.values[key])),
    );
  const isGiven = (key: string): boolean =>
    (withMessages || key !== "messages") && (ignoresRepeats(key) || !isReplaced(key));
  return new Command({ update: entries.filter(([key]) => isGiven(key)) });
}

/** The `Command.PARENT` commands of a child's step, converted for the parent graph that receives them. */
export function handoffCommands(parent: GraphState, child: ChildState, results: readonly TaskResult[]): Command[] {
  const packed = results.flatMap(({ handoff = [] }) => handoff);
  const commands = packed.map((command) => unpackCommand(command, false));
  if (!packed.some(({ withWrites }) => withWrites)) return commands;
  const commanded = packed.flatMap(({ writes }) => writes);
  const withMessages = packed.some(({ withWrites }) => withWrites === true);
  return [writesSoFar(parent, child, results, commanded, withMessages), ...commands];
}
