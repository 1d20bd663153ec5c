import type { BaseMessage } from "@pawl/messages";

/** The state as the agent's own nodes read it. */
export type LoopState = {
  messages: BaseMessage[];
  llmInputMessages?: BaseMessage[];
  structuredResponse?: Record<string, unknown>;
};
