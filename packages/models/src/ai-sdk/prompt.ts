import { defined, fieldsOf } from "@pawl/base";
import type { AIMessage, BaseMessage, ContentBlock, MediaBlock, ToolMessage } from "@pawl/messages";
import { mergeProviderOptions } from "../client/call-options.ts";
import { claudeVersion, isRecentGemini } from "../client/model-facts.ts";
import type { Target } from "../client/target.ts";
import type { ToolSpec } from "../client/tool-spec.ts";
import { type PromptPart, type ProviderFields, storedLayout } from "../history/provider-parts.ts";
import type { AiSdkModel } from "./ai-sdk-model.ts";
import { rebuildParts, toCallPart } from "./layout.ts";
import { toFilePart, toResultFilePart } from "./media.ts";
import type { PromptMessage } from "./spec.ts";

/** Converts Anthropic's `cache_control` to the AI SDK's provider options for Anthropic and Bedrock. */
export function cacheOptions(cacheControl: unknown): ProviderFields | undefined {
  if (!cacheControl) return undefined;
  const cachePoint = defined({ type: "default", ttl: fieldsOf(cacheControl).ttl });
  return { anthropic: { cacheControl }, bedrock: { cachePoint } };
}

/** A block's own `providerOptions`, with the two provider fields that LangChain programs put on blocks. */
function optionsOf({ providerOptions, cache_control, detail: imageDetail }: ContentBlock): ProviderFields | undefined {
  if (!(providerOptions || cache_control || imageDetail)) return undefined;
  const translated = { ...cacheOptions(cache_control), ...(imageDetail ? { openai: { imageDetail } } : {}) };
  return mergeProviderOptions(translated, providerOptions as ProviderFields | undefined);
}

/** The cache control of any block in a message, for a message that is sent without separate parts. */
const markOf = ({ content }: BaseMessage): ProviderFields | undefined =>
  typeof content === "string"
    ? undefined
    : cacheOptions(content.findLast((block) => block.cache_control)?.cache_control);

const withOptions = (part: PromptPart, options: ProviderFields | undefined): PromptPart =>
  options ? { ...part, providerOptions: mergeProviderOptions(part.providerOptions, options) } : part;

function toPart(block: ContentBlock, model: AiSdkModel, toMedia = toFilePart): PromptPart {
  const { type, text, thinking, signature, data: redactedData } = block;
  if (type === "thinking") return { type: "reasoning", text: thinking, providerOptions: { anthropic: { signature } } };
  if (type === "redacted_thinking")
    return { type: "reasoning", text: "", providerOptions: { anthropic: { redactedData } } };
  return withOptions(type === "text" ? { type, text } : toMedia(block as MediaBlock, model), optionsOf(block));
}

function partsOf({ content }: BaseMessage, model: AiSdkModel): PromptPart[] {
  if (typeof content !== "string") return content.map((block) => toPart(block, model));
  return content === "" ? [] : [{ type: "text", text: content }];
}

function replayed(reply: AIMessage, model: AiSdkModel): PromptPart[] | undefined {
  const layout = storedLayout(reply);
  if (!layout) return undefined;
  const parts = rebuildParts(reply, layout, model);
  return parts.map((part, position) => (position === parts.length - 1 ? withOptions(part, markOf(reply)) : part));
}

function textAndCalls(reply: AIMessage, model: AiSdkModel): PromptPart[] {
  const parts = partsOf(reply, model);
  for (const call of reply.tool_calls ?? []) parts.push(toCallPart(call));
  return parts;
}

/** Google documents this signature for a call that Gemini did not make. */
const UNSIGNED_CALL = { google: { thoughtSignature: "skip_thought_signature_validator" } };

function assistantParts(reply: AIMessage, model: AiSdkModel, target: Target): PromptPart[] {
  let parts = replayed(reply, model) ?? textAndCalls(reply, model);
  if (claudeVersion(target) !== undefined)
    parts = parts.filter(({ type, text }) => type !== "text" || String(text).trim());
  const reasoning: unknown = reply.additional_kwargs.reasoning_content;
  const takesPlainReasoning = target.vendor === "deepseek" || target.vendor === "other";
  if (reasoning && takesPlainReasoning) parts.unshift({ type: "reasoning", text: reasoning });
  const firstCall = isRecentGemini(target) ? parts.find(({ type }) => type === "tool-call") : undefined;
  if (firstCall) firstCall.providerOptions ??= UNSIGNED_CALL;
  return parts;
}

/** OpenAI's own tools, such as its shell, take their results as objects. */
function asJson(text: string): PromptPart | undefined {
  try {
    return { type: "json", value: JSON.parse(text) };
  } catch {
    return undefined;
  }
}

function outputOf(result: ToolMessage, model: AiSdkModel, wantsJson: boolean): PromptPart {
  const { content, status } = result;
  if (typeof content !== "string" && content.some(({ type }) => type !== "text")) {
    const parts = content.map((block) => toPart({ ...block, cache_control: undefined }, model, toResultFilePart));
    return { type: "content", value: parts };
  }
  const value = typeof content === "string" ? content : content.map(({ text }) => text).join("\n");
  if (status === "error") return { type: "error-text", value };
  return (wantsJson ? asJson(value) : undefined) ?? { type: "text", value };
}

/** A prepared history as the AI SDK's prompt. */
export function toPrompt(
  messages: BaseMessage[],
  tools: readonly ToolSpec[],
  model: AiSdkModel,
  target: Target,
): PromptMessage[] {
  const openAiTools = target.vendor === "openai" ? tools.filter(({ kind }) => kind === "provider") : [];
  const prompt: PromptMessage[] = [];
  /** The names of the calls so far, by id. A result belongs to the latest call with its id. */
  const names = new Map<string | undefined, string>();
  for (const message of messages) {
    if (message.type === "human") prompt.push({ role: "user", content: partsOf(message, model) });
    else if (message.type === "system") {
      for (const { text, providerOptions } of partsOf(message, model)) {
        prompt.push({ role: "system", content: text as string, providerOptions });
      }
    } else if (message.type === "ai") {
      for (const { id, name } of (message as AIMessage).tool_calls ?? []) names.set(id, name);
      prompt.push({ role: "assistant", content: assistantParts(message as AIMessage, model, target) });
    } else if (message.type === "tool") {
      const toolCallId = (message as ToolMessage).tool_call_id;
      const toolName = names.get(toolCallId);
      const wantsJson = openAiTools.some(({ name }) => name === toolName);
      const output = outputOf(message as ToolMessage, model, wantsJson);
      const part = { type: "tool-result", toolCallId, toolName, output, providerOptions: markOf(message) };
      const last = prompt.at(-1);
      if (last?.role === "tool") (last.content as PromptPart[]).push(part);
      else prompt.push({ role: "tool", content: [part] });
    }
  }
  return prompt;
}
