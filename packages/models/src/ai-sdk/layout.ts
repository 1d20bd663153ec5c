import { defined, fingerprint } from "@pawl/base";
import type { AIMessage, StandardContentBlock, ToolCall } from "@pawl/messages";
import { isMedia } from "../client/media-data.ts";
import { type Layout, type LayoutEntry, type PromptPart, writtenParts } from "../history/provider-parts.ts";
import type { AiSdkModel } from "./ai-sdk-model.ts";
import { toFilePart } from "./media.ts";
import type { ReplyPart } from "./spec.ts";

function entryOf(part: ReplyPart): LayoutEntry {
  const { type, providerMetadata: _metadata, ...fields } = part;
  if (type === "text" || type === "reasoning") return { from: type, length: part.text?.length ?? 0 };
  if (type === "tool-call" && !part.providerExecuted) return { from: "call", id: part.toolCallId as string };
  if (type === "tool-call" || type === "tool-result" || type === "file") return { from: "block" };
  return { from: "part", part: { type, ...fields } };
}

/** The layout of a reply. Undefined for a plain reply, which is just text followed by tool calls. */
export function layoutOf(parts: ReplyPart[], provider: string): Layout | undefined {
  const plain = ({ type, providerExecuted, providerMetadata }: ReplyPart, position: number): boolean =>
    !providerMetadata && (type === "tool-call" ? !providerExecuted : type === "text" && position === 0);
  if (parts.every(plain)) return undefined;
  const entries = parts.map((part) => defined({ ...entryOf(part), providerOptions: part.providerMetadata }));
  const digest = (type: string): string =>
    fingerprint(parts.map((part) => (part.type === type ? part.text : "")).join(""));
  return { provider, text: digest("text"), reasoning: digest("reasoning"), entries };
}

/** A call as a part of a prompt. */
export function toCallPart(call: ToolCall): PromptPart {
  return { type: "tool-call", toolCallId: call.id, toolName: call.name, input: call.args };
}

function toBlockPart(block: StandardContentBlock, model: AiSdkModel): PromptPart {
  if (isMedia(block)) return toFilePart(block, model);
  if (block.type === "server_tool_call") return { ...toCallPart(block as never), providerExecuted: true };
  const output = { type: block.status === "error" ? "error-json" : "json", value: block.output };
  return { type: "tool-result", toolCallId: block.toolCallId, toolName: block.name, output };
}

/** Rebuilds the parts that the provider sent, with any edits to the message's text and calls. */
export function rebuildParts(message: AIMessage, layout: Layout, model: AiSdkModel): PromptPart[] {
  const written = writtenParts(message, layout);
  const calls = [...(message.tool_calls ?? [])];
  const blocks = message.contentBlocks.filter((block) => isMedia(block) || block.type.startsWith("server_tool_call"));
  const blocksIntact = blocks.length === layout.entries.filter((entry) => entry.from === "block").length;

  function partAt(entry: LayoutEntry, position: number): PromptPart | undefined {
    const { providerOptions } = entry;
    if (entry.from === "part") return { ...entry.part, providerOptions };
    if (entry.from === "block") {
      const block = blocksIntact ? blocks.shift() : undefined;
      return block && { ...toBlockPart(block, model), providerOptions };
    }
    if (entry.from !== "call") return written[position];
    const found = calls.findIndex((call) => call.id === entry.id);
    return found < 0 ? undefined : { ...toCallPart(calls.splice(found, 1)[0] as ToolCall), providerOptions };
  }

  const parts = layout.entries.map(partAt);
  return [...parts, written[layout.entries.length], ...calls.map(toCallPart)].filter((part) => part !== undefined);
}
