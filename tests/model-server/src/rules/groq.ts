import { COMPATIBLE_RULES } from "./openai-chat.ts";
import type { Rule } from "./rule.ts";

export const GROQ_RULES: Rule[] = [
  ...COMPATIBLE_RULES,
  {
    name: "a response format does not go with tools",
    source: "https://github.com/vercel/ai/pull/16540",
    check: ({ hasFormat, tools }) => hasFormat && tools.join(", "),
  },
];
