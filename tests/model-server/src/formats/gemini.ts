import { type Json, REASONING_SEAL, type Turn, USAGE } from "../script.ts";
import { argsObject, pieces, serverSentEvents, type WireFormat } from "./wire-format.ts";

const STATUSES: Record<number, string> = { 400: "INVALID_ARGUMENT", 429: "RESOURCE_EXHAUSTED", 503: "UNAVAILABLE" };

const usageMetadata = {
  promptTokenCount: USAGE.input,
  candidatesTokenCount: USAGE.output,
  totalTokenCount: USAGE.input + USAGE.output,
};

const replyId = (serial: number): string => `gemini-reply-${serial}`;

const error = (code: number, message: string): Json => ({
  error: { code, message, status: STATUSES[code] ?? "INTERNAL" },
});

/** Gemini 3 always signs its reasoning, and gives its calls ids. */
export const isGemini3 = (model: string): boolean => /^gemini-[3-9]/.test(model);

/** The functions that a request declares. */
export const declarations = (body: Json): Json[] =>
  (body.tools ?? []).flatMap((tool: Json) => tool.functionDeclarations ?? []);

/** The signature is on the first call, or else on the last text. */
function parts(turn: Turn, split: (text?: string) => string[]): Json[] {
  const texts = split(turn.text).map((text) => ({ text }));
  const calls = turn.toolCalls.map(({ id, name, args }) => ({
    functionCall: { ...(isGemini3(turn.model) && { id }), name, args: argsObject(args) },
  }));
  const signed = isGemini3(turn.model) || turn.reasoning !== undefined ? (calls[0] ?? texts.at(-1)) : undefined;
  return [
    ...split(turn.reasoning).map((text) => ({ text, thought: true })),
    ...[...texts, ...calls].map((part) => (part === signed ? { ...part, thoughtSignature: REASONING_SEAL } : part)),
  ];
}

function response(turn: Turn, parts: Json[], last: boolean): Json {
  const finishReason = turn.finish ?? (turn.cutOff ? "MAX_TOKENS" : "STOP");
  // A reply that was blocked, or failed before its first part, has no content at all.
  const bare = ["STOP", "MAX_TOKENS"].includes(finishReason) ? { role: "model" } : undefined;
  const content = parts.length > 0 ? { role: "model", parts } : bare;
  return {
    candidates: [{ index: 0, content, ...(last && { finishReason }) }],
    ...(last && { usageMetadata }),
    modelVersion: turn.model,
    responseId: replyId(turn.serial),
  };
}

const unsplit = (text?: string): string[] => (text ? [text] : []);

/** Google's `generateContent`. */
export const gemini: WireFormat = {
  api: "gemini",
  framing: serverSentEvents,
  toolNames: (body) => declarations(body).map(({ name }) => name),
  hasFormat: (body) => body.generationConfig?.responseMimeType === "application/json",
  replyId,
  errorEvent: error,
  errorBody: error,
  whole: (turn) => response(turn, parts(turn, unsplit), true),
  events: (turn) => ({
    opening: [],
    content: parts(turn, pieces).map((part) => response(turn, [part], false)),
    closing: [response(turn, turn.finish ? [] : [{ text: "" }], true)],
  }),
};
