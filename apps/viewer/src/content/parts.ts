import { isSpecial, type Json, type Special } from "@pawl/trace/format";
import { isRecord } from "../values/json.ts";

/** Where an image is: at an address, which may be a data URL, or among the trace's images. */
export type ImageSource = { url: string } | { held: Special };

/** One piece of a message's content. A label stands for what the page cannot show, such as a sound. */
export type Part =
  | { kind: "text"; text: string }
  | { kind: "image"; source: ImageSource; label: string }
  | { kind: "label"; label: string };

type Block = Record<string, unknown>;

/** The blocks that a message shows apart from its content. */
const SHOWN_ELSEWHERE = /^(thinking|reasoning|tool_use|tool_call|tool_call_chunk|input_json_delta)$/;

/** The fields under which providers keep a block's data or address, at any depth. */
const SOURCE_FIELDS = ["image_url", "image", "source", "file", "inlineData", "url", "data", "file_data", "bytes"];

const stringOf = (value: unknown): string => (typeof value === "string" ? value : "");

const specialOf = (value: unknown): Special | undefined => (isSpecial(value as Json) ? (value as Special) : undefined);

/** A text as the trace has it, which says so if it was cut. */
export function textIn(value: unknown): string {
  const special = specialOf(value);
  if (special?.$pawl !== "omitted") return stringOf(value);
  return `${stringOf(special.value)}… (${special.text})`;
}

function sourceIn(value: unknown): string | Special | undefined {
  const special = specialOf(value);
  if (special !== undefined) return special.$pawl === "url" ? special.text : special;
  if (!isRecord(value)) return typeof value === "string" ? value : undefined;
  return SOURCE_FIELDS.map((field) => sourceIn(value[field])).find((source) => source !== undefined);
}

function mediaPart(block: Block): Part {
  const inner = (field: string): Block => (isRecord(block[field]) ? block[field] : {});
  const type = stringOf(block.type);
  const mimeType = stringOf(block.mimeType ?? block.mime_type ?? block.mediaType ?? inner("source").media_type);
  const name = stringOf(block.filename ?? inner("metadata").filename ?? inner("file").filename);
  const source = sourceIn(block);
  if (typeof source === "object" && source.$pawl === "image") {
    return { kind: "image", source: { held: source }, label: name };
  }
  const isImage = type.includes("image") || mimeType.startsWith("image/") || stringOf(source).startsWith("data:image/");
  if (!isImage || typeof source !== "string") {
    return { kind: "label", label: [isImage ? "image" : type, name || mimeType].filter(Boolean).join(": ") || "data" };
  }
  // Browsers go by an image's bytes, so the type may be a guess.
  const guessed = /^image\/[\w+.-]+$/.test(mimeType) ? mimeType : "image/png";
  const url = /^[a-z][\w+.-]*:/i.test(source) ? source : `data:${guessed};base64,${source}`;
  return { kind: "image", source: { url }, label: name };
}

function partOf(block: unknown): Part | undefined {
  const special = specialOf(block);
  if (special?.$pawl === "image") return { kind: "image", source: { held: special }, label: "" };
  if (special !== undefined || !isRecord(block)) return { kind: "text", text: textIn(block) };
  if (SHOWN_ELSEWHERE.test(stringOf(block.type))) return undefined;
  const text = block.text ?? block.refusal;
  return text === undefined ? mediaPart(block) : { kind: "text", text: textIn(text) };
}

/** A message's content in the order written, whether it is a string or blocks. Texts that touch are joined. */
export function partsOf(content: unknown): Part[] {
  const parts: Part[] = [];
  for (const part of [content].flat().map(partOf)) {
    const last = parts.at(-1);
    if (part === undefined || (part.kind === "text" && part.text === "")) continue;
    if (part.kind === "text" && last?.kind === "text") last.text += part.text;
    else parts.push(part);
  }
  return parts;
}
