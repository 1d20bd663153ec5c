import { type Json, REASONING_SEAL } from "../script.ts";
import { openingOfLastTurn, THINKING_FIRST } from "./anthropic.ts";
import { firstBad, mismatch, type Rule, repeated, unpairedTurns } from "./rule.ts";

/** The values of the blocks of one kind. A block is an object whose one key is its kind. */
const ofKind = (blocks: Json[], kind: string): Json[] =>
  blocks.flatMap((block) => (kind in block ? [block[kind]] : []));

/** The blocks of the messages, and those inside tool results. */
function allBlocks(body: Json): Json[] {
  const blocks = body.messages.flatMap((message: Json) => message.content);
  return [...blocks, ...ofKind(blocks, "toolResult").flatMap((result) => result.content)];
}

const ids = (blocks: Json[], kind: string): string[] => ofKind(blocks, kind).map((value) => value.toolUseId);

export const BEDROCK_RULES: Rule[] = [
  {
    name: "the first message is the user's",
    source: "https://github.com/NousResearch/hermes-agent/pull/63983",
    check: ({ body }) => firstBad([body.messages[0]], (message) => message?.role !== "user"),
  },
  {
    name: "roles alternate",
    source: "https://github.com/Portkey-AI/gateway/issues/748",
    check: ({ body }) => firstBad(body.messages, ({ role }: Json, index) => role === body.messages[index - 1]?.role),
  },
  {
    name: "the last message is the user's",
    source: "https://github.com/microsoft/semantic-kernel/issues/10281",
    check: ({ body }) => firstBad(body.messages.slice(-1), ({ role }: Json) => role !== "user"),
  },
  {
    name: "a message has content",
    source: "https://github.com/archestra-ai/archestra/pull/4220",
    check: ({ body }) => firstBad(body.messages, (message: Json) => message.content.length === 0),
  },
  {
    name: "a text block is not blank",
    source: "https://github.com/NousResearch/hermes-agent/pull/67978",
    check: ({ body }) => mismatch(ofKind([...(body.system ?? []), ...allBlocks(body)], "text"), /\S/),
  },
  {
    name: "a call id is 1 to 64 letters, digits, _ or -",
    source:
      "https://github.com/maximhq/bifrost/pull/6300; https://github.com/gethnet/litellm-connector-copilot/pull/101",
    check: ({ body }) => mismatch(ids(allBlocks(body), "toolUse"), /^[\w-]{1,64}$/),
  },
  {
    name: "the name of a tool or call is 1 to 64 letters, digits, _ or -",
    source: "https://github.com/openclaw/openclaw/issues/12892",
    check: ({ body, tools }) =>
      mismatch([...tools, ...ofKind(allBlocks(body), "toolUse").map(({ name }) => name)], /^[\w-]{1,64}$/),
  },
  {
    name: "each call has its result in the next message",
    source: "https://github.com/zeroclaw-labs/zeroclaw/pull/1476",
    check: ({ body }) =>
      unpairedTurns(
        body.messages,
        ({ content }) => ids(content, "toolUse"),
        ({ content }) => ids(content, "toolResult"),
      ),
  },
  {
    name: "calls and results need a toolConfig",
    source: "https://github.com/langgenius/dify/issues/17545",
    check: ({ body, tools }) => tools.length === 0 && ids(allBlocks(body), "toolUse").join(", "),
  },
  {
    name: "a message with a document has text",
    source: "@aws-sdk/client-bedrock-runtime, the type Message",
    check: ({ body }) =>
      firstBad(body.messages, ({ content }: Json) => ofKind(content, "document")[0] && !ofKind(content, "text")[0]),
  },
  {
    name: "document names are unique",
    source: "@ai-sdk/amazon-bedrock, src/convert-to-amazon-bedrock-chat-messages.ts",
    check: ({ body }) => repeated(ofKind(allBlocks(body), "document").map(({ name }) => name)),
  },
  {
    name: "Claude's reasoning has Anthropic's signature",
    source: "https://github.com/tombii/better-ccflare/issues/52",
    check: ({ body, model }) =>
      model.includes("claude") &&
      firstBad(
        ofKind(ofKind(allBlocks(body), "reasoningContent"), "reasoningText"),
        ({ signature }) => !signature?.startsWith(REASONING_SEAL),
      ),
  },
  {
    ...THINKING_FIRST,
    check: ({ body }) =>
      body.additionalModelRequestFields?.thinking?.type === "enabled" &&
      firstBad(
        openingOfLastTurn(body.messages, ({ content }) => ids(content, "toolResult").length > 0),
        ({ content }) => !content[0].reasoningContent,
      ),
  },
  {
    name: "no tool is forced while thinking has a budget",
    source: "https://github.com/can1357/oh-my-pi/issues/341",
    check: ({ body }) =>
      body.additionalModelRequestFields?.thinking?.type === "enabled" &&
      firstBad([body.toolConfig?.toolChoice], (choice) => choice?.any ?? choice?.tool),
  },
];
