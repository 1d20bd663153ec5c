import { anthropic } from "./formats/anthropic.ts";
import { bedrock } from "./formats/bedrock.ts";
import { gemini } from "./formats/gemini.ts";
import { ollama } from "./formats/ollama.ts";
import { compatibleChat, deepseekChat, groqChat, mistralChat, ollamaChat, openaiChat } from "./formats/openai-chat.ts";
import { openaiResponses, xaiResponses } from "./formats/openai-responses.ts";
import type { WireFormat } from "./formats/wire-format.ts";
import { ANTHROPIC_RULES } from "./rules/anthropic.ts";
import { BEDROCK_RULES } from "./rules/bedrock.ts";
import { DEEPSEEK_RULES } from "./rules/deepseek.ts";
import { GEMINI_RULES } from "./rules/gemini.ts";
import { GROQ_RULES } from "./rules/groq.ts";
import { MISTRAL_RULES } from "./rules/mistral.ts";
import { noCallsWithFormat } from "./rules/ollama.ts";
import { COMPATIBLE_RULES, OPENAI_CHAT_RULES } from "./rules/openai-chat.ts";
import { OPENAI_RESPONSES_RULES, XAI_RULES } from "./rules/openai-responses.ts";
import type { Rule } from "./rules/rule.ts";
import type { RecordedRequest, ScriptedResponse } from "./script.ts";

/** One API of one provider. */
export interface Endpoint {
  /** Its path. The groups `model` and `stream` are for APIs that do not have those in the body. */
  path: RegExp;
  format: WireFormat;
  rules: Rule[];
  /** The provider's words for the ways in which a reply can end early, for a script's `finish`. */
  endings: { length: string; refusal?: string; filter?: string; error?: string };
  /** The id of a scripted call that has none. By default it is `call_SERIAL_INDEX`. */
  callId?(serial: number, index: number, name: string): string;
  /** What the provider would answer in place of the scripted reply. */
  limit?(reply: ScriptedResponse, request: RecordedRequest): ScriptedResponse;
}

const CHAT_ENDINGS = { length: "length", filter: "content_filter" };
const RESPONSES_ENDINGS = { length: "max_output_tokens", filter: "content_filter", error: "failed" };

const endpoints = {
  "openai-responses": {
    path: /^\/v1\/responses$/,
    format: openaiResponses,
    rules: OPENAI_RESPONSES_RULES,
    endings: RESPONSES_ENDINGS,
  },
  "openai-chat": {
    path: /^\/v1\/chat\/completions$/,
    format: openaiChat,
    rules: OPENAI_CHAT_RULES,
    endings: CHAT_ENDINGS,
  },
  anthropic: {
    path: /^\/v1\/messages$/,
    format: anthropic,
    rules: ANTHROPIC_RULES,
    endings: { length: "max_tokens", refusal: "refusal" },
  },
  gemini: {
    path: /^\/google\/v1beta\/models\/(?<model>[^:]+):(generateContent|(?<stream>streamGenerateContent))$/,
    format: gemini,
    rules: GEMINI_RULES,
    endings: {
      length: "MAX_TOKENS",
      refusal: "PROHIBITED_CONTENT",
      filter: "SAFETY",
      error: "MALFORMED_FUNCTION_CALL",
    },
  },
  mistral: {
    path: /^\/mistral\/v1\/chat\/completions$/,
    format: mistralChat,
    rules: MISTRAL_RULES,
    endings: { length: "length", error: "error" },
    callId: (serial, index) => `${serial}x${index}`.padStart(9, "m"),
  },
  groq: { path: /^\/groq\/v1\/chat\/completions$/, format: groqChat, rules: GROQ_RULES, endings: CHAT_ENDINGS },
  xai: { path: /^\/xai\/v1\/responses$/, format: xaiResponses, rules: XAI_RULES, endings: RESPONSES_ENDINGS },
  deepseek: {
    path: /^\/deepseek\/(v1|beta)\/chat\/completions$/,
    format: deepseekChat,
    rules: DEEPSEEK_RULES,
    endings: { ...CHAT_ENDINGS, error: "insufficient_system_resource" },
  },
  bedrock: {
    path: /^\/bedrock\/model\/(?<model>.+)\/converse(?<stream>-stream)?$/,
    format: bedrock,
    rules: BEDROCK_RULES,
    endings: {
      length: "max_tokens",
      refusal: "guardrail_intervened",
      filter: "content_filtered",
      error: "malformed_model_output",
    },
    callId: (serial, index) => `tooluse_${serial}-${index}`,
  },
  compatible: {
    path: /^\/compatible\/v1\/chat\/completions$/,
    format: compatibleChat,
    rules: COMPATIBLE_RULES,
    endings: { ...CHAT_ENDINGS, error: "error" },
    // As Kimi writes them. Most other providers refuse these.
    callId: (serial, index, name) => `functions.${name}:${serial}${index}`,
  },
  "ollama-chat": {
    path: /^\/ollama\/v1\/chat\/completions$/,
    format: ollamaChat,
    rules: [],
    endings: { length: "length" },
    limit: noCallsWithFormat,
  },
  ollama: {
    path: /^\/ollama\/api\/chat$/,
    format: ollama,
    rules: [],
    endings: { length: "length" },
    limit: noCallsWithFormat,
  },
} satisfies Record<string, Endpoint>;

export type EndpointName = keyof typeof endpoints;

/** The APIs that the server stands in for. OpenAI's and Anthropic's are at the root, and the others under a prefix. */
export const ENDPOINTS: Record<EndpointName, Endpoint> = endpoints;
