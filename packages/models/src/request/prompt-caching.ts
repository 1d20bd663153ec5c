import { defined, type Fields } from "@pawl/base";
import { type BaseMessage, type ContentBlock, copyMessage } from "@pawl/messages";
import type { ResolvedOptions } from "../client/call-options.ts";
import { claudeVersion } from "../client/model-facts.ts";
import type { Target } from "../client/target.ts";

/** Anthropic and Bedrock refuse a request with more marks. */
const MAX_MARKS = 4;

const blocksOf = ({ content }: BaseMessage): ContentBlock[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

/** Whether the model caches only what a request marks. The other providers cache by themselves, or not at all. */
function needsMarks(target: Target): boolean {
  if (target.vendor === "bedrock") return claudeVersion(target) !== undefined || target.modelId.includes("nova");
  return target.vendor === "anthropic";
}

/** Marks the newest message, which the next turn starts with, and the system prompt, which other threads share. */
export function withCacheMarks(messages: BaseMessage[], options: ResolvedOptions, target: Target): BaseMessage[] {
  const { promptCaching, tools = [] } = options;
  if (!promptCaching || !needsMarks(target)) return messages;
  const cache_control: Fields = defined({
    type: "ephemeral",
    ttl: promptCaching === true ? undefined : promptCaching.ttl,
  });
  const taken =
    messages.flatMap(blocksOf).filter((block) => block.cache_control).length +
    tools.filter((tool) => tool.kind === "function" && tool.cacheControl).length;
  const wanted = [messages.findLastIndex(({ type }) => type !== "ai"), messages[0]?.type === "system" ? 0 : -1];
  const marked = wanted.slice(0, Math.max(0, MAX_MARKS - taken));
  return messages.map((message, position) => {
    if (!marked.includes(position)) return message;
    const blocks = blocksOf(message);
    return copyMessage(message, { content: blocks.with(-1, { cache_control, ...(blocks.at(-1) as ContentBlock) }) });
  });
}
