import type { Json, RecordedRequest } from "../script.ts";
import { COMPATIBLE_RULES } from "./openai-chat.ts";
import { firstBad, type Rule } from "./rule.ts";

const isV4 = (model: string): boolean => /^deepseek-(v4|flash)/.test(model);

const thinks = ({ body, model }: RecordedRequest): boolean =>
  body.thinking ? body.thinking.type === "enabled" : model === "deepseek-reasoner" || isV4(model);

const lacksReasoning = ({ role, reasoning_content }: Json): boolean =>
  role === "assistant" && typeof reasoning_content !== "string";

export const DEEPSEEK_RULES: Rule[] = [
  ...COMPATIBLE_RULES,
  {
    name: "in thinking mode, each call since the user's last message has reasoning_content",
    source: "https://github.com/openai/openai-agents-js/issues/791",
    check(request) {
      const messages: Json[] = request.body.messages;
      const turn = messages.slice(messages.findLastIndex(({ role }) => role === "user") + 1);
      return thinks(request) && firstBad(turn, (message) => message.tool_calls && lacksReasoning(message));
    },
  },
  {
    name: "in V4's thinking mode, each assistant message has reasoning_content",
    source: "@ai-sdk/deepseek, src/chat/is-deepseek-v4-model.ts",
    check: (request) => isV4(request.model) && thinks(request) && firstBad(request.body.messages, lacksReasoning),
  },
  {
    name: "in thinking mode, no tool is forced",
    source: "https://github.com/cloudwego/eino/issues/994",
    check: (request) =>
      thinks(request) && firstBad([request.body.tool_choice], (choice) => choice === "required" || choice?.function),
  },
];
