import { defined, type Fields, fieldsOf } from "@pawl/base";
import { type ResolvedOptions, SETTINGS } from "../client/call-options.ts";
import { ModelConfigError } from "../client/errors.ts";
import type { ModelRequest } from "../client/model-client.ts";
import { isOpenAiReasoner } from "../client/model-facts.ts";
import type { Target, Vendor } from "../client/target.ts";
import { parseToolChoice, type ToolChoice } from "../client/tool-choice.ts";
import type { ToolSpec } from "../client/tool-spec.ts";
import { mapSchema } from "../request/strict-schema.ts";

/** The metadata key of a call made through `chatModel`, which streams and traces it already. */
export const OWN_CALL = "pawl_chat_model";

/** A tool as the client's `bindTools` takes it. */
export function toClientTool(tool: ToolSpec, { vendor, responses }: Target): Fields {
  if (tool.kind === "provider") {
    if (tool.definition.type !== "provider") return tool.definition;
    throw new ModelConfigError(
      `"${tool.name}" is an AI SDK tool. Give a LangChain client the provider's raw { type } object.`,
    );
  }
  const { name, description, schema, strict, cacheControl: cache_control, source } = tool;
  if (strict !== undefined && vendor === "openai") {
    // For the Responses API the client copies only the outer fields of a tool.
    return {
      type: "function",
      function: { name, description, parameters: schema, strict },
      ...(responses && { strict }),
    };
  }
  const extras = defined({ ...fieldsOf(source.extras), ...defined({ strict }), cache_control });
  return defined({ name, description, schema, extras, metadata: source.metadata });
}

/** ChatOpenAI sends Anthropic's form of a choice untranslated, and ChatAnthropic ignores `parallel_tool_calls`. */
function toClientChoice(choice: ToolChoice | undefined, parallel: unknown, vendor: Vendor): unknown {
  const single = vendor === "anthropic" && parallel === false;
  if (choice === undefined && !single) return undefined;
  const parsed = parseToolChoice(choice ?? "auto");
  const mode = parsed.type === "required" ? "any" : parsed.type;
  if (vendor !== "anthropic" && parsed.type === "tool") {
    return typeof choice === "object" && choice.type !== "tool" ? choice : parsed.toolName;
  }
  // For the Responses API, ChatOpenAI drops a mode given as a string but passes an object on to be serialised.
  if (vendor === "openai") return { type: parsed.type, toJSON: () => parsed.type };
  // Bedrock's client refuses even "auto" for a model that it does not know to take a choice.
  if (vendor !== "anthropic") return vendor === "bedrock" && mode === "auto" ? undefined : mode;
  const disable = mode !== "none" && (single || fieldsOf(choice).disable_parallel_tool_use) ? true : undefined;
  return defined({ type: mode, name: fieldsOf(parsed).toolName, disable_parallel_tool_use: disable });
}

function toolOptions(options: ResolvedOptions, bound: Fields, vendor: Vendor): Fields {
  // Providers refuse these without tools, and only null overrides what is bound.
  if (options.tools?.length === 0) {
    const cleared = ["tool_choice", "parallel_tool_calls"].filter((key) => bound[key] !== undefined);
    return Object.fromEntries(cleared.map((key) => [key, null]));
  }
  const parallel = options.parallel_tool_calls ?? bound.parallel_tool_calls;
  const choice = options.tool_choice ?? (bound.tool_choice as ToolChoice | undefined);
  return {
    tool_choice: toClientChoice(choice, parallel, vendor),
    parallel_tool_calls: parallel,
    strict: options.strict,
  };
}

/**
 * ChatOpenAI parses the reply itself for a format of type `json_schema`. It then throws on a bad answer, which Pawl
 * wants to retry, and makes every tool strict. It passes a format of any other type through to be serialised.
 */
function toOpenAiFormat(format: Fields, responses: boolean): Fields {
  return {
    type: "unparsed",
    toJSON: () => ({ type: "json_schema", ...(responses ? format : { json_schema: format }) }),
  };
}

function formatOptions(
  { responseFormat: format, strict = false }: ResolvedOptions,
  { vendor, responses }: Target,
): Fields {
  if (!format) return {};
  const { schema } = format;
  if (vendor === "openai") return { response_format: toOpenAiFormat({ ...format, strict }, responses) };
  if (vendor === "anthropic") return { outputConfig: { format: { type: "json_schema", schema } } };
  if (vendor === "ollama") return { format: schema };
  if (vendor === "google")
    return { responseSchema: mapSchema(schema, ({ additionalProperties: _refused, ...node }) => node) };
  throw new ModelConfigError(
    'This LangChain client takes no response format. Use toolStrategy, or the method "functionCalling".',
  );
}

function headerOptions({ headers, clientOptions }: ResolvedOptions, vendor: Vendor): Fields {
  if (!headers) return {};
  if (vendor === "anthropic") return { headers };
  if (vendor === "openai") return { options: { ...fieldsOf(clientOptions?.options), headers } };
  throw new ModelConfigError(`Set "headers" in the LangChain client's constructor, not through Pawl.`);
}

/** Settings as providers spell them, which these clients would drop from a call. */
const WIRE_SETTINGS = ["max_tokens", "maxOutputTokens", "max_output_tokens", "top_p", "top_k"];
const DROP_WIRE_SETTINGS: readonly Vendor[] = ["openai", "anthropic", "google", "bedrock", "ollama"];

/** The options of one call of the client. `bound` are those that were bound to it. */
export function callOptionsOf({ options, signal }: ModelRequest, bound: Fields, target: Target): Fields {
  const setting =
    SETTINGS.find((key) => key !== "maxRetries" && key !== "headers" && options[key] !== undefined) ??
    WIRE_SETTINGS.find((key) => DROP_WIRE_SETTINGS.includes(target.vendor) && key in (options.clientOptions ?? {}));
  if (setting) throw new ModelConfigError(`Set "${setting}" in the LangChain client's constructor, not through Pawl.`);
  const { stop, tags, callbacks, maxRetries, clientOptions } = options;
  const { vendor, responses } = target;
  if (stop?.length && responses) throw new ModelConfigError(`OpenAI's Responses API has no "stop".`);
  if (stop?.length && target.provider === "googlegenerativeai") {
    throw new ModelConfigError(`Set "stopSequences" in this LangChain client's constructor. It takes no "stop".`);
  }
  // Request encrypted reasoning, so that it can be sent back after OpenAI has deleted the stored response.
  const include = [clientOptions?.include ?? bound.include ?? [], "reasoning.encrypted_content"].flat();
  return {
    ...clientOptions,
    ...defined({ stop, tags, callbacks, maxRetries, signal, ...toolOptions(options, bound, vendor) }),
    ...formatOptions(options, target),
    ...headerOptions(options, vendor),
    ...(responses && isOpenAiReasoner(target) && { include: [...new Set(include)] }),
    metadata: { ...options.metadata, [OWN_CALL]: true },
  };
}
