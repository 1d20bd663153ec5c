import { AIMessage } from "@pawl/messages";
import { type ChatModelLike, chatModel } from "@pawl/models";
import { AgentOptionError } from "../../errors.ts";
import type { AgentMiddleware } from "../types.ts";
import { failureText, isFailure, type RetryOptions, retryCall, retryPolicyOf } from "./retry.ts";

/** Options of `modelRetryMiddleware`. */
export type ModelRetryMiddlewareConfig = RetryOptions;

/** Calls the model again when it fails. */
export function modelRetryMiddleware(options: ModelRetryMiddlewareConfig = {}): AgentMiddleware {
  const policy = retryPolicyOf("modelRetryMiddleware", options);
  const { onFailure } = options;
  return {
    name: "modelRetryMiddleware",
    wrapModelCall(request, handler) {
      // Turn off the model's own retries, or each attempt here would make three requests.
      const once = { ...request, modelSettings: { maxRetries: 0, ...request.modelSettings } };
      return retryCall(
        policy,
        request.runtime.signal,
        () => handler(once),
        (failure) => {
          if (onFailure === "error") throw failure.error;
          return new AIMessage(
            typeof onFailure === "function" ? onFailure(failure.error) : failureText("The model call", failure),
          );
        },
      );
    },
  };
}

/** Tries these models in order when the agent's own fails. If all fail, the run fails with the last error. */
export function modelFallbackMiddleware(...fallbacks: ChatModelLike[]): AgentMiddleware {
  if (fallbacks.length === 0)
    throw new AgentOptionError("middleware", "modelFallbackMiddleware needs at least one model.");
  const models = fallbacks.map((model) => chatModel(model));
  return {
    name: "modelFallbackMiddleware",
    async wrapModelCall(request, handler) {
      let next = request;
      for (const model of models) {
        try {
          return await handler(next);
        } catch (error) {
          if (!isFailure(error, request.runtime.signal)) throw error;
          next = { ...request, model };
        }
      }
      return handler(next);
    },
  };
}
