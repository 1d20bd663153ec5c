import { Command, ParentCommand, thaw } from "@pawl/graph";
import type { ToolCall, ToolOutcome } from "@pawl/messages";
import { answersCall, handedOver, isForParent, withAnswer } from "@pawl/messages";
import { commandsIn, toToolMessage } from "../define/tool-result.ts";
import { InvalidToolResultError } from "../errors.ts";
import type { RunnableTool } from "../tool-list.ts";
import type { CallRuntime } from "../tool-runtime.ts";

/** Whether LangChain made the tool. */
export const isLangChainTool = (tool: RunnableTool): boolean => "lc_namespace" in tool;

function invoke(tool: RunnableTool, call: ToolCall, runtime: CallRuntime): Promise<unknown> {
  if (!isLangChainTool(tool)) return tool.invoke(call as never, runtime as never);
  // LangChain copies a config's own keys, and hands JSON Schema arguments to the function as they come.
  const { metadata, idempotencyKey, executionInfo, serverInfo, interrupt, heartbeat } = runtime;
  const config = { ...runtime, metadata, idempotencyKey, executionInfo, serverInfo, interrupt, heartbeat };
  return tool.invoke({ ...call, args: thaw(call.args) } as never, config as never);
}

function requireAnswer(call: ToolCall, returned: Command[]): Command[] {
  const commands = withAnswer(call, returned);
  if (commands.some((command) => isForParent(command) || answersCall(call, command))) return commands;
  throw new InvalidToolResultError(
    call.name,
    "returned a Command that does not answer its call. Add to update.messages: new ToolMessage({ content, tool_call_id: runtime.toolCallId }).",
  );
}

/**
 * A graph that the tool ran sent Commands to this graph. It knows nothing of the tool call, so the tool message is
 * added here.
 */
function answerForChild(call: ToolCall, commands: readonly Command[]): Command[] {
  const answered = withAnswer(call, [...commands]);
  if (answered.some((command) => answersCall(call, command))) return answered;
  const own = new Command({ update: { messages: [handedOver(call)] } });
  return [own, ...answered];
}

/** What answers `call`, from whatever a tool or a wrapper returned. */
export function toOutcome(call: ToolCall, output: unknown): ToolOutcome {
  const commands = commandsIn(output);
  return commands ? requireAnswer(call, commands) : toToolMessage(call, output);
}

/** Runs one call and gives what answers it. Whatever the tool throws is left to the caller. */
export async function runTool(tool: RunnableTool, call: ToolCall, runtime: CallRuntime): Promise<ToolOutcome> {
  try {
    return toOutcome(call, await invoke(tool, call, runtime));
  } catch (error) {
    if (error instanceof ParentCommand) return answerForChild(call, error.commands);
    throw error;
  }
}
