import { defined, encodeBase64, type Loose, toText } from "@pawl/base";
import type { ContentBlock } from "@pawl/messages";

/** A reference names a file's id at each provider that has it. */
const idOf = (reference: string | Record<string, string>): string | undefined =>
  typeof reference === "string" ? reference : Object.values(reference)[0];

/** The source of a file, which `ai` 7 wraps in a tag and `ai` 6 puts on the part. */
function sourceOf(part: Loose): Loose {
  const {
    data,
    url,
    text,
    fileId,
    providerReference,
    reference = fileId ?? providerReference,
  } = part.data?.type ? part.data : part;
  if (reference !== undefined) return { fileId: idOf(reference) };
  if (url !== undefined || data instanceof URL) return { url: String(url ?? data) };
  if (typeof data === "string") return { data };
  return { data: encodeBase64(text === undefined ? new Uint8Array(data) : new TextEncoder().encode(text)) };
}

/** A part of what an AI SDK tool's `toModelOutput` gave, as a block that can be saved. */
export function toContentBlock(part: Loose): ContentBlock {
  const { type, text, mediaType = "", filename, providerOptions } = part;
  if (type === "text") return defined({ type, text, providerOptions });
  if (type === "custom") return { type: "text", text: toText(providerOptions ?? {}) };
  const kind = type.startsWith("image") ? "image" : (/^(image|audio|video)\b/.exec(mediaType)?.[1] ?? "file");
  const isText = part.data?.type === "text" && !mediaType.startsWith("text/");
  const mimeType = isText ? "text/plain" : mediaType.includes("/") ? mediaType : undefined;
  return defined({ type: kind, ...sourceOf(part), mimeType, filename, providerOptions });
}
