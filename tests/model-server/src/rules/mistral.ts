import type { Json } from "../script.ts";
import { callsOf, PAIRED_CALLS } from "./openai-chat.ts";
import { firstBad, mismatch, type Rule } from "./rule.ts";

const VALIDATOR =
  "https://github.com/mistralai/mistral-common/blob/06a90b1/src/mistral_common/protocol/instruct/validator.py";

const MAY_FOLLOW: Record<string, string[]> = {
  system: ["user", "assistant", "system"],
  user: ["user", "assistant", "system"],
  assistant: ["user", "assistant", "tool"],
  tool: ["assistant", "tool"],
};

export const MISTRAL_RULES: Rule[] = [
  { ...PAIRED_CALLS, source: VALIDATOR },
  {
    name: "a call id is nine letters or digits",
    source: VALIDATOR,
    check: ({ body }) => firstBad(callsOf(body.messages), (call) => !/^[a-zA-Z0-9]{9}$/.test(call.id)),
  },
  {
    name: "the name of a tool or call is 1 to 64 letters, digits, _ or -",
    source: VALIDATOR,
    check: ({ body, tools }) =>
      mismatch([...tools, ...callsOf(body.messages).map((call) => call.function.name)], /^[\w-]{1,64}$/),
  },
  {
    name: "only the assistant follows a tool, and no system message follows the assistant",
    source: VALIDATOR,
    check: ({ body }) =>
      firstBad(
        body.messages.slice(1),
        ({ role }: Json, index) => !MAY_FOLLOW[body.messages[index].role]?.includes(role),
      ),
  },
  {
    name: "the last of several messages is the user's, a tool's or a prefix",
    source: VALIDATOR,
    check: ({ body }) =>
      firstBad(
        body.messages.slice(1).slice(-1),
        ({ role, prefix }: Json) => !["user", "tool"].includes(role) && !prefix,
      ),
  },
  {
    name: "an assistant message has content or calls",
    source: VALIDATOR,
    check: ({ body }) =>
      firstBad(
        body.messages,
        ({ role, content, tool_calls }: Json) => role === "assistant" && !content?.length && !tool_calls?.length,
      ),
  },
  {
    name: "a response format does not go with tools",
    source: "https://github.com/agno-agi/agno/issues/2501",
    check: ({ hasFormat, tools }) => hasFormat && tools.join(", "),
  },
];
