import type { Json } from "../script.ts";
import { descendants, firstBad, firstProblem, mismatch, type Rule } from "./rule.ts";

/** The schemas of the tools and the response format that are marked `strict`, in either of OpenAI's APIs. */
function strictSchemas(body: Json): Json[] {
  const tools = (body.tools ?? []).map((tool: Json) => tool.function ?? tool);
  return [...tools, body.response_format?.json_schema, body.text?.format]
    .filter((holder) => holder?.strict)
    .map((holder) => holder.parameters ?? holder.schema);
}

const strictObjects = (body: Json): Json[] =>
  descendants(strictSchemas(body)).filter((node) => node?.type === "object");

export const TOOL_NAMES: Rule = {
  name: "a tool's name is 1 to 64 letters, digits, _ or -",
  source: "openai, the type FunctionDefinition",
  check: ({ tools }) => mismatch(tools, /^[\w-]{1,64}$/),
};

export const TOOL_CHOICE: Rule = {
  name: "tool_choice is not in Anthropic's form",
  source: "openai, the type ChatCompletionToolChoiceOption",
  check: ({ body }) => firstBad([body.tool_choice], (choice) => ["tool", "any"].includes(choice?.type ?? choice)),
};

/** The rules that hold in both of OpenAI's APIs. */
export const OPENAI_RULES: Rule[] = [
  TOOL_NAMES,
  TOOL_CHOICE,
  {
    name: "each object of a strict schema has additionalProperties: false",
    source: "openai, lib/transform.js",
    check: ({ body }) => firstBad(strictObjects(body), (node) => node.additionalProperties !== false),
  },
  {
    name: "each property of a strict schema is required",
    source: '@ai-sdk/openai, docs: "optional schema properties are not supported"',
    check: ({ body }) =>
      firstProblem(strictObjects(body), ({ properties = {}, required = [] }) =>
        firstBad(Object.keys(properties), (key) => !required.includes(key)),
      ),
  },
];
