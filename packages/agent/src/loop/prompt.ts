import type { Runtime } from "@pawl/graph";
import {
  type BaseMessage,
  coerceMessage,
  coerceMessages,
  isSystemMessage,
  type Messages,
  SystemMessage,
} from "@pawl/messages";
import { AgentOptionError } from "../errors.ts";

/** Text or a system message to put first, or a function or LangChain template that gives all of the model's messages. */
export type Prompt<State, Context> =
  | string
  | SystemMessage
  | ((state: State, runtime: Runtime<Context>) => Messages | Promise<Messages>)
  | { invoke(state: never, config: never): Promise<unknown> };

type PromptState = { messages: BaseMessage[] };

export type RenderPrompt = (state: PromptState, runtime: Runtime) => BaseMessage[] | Promise<BaseMessage[]>;

async function rendered(pending: unknown): Promise<BaseMessage[]> {
  const result = (await pending) as (Messages & { toChatMessages?(): Messages }) | undefined;
  if (result === undefined || result === null) {
    throw new AgentOptionError(
      "prompt",
      "The `prompt` gave nothing. Return the messages: [system, ...state.messages].",
    );
  }
  return coerceMessages(result.toChatMessages?.() ?? result);
}

/** Any form of prompt, as one function from the state to the model's messages. */
export function promptRenderer(prompt: Prompt<PromptState, never> | undefined): RenderPrompt {
  if (prompt === undefined || prompt === null || prompt === "") return (state) => state.messages;
  if (typeof prompt === "string" || isSystemMessage(prompt)) {
    const system = typeof prompt === "string" ? new SystemMessage(prompt) : coerceMessage(prompt);
    return (state) => [system, ...state.messages];
  }
  if (typeof prompt === "function") return (state, runtime) => rendered(prompt(state, runtime as Runtime<never>));
  if (typeof prompt.invoke === "function") {
    return (state, runtime) => rendered(prompt.invoke(state as never, runtime as never));
  }
  throw new AgentOptionError("prompt", "The `prompt` must be text, a SystemMessage, a function or a prompt template.");
}
