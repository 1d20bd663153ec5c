import { Command, isCommand, Send } from "@pawl/graph";
import {
  answerToolCall,
  coerceMessage,
  copyMessage,
  isBaseMessage,
  isToolMessage,
  type ToolCall,
  type ToolMessage,
} from "@pawl/messages";

interface LangGraphCommand {
  lg_name: "Command";
  update?: Record<string, unknown>;
  goto?: string | LangGraphSend | (string | LangGraphSend)[];
  graph?: typeof Command.PARENT;
}

interface LangGraphSend {
  node: string;
  args: unknown;
}

const isAnyCommand = (value: unknown): value is Command | LangGraphCommand =>
  isCommand(value) || (value as Partial<LangGraphCommand> | undefined)?.lg_name === "Command";

function toCommand(command: Command | LangGraphCommand): Command {
  if (isCommand(command)) return command;
  const goto = [command.goto ?? []].flat().map((to) => (typeof to === "string" ? to : new Send(to.node, to.args)));
  return new Command({ update: command.update, goto, graph: command.graph });
}

/** The Commands that a tool returned, Pawl's or LangGraph.js's, or undefined when it returned something else. */
export function commandsIn(output: unknown): Command[] | undefined {
  if (isAnyCommand(output)) return [toCommand(output)];
  return Array.isArray(output) && output.length > 0 && output.every(isAnyCommand) ? output.map(toCommand) : undefined;
}

/** The answer to `call` from what its tool returned, which may be a ToolMessage already. */
export function toToolMessage(call: ToolCall, output: unknown, artifact?: unknown): ToolMessage {
  if (!isBaseMessage(output)) return answerToolCall(call, output, "success", artifact);
  const message = coerceMessage(output);
  if (!isToolMessage(message)) return answerToolCall(call, message.text, "success", artifact);
  const tool_call_id = call.id ?? "";
  if (message.tool_call_id === tool_call_id && message.name !== undefined) return message;
  return copyMessage(message, { name: message.name ?? call.name, tool_call_id });
}
