import type { Loose } from "@pawl/base";

/** One part of a message's content, in the standard form or a provider's own. */
export type ContentBlock = { type: string; id?: string; [key: string]: unknown };

/** Text, or a list of blocks. */
export type MessageContent = string | ContentBlock[];

/** Text, in OpenAI's form. */
export type MessageContentText = { type: "text"; text: string };

/** An image, in OpenAI's form. */
export type MessageContentImageUrl = {
  type: "image_url";
  image_url: string | { url: string; detail?: "auto" | "low" | "high" };
};

/** LangChain's name for any block of content. */
export type MessageContentComplex = MessageContentText | MessageContentImageUrl | (Loose & { type: string });

type Block<Type extends string, Fields> = { type: Type; id?: string; [key: string]: unknown } & Fields;

/** Text written by a person or a model. */
export type TextBlock = Block<"text", { text: string }>;

/** A model's reasoning. */
export type ReasoningBlock = Block<"reasoning", { reasoning: string }>;

type Source = { mimeType?: string; metadata?: Record<string, unknown> } & (
  | { url: string; data?: never; fileId?: never }
  | { data: string | Uint8Array; mimeType: string; url?: never; fileId?: never }
  | { fileId: string; url?: never; data?: never }
);

/** An image, sound, video or file, given by `url`, by `data` (base64 or bytes) or by a provider's `fileId`. */
export type MediaBlock =
  | Block<"image", Source>
  | Block<"audio", Source>
  | Block<"video", Source>
  | Block<"file", Source>;

/** A tool call, as `contentBlocks` shows it. */
export type ToolCallBlock = Block<"tool_call", { name: string; args: unknown }>;

type PartialCall = { name?: string; args?: string };

/** What `contentBlocks` holds. It matches LangChain's union, so that each library's messages fit the other's types. */
export type StandardContentBlock =
  | TextBlock
  | ReasoningBlock
  | MediaBlock
  | ToolCallBlock
  | Block<"refusal", { refusal: string }>
  | Block<"text-plain", Source & { text?: string }>
  | Block<"tool_call_chunk", PartialCall>
  | Block<"invalid_tool_call", PartialCall & { error?: string }>
  | Block<"server_tool_call", { name: string; args: unknown }>
  | Block<"server_tool_call_chunk", PartialCall>
  | Block<
      "server_tool_call_result",
      { toolCallId: string; status: "success" | "error"; output: Record<string, unknown> }
    >
  | Block<"non_standard", { value: Record<string, unknown> }>;

/** The text of some content, without its reasoning, media or calls. */
export function textOf(content: MessageContent): string {
  if (typeof content === "string") return content;
  let text = "";
  for (const block of content) {
    if (typeof block === "string") text += block;
    else if (TEXT_TYPES.has(block.type) && typeof block.text === "string") text += block.text;
  }
  return text;
}

const TEXT_TYPES = new Set(["text", "text_delta", "input_text", "output_text"]);

/** Content as standard blocks. OpenAI's and Anthropic's forms are translated; unknown blocks stay as they are. */
export function toStandardBlocks(content: MessageContent): StandardContentBlock[] {
  if (typeof content === "string") return content === "" ? [] : [{ type: "text", text: content }];
  return content.map(toStandardBlock) as StandardContentBlock[];
}

type Strings = Record<string, string | undefined>;

function toStandardBlock(block: ContentBlock | string): ContentBlock {
  if (typeof block === "string") return { type: "text", text: block };
  if (TEXT_TYPES.has(block.type)) return block.type === "text" ? block : { ...block, type: "text" };
  switch (block.type) {
    case "thinking": {
      const { thinking, ...rest } = block;
      return { ...rest, type: "reasoning", reasoning: thinking };
    }
    case "image_url": {
      const url = typeof block.image_url === "string" ? block.image_url : (block.image_url as Strings)?.url;
      return url === undefined ? block : { type: "image", ...sourceOfUrl(url) };
    }
    case "input_audio": {
      const audio = block.input_audio as Strings | undefined;
      return audio ? { type: "audio", data: audio.data, mimeType: `audio/${audio.format}` } : block;
    }
    case "image":
    case "audio":
    case "video":
    case "file":
    case "document":
      return toMediaBlock(block);
    default:
      return block;
  }
}

function toMediaBlock(block: ContentBlock): ContentBlock {
  const type = block.type === "document" ? "file" : block.type;
  const anthropic = block.source as Strings | undefined;
  if (anthropic?.type === "base64") return { type, data: anthropic.data, mimeType: anthropic.media_type };
  if (anthropic?.type === "url") return { type, url: anthropic.url };
  if (anthropic?.type === "file") return { type, fileId: anthropic.file_id };
  if (anthropic?.type === "text") return { type: "text-plain", text: anthropic.data, mimeType: "text/plain" };

  const openai = block.file as Strings | undefined;
  if (openai?.file_id) return { type, fileId: openai.file_id };
  if (openai?.file_data) {
    const metadata = openai.filename ? { metadata: { filename: openai.filename } } : {};
    return { type, ...sourceOfUrl(openai.file_data), ...metadata };
  }

  if (block.source_type === undefined) return block;
  const { source_type: source, mime_type: mimeType, ...rest } = block;
  const standard = mimeType === undefined ? rest : { ...rest, mimeType };
  if (source === "text") return { ...standard, type: "text-plain" };
  if (source !== "id") return standard;
  const { id: fileId, ...others } = standard;
  return { ...others, fileId };
}

function sourceOfUrl(url: string): Strings {
  const header = /^data:([^;,]+)[^,]*;base64,/.exec(url.slice(0, 256));
  return header ? { data: url.slice(header[0].length), mimeType: header[1] } : { url };
}
