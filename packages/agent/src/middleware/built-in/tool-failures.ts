import type { Awaitable, Loose } from "@pawl/base";
import type { MessageContent } from "@pawl/messages";
import { answerToolCall } from "@pawl/messages";
import { isFatalError } from "@pawl/tools";
import { checkKeys, checkToolNames } from "../../check-options.ts";
import { AgentOptionError, ToolRetryError } from "../../errors.ts";
import type { AgentMiddleware, ToolCallRequest } from "../types.ts";
import { failureText, type RetryOptions, retryCall, retryPolicyOf } from "./retry.ts";

interface ToolSelection {
  /** The tools that it applies to, or their names. All by default. */
  tools?: readonly (string | { readonly name: string })[];
}

/** Options of `toolRetryMiddleware`. */
export interface ToolRetryMiddlewareConfig extends RetryOptions, ToolSelection {}

/** Options of `toolErrorMiddleware`. */
export interface ToolErrorMiddlewareConfig extends ToolSelection {
  /** Returns the message for the model. If it returns nothing, `handleToolErrors` handles the error. */
  onError: (error: unknown, request: ToolCallRequest<Loose>) => Awaitable<MessageContent | undefined>;
}

/** A middleware that wraps the selected tools. They are part of its name, so that an agent can have several. */
function aroundTools(
  owner: string,
  { tools }: ToolSelection,
  wrapper: NonNullable<AgentMiddleware["wrapToolCall"]>,
): AgentMiddleware {
  if (tools === undefined) return { name: owner, wrapToolCall: wrapper };
  const names = new Set(tools.map((tool) => (typeof tool === "string" ? tool : tool.name)));
  return {
    name: `${owner}[${[...names].join(", ")}]`,
    forTools: (toolNames) => void checkToolNames(owner, names, toolNames),
    wrapToolCall: (request, handler) =>
      names.has(request.toolCall.name) ? wrapper(request, handler) : handler(request),
  };
}

/** Runs a tool again when it throws. Invalid arguments are not retried, but reported to the model at once. */
export function toolRetryMiddleware(options: ToolRetryMiddlewareConfig = {}): AgentMiddleware {
  const policy = retryPolicyOf("toolRetryMiddleware", options, ["tools"]);
  const { onFailure } = options;
  return aroundTools("toolRetryMiddleware", options, (request, handler) =>
    retryCall(
      policy,
      request.runtime.signal,
      () => handler(request),
      (failure) => {
        const { toolCall } = request;
        const text = failureText(`Tool "${toolCall.name}"`, failure);
        if (onFailure === "error") throw new ToolRetryError(toolCall.name, failure.attempts, text, failure.error);
        return answerToolCall(toolCall, typeof onFailure === "function" ? onFailure(failure.error) : text, "error");
      },
    ),
  );
}

/** Chooses what the model is told when a tool throws. */
export function toolErrorMiddleware(options: ToolErrorMiddlewareConfig): AgentMiddleware {
  checkKeys("toolErrorMiddleware", options, ["onError", "tools"]);
  const { onError } = options;
  if (typeof onError !== "function")
    throw new AgentOptionError("onError", "toolErrorMiddleware needs a function as onError.");
  return aroundTools("toolErrorMiddleware", options, async (request, handler) => {
    try {
      return await handler(request);
    } catch (error) {
      const content = request.runtime.signal.aborted || isFatalError(error) ? undefined : await onError(error, request);
      if (content === undefined) throw error;
      return answerToolCall(request.toolCall, content, "error");
    }
  });
}
