import type { MediaBlock } from "@pawl/messages";
import { toBase64 } from "../client/media-data.ts";
import { vendorOf } from "../client/target.ts";
import { type Attachment, attachmentOf, noteFor } from "../history/attachments.ts";
import type { PromptPart } from "../history/provider-parts.ts";
import type { AiSdkModel } from "./ai-sdk-model.ts";

/** Of the version 3 providers, only OpenAI's takes the id of an uploaded file. */
const takes = ({ source }: Attachment, { specificationVersion, provider }: AiSdkModel): boolean =>
  source !== "id" || specificationVersion !== "v3" || vendorOf(provider) === "openai";

/** A media block in a user's or an assistant's message. Providers take any string for base64, so a URL is an object. */
export function toFilePart(block: MediaBlock, model: AiSdkModel): PromptPart {
  const attachment = attachmentOf(block);
  if (!attachment || !takes(attachment, model)) return noteFor(block.type, attachment);
  const { source, mimeType: mediaType, filename } = attachment;
  const value = source === "url" ? new URL(attachment.value as string) : toBase64(attachment.value);
  const reference = { type: "reference", reference: { [model.provider.split(".")[0] as string]: value } };
  const tagged = source === "id" ? reference : { type: source, [source]: value };
  return { type: "file", mediaType, filename, data: model.specificationVersion === "v3" ? value : tagged };
}

/** A media block in a tool's result, which version 3 spells differently. */
export function toResultFilePart(block: MediaBlock, model: AiSdkModel): PromptPart {
  const attachment = attachmentOf(block);
  if (model.specificationVersion !== "v3" || !attachment || !takes(attachment, model)) return toFilePart(block, model);
  const { source, value, mimeType: mediaType, filename } = attachment;
  const kind = mediaType.startsWith("image/") ? "image" : "file";
  if (source === "id") return { type: kind === "image" ? "image-file-id" : "file-id", fileId: value };
  return { type: `${kind}-${source}`, mediaType, filename, [source]: toBase64(value) };
}
