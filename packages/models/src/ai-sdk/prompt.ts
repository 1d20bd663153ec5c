import { fieldsOf } from "@pawl/base";
import type { AIMessage, BaseMessage, StandardContentBlock, ToolMessage } from "@pawl/messages";
import { mergeProviderOptions } from "../client/call-options.ts";
import { UnsupportedContentError } from "../client/errors.ts";
import { isMedia } from "../client/media-data.ts";
import { sendableHistory } from "../client/sendable-history.ts";
import { vendorOf } from "../client/vendor.ts";
import { type Layout, replay, toCallPart } from "./layout.ts";
import { toFilePart, toResultFilePart } from "./media.ts";
import type { AiSdkModel, PromptMessage, PromptPart, ProviderFields } from "./spec.ts";

/** A block's own `providerOptions`, with the two provider fields that LangChain programs put on blocks. */
function optionsOf(original: unknown): ProviderFields | undefined {
  const { providerOptions, cache_control: cacheControl, image_url } = fieldsOf(original);
  const imageDetail = fieldsOf(image_url).detail;
  if (!(providerOptions || cacheControl || imageDetail)) return undefined;
  const translated: ProviderFields = {};
  if (cacheControl) translated.anthropic = { cacheControl };
  if (imageDetail) translated.openai = { imageDetail };
  return mergeProviderOptions(translated, providerOptions as ProviderFields | undefined);
}

function inputParts(message: BaseMessage, model: AiSdkModel, toMedia: typeof toFilePart): PromptPart[] {
  return message.contentBlocks.map((block, position) => {
    const providerOptions = optionsOf(message.content[position]);
    if (isMedia(block)) return { ...toMedia(block, model), providerOptions };
    if (typeof block.text === "string") return { type: "text", text: block.text, providerOptions };
    throw new UnsupportedContentError(block.type, `A ${message.type} message can hold text, images, audio and files.`);
  });
}

function systemMessages(message: BaseMessage, model: AiSdkModel): PromptMessage[] {
  return inputParts(message, model, toFilePart).map(({ type, text, providerOptions }) => {
    if (type !== "text") throw new UnsupportedContentError(type, "Move it from the system message to a human one.");
    return { role: "system", content: text as string, providerOptions };
  });
}

/** Thinking that ChatAnthropic stored is still signed, so Anthropic takes it from this client too. */
function signedThinking(block: StandardContentBlock): PromptPart[] {
  const { type, signature, reasoning, data } = fieldsOf(block);
  if (type === "redacted_thinking") {
    return [{ type: "reasoning", text: "", providerOptions: { anthropic: { redactedData: data } } }];
  }
  if (type !== "reasoning" || !signature) return [];
  return [{ type: "reasoning", text: reasoning ?? "", providerOptions: { anthropic: { signature } } }];
}

/** A provider gets its own reply back whole. Of any other, it can read only the text and the calls. */
function assistantParts(message: AIMessage, model: AiSdkModel): PromptPart[] {
  const layout: Layout | undefined = message.additional_kwargs.provider_parts;
  if (layout?.provider === model.provider) return replay(message, layout, model);
  const { text, tool_calls: calls = [] } = message;
  return [
    ...(vendorOf(model.provider) === "anthropic" ? message.contentBlocks.flatMap(signedThinking) : []),
    ...(text === "" ? [] : [{ type: "text", text }]),
    ...calls.map(toCallPart),
  ];
}

/** One turn's results. Chat completions would get a result's media as base64 text, so there a user message has it. */
function resultMessages(results: ToolMessage[], turn: AIMessage, model: AiSdkModel): PromptMessage[] {
  const names = new Map(turn.tool_calls?.map((call) => [call.id, call.name]));
  const attachments: PromptPart[] = [];

  function outputOf(result: ToolMessage): PromptPart {
    const type = result.status === "error" ? "error-text" : "text";
    if (typeof result.content === "string") return { type, value: result.content };
    const media = result.contentBlocks.filter(isMedia);
    if (media.length > 0 && type === "text" && !model.provider.endsWith(".chat")) {
      return { type: "content", value: inputParts(result, model, toResultFilePart) };
    }
    const others = result.contentBlocks.filter((block) => !isMedia(block));
    const lines = others.map((block) => (typeof block.text === "string" ? block.text : JSON.stringify(block)));
    if (media.length > 0) {
      lines.push("The attachments follow in the next message.");
      attachments.push({ type: "text", text: `Attachments of tool call ${result.tool_call_id}:` });
      attachments.push(...media.map((block) => toFilePart(block, model)));
    }
    return { type, value: lines.join("\n") };
  }

  const content = results.map((result) => ({
    type: "tool-result",
    toolCallId: result.tool_call_id,
    toolName: names.get(result.tool_call_id),
    output: outputOf(result),
  }));
  return [
    { role: "tool", content },
    ...(attachments.length > 0 ? [{ role: "user" as const, content: attachments }] : []),
  ];
}

/** A paired conversation as the AI SDK's prompt. */
export function toPrompt(conversation: BaseMessage[], model: AiSdkModel): PromptMessage[] {
  const messages = sendableHistory(conversation, vendorOf(model.provider));
  return messages.flatMap((message, position): PromptMessage[] => {
    if (message.type === "system") return systemMessages(message, model);
    if (message.type === "human") return [{ role: "user", content: inputParts(message, model, toFilePart) }];
    if (message.type !== "ai") return [];
    const reply = message as AIMessage;
    const content = assistantParts(reply, model);
    if (content.length === 0) return [];
    const results = messages.slice(position + 1, position + 1 + (reply.tool_calls?.length ?? 0)) as ToolMessage[];
    return [{ role: "assistant", content }, ...(results.length > 0 ? resultMessages(results, reply, model) : [])];
  });
}
