import { defined, type Fields } from "@pawl/base";
import { type AIMessage, type BaseMessage, type ContentBlock, copyMessage } from "@pawl/messages";
import { hostedCallNote, isHostedName } from "../client/hosted-mcp.ts";
import { type Target, vendorOf } from "../client/target.ts";
import { hasReasoning, isReasoning, type PromptPart, storedLayout, writtenParts } from "./provider-parts.ts";

/** The provider that a reply names. Google's LangChain client names none unless it streams, but has a field of its own. */
const originOf = ({ response_metadata, additional_kwargs }: AIMessage): string | undefined =>
  response_metadata.model_provider ?? (additional_kwargs.finishReason ? "google-genai" : undefined);

/** Whether the reply came from this library and provider. A reply that a program built by hand counts too. */
function isOwn(reply: AIMessage, { library, provider, vendor }: Target): boolean {
  const layout = storedLayout(reply);
  if (library === "ai-sdk") return layout?.provider === provider;
  const origin = originOf(reply);
  return layout === undefined && (origin === undefined || vendorOf(origin) === vendor);
}

function toAnthropicBlocks(part: PromptPart | undefined): ContentBlock[] {
  if (part?.type === "text") return [{ type: "text", text: part.text }];
  const { signature, redactedData } = part?.providerOptions?.anthropic ?? {};
  if (signature) return [{ type: "thinking", thinking: part?.text, signature }];
  return redactedData ? [{ type: "redacted_thinking", data: redactedData }] : [];
}

/** The results of OpenAI-hosted MCP calls in a reply. Another model must be told that those calls were made. */
function hostedResults(reply: AIMessage): ContentBlock[] {
  const blocks: ContentBlock[] = storedLayout(reply) ? reply.contentBlocks : [];
  const items: Fields[] = Array.isArray(reply.response_metadata.output) ? reply.response_metadata.output : [];
  const results = [
    ...blocks
      .filter(({ type, name }) => type === "server_tool_call_result" && isHostedName(name))
      .map(({ output }) => output),
    ...items
      .filter(({ type }) => type === "mcp_call")
      .map(({ name, arguments: args, output, error }) => ({ name, arguments: args, output, error })),
  ];
  return results.map((result) => ({ type: "text", text: `${hostedCallNote(result)}\n` }));
}

function portableContent(reply: AIMessage, target: Target): ContentBlock[] {
  const layout = storedLayout(reply);
  const origin = layout?.provider ?? originOf(reply) ?? target.provider;
  const signed = target.vendor === "anthropic" && vendorOf(origin) === "anthropic";
  if (layout && signed) return writtenParts(reply, layout).flatMap(toAnthropicBlocks);
  return reply.contentBlocks.flatMap((block: ContentBlock): ContentBlock[] => {
    const { type, text, cache_control, providerOptions, reasoning = "", signature } = block;
    if (type === "text") return [defined({ type, text, cache_control, providerOptions })];
    if (!signed) return [];
    if (type === "redacted_thinking") return [block];
    return type === "reasoning" && signature ? [{ type: "thinking", thinking: reasoning, signature }] : [];
  });
}

/**
 * A reply in a form that the target accepts. Its own provider gets all of it. Others get only the text and the calls,
 * except that Anthropic also gets the thinking that it signed through another client.
 */
export function portableReply(reply: AIMessage, target: Target): AIMessage {
  if (isOwn(reply, target)) return reply;
  if (target.library === "ai-sdk" && typeof reply.content === "string" && !storedLayout(reply)) return reply;
  const blocks = [...hostedResults(reply), ...portableContent(reply, target)];
  const plain = blocks.every(
    ({ type, cache_control, providerOptions }) => type === "text" && !cache_control && !providerOptions,
  );
  const { thinking_prefix } = reply.additional_kwargs;
  const { model_provider, raw_finish_reason } = reply.response_metadata;
  return copyMessage(reply, {
    // OpenAI would mistake an Anthropic id, which also starts with `msg_`, for one of its own.
    id: undefined,
    content: plain ? blocks.map(({ text }) => text).join("") : blocks,
    additional_kwargs: defined({ thinking_prefix }),
    response_metadata: defined({ model_provider, raw_finish_reason }),
  });
}

/** Whether a reply says and does nothing, as when it was cut off while reasoning. Providers refuse such a turn. */
export function isEmptyReply(reply: AIMessage): boolean {
  if (reply.tool_calls?.length || reply.text.trim() !== "") return false;
  if (storedLayout(reply)?.entries.some(({ from }) => from === "part")) return false;
  if (reply.additional_kwargs.tool_outputs?.length) return false;
  return reply.contentBlocks.every((block) => block.type === "text" || isReasoning(block));
}

/** The placeholder reasoning for a call that a program or another model made. */
const NO_REASONING = "(none)";

/** DeepSeek's and Kimi's thinking models refuse a call without reasoning, whichever server they run on. */
export function withReasoningForCalls(messages: BaseMessage[], { vendor, modelId }: Target): BaseMessage[] {
  if (vendor !== "deepseek" && vendor !== "other") return messages;
  const thinks = (message: BaseMessage): boolean =>
    message.type === "ai" &&
    (hasReasoning(message as AIMessage) || Boolean(message.additional_kwargs.reasoning_content));
  if (vendor === "other" && !/deepseek|kimi/i.test(modelId) && !messages.some(thinks)) return messages;
  return messages.map((message) => {
    if (!(message as AIMessage).tool_calls?.length || thinks(message)) return message;
    return copyMessage(message, {
      additional_kwargs: { ...message.additional_kwargs, reasoning_content: NO_REASONING },
    });
  });
}
