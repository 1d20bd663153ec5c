import { errorText, GraphValueError } from "@pawl/base";
import { isGraphBubbleUp, ReplayError } from "@pawl/graph";
import type { MessageContent, ToolCall, ToolMessage } from "@pawl/messages";
import { answerToolCall } from "@pawl/messages";
import { toToolMessage } from "../define/tool-result.ts";
import {
  InvalidToolCallError,
  InvalidToolResultError,
  ToolDefinitionError,
  ToolInputParsingException,
  UnknownToolError,
} from "../errors.ts";

type Reply = MessageContent | ToolMessage | undefined;

/**
 * What becomes of a failed call. `true` tells the model the error, `false` throws it, and a string is sent in its
 * place. A function returns the content or a whole ToolMessage; it may throw, or return nothing for the default text.
 */
export type ToolErrorHandling = boolean | string | ((error: Error, call: ToolCall) => Reply | Promise<Reply>);

/** Whether an error is an interrupt, a handoff or a mistake in the program, which code that handles errors must rethrow. */
export const isFatalError = (error: unknown): boolean =>
  isGraphBubbleUp(error) ||
  error instanceof ReplayError ||
  error instanceof ToolDefinitionError ||
  error instanceof InvalidToolResultError ||
  (error instanceof GraphValueError && error.code === "MISSING_CHECKPOINTER");

/** Errors that the model can correct only if it is told the cause. */
const isModelMistake = (error: unknown): boolean =>
  error instanceof ToolInputParsingException ||
  error instanceof UnknownToolError ||
  error instanceof InvalidToolCallError;

/** The answer to a call that threw. Rethrows what must not reach the model. */
export async function answerError(handling: ToolErrorHandling, call: ToolCall, thrown: unknown): Promise<ToolMessage> {
  if (handling === false || isFatalError(thrown)) throw thrown;
  let reply: Reply;
  if (typeof handling === "function") {
    reply = await handling(thrown instanceof Error ? thrown : new Error(errorText(thrown), { cause: thrown }), call);
  } else if (typeof handling === "string" && !isModelMistake(thrown)) {
    reply = handling;
  }
  reply ??= `Error: ${errorText(thrown)}\n Please fix your mistakes.`;
  return typeof reply === "string" || Array.isArray(reply)
    ? answerToolCall(call, reply, "error")
    : toToolMessage(call, reply);
}
