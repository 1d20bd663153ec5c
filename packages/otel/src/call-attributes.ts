import type { Attributes } from "@opentelemetry/api";
import type { CallInfo } from "@pawl/graph";
import { type BaseMessage, finishReasonOf, isAIMessage, isToolMessage } from "@pawl/messages";
import { toConventionalMessage, toJson } from "./content.ts";
import { providerName } from "./provider-name.ts";

const asText = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** What is known of a model call or tool call as it starts. */
export function requestAttributes({ kind, name, input, attributes }: CallInfo, content: boolean): Attributes {
  if (kind === "tool") {
    return {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": name,
      "gen_ai.tool.type": "function",
      "gen_ai.tool.call.id": asText(attributes?.toolCallId),
      "gen_ai.tool.call.arguments": content ? toJson(input) : undefined,
    };
  }
  return {
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": providerName(asText(attributes?.provider) ?? "unknown"),
    "gen_ai.request.model": name,
    "gen_ai.input.messages": content ? toJson((input as BaseMessage[]).map(toConventionalMessage)) : undefined,
  };
}

/** What a call's output adds. */
export function responseAttributes(output: unknown, content: boolean): Attributes {
  if (isToolMessage(output)) return { "gen_ai.tool.call.result": content ? output.text : undefined };
  if (!isAIMessage(output)) return {};
  const { usage_metadata: usage, response_metadata: metadata } = output;
  // The other finish reasons have the same names in Pawl and in the conventions.
  const finish_reason = finishReasonOf(output).replace("tool_calls", "tool_call");
  return {
    "gen_ai.response.id": asText(metadata.id),
    "gen_ai.response.model": asText(metadata.model_name ?? metadata.model),
    "gen_ai.response.finish_reasons": [finish_reason],
    "gen_ai.usage.input_tokens": usage?.input_tokens,
    "gen_ai.usage.output_tokens": usage?.output_tokens,
    "gen_ai.usage.cache_read.input_tokens": usage?.input_token_details?.cache_read,
    "gen_ai.usage.cache_creation.input_tokens": usage?.input_token_details?.cache_creation,
    "gen_ai.usage.reasoning.output_tokens": usage?.output_token_details?.reasoning,
    "gen_ai.output.messages": content ? toJson([{ ...toConventionalMessage(output), finish_reason }]) : undefined,
  };
}
