import { defined, type Fields, fieldsOf, PawlError, stringOf } from "@pawl/base";
import type { AIMessage } from "@pawl/messages";
import { mergeProviderOptions, type ResolvedOptions } from "../client/call-options.ts";
import { ModelCallError, ModelConfigError } from "../client/errors.ts";
import type { ModelClient, ModelRequest } from "../client/model-client.ts";
import { checkNotFailed } from "../client/reply-ending.ts";
import { retryAfterMs } from "../client/retry.ts";
import { parseToolChoice } from "../client/tool-choice.ts";
import { vendorOf } from "../client/vendor.ts";
import { toPrompt } from "./prompt.ts";
import { closingFields, endingOf, toMessage } from "./reply.ts";
import type { AiSdkModel, Generated, ProviderFields, StreamPart } from "./spec.ts";
import { readStream } from "./stream.ts";
import { camelCase, toSdkTool } from "./tools.ts";

/** The providers, besides OpenAI and Anthropic, that are known to take a JSON Schema for the reply. */
const JSON_SCHEMA_PROVIDERS = /^(google|mistral|xai)\b/;
/** The kinds and codes of error inside a stream that stand for a rate limit or a busy server. */
const PASSING_ERRORS = /overloaded|rate_limit|server_error|api_error|\b(429|5\d\d)\b/;

/** Whether a provider, by its id, takes a JSON Schema for the reply. */
export function takesResponseFormat(provider: string): boolean {
  return vendorOf(provider) !== "other" || JSON_SCHEMA_PROVIDERS.test(provider);
}

function parallelOption(provider: string, parallel: boolean): ProviderFields {
  const vendor = vendorOf(provider);
  if (vendor === "anthropic") return { anthropic: { disableParallelToolUse: !parallel } };
  const name = vendor === "openai" ? vendor : camelCase(provider.split(".")[0] as string);
  const typed = vendor === "openai" || name === "groq" || name === "mistral";
  // OpenAI-compatible providers copy options that they do not know into the request.
  return { [name]: typed ? { parallelToolCalls: parallel } : { parallel_tool_calls: parallel } };
}

function providerOptionsOf(options: ResolvedOptions, provider: string): ProviderFields {
  const { parallel_tool_calls: parallel, responseFormat, strict = false } = options;
  const forTools = options.tools?.length && parallel !== undefined ? parallelOption(provider, parallel) : undefined;
  // The provider's default is strict, under which OpenAI refuses any schema with an optional field.
  const forFormat =
    responseFormat && vendorOf(provider) === "openai" ? { openai: { strictJsonSchema: strict } } : undefined;
  return mergeProviderOptions(mergeProviderOptions(forTools, forFormat), options.providerOptions);
}

function callOptionsOf({ messages, options, signal }: ModelRequest, model: AiSdkModel): Fields {
  const { temperature, topP, topK, seed, presencePenalty, frequencyPenalty, headers, responseFormat } = options;
  const tools = options.tools?.length ? options.tools : undefined;
  return defined({
    ...{ temperature, topP, topK, seed, presencePenalty, frequencyPenalty, headers },
    prompt: toPrompt(messages, model),
    maxOutputTokens: options.maxTokens,
    stopSequences: options.stop,
    tools: tools?.map((tool) => toSdkTool(tool, model.provider, options.strict)),
    toolChoice: tools && options.tool_choice ? parseToolChoice(options.tool_choice) : undefined,
    responseFormat: responseFormat && { type: "json", ...responseFormat },
    providerOptions: providerOptionsOf(options, model.provider),
    abortSignal: signal,
  });
}

/** Providers throw errors with HTTP fields, and report those inside a stream as plain objects. */
function toCallError(cause: unknown, label: string): ModelCallError {
  const outer = fieldsOf(cause);
  const { message, type, code, status } = { ...outer, message: outer.message, ...fieldsOf(outer.error) } as Fields;
  return new ModelCallError(label, stringOf(message) ?? String(cause), {
    status: outer.statusCode as number | undefined,
    retryable: (outer.isRetryable as boolean | undefined) ?? PASSING_ERRORS.test(`${type} ${code} ${status}`),
    retryAfterMs: retryAfterMs(fieldsOf(outer.responseHeaders)),
    cause,
  });
}

/** Makes one request to an AI SDK model. */
export async function generateWith(model: AiSdkModel, request: ModelRequest): Promise<AIMessage> {
  const label = `${model.provider} model "${model.modelId}"`;
  const options = callOptionsOf(request, model) as never;
  const { emit } = request;
  let generated: Generated | undefined;
  try {
    generated = emit
      ? await readStream(((await model.doStream(options)) as { stream: AsyncIterable<StreamPart> }).stream, emit)
      : ((await model.doGenerate(options)) as Generated);
  } catch (error) {
    throw error instanceof PawlError ? error : toCallError(error, label);
  }
  if (!generated) throw new ModelCallError(label, "The stream ended before the reply did.", { retryable: true });
  checkNotFailed(endingOf(generated), label, generated.finishReason.raw);
  const closing = closingFields(generated, model);
  emit?.(closing);
  return toMessage(generated, closing, request.id);
}

/** Refuses a model of a specification version whose prompts Pawl cannot write. */
export function checkVersion(model: AiSdkModel): AiSdkModel {
  const version: string = model.specificationVersion;
  if (version === "v3" || version === "v4") return model;
  throw new ModelConfigError(
    `The ${model.provider} provider follows AI SDK specification ${version}. Install a release that follows v3 or v4.`,
  );
}

/** The client for an AI SDK provider's model. */
export function aiSdkClient(model: AiSdkModel): ModelClient {
  checkVersion(model);
  return {
    provider: model.provider.split(".")[0] as string,
    modelId: model.modelId,
    supportsResponseFormat: fieldsOf(model).supportsStructuredOutputs === true || takesResponseFormat(model.provider),
    generate: (request) => generateWith(model, request),
  };
}
