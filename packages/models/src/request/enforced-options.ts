import { isDeepStrictEqual } from "@pawl/base";
import type { AIMessage, InvalidToolCall } from "@pawl/messages";
import type { ResolvedOptions } from "../client/call-options.ts";
import { ModelConfigError } from "../client/errors.ts";
import { takesFormatWithTools } from "../client/model-facts.ts";
import { labelOf, type Target } from "../client/target.ts";
import type { FunctionSpec, ToolSpec } from "../client/tool-spec.ts";
import { requiresAllFields, toStrictSchema, withoutFillerNulls } from "./strict-schema.ts";

const isStrict = (tool: ToolSpec, options: ResolvedOptions): boolean =>
  tool.kind === "function" && (options.strict ?? tool.strict) === true;

/** The options with each schema that is to be enforced in the provider's form, and `strict` on each such tool. */
export function withStrictSchemas(options: ResolvedOptions, target: Target): ResolvedOptions {
  const { tools, responseFormat: format, strict } = options;
  if (format && tools?.length && !takesFormatWithTools(target)) {
    throw new ModelConfigError(
      `The ${labelOf(target)} cannot call tools in a request with a responseFormat. ` +
        "Give the responseFormat to an agent, which asks for the answer with a tool.",
    );
  }
  if (strict === undefined && !format && !tools?.some((tool) => isStrict(tool, options))) return options;
  const enforced = (tool: ToolSpec): ToolSpec => {
    if (tool.kind !== "function") return tool;
    if (!isStrict(tool, options)) return strict === false ? { ...tool, strict } : tool;
    return { ...tool, strict: true, schema: toStrictSchema(tool.schema, target, tool.name) };
  };
  // Anthropic always enforces a format. The AI SDK's provider converts the schema itself.
  const enforcesFormat = strict || (target.vendor === "anthropic" && target.library === "langchain");
  return {
    ...options,
    tools: tools?.map(enforced),
    responseFormat:
      format && enforcesFormat ? { ...format, schema: toStrictSchema(format.schema, target, format.name) } : format,
  };
}

function withoutNullsInText(reply: AIMessage, schema: FunctionSpec["schema"]): void {
  let given: unknown;
  try {
    given = JSON.parse(reply.text);
  } catch {
    // Whoever asked for the format reports a reply that is not JSON.
    return;
  }
  const answer = withoutFillerNulls(given, schema);
  if (isDeepStrictEqual(answer, given)) return;
  const text = JSON.stringify(answer);
  const others = typeof reply.content === "string" ? [] : reply.content.filter(({ type }) => type !== "text");
  reply.content = others.length > 0 ? [...others, { type: "text", text }] : text;
}

/** Enforces the request's options on a reply, where the provider does not. */
export function enforceOptions(reply: AIMessage, options: ResolvedOptions, target: Target): void {
  const { tools = [], responseFormat, strict, parallel_tool_calls: parallel } = options;
  if (requiresAllFields(target)) {
    if (strict && responseFormat) withoutNullsInText(reply, responseFormat.schema);
    reply.tool_calls = reply.tool_calls?.map((call) => {
      const tool = tools.find(({ name }) => name === call.name);
      if (tool?.kind !== "function" || !isStrict(tool, options)) return call;
      return { ...call, args: withoutFillerNulls(call.args, tool.schema) as typeof call.args };
    });
  }
  // Several providers have no such setting.
  if (parallel !== false || !reply.tool_calls || reply.tool_calls.length < 2) return;
  const error = "Only the first call of a reply runs. Make this one again if you still need it.";
  const later = reply.tool_calls.splice(1).map(
    ({ id, name, args }): InvalidToolCall => ({
      type: "invalid_tool_call",
      id,
      name,
      args: JSON.stringify(args),
      error,
    }),
  );
  reply.invalid_tool_calls = [...later, ...(reply.invalid_tool_calls ?? [])];
}
