import { type Fields, fieldsOf, stringOf } from "@pawl/base";
import { type AIMessage, AIMessageChunk, type AIMessageChunkFields } from "@pawl/messages";
import { ModelCallError } from "../client/errors.ts";
import type { Approvals } from "../client/hosted-mcp.ts";
import type { ModelClient, ModelRequest } from "../client/model-client.ts";
import { contextWindowOf, refusesForcedTools, takesFormatWithTools } from "../client/model-facts.ts";
import { labelOf, type Target, type Vendor, vendorOf } from "../client/target.ts";
import type { ToolSpec } from "../client/tool-spec.ts";
import { sendRequest } from "../request/send-request.ts";
import { type LangChainModel, readBindings, toolsOf } from "./bindings.ts";
import { callOptionsOf, toClientTool } from "./call-options.ts";
import { handleStreamRejections, toEmptyReply, toModelError } from "./failures.ts";
import { toClientHistory } from "./history.ts";
import { checkEnding, chunkReader, hasEnded, rawFinishReasonOf, toReply } from "./reply.ts";
import { addApprovalCalls, toResponsesHistory } from "./responses-api.ts";

type WithTools = { runnable: LangChainModel; tools?: Fields[] };
type Emit = NonNullable<ModelRequest["emit"]>;

/**
 * Clients do not throw when the connection closes early, so check for an end. Some OpenAI-compatible servers end with
 * only the usage.
 */
function isFinished(streamed: AIMessage, vendor: Vendor): boolean {
  if (rawFinishReasonOf(streamed)) return true;
  if (vendor === "openai") return streamed.usage_metadata !== undefined;
  return !["anthropic", "google", "bedrock", "ollama"].includes(vendor);
}

/**
 * Joins a stream's chunks. Empty chunks are held until one has content, because a call can be retried only until a
 * chunk is emitted.
 */
async function readStream(
  pieces: AsyncIterable<unknown>,
  emit: Emit,
  { onAnswer }: ModelRequest,
): Promise<AIMessageChunk | undefined> {
  const read = chunkReader();
  let whole: AIMessageChunk | undefined;
  let waiting: AIMessageChunkFields[] | undefined = [];
  for await (const piece of pieces) {
    const fields = read(piece);
    const chunk = new AIMessageChunk({ ...fields, id: whole?.id ?? stringOf(fieldsOf(piece).id) });
    whole = whole ? whole.concat(chunk) : chunk;
    onAnswer?.(whole.usage_metadata, false);
    if (waiting && chunk.content.length === 0 && !chunk.tool_call_chunks?.length && !chunk.tool_calls?.length) {
      waiting.push(fields);
      continue;
    }
    for (const each of [...(waiting ?? []), fields]) emit(each, piece);
    waiting = undefined;
  }
  if (whole && hasEnded(whole)) for (const each of waiting ?? []) emit(each);
  return whole;
}

const thinkingOf = ({ thinking, additionalModelRequestFields, modelKwargs }: Fields): unknown =>
  thinking ?? fieldsOf(additionalModelRequestFields ?? modelKwargs).thinking;

function refusesForce(client: Fields, target: Target): boolean {
  const { supportsToolChoiceValues: choices } = client;
  if (target.vendor === "bedrock" && !(Array.isArray(choices) && choices.includes("any"))) return true;
  return refusesForcedTools(target, thinkingOf(client));
}

