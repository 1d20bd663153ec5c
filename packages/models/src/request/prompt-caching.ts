import { defined, type Fields, fieldsOf, isDeepStrictEqual } from "@pawl/base";
import { type BaseMessage, type ContentBlock, copyMessage } from "@pawl/messages";
import type { PromptCaching } from "../client/call-options.ts";
import type { ModelRequest } from "../client/model-client.ts";
import { claudeVersion } from "../client/model-facts.ts";
import type { Target } from "../client/target.ts";
import type { FunctionSpec, ToolSpec } from "../client/tool-spec.ts";

/** Anthropic and Bedrock refuse a request with more marks. */
const MAX_MARKS = 4;

const blocksOf = ({ content }: BaseMessage): ContentBlock[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

/** Whether the model needs explicit cache marks. The other providers cache automatically, or not at all. */
function needsMarks(target: Target): boolean {
  if (target.vendor === "bedrock") return claudeVersion(target) !== undefined || target.modelId.includes("nova");
  return target.vendor === "anthropic";
}

const ttlOf = (mark: unknown): unknown => fieldsOf(mark).ttl;

/** Marks the newest message, which the next turn starts with, and the system prompt, which other threads share. */
function withOwnMarks(messages: BaseMessage[], caching: Exclude<PromptCaching, false>): BaseMessage[] {
  const cache_control: Fields = defined({ type: "ephemeral", ttl: caching === true ? undefined : caching.ttl });
  const marked = [messages.findLastIndex(({ type }) => type !== "ai"), messages[0]?.type === "system" ? 0 : -1];
  return messages.map((message, position) => {
    if (!marked.includes(position)) return message;
    const blocks = blocksOf(message);
    return copyMessage(message, { content: blocks.with(-1, { cache_control, ...(blocks.at(-1) as ContentBlock) }) });
  });
}

/**
 * Decides which cache marks to keep, given in prompt order. Marks accumulate in a thread, so the oldest after the first
 * `fixed` are dropped. A one-hour mark may not follow a five-minute one.
 */
function acceptedMarks(marks: unknown[], fixed: number): unknown[] {
  const head = Math.min(fixed, MAX_MARKS - 1);
  const kept = marks.map((mark, at) => (at < head || at >= marks.length - (MAX_MARKS - head) ? mark : undefined));
  const lastLong = kept.findLastIndex((mark) => ttlOf(mark) === "1h");
  return kept.map((mark, at) => (mark && at < lastLong ? { ...fieldsOf(mark), ttl: "1h" } : mark));
}

/** A request with the marks that `promptCaching` asks for, and with no more than the provider accepts. */
export function withCacheMarks(request: ModelRequest, target: Target): ModelRequest {
  if (!needsMarks(target)) return request;
  const { promptCaching, tools } = request.options;
  const messages = promptCaching ? withOwnMarks(request.messages, promptCaching) : request.messages;
  const isMarked = (tool: ToolSpec): tool is FunctionSpec => tool.kind === "function" && Boolean(tool.cacheControl);
  const marksOf = (message: BaseMessage): unknown[] => blocksOf(message).flatMap((block) => block.cache_control ?? []);
  const setup = [
    ...(tools ?? []).filter(isMarked).map((tool) => tool.cacheControl),
    ...(messages[0]?.type === "system" ? marksOf(messages[0]) : []),
  ];
  const marks = [...setup, ...messages.slice(messages[0]?.type === "system" ? 1 : 0).flatMap(marksOf)];
  const accepted = acceptedMarks(marks, setup.length);
  if (isDeepStrictEqual(accepted, marks)) return { ...request, messages };
  const sentTools = tools?.map((tool) =>
    isMarked(tool) ? { ...tool, cacheControl: accepted.shift() as Fields } : tool,
  );
  const remark = ({ cache_control, ...block }: ContentBlock): ContentBlock =>
    defined({ ...block, cache_control: cache_control ? accepted.shift() : undefined }) as ContentBlock;
  return {
    ...request,
    options: { ...request.options, tools: sentTools },
    messages: messages.map((message) =>
      marksOf(message).length > 0 ? copyMessage(message, { content: blocksOf(message).map(remark) }) : message,
    ),
  };
}
