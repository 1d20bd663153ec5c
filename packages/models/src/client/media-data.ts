import { encodeBase64 } from "@pawl/base";
import type { MediaBlock, StandardContentBlock } from "@pawl/messages";

const MEDIA_TYPES = new Set(["image", "audio", "video", "file"]);

/** Whether a block is an image, sound, video or file. */
export function isMedia(block: StandardContentBlock): block is MediaBlock {
  return MEDIA_TYPES.has(block.type);
}

/** Bytes as base64. A string is base64 already. */
export function toBase64(data: string | Uint8Array): string {
  return typeof data === "string" ? data : encodeBase64(data);
}

/** The type and payload of a base64 `data:` URL; undefined for any other URL. */
export function splitDataUrl(url: string): { mimeType: string; data: string } | undefined {
  const header = url.slice(0, url.indexOf(",") + 1);
  if (!header.startsWith("data:") || !header.endsWith(";base64,")) return undefined;
  return { mimeType: header.slice("data:".length, header.indexOf(";")), data: url.slice(header.length) };
}
