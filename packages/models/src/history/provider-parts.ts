import { type Fields, fingerprint } from "@pawl/base";
import { isImmutable } from "@pawl/graph";
import { type AIMessage, type ContentBlock, copyMessage } from "@pawl/messages";

// An AI SDK provider needs its reply sent back part by part, in order, with each part's metadata, which holds
// signatures and encrypted reasoning. The layout records this beside the message. It points into `content` and
// `tool_calls` instead of copying them, so those stay plain, and the model sees any edit to them.

/** Options or metadata, by provider. */
export type ProviderFields = Record<string, Fields>;

/** A part of an AI SDK prompt. */
export type PromptPart = { type: string; providerOptions?: ProviderFields } & Fields;

export type LayoutEntry = { providerOptions?: ProviderFields } & (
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
  /** Fingerprints, which show whether the text or the reasoning has been edited since the provider wrote it. */
  text: string;
  reasoning: string;
  entries: LayoutEntry[];
}

/** The layout of a reply from an AI SDK model. A plain reply, which is just text followed by tool calls, has none. */
export const storedLayout = (reply: AIMessage): Layout | undefined => reply.additional_kwargs.provider_parts;

type Written = Record<"text" | "reasoning", string>;
type Intact = Record<keyof Written, boolean>;

/** A saved reply is sent in every later turn, so its text is hashed once. Copies of the reply share its layout. */
const lastCompared = new WeakMap<Layout, { written: Written; intact: Intact }>();

/** Whether the text and the reasoning are unedited. */
function intactIn(layout: Layout, written: Written): Intact {
  const last = lastCompared.get(layout);
  if (last?.written.text === written.text && last.written.reasoning === written.reasoning) return last.intact;
  const intact = {
    text: fingerprint(written.text) === layout.text,
    reasoning: fingerprint(written.reasoning) === layout.reasoning,
  };
  if (isImmutable(layout)) lastCompared.set(layout, { written, intact });
  return intact;
}

/** The text and reasoning parts of a message, by position in the layout. Edited ones lose their metadata. */
export function writtenParts(message: AIMessage, layout: Layout): (PromptPart | undefined)[] {
  const reasoning = message.contentBlocks.map((block) => (block.type === "reasoning" ? block.reasoning : "")).join("");
  const written = { text: message.text, reasoning };
  const intact = intactIn(layout, written);
  const unread = { ...written };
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

const REASONING_BLOCKS = new Set(["reasoning", "thinking", "redacted_thinking", "reasoning_content"]);

/** Whether a block is reasoning, in the standard form or a LangChain client's. */
export const isReasoning = (block: ContentBlock): boolean => REASONING_BLOCKS.has(block.type);

/** Whether a reply holds reasoning, also if that has only a signature. */
export function hasReasoning(reply: AIMessage): boolean {
  if (storedLayout(reply)?.entries.some(({ from }) => from === "reasoning")) return true;
  return typeof reply.content !== "string" && reply.content.some(isReasoning);
}

/** A reply without its reasoning. */
export function withoutReasoning(reply: AIMessage): AIMessage {
  const content =
    typeof reply.content === "string" ? reply.content : reply.content.filter((block) => !isReasoning(block));
  const layout = storedLayout(reply);
  if (!layout) return copyMessage(reply, { content });
  const provider_parts = { ...layout, entries: layout.entries.filter(({ from }) => from !== "reasoning") };
  return copyMessage(reply, { content, additional_kwargs: { ...reply.additional_kwargs, provider_parts } });
}
