import { type Command, isCommand } from "@pawl/graph";
import { type BaseMessage, isBaseMessage, isToolMessage } from "@pawl/messages";

function messagesIn({ update }: Command): BaseMessage[] {
  const values = Array.isArray(update) ? update.map(([, value]) => value) : Object.values(update ?? {});
  return values.flat().filter(isBaseMessage);
}

/**
 * A call's result for the trace. Of a tool's Commands only the tool message is kept, as their tracked updates show in
 * the state.
 */
export function outputOf(output: unknown): unknown {
  const commands = [output].flat().filter(isCommand);
  return commands.length === 0 ? output : (commands.flatMap(messagesIn).findLast(isToolMessage) ?? "Command");
}
