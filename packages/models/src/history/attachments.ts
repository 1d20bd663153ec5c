import { decodeBase64, decodeText, fieldsOf, stringOf } from "@pawl/base";
import type { ContentBlock, MediaBlock } from "@pawl/messages";
import { splitDataUrl } from "../client/media-data.ts";
import type { Target, Vendor } from "../client/target.ts";

const EXTENSIONS: Record<string, string> = {
  ...{ png: "image/png", jpg: "image/jpeg", jpeg: "image/jpeg", gif: "image/gif", webp: "image/webp" },
  ...{ mp3: "audio/mpeg", wav: "audio/wav", mp4: "video/mp4", webm: "video/webm", pdf: "application/pdf" },
  ...{ csv: "text/csv", tsv: "text/tab-separated-values", txt: "text/plain", md: "text/markdown" },
  json: "application/json",
};
const DEFAULT_TYPES: Record<string, string> = {
  image: "image/jpeg",
  audio: "audio/mpeg",
  video: "video/mp4",
  file: "application/pdf",
  "text-plain": "text/plain",
};
/** Types that say nothing about a file. Browsers on Windows give Excel's type to a CSV file. */
const VAGUE_TYPE = /^$|\/\*$|^application\/(octet-stream|vnd\.ms-excel)$|^\w+$/;
const TEXT_TYPE = /^text\/|^application\/(.*\+)?(json|xml|x-ndjson|(x-)?yaml|csv|javascript|sql)$/;

/** A media block, with its source in one form and its type settled. */
export interface Attachment {
  readonly source: "data" | "url" | "id";
  /** Base64 or bytes, an absolute URL, or the provider's id. */
  readonly value: string | Uint8Array;
  readonly mimeType: string;
  readonly filename: string | undefined;
}

/** Reads a media block. Undefined if it has no source. */
export function attachmentOf(block: MediaBlock): Attachment | undefined {
  const address = block.url ?? (stringOf(block.data)?.startsWith("data:") ? stringOf(block.data) : undefined);
  const inline = address === undefined ? undefined : splitDataUrl(address);
  const url = !inline && address !== undefined && URL.canParse(address) ? new URL(address) : undefined;
  const filename = stringOf(block.filename ?? fieldsOf(block.metadata).filename);
  const given = (inline?.mimeType ?? block.mimeType ?? "").split(";")[0]?.trim().toLowerCase() ?? "";
  const extension = /\.(\w+)$/.exec(filename ?? url?.pathname ?? "")?.[1]?.toLowerCase() ?? "";
  const known = Object.hasOwn(EXTENSIONS, extension) ? EXTENSIONS[extension] : undefined;
  const fallback = given.startsWith("application/") ? given : (DEFAULT_TYPES[block.type] as string);
  const mimeType = VAGUE_TYPE.test(given) ? (known ?? fallback) : given.replace("image/jpg", "image/jpeg");
  const common = { mimeType, filename };
  if (inline) return { ...common, source: "data", value: inline.data };
  if (url) return { ...common, source: "url", value: url.href };
  if (typeof block.data === "string" || block.data instanceof Uint8Array) {
    return { ...common, source: "data", value: block.data };
  }
  return typeof block.fileId === "string" ? { ...common, source: "id", value: block.fileId } : undefined;
}

const IMAGE = "image/(png|jpeg|gif|webp)";
const PDF = "application/pdf";
const OFFICE = "application/(msword|vnd\\.(ms-excel|openxmlformats-officedocument\\.(word|spread).*))";
const oneOf = (...forms: string[]): RegExp => new RegExp(`^(${forms.join("|")})$`);

/** What each API takes, as "source type". It is what the vendor's own packages will send. */
const ACCEPTED: Record<Vendor | "responses", RegExp> = {
  responses: oneOf(`\\w+ (${IMAGE}|${PDF})`),
  openai: oneOf(`(data|url) ${IMAGE}`, `(data|id) ${PDF}`, "data audio/(wav|mpeg|mp3)"),
  anthropic: oneOf(`\\w+ (${IMAGE}|${PDF})`, "id text/plain"),
  google: oneOf(`\\w+ ((image/(?!svg)|audio/|video/).*|${PDF})`, "(url|id) text/.*"),
  mistral: oneOf(`(data|url) (${IMAGE}|${PDF})`),
  groq: oneOf(`(data|url) ${IMAGE}`),
  xai: oneOf(`(data|url) ${IMAGE}`, "(url|id) (application|text)/.*"),
  deepseek: oneOf(`\\w+ ${IMAGE}`),
  bedrock: oneOf(`(data|s3) (${IMAGE}|video/.*)`, `data (${PDF}|${OFFICE})`),
  ollama: oneOf(`data ${IMAGE}`),
  other: oneOf("(data|url) (image|video)/.*", `data (${PDF}|audio/(wav|mpeg|mp3))`),
};

/** Whether the provider's API takes an attachment. One model of that provider may still refuse it. */
export function isAccepted({ source, value, mimeType }: Attachment, { vendor, responses }: Target): boolean {
  const kind = vendor === "bedrock" && source === "url" && String(value).startsWith("s3:") ? "s3" : source;
  return ACCEPTED[vendor === "openai" && responses ? "responses" : vendor].test(`${kind} ${mimeType}`);
}

/** What a model is told in place of content that it cannot take. */
export function noteFor(kind: string, attachment?: Attachment): ContentBlock {
  const address = attachment?.source === "url" ? attachment.value : undefined;
  const details = [attachment?.filename, attachment?.mimeType, address].filter(Boolean).join(", ");
  return { type: "text", text: `[An attachment is left out, as this model cannot read it: ${details || kind}]` };
}

/** A text file, such as CSV or JSON, as text, which every model reads. Undefined for any other attachment. */
export function textOfFile({ source, value, mimeType, filename }: Attachment): string | undefined {
  if (source !== "data" || !TEXT_TYPE.test(mimeType)) return undefined;
  const bytes = typeof value === "string" ? decodeBase64(value) : value;
  return `[File ${filename ?? "without a name"} (${mimeType})]\n${decodeText(bytes)}`;
}