/** The client for a LangChain chat model. It does its own retries. */
export function langChainClient(model: LangChainModel): ModelClient {
  const bindings = readBindings(model);
  const { client } = bindings;
  const provider = typeof client._llmType === "function" ? String(client._llmType()) : "langchain";
  const modelId = stringOf(client.model ?? client.modelName) ?? provider;
  const vendor = vendorOf(provider);
  const chat: Target = { library: "langchain", provider, vendor, responses: false, modelId };
  const responses: Target = { ...chat, responses: true };
  const label = labelOf(chat);
  const boundTools = toolsOf(bindings);
  const toolSets = new Map([chat, responses].map((target) => [target, new WeakMap<readonly ToolSpec[], WithTools>()]));

  /** ChatOpenAI chooses between OpenAI's two APIs in each call, by its options and its tools. */
  function targetOf({ options }: ModelRequest): Target {
    if (vendor !== "openai") return chat;
    const tools = options.tools?.map((tool) => toClientTool(tool, chat)) ?? bindings.options.tools;
    const asked = { ...bindings.options, ...options.clientOptions, tools };
    const { _useResponsesApi: chooses } = client;
    const uses =
      typeof chooses === "function" ? chooses.call(client, asked) : /Responses$/.test(client.constructor.name);
    return uses ? responses : chat;
  }

  /** A bare client converts tools in its own `bindTools`. A wrapped one has none, and takes them with the call. */
  function withTools(specs: readonly ToolSpec[] | undefined, target: Target): WithTools {
    if (!specs || (specs.length === 0 && !bindings.options.tools)) return { runnable: model };
    let set = toolSets.get(target)?.get(specs);
    if (!set) {
      const tools = specs.map((tool) => toClientTool(tool, target));
      const { bindTools } = fieldsOf(model);
      set = typeof bindTools === "function" ? { runnable: bindTools.call(model, tools) } : { runnable: model, tools };
      toolSets.get(target)?.set(specs, set);
    }
    return set;
  }

  async function stream(
    runnable: LangChainModel,
    input: never,
    options: never,
    request: ModelRequest,
  ): Promise<AIMessageChunk> {
    if (vendor === "google") handleStreamRejections(client);
    const whole = await readStream(await runnable.stream(input, options), request.emit as Emit, request);
    if (whole && isFinished(whole, vendor)) return whole;
    throw new ModelCallError(label, "The stream ended before the reply did.", { retryable: true });
  }

  async function send(request: ModelRequest, approvals: Approvals, target: Target): Promise<AIMessage> {
    const { runnable, tools } = withTools(request.options.tools, target);
    const options = { ...callOptionsOf(request, bindings.options, target), ...(tools && { tools }) };
    const { previous_response_id: chained } = { ...bindings.options, ...options } as Fields;
    const stored = chained !== undefined || fieldsOf(client.modelKwargs).store === true;
    const history = toClientHistory(request.messages, target);
    const input = (target.responses ? toResponsesHistory(history, approvals, stored) : history) as never;
    const { emit, id } = request;
    const asked = emit
      ? stream(runnable, input, options as never, request)
      : Promise.resolve(runnable.invoke(input, options as never)).catch(toEmptyReply);
    const given = await asked.catch((error: unknown) => {
      const failure = toModelError(error, target);
      // `toModelError` converts only failures that came with HTTP 200, and those may have been billed.
      if (failure !== error) request.onAnswer?.(undefined, false);
      throw failure;
    });
    const reply = toReply(given, id);
    request.onAnswer?.(reply.usage_metadata, true);
    checkEnding(reply, label);
    if (target.responses) addApprovalCalls(reply);
    return reply;
  }

  const { maxInputTokens } = fieldsOf(client.profile);
  return {
    provider,
    modelId,
    // Anthropic enforces every format, and so refuses schemas that a tool can have.
    supportsResponseFormat: vendor === "openai",
    refusesFormatWithTools: !takesFormatWithTools(chat),
    refusesForcedTools: () => refusesForce(client, chat),
    contextWindow: typeof maxInputTokens === "number" ? maxInputTokens : contextWindowOf(modelId),
    tools: boundTools,
    reportsToCallbacks: true,
    langChainModel: model,
    generate(request) {
      const target = targetOf(request);
      return sendRequest(
        {
          target,
          tools: boundTools,
          thinking: () => thinkingOf(client),
          send: (...prepared) => send(...prepared, target),
        },
        request,
      );
    },
  };
}
