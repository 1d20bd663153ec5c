import type { Json } from "../script.ts";
import { OPENAI_RULES, TOOL_CHOICE, TOOL_NAMES } from "./openai.ts";
import { firstBad, listed, mismatch, type Rule, unpairedTurns } from "./rule.ts";

const PARTS = ["text", "refusal", "image_url", "input_audio", "file"];

const partsOf = (messages: Json[]): Json[] => messages.flatMap((message) => listed(message.content));

/** The calls in these messages. */
export const callsOf = (messages: Json[]): Json[] => messages.flatMap((message) => message.tool_calls ?? []);

/** The messages, with each run of tool messages as one turn. */
function turnsOf(messages: Json[]): Json[][] {
  const turns: Json[][] = [];
  for (const [index, message] of messages.entries()) {
    if (message.role === "tool" && messages[index - 1]?.role === "tool") turns.at(-1)?.push(message);
    else turns.push([message]);
  }
  return turns;
}

export const PAIRED_CALLS: Rule = {
  name: "each call is followed by its result",
  source: "https://github.com/pipecat-ai/pipecat/issues/309",
  check: ({ body }) =>
    unpairedTurns(
      turnsOf(body.messages),
      (turn) => callsOf(turn).map((call) => call.id),
      (turn) => turn.flatMap((message: Json) => (message.role === "tool" ? [message.tool_call_id] : [])),
    ),
};

/** The rules of the format itself. They are also applied to the providers that copy it. */
export const CHAT_FORMAT_RULES: Rule[] = [
  PAIRED_CALLS,
  {
    name: "content parts are of OpenAI's types",
    source: "openai, the type ChatCompletionContentPart",
    check: ({ body }) => firstBad(partsOf(body.messages), (part) => !PARTS.includes(part.type)),
  },
  {
    name: "a tool message holds only text",
    source: "openai, the type ChatCompletionToolMessageParam",
    check: ({ body }) =>
      firstBad(partsOf(body.messages.filter(({ role }: Json) => role === "tool")), (part) => part.type !== "text"),
  },
];

export const OPENAI_CHAT_RULES: Rule[] = [
  ...OPENAI_RULES,
  ...CHAT_FORMAT_RULES,
  {
    name: "a message's name has no space or <|\\/>",
    source: "https://github.com/langchain-ai/langchain/issues/35054",
    check: ({ body }) =>
      mismatch(
        body.messages.flatMap((message: Json) => message.name ?? []),
        /^[^\s<|\\/>]+$/,
      ),
  },
  {
    name: "a call id has at most 40 characters",
    source: "https://github.com/agno-agi/agno/issues/5382",
    check: ({ body }) => firstBad(callsOf(body.messages), (call) => call.id.length > 40),
  },
  {
    name: "an inline file is a PDF",
    source: "@ai-sdk/openai, src/chat/convert-to-openai-chat-messages.ts",
    check: ({ body }) =>
      firstBad(partsOf(body.messages), ({ file }) => /^data:(?!application\/pdf)/.test(file?.file_data)),
  },
];

export const COMPATIBLE_RULES: Rule[] = [TOOL_NAMES, TOOL_CHOICE, ...CHAT_FORMAT_RULES];
