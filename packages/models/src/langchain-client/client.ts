import { defined, type Fields, fieldsOf, stringOf } from "@pawl/base";
import { type AIMessage, AIMessageChunk } from "@pawl/messages";
import { type ResolvedOptions, SETTINGS } from "../client/call-options.ts";
import { ModelCallError, ModelConfigError } from "../client/errors.ts";
import type { ModelClient, ModelRequest } from "../client/model-client.ts";
import { parseToolChoice, type ToolChoice } from "../client/tool-choice.ts";
import type { ToolSpec } from "../client/tool-spec.ts";
import { type Vendor, vendorOf } from "../client/vendor.ts";
import { type Bindings, type LangChainModel, readBindings, toolsOf } from "./bindings.ts";
import { toClientHistory } from "./history.ts";
import { chunkReader, finishReasonOf, toReply, unlessFailed } from "./reply.ts";

/** The metadata key of a call made through `chatModel`, which streams and traces it already. */
export const OWN_CALL = "pawl_chat_model";

function toClientTool(tool: ToolSpec): Fields {
  const { name, source } = tool;
  if (tool.kind === "function") {
    const { description, schema } = tool;
    return defined({ name, description, schema, extras: source.extras, metadata: source.metadata });
  }
  if (source.type !== "provider") return source;
  throw new ModelConfigError(
    `"${name}" is an AI SDK tool. Give a LangChain client the provider's raw { type } object.`,
  );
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
  if (vendor === "other") return mode;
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

function callOptionsOf({ options, signal }: ModelRequest, bindings: Bindings, vendor: Vendor): Fields {
  const setting = SETTINGS.find((key) => key !== "maxRetries" && options[key] !== undefined);
  if (setting) throw new ModelConfigError(`Set "${setting}" in the LangChain client's constructor, not through Pawl.`);
  const { stop, tags, callbacks, maxRetries, responseFormat: format, strict = false } = options;
  if (format && vendor !== "openai") {
    throw new ModelConfigError('This LangChain client takes no response format. Use the method "functionCalling".');
  }
  return defined({
    ...{ stop, tags, callbacks, maxRetries, signal },
    ...toolOptions(options, bindings.options, vendor),
    metadata: { ...options.metadata, [OWN_CALL]: true },
    response_format: format && { type: "json_schema", json_schema: { ...format, strict } },
  });
}

/** Clients end quietly when the connection closes early. Some OpenAI-compatible servers end with only the usage. */
function isFinished(streamed: AIMessage, vendor: Vendor): boolean {
  if (vendor === "other" || finishReasonOf(streamed)) return true;
  return vendor === "openai" && streamed.usage_metadata !== undefined;
}

/** The client for a LangChain chat model. Its errors pass through as they are, and it does its own retries. */
export function langChainClient(model: LangChainModel): ModelClient {
  const bindings = readBindings(model);
  const { client } = bindings;
  const provider = typeof client._llmType === "function" ? String(client._llmType()) : "langchain";
  const modelId = stringOf(client.model ?? client.modelName) ?? provider;
  const label = `${provider} model "${modelId}"`;
  const vendor = vendorOf(provider);
  const toolSets = new WeakMap<readonly ToolSpec[], { target: LangChainModel; tools?: Fields[] }>();

  /** A bare client converts tools in its own `bindTools`. A wrapped one has none, and takes them with the call. */
  function withTools(specs: readonly ToolSpec[] | undefined): { target: LangChainModel; tools?: Fields[] } {
    if (!specs || (specs.length === 0 && !bindings.options.tools)) return { target: model };
    let set = toolSets.get(specs);
    if (!set) {
      const tools = specs.map(toClientTool);
      const { bindTools } = fieldsOf(model);
      set = typeof bindTools === "function" ? { target: bindTools.call(model, tools) } : { target: model, tools };
      toolSets.set(specs, set);
    }
    return set;
  }

  async function generate(request: ModelRequest): Promise<AIMessage> {
    const { target, tools } = withTools(request.options.tools);
    const input = toClientHistory(request.messages, vendor) as never;
    const options = { ...callOptionsOf(request, bindings, vendor), ...(tools && { tools }) } as never;
    if (!request.emit) return unlessFailed(toReply(await target.invoke(input, options), request.id), label);
    const read = chunkReader();
    let whole: AIMessageChunk | undefined;
    for await (const piece of await target.stream(input, options)) {
      const fields = read(piece);
      request.emit(fields);
      const chunk = new AIMessageChunk(fields);
      whole = whole ? whole.concat(chunk) : chunk;
    }
    if (whole && isFinished(whole, vendor)) return unlessFailed(toReply(whole, request.id), label);
    throw new ModelCallError(label, "The stream ended before the reply did.", {
      retryable: false,
    });
  }

  return {
    provider,
    modelId,
    supportsResponseFormat: vendor === "openai",
    refusesForcedTools: vendor === "anthropic" && (fieldsOf(client.thinking).type ?? "disabled") !== "disabled",
    tools: toolsOf(bindings),
    generate,
  };
}
