import type { Json } from "../script.ts";
import { OPENAI_RULES, TOOL_CHOICE, TOOL_NAMES } from "./openai.ts";
import { firstBad, listed, type Rule, unpaired } from "./rule.ts";

const PARTS = ["input_text", "output_text", "refusal", "input_image", "input_file"];

const callIds = (body: Json, type: string): string[] =>
  listed(body.input).flatMap((item) => (item.type === type ? [item.call_id] : []));

const isReasoning = (item: Json): boolean => item.type === "reasoning" || /^rs_/.test(item.id);
const isFromModel = (item: Json): boolean => (item.role ? item.role === "assistant" : !/_output$/.test(item.type));

/** The rules of the format itself. They are also applied to xAI, which copies it. */
const FORMAT_RULES: Rule[] = [
  {
    name: "each function call has its output",
    source: "https://github.com/openai/openai-agents-python/issues/673",
    check: ({ body }) => unpaired(callIds(body, "function_call"), callIds(body, "function_call_output")),
  },
  {
    name: "content parts are of the Responses API's types",
    source: "openai, the types ResponseInputContent and ResponseOutputMessage",
    check: ({ body }) =>
      firstBad(
        listed(body.input).flatMap((item) => listed(item.role ? item.content : item.call_id && item.output)),
        (part) => !PARTS.includes(part.type),
      ),
  },
];

export const OPENAI_RESPONSES_RULES: Rule[] = [
  ...OPENAI_RULES,
  ...FORMAT_RULES,
  {
    name: "a call id has at most 64 characters",
    source: "https://github.com/RooCodeInc/Roo-Code/pull/10763",
    check: ({ body }) => firstBad(callIds(body, "function_call"), (id) => id.length > 64),
  },
  {
    name: "an item reference names an item that is still stored",
    source: "https://github.com/coder/coder/pull/23368",
    check: ({ body }, stored) =>
      firstBad(listed(body.input), (item) => item.type === "item_reference" && !stored.has(item.id)),
  },
  {
    name: "a reasoning item is still stored, or has its encrypted content",
    source: "https://github.com/can1357/oh-my-pi/issues/41",
    check: ({ body }, stored) =>
      firstBad(
        listed(body.input),
        (item) => item.type === "reasoning" && !item.encrypted_content && !stored.has(item.id),
      ),
  },
  {
    name: "a reasoning item is followed by the item that it led to",
    source: "https://github.com/vercel/ai/issues/7099",
    check: ({ body }) =>
      firstBad(listed(body.input), (item, index) => {
        const next = body.input[index + 1];
        return isReasoning(item) && !(next && isFromModel(next));
      }),
  },
  {
    name: "a stored item comes with the reasoning item that led to it",
    source: "https://github.com/continuedev/continue/issues/12620",
    check: ({ body }, stored) =>
      firstBad(listed(body.input), (item) => {
        const needed = stored.get(item.id)?.reasoningId;
        return needed && !body.input.some(({ id }: Json) => id === needed);
      }),
  },
];

export const XAI_RULES: Rule[] = [TOOL_NAMES, TOOL_CHOICE, ...FORMAT_RULES];
