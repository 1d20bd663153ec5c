import { fieldsOf, stringOf } from "@pawl/base";
import type { MediaBlock } from "@pawl/messages";
import { UnsupportedContentError } from "../client/errors.ts";
import { splitDataUrl, toBase64 } from "../client/media-data.ts";
import { vendorOf } from "../client/vendor.ts";
import type { AiSdkModel, PromptPart } from "./spec.ts";

type Source = { mediaType: string; filename?: string } & (
  | { kind: "data"; value: string }
  | { kind: "url"; value: URL }
  | { kind: "id"; value: string }
);

/** Providers take any string for base64, so a URL must be told apart here. */
function sourceOf(block: MediaBlock): Source {
  const address = block.url ?? (stringOf(block.data)?.startsWith("data:") ? stringOf(block.data) : undefined);
  const inline = address === undefined ? undefined : splitDataUrl(address);
  const mediaType =
    inline?.mimeType ?? block.mimeType ?? (block.type === "file" ? "application/pdf" : `${block.type}/*`);
  const common = { mediaType, filename: stringOf(block.filename ?? fieldsOf(block.metadata).filename) };
  if (inline) return { ...common, kind: "data", value: inline.data };
  if (address !== undefined && URL.canParse(address)) return { ...common, kind: "url", value: new URL(address) };
  if (block.data !== undefined) return { ...common, kind: "data", value: toBase64(block.data) };
  if (block.fileId !== undefined) return { ...common, kind: "id", value: block.fileId };
  throw new UnsupportedContentError(block.type, 'Give it an absolute "url", base64 "data" or a "fileId".');
}

/** A media block in a user's or an assistant's message. */
export function toFilePart(block: MediaBlock, model: AiSdkModel): PromptPart {
  const { kind, value, ...fields } = sourceOf(block);
  if (model.specificationVersion === "v3") {
    if (kind === "id" && vendorOf(model.provider) !== "openai") {
      throw new UnsupportedContentError(block.type, 'This provider version takes no "fileId". Give "url" or "data".');
    }
    return { type: "file", ...fields, data: value };
  }
  const reference = { type: "reference", reference: { [model.provider.split(".")[0] as string]: value } };
  return { type: "file", ...fields, data: kind === "id" ? reference : { type: kind, [kind]: value } };
}

/** A media block in a tool's result, which version 3 spells differently. */
export function toResultFilePart(block: MediaBlock, model: AiSdkModel): PromptPart {
  if (model.specificationVersion !== "v3") return toFilePart(block, model);
  const { kind, value, ...fields } = sourceOf(block);
  const image = fields.mediaType.startsWith("image/");
  if (kind === "id") return { type: image ? "image-file-id" : "file-id", fileId: value };
  return { type: `${image ? "image" : "file"}-${kind}`, ...fields, [kind]: String(value) };
}
