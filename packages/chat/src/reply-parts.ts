import { encodeBase64, type Fields, fieldsOf, stringOf } from "@pawl/base";
import type { AIMessage } from "@pawl/messages";
import type { UiChunk } from "./ui-chunk.ts";

const MEDIA = new Set(["image", "audio", "video", "file"]);

const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);

/** A page will make a link of it, so no other scheme may pass. */
const isWebUrl = (url: unknown): url is string => typeof url === "string" && /^https?:\/\//i.test(url);

function fileOf(block: Fields): UiChunk[] {
  // `inlineData` is how LangChain's Google client leaves a file.
  const { data, url, mimeType } = MEDIA.has(block.type as string) ? block : fieldsOf(block.inlineData);
  const mediaType = stringOf(mimeType) ?? (block.type === "image" ? "image/*" : "application/octet-stream");
  const base64 = data instanceof Uint8Array ? encodeBase64(data) : stringOf(data);
  if (base64 !== undefined) return [{ type: "file", mediaType, url: `data:${mediaType};base64,${base64}` }];
  return isWebUrl(url) ? [{ type: "file", mediaType, url }] : [];
}

/** The files that a model made. One that only its provider holds has no address for a page. */
export const filesOf = (reply: AIMessage): UiChunk[] => reply.contentBlocks.flatMap(fileOf);

/** LangChain's clients leave sources in their providers' own forms. */
function nativeSources({ content, response_metadata, additional_kwargs }: AIMessage): Fields[] {
  const inBlocks = listOf(content).flatMap((block) => [
    ...listOf(block.annotations),
    ...listOf(block.citations),
    ...(block.type === "web_search_tool_result" ? listOf(block.content) : []),
  ]);
  const { groundingChunks } = fieldsOf(response_metadata.groundingMetadata ?? additional_kwargs.groundingMetadata);
  const grounding = listOf(groundingChunks).map(({ web }) => ({ url: fieldsOf(web).uri, title: fieldsOf(web).title }));
  return [...inBlocks, ...grounding];
}

function sourceOf({ sourceType, id, url, title, mediaType, filename }: Fields): UiChunk[] {
  if (isWebUrl(url)) return [{ type: "source-url", sourceId: url, url, title: stringOf(title) }];
  if (sourceType !== "document") return [];
  const named = { title: stringOf(title ?? filename) ?? "", filename: stringOf(filename) };
  return [{ type: "source-document", sourceId: String(id), mediaType: stringOf(mediaType) ?? "text/plain", ...named }];
}

/** The pages and documents that a reply cites, or that its provider's search found. */
export function sourcesOf(reply: AIMessage): UiChunk[] {
  return [...listOf(reply.response_metadata.sources), ...nativeSources(reply)].flatMap(sourceOf);
}
