import type { Awaitable, Loose } from "@pawl/base";
import type { Runtime } from "@pawl/graph";
import type { SystemMessage } from "@pawl/messages";
import type { AgentMiddleware, BuiltInState } from "../types.ts";

/** Adds to the system prompt before each model call. */
export function dynamicSystemPromptMiddleware<Context = Loose>(
  prompt: (state: BuiltInState, runtime: Runtime<Context>) => Awaitable<string | SystemMessage>,
): AgentMiddleware {
  return {
    name: "DynamicSystemPromptMiddleware",
    async wrapModelCall(request, handler) {
      const added = await prompt(request.state, request.runtime as Runtime<Context>);
      return handler({ ...request, systemMessage: request.systemMessage.concat(added) });
    },
  };
}
