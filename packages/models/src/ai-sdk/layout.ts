import { defined, fingerprint } from "@pawl/base";
import type { AIMessage, StandardContentBlock, ToolCall } from "@pawl/messages";
import { isMedia } from "../client/media-data.ts";
import { toFilePart } from "./media.ts";
import type { AiSdkModel, PromptPart, ProviderFields, ReplyPart } from "./spec.ts";

// A provider wants its reply back part by part, in order, each with its metadata: that is where signatures and
// encrypted reasoning live. The layout records this beside the message and points into `content` and `tool_calls`
// without repeating them, so those stay plain, and an edit to them is what the model sees.

type Entry = { providerOptions?: ProviderFields } & (
  | { from: "text" | "reasoning"; length: number }
  | { from: "call"; id: string }
  /** The next content block that is neither text nor reasoning. */
  | { from: "block" }
  /** A part that has no place in the message. */
  | { from: "part"; part: PromptPart }
);

/** Kept in `additional_kwargs.provider_parts`. */
export interface Layout {
  provider: string;
  /** Fingerprints, which tell whether the text and the reasoning are still the provider's. */
  text: string;
  reasoning: string;
  entries: Entry[];
}

function entryOf(part: ReplyPart): Entry {
  const { type, providerMetadata: _metadata, ...fields } = part;
  if (type === "text" || type === "reasoning") return { from: type, length: part.text?.length ?? 0 };
  if (type === "tool-call" && !part.providerExecuted) return { from: "call", id: part.toolCallId as string };
  if (type === "tool-call" || type === "tool-result" || type === "file") return { from: "block" };
  return { from: "part", part: { type, ...fields } };
}

/** The layout of a reply, or undefined when its text followed by its calls says it all. */
export function layoutOf(parts: ReplyPart[], provider: string): Layout | undefined {
  const entries = parts.map((part) => defined({ ...entryOf(part), providerOptions: part.providerMetadata }));
  const plain = ({ from, providerOptions }: Entry, position: number): boolean =>
    !providerOptions && (from === "call" || (from === "text" && position === 0));
  if (entries.every(plain)) return undefined;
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

/** The text and reasoning parts of a message, by position in the layout. Edited ones lose their metadata. */
export function writtenParts(message: AIMessage, layout: Layout): (PromptPart | undefined)[] {
  const reasoning = message.contentBlocks.map((block) => (block.type === "reasoning" ? block.reasoning : "")).join("");
  const unread = { text: message.text, reasoning };
  const intact = {
    text: fingerprint(unread.text) === layout.text,
    reasoning: fingerprint(reasoning) === layout.reasoning,
  };
  const parts = layout.entries.map((entry): PromptPart | undefined => {
    if (entry.from !== "text" && entry.from !== "reasoning") return undefined;
    const { from, providerOptions } = entry;
    const text = intact[from] ? unread[from].slice(0, entry.length) : unread[from];
    unread[from] = unread[from].slice(text.length);
    if (intact[from])
      return from === "text" && text === "" && !providerOptions ? undefined : { type: from, text, providerOptions };
    return from === "text" && text !== "" ? { type: "text", text } : undefined;
  });
  return unread.text === "" ? parts : [...parts, { type: "text", text: unread.text }];
}

/** The parts that the provider sent, with any edits to the message's text and calls. */
export function replay(message: AIMessage, layout: Layout, model: AiSdkModel): PromptPart[] {
  const written = writtenParts(message, layout);
  const calls = [...(message.tool_calls ?? [])];
  const blocks = message.contentBlocks.filter((block) => isMedia(block) || block.type.startsWith("server_tool_call"));
  const blocksIntact = blocks.length === layout.entries.filter((entry) => entry.from === "block").length;

  function partAt(entry: Entry, position: number): PromptPart | undefined {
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
