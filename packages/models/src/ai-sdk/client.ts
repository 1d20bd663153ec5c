import { defined, type Fields, fieldsOf, PawlError } from "@pawl/base";
import type { AIMessage } from "@pawl/messages";
import { toCallError, usageOfFailure } from "../client/call-errors.ts";
import { ModelCallError, ModelConfigError } from "../client/errors.ts";
import type { Approvals } from "../client/hosted-mcp.ts";
import type { ModelClient, ModelRequest } from "../client/model-client.ts";
import { contextWindowOf, refusesForcedTools, takesFormatWithTools } from "../client/model-facts.ts";
import { checkNotFailed } from "../client/reply-ending.ts";
import { aiSdkTarget, labelOf, type Target } from "../client/target.ts";
import { parseToolChoice } from "../client/tool-choice.ts";
import { type Connection, sendRequest } from "../request/send-request.ts";
import type { AiSdkModel } from "./ai-sdk-model.ts";
import { toPrompt } from "./prompt.ts";
import { providerOptionsOf } from "./provider-options.ts";
import { closingFields, endingOf, toMessage, toUsage } from "./reply.ts";
import { mayAskForApproval, streamWithApprovalCalls, toResponsesPrompt, withApprovalCalls } from "./responses-api.ts";
import type { Generated, StreamPart } from "./spec.ts";
import { readStream } from "./stream.ts";
import { toSdkTool } from "./tools.ts";

function callOptionsOf(
  { messages, options, signal }: ModelRequest,
  answers: Approvals,
  model: AiSdkModel,
  target: Target,
): Fields {
  const { temperature, topP, topK, seed, presencePenalty, frequencyPenalty, headers, responseFormat } = options;
  const [foreign] = Object.keys(options.clientOptions ?? {});
  if (foreign !== undefined) {
    throw new ModelConfigError(`An AI SDK model has no setting "${foreign}". Give its own under providerOptions.`);
  }
  const tools = options.tools?.length ? options.tools : undefined;
  const prompt = toPrompt(messages, tools ?? [], model, target);
  return defined({
    ...{ temperature, topP, topK, seed, presencePenalty, frequencyPenalty, headers },
    prompt: target.responses ? toResponsesPrompt(prompt, answers, options) : prompt,
    maxOutputTokens: options.maxTokens,
    stopSequences: options.stop,
    tools: tools?.map((tool) => toSdkTool(tool, target)),
    toolChoice: tools && options.tool_choice ? parseToolChoice(options.tool_choice) : undefined,
    responseFormat: responseFormat && { type: "json", ...responseFormat },
    providerOptions: providerOptionsOf(options, target),
    abortSignal: signal,
  });
}

/** Pass `approvals` if the provider may ask for approval. Its requests are pushed onto that list. */
async function generate(
  model: AiSdkModel,
  options: Fields,
  emit: ModelRequest["emit"],
  approvals: Fields[] | undefined,
): Promise<Generated | undefined> {
  if (!emit) {
    const generated = (await model.doGenerate(options as never)) as Generated;
    return approvals ? withApprovalCalls(generated, approvals) : generated;
  }
  const asked = approvals ? { ...options, includeRawChunks: true } : options;
  const { stream } = (await model.doStream(asked as never)) as { stream: AsyncIterable<StreamPart> };
  return readStream(approvals ? streamWithApprovalCalls(stream, approvals) : stream, emit);
}

async function send(model: AiSdkModel, target: Target, request: ModelRequest, answers: Approvals): Promise<AIMessage> {
  const label = labelOf(target);
  const options = callOptionsOf(request, answers, model, target);
  const approvals = mayAskForApproval(request.options) ? [] : undefined;
  let generated: Generated | undefined;
  try {
    generated = await generate(model, options, request.emit, approvals);
  } catch (error) {
    const used = usageOfFailure(error);
    if (used !== undefined) request.onAnswer?.(used, true);
    throw error instanceof PawlError ? error : toCallError(error, label);
  }
  request.onAnswer?.(generated && toUsage(generated.usage), generated !== undefined);
  if (!generated) throw new ModelCallError(label, "The stream ended before the reply did.", { retryable: true });
  checkNotFailed(endingOf(generated), label, generated.finishReason.raw);
  const closing = closingFields(generated, model);
  if (approvals?.length) closing.additional_kwargs = { ...closing.additional_kwargs, approval_requests: approvals };
  request.emit?.(closing);
  return toMessage(generated, closing, request.id);
}

/** The thinking setting, which each provider names differently. */
function thinkingOf({ providerOptions = {} }: ModelRequest["options"]): unknown {
  const { thinking, reasoningConfig, additionalModelRequestFields } = Object.assign(
    {},
    ...Object.values(providerOptions),
  );
  return thinking ?? reasoningConfig ?? fieldsOf(additionalModelRequestFields).thinking;
}

/** What a client can tell of a model from its provider and its name. */
export function capabilitiesOf(
  target: Target,
): Pick<ModelClient, "supportsResponseFormat" | "refusesFormatWithTools" | "refusesForcedTools" | "contextWindow"> {
  return {
    supportsResponseFormat: ["openai", "anthropic", "google", "mistral", "xai", "ollama"].includes(target.vendor),
    refusesFormatWithTools: !takesFormatWithTools(target),
    refusesForcedTools: (options) => refusesForcedTools(target, thinkingOf(options)),
    contextWindow: contextWindowOf(target.modelId),
  };
}

/** Refuses a model of a specification version whose prompts Pawl cannot write. */
function checkVersion(model: AiSdkModel): AiSdkModel {
  const version: string = model.specificationVersion;
  if (version === "v3" || version === "v4") return model;
  throw new ModelConfigError(
    `The ${model.provider} provider follows AI SDK specification ${version}. Install a release that follows v3 or v4.`,
  );
}

/** The client for an AI SDK provider's model. */
export function aiSdkClient(model: AiSdkModel): ModelClient {
  const target = aiSdkTarget(checkVersion(model).provider, model.modelId);
  const connection: Connection = {
    target,
    thinking: thinkingOf,
    send: (...prepared) => send(model, target, ...prepared),
  };
  const capabilities = capabilitiesOf(target);
  return {
    // The first part of the provider id names the service, except that Vertex and the Gemini API both start with
    // "google".
    provider: /^(google\.vertex|[^.]*)/.exec(model.provider)?.[0] as string,
    modelId: model.modelId,
    ...capabilities,
    supportsResponseFormat: fieldsOf(model).supportsStructuredOutputs === true || capabilities.supportsResponseFormat,
    generate: (request) => sendRequest(connection, request),
  };
}
