import type { RecordedRequest, ScriptedResponse } from "../script.ts";

/**
 * Ollama takes a response format beside tools, but then the model can only write JSON, and never calls a tool.
 * Source: https://github.com/ollama/ollama/issues/13750
 */
export function noCallsWithFormat(reply: ScriptedResponse, { hasFormat }: RecordedRequest): ScriptedResponse {
  return hasFormat && reply.toolCalls ? { ...reply, toolCalls: [], text: reply.text ?? "{}" } : reply;
}
