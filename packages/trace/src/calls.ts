import { type Command, isCommand } from "@pawl/graph";
import { type BaseMessage, isAIMessage, isBaseMessage, isSystemMessage, isToolMessage } from "@pawl/messages";

/** Picks from each prompt what is new, so that a conversation is not recorded again with each call. */
export class Prompts {
  readonly #instructions = new Map<string, string>();

  /** The messages after the model's last reply, led by the system messages if this node last sent others. */
  newIn(nodeId: string, prompt: unknown[]): unknown[] {
    const system = prompt.filter(isSystemMessage);
    const instructions = system.map(({ text }) => text).join("\n");
    const repeated = this.#instructions.get(nodeId) === instructions;
    this.#instructions.set(nodeId, instructions);
    const latest = prompt.slice(prompt.findLastIndex(isAIMessage) + 1).filter((message) => !isSystemMessage(message));
    return repeated ? latest : [...system, ...latest];
  }
}

function messagesIn({ update }: Command): BaseMessage[] {
  const values = Array.isArray(update) ? update.map(([, value]) => value) : Object.values(update ?? {});
  return values.flat().filter(isBaseMessage);
}

/** What a call gave. Of a tool's Commands only the answer is kept: their updates show in the state, unless untracked. */
export function outputOf(output: unknown): unknown {
  const commands = [output].flat().filter(isCommand);
  return commands.length === 0 ? output : (commands.flatMap(messagesIn).findLast(isToolMessage) ?? "Command");
}
