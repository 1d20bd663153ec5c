import { BINDING_MODELS, blocksOf, thinkingSignature, turnsOf } from "../formats/thinking-signature.ts";
import { type Json, REASONING_SEAL, type RecordedRequest } from "../script.ts";
import { descendants, firstBad, firstProblem, listed, mismatch, type Rule, repeated, unpairedTurns } from "./rule.ts";

const BLOCKS = /^(text|image|document|search_result|container_upload|(redacted_)?thinking|(\w+_)?tool_(use|result))$/;
const MEDIA_TYPES: Record<string, RegExp> = {
  "image base64": /^image\/(jpeg|png|gif|webp)$/,
  "document base64": /^application\/pdf$/,
  "document text": /^text\/plain$/,
};
const MODELS_WITHOUT_PREFILL = /claude-[a-z]+-(4-[6-9]|[5-9])\b/;

const ofType = (blocks: Json[], type: string): Json[] => blocks.filter((block) => block.type === type);

/** The blocks of the messages, and those inside tool results. */
function allBlocks(body: Json): Json[] {
  const blocks = body.messages.flatMap((message: Json) => blocksOf(message.content));
  return [...blocks, ...ofType(blocks, "tool_result").flatMap((result) => listed(result.content))];
}

const callIds = (blocks: Json[]): string[] => ofType(blocks, "tool_use").map((block) => block.id);
const forcesTool = (body: Json): boolean => ["any", "tool"].includes(body.tool_choice?.type);

/** The option is in beta, so it counts only with its header. */
const dropsStaleBlocks = ({ body, headers }: RecordedRequest): boolean =>
  body.thinking?.block_binding?.prefix_mismatch_behavior === "drop_block" &&
  String(headers["anthropic-beta"]).includes("thinking-binding-controls");

/** A rule of Claude's that holds on Bedrock too. */
export const THINKING_FIRST = {
  name: "while thinking has a budget, a tool loop that is under way starts with a thinking block",
  source: "https://github.com/anthropics/claude-code/issues/14264",
};

/** The first reply since the last message of the user's that holds no result, as a list of one or none. */
export function openingOfLastTurn(messages: Json[], hasResults: (message: Json) => boolean): Json[] {
  const asked = messages.findLastIndex((message) => message.role === "user" && !hasResults(message));
  return messages
    .slice(asked + 1)
    .filter(({ role }) => role === "assistant")
    .slice(0, 1);
}

