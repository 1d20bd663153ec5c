import { defined, fieldsOf, fingerprint, isPlainObject, toText } from "@pawl/base";
import {
  type AIMessage,
  type BaseMessage,
  type ContentBlock,
  copyMessage,
  type MediaBlock,
  type MessageContent,
} from "@pawl/messages";
import { UnsupportedContentError } from "../client/errors.ts";
import { isMedia, toBase64 } from "../client/media-data.ts";
import type { Target } from "../client/target.ts";
import { type Attachment, attachmentOf, isAccepted, noteFor, textOfFile } from "./attachments.ts";

function isWellFormed(value: unknown): boolean {
  if (typeof value === "string") return value.isWellFormed();
  if (Array.isArray(value)) return [...value].every(isWellFormed);
  return !isPlainObject(value) || Object.keys(value).every((key) => key.isWellFormed() && isWellFormed(value[key]));
}

/**
 * Replaces lone surrogates, which appear when text is cut inside an emoji. Returns the same value if there are none.
 */
function wellFormed<T>(value: T): T {
  if (isWellFormed(value)) return value;
  if (typeof value === "string") return value.toWellFormed() as T;
  if (Array.isArray(value)) return value.map(wellFormed) as T;
  const entries = Object.entries(value as object);
  return Object.fromEntries(entries.map(([key, field]) => [key.toWellFormed(), wellFormed(field)])) as T;
}

/** OpenAI takes only these characters in a message's name. Different names stay different. */
function acceptedName(name: string | undefined): string | undefined {
  if (name === undefined || /^[\w-]{1,64}$/.test(name)) return name;
  if (/^[\w -]{1,64}$/.test(name)) return name.replaceAll(" ", "_");
  return `${name.replace(/[^\w-]+/g, "_").slice(0, 55)}_${fingerprint(name).slice(0, 8)}`;
}

/** A message whose text, arguments and name any provider accepts. */
export function withWellFormedText<M extends BaseMessage>(message: M): M {
  const { tool_calls: calls } = message as BaseMessage as AIMessage;
  const [content, tool_calls, name] = [wellFormed(message.content), wellFormed(calls), acceptedName(message.name)];
  if (content === message.content && tool_calls === calls && name === message.name) return message;
  return copyMessage(message, defined({ content, tool_calls, name }) as never);
}

function toMediaBlock({ source, value, mimeType, filename }: Attachment): ContentBlock {
  const type = /^(image|audio|video)\//.exec(mimeType)?.[1] ?? "file";
  return defined({ type, mimeType, filename, [source === "id" ? "fileId" : source]: toBase64(value) });
}

const BEDROCK_BLOCKS = ["document", "image", "video", "audio"];

/** Whether a block is in the form of the LangChain client's own provider, which has fields that no other form has. */
function isNative(original: ContentBlock, { library, vendor }: Target): boolean {
  if (library !== "langchain") return false;
  if (vendor === "anthropic") return original.source !== undefined;
  return vendor === "bedrock" && BEDROCK_BLOCKS.includes(original.type) && original[original.type] !== undefined;
}

/** One block of a human's message, a system message or a tool's result. Undefined if it is no content that Pawl knows. */
function sendableBlock(block: ContentBlock, original: ContentBlock, target: Target): ContentBlock | undefined {
  if (block.type === "text") return typeof block.text === "string" ? block : undefined;
  if (isNative(original, target)) return original;
  const { cache_control, providerOptions, metadata } = original;
  const kept = defined({ cache_control, providerOptions });
  if (!isMedia(block as never) && block.type !== "text-plain") {
    // A LangChain client knows further blocks of its provider.
    if (target.library === "langchain") return original;
    return typeof block.text === "string" ? { type: "text", text: block.text, ...kept } : undefined;
  }
  if (typeof block.text === "string") return { type: "text", text: block.text, ...kept };
  const attachment = attachmentOf(block as MediaBlock);
  if (!attachment) return undefined;
  const text = textOfFile(attachment);
  if (text !== undefined) return { type: "text", text, ...kept };
  if (!isAccepted(attachment, target)) return { ...noteFor(block.type, attachment), ...kept };
  return {
    ...toMediaBlock(attachment),
    ...kept,
    ...defined({ metadata, detail: fieldsOf(original.image_url).detail }),
  };
}

const isBlank = ({ type, text, providerOptions }: ContentBlock): boolean =>
  type === "text" && (text as string).trim() === "" && !providerOptions;

/** What is sent for a message with no text, which providers refuse. A system message is left out. */
const IN_PLACE_OF_NOTHING: Record<string, string> = { human: "(empty message)", tool: "(no output)", system: "" };

/**
 * The content of any message except a reply, as blocks that the provider accepts. With `refuse`, an invalid block
 * throws, which suits a caller that has saved nothing yet. Otherwise a note replaces it, so that the thread stays
 * usable.
 */
export function sendableContent(message: BaseMessage, target: Target, refuse: boolean): MessageContent {
  const { type, content } = message;
  const nothing = IN_PLACE_OF_NOTHING[type] ?? "";
  if (typeof content === "string") return content.trim() === "" ? nothing : content;
  const blocks = message.contentBlocks.map((block: ContentBlock, position): ContentBlock => {
    const sendable = sendableBlock(block, fieldsOf(content[position]) as ContentBlock, target);
    if (sendable && type === "system" && isMedia(sendable as never)) return noteFor(block.type);
    if (sendable) return sendable;
    if (type === "tool" && !isMedia(block as never)) return { type: "text", text: toText(block) };
    if (!refuse) return noteFor(String(block.type));
    throw new UnsupportedContentError(block.type, 'Give text, or media with an absolute "url", "data" or a "fileId".');
  });
  const kept = blocks.filter((block) => !isBlank(block));
  // Bedrock refuses a document that has no text beside it.
  const needsText = target.vendor === "bedrock" && type === "human" && !kept.some((block) => block.type === "text");
  if (needsText && kept.some((block) => block.type === "file" || block.type === "document")) {
    return [{ type: "text", text: "(attached)" }, ...kept];
  }
  return kept.length > 0 ? kept : nothing;
}

/** Replaces each non-text block of a message with a note. Returns the same message if it has none. */
export function withoutAttachments(message: BaseMessage): BaseMessage {
  const { content } = message;
  if (message.type === "ai" || typeof content === "string") return message;
  const standard = message.contentBlocks;
  if (standard.every(({ type }) => type === "text")) return message;
  const notes = standard.map((block) =>
    block.type === "text" ? block : noteFor(block.type, isMedia(block) ? attachmentOf(block) : undefined),
  );
  return copyMessage(message, { content: notes });
}

/** A text file of this many characters may overflow a context window by itself. */
const LONG_TEXT_FILE = 200_000;

/** A message with a note in place of each long text file. */
export function withoutLongTextFiles(message: BaseMessage): BaseMessage {
  if (message.type === "ai" || typeof message.content === "string") return message;
  const standard = message.contentBlocks;
  const content = standard.map((block) => {
    const attachment = isMedia(block) ? attachmentOf(block) : undefined;
    return attachment && (textOfFile(attachment)?.length ?? 0) > LONG_TEXT_FILE
      ? noteFor(block.type, attachment)
      : block;
  });
  return content.some((block, index) => block !== standard[index]) ? copyMessage(message, { content }) : message;
}
