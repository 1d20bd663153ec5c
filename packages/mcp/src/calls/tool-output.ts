import type { CallToolResult } from "@modelcontextprotocol/client";
import type { ContentBlock, MessageContent } from "@pawl/messages";

/** What an MCP tool leaves on its ToolMessage as `artifact`, unseen by the model. */
export interface McpArtifact {
  /** The server's machine-readable result. */
  structuredContent?: unknown;
  /** Sound and other binary blocks, as the server sent them. */
  attachments?: Record<string, unknown>[];
}

type McpBlock = CallToolResult["content"][number];

/** The kinds of image that every major provider takes. Any other would fail this and each later turn of the thread. */
const VIEWABLE = new Set(["image/png", "image/jpeg", "image/gif", "image/webp"]);

const text = (value: string): ContentBlock => ({ type: "text", text: value });

function binaryOf(block: McpBlock): { data: string; mimeType: string } | undefined {
  if (block.type === "image" || block.type === "audio") return { data: block.data, mimeType: block.mimeType };
  if (block.type !== "resource" || !("blob" in block.resource)) return undefined;
  return { data: block.resource.blob, mimeType: block.resource.mimeType ?? "application/octet-stream" };
}

function textOf(block: McpBlock): string {
  if (block.type === "text") return block.text;
  if (block.type === "resource" && "text" in block.resource) return `${block.resource.uri}\n${block.resource.text}`;
  return JSON.stringify(block);
}

/** Blocks as content for a model, and those that it cannot be shown. */
export function toContent(content: readonly McpBlock[]): { content: MessageContent; attachments: McpBlock[] } {
  const attachments: McpBlock[] = [];
  const blocks = content.map((block): ContentBlock => {
    const binary = binaryOf(block);
    if (binary === undefined) return text(textOf(block));
    if (VIEWABLE.has(binary.mimeType)) return { type: "image", ...binary };
    attachments.push(block);
    return text(`[An attachment of type ${binary.mimeType}, which cannot be shown here.]`);
  });
  const isText = blocks.every(({ type }) => type === "text");
  return { content: isText ? blocks.map((block) => block.text).join("\n") : blocks, attachments };
}

/** A result as content for the model, and an artifact for the program. */
export function toOutput({
  content: blocks,
  structuredContent,
}: CallToolResult): [MessageContent, McpArtifact | undefined] {
  const { content, attachments } = toContent(blocks);
  const artifact = {
    ...(structuredContent !== undefined && { structuredContent }),
    ...(attachments.length > 0 && { attachments }),
  };
  return [
    blocks.length === 0 && structuredContent !== undefined ? JSON.stringify(structuredContent) : content,
    Object.keys(artifact).length > 0 ? artifact : undefined,
  ];
}

/** The text of a result that reports a failure. */
export function failureText({ content }: CallToolResult): string {
  const lines = content.filter((block) => binaryOf(block) === undefined).map(textOf);
  return lines.join("\n") || "The server reported a failure and gave no reason.";
}