export const ANTHROPIC_RULES: Rule[] = [
  {
    name: "text has no lone surrogate",
    source: "https://github.com/anthropics/claude-code/issues/3277",
    check: ({ body }) => firstBad(descendants(body), (value) => typeof value === "string" && /\p{Cs}/u.test(value)),
  },
  {
    name: "blocks are of Anthropic's types",
    source: "@anthropic-ai/sdk, the types ContentBlockParam and BetaContentBlockParam",
    check: ({ body }) => firstBad(allBlocks(body), (block) => !BLOCKS.test(block.type)),
  },
  {
    name: "media is an image, a PDF or plain text",
    source: "@anthropic-ai/sdk, the types Base64ImageSource, Base64PDFSource and PlainTextSource",
    check: ({ body }) =>
      firstBad(
        allBlocks(body),
        ({ type, source }) => MEDIA_TYPES[`${type} ${source?.type}`]?.test(source.media_type) === false,
      ),
  },
  {
    name: "a message has content",
    source: "https://github.com/posit-dev/chatlas/pull/429",
    check: ({ body }) => firstBad(body.messages, (message: Json) => message.content.length === 0),
  },
  {
    name: "a text block is not blank",
    source: "https://github.com/home-assistant/core/issues/175637",
    check: ({ body }) =>
      firstBad(ofType([...listed(body.system), ...allBlocks(body)], "text"), (block) => !block.text?.trim()),
  },
  {
    name: "a tool's name is 1 to 128 letters, digits, _ or -",
    source: "https://github.com/home-assistant/core/issues/147760",
    check: ({ tools }) => mismatch(tools, /^[\w-]{1,128}$/),
  },
  {
    name: "a call id is letters, digits, _ or -",
    source: "https://github.com/maximhq/bifrost/issues/5097",
    check: ({ body }) => mismatch(callIds(allBlocks(body)), /^[\w-]+$/),
  },
  {
    name: "call ids are unique",
    source: "https://github.com/anomalyco/opencode/issues/1279",
    check: ({ body }) => repeated(callIds(allBlocks(body))),
  },
  {
    name: "a call's input is an object",
    source: "@anthropic-ai/sdk, the type Tool.InputSchema",
    check: ({ body }) => firstBad(ofType(allBlocks(body), "tool_use"), ({ input }) => input?.constructor !== Object),
  },
  {
    name: "each call has its result in the next turn",
    source: "https://github.com/anthropics/claude-code/issues/2697",
    check: ({ body }) =>
      unpairedTurns(
        turnsOf(body.messages),
        ({ content }) => callIds(content),
        ({ content }) => ofType(content, "tool_result").map((block) => block.tool_use_id),
      ),
  },
  {
    name: "results come first in their turn",
    source: "https://github.com/anthropics/anthropic-sdk-typescript/issues/653",
    check: ({ body }) =>
      firstBad(turnsOf(body.messages), ({ content }) =>
        content.slice(0, ofType(content, "tool_result").length).some((block) => block.type !== "tool_result"),
      ),
  },
  {
    name: "from Claude 4.6, the last turn is the user's or a paused one",
    source: "https://github.com/agno-agi/docs/issues/570",
    check: ({ body, model }) =>
      MODELS_WITHOUT_PREFILL.test(model) &&
      firstBad(
        turnsOf(body.messages).slice(-1),
        ({ role, content }) => role === "assistant" && ofType(content, "server_tool_use").length === 0,
      ),
  },
  {
    name: "a thinking block has Anthropic's signature",
    source: "https://github.com/tombii/better-ccflare/issues/52",
    check: ({ body }) =>
      firstBad(ofType(allBlocks(body), "thinking"), (block) => !block.signature?.startsWith(REASONING_SEAL)),
  },
  {
    name: "a bound thinking block follows the same prompt, tools and messages, unless drop_block is set",
    source: '@ai-sdk/anthropic, docs, "Thinking Binding Controls"',
    check: (request) =>
      BINDING_MODELS.test(request.model) &&
      !dropsStaleBlocks(request) &&
      firstProblem(request.body.messages, (message: Json, index) =>
        firstBad(
          ofType(listed(message.content), "thinking"),
          (block) => block.signature !== thinkingSignature(request.body, request.body.messages.slice(0, index)),
        ),
      ),
  },
  {
    name: "there are at most four cache marks",
    source: "@ai-sdk/anthropic, src/get-cache-control.ts",
    check: ({ body }) =>
      firstBad(
        descendants(body).filter((node) => node?.cache_control),
        (_, index) => index >= 4,
      ),
  },
  {
    name: "each object of a strict tool or a response format has additionalProperties: false",
    source: "@anthropic-ai/sdk, lib/transform-json-schema.js",
    check: ({ body }) =>
      firstBad(
        descendants([listed(body.tools).filter((tool) => tool.strict), body.output_config?.format]),
        (node) => node?.type === "object" && node.additionalProperties !== false,
      ),
  },
  {
    ...THINKING_FIRST,
    check: ({ body }) =>
      body.thinking?.type === "enabled" &&
      firstBad(
        openingOfLastTurn(turnsOf(body.messages), ({ content }) => ofType(content, "tool_result").length > 0),
        ({ content }) => !/thinking$/.test(content[0].type),
      ),
  },
  {
    name: "no tool is forced while thinking has a budget",
    source: "https://github.com/mastra-ai/mastra/issues/7507",
    check: ({ body }) => body.thinking?.type === "enabled" && forcesTool(body) && body.tool_choice.type,
  },
  {
    name: "no tool is forced on a model that binds its thinking",
    source: '@ai-sdk/anthropic, docs: "These models reject forced tool use"',
    check: ({ body, model }) => BINDING_MODELS.test(model) && forcesTool(body) && body.tool_choice.type,
  },
];
