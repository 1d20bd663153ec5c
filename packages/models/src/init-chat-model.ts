import { checkOptions, fieldsOf } from "@pawl/base";
import type { AiSdkModel } from "./ai-sdk/ai-sdk-model.ts";
import { aiSdkClient } from "./ai-sdk/client.ts";
import { type ConnectionOptions, namedClient } from "./ai-sdk/providers.ts";
import { ChatModel } from "./chat-model.ts";
import { CALL_OPTIONS, type ModelCallOptions } from "./client/call-options.ts";
import { ModelConfigError } from "./client/errors.ts";
import type { LangChainModel } from "./langchain-client/bindings.ts";
import { langChainClient } from "./langchain-client/client.ts";

/** Anything that `chatModel` takes. */
export type ChatModelLike = ChatModel | AiSdkModel | LangChainModel | string;

/** Options of `chatModel`. Those of the connection are only for a model named by a string. */
export interface ChatModelOptions extends ModelCallOptions, ConnectionOptions {}

const isAiSdkModel = (value: unknown): value is AiSdkModel => typeof fieldsOf(value).doGenerate === "function";

function isLangChainModel(value: unknown): value is LangChainModel {
  const { invoke, stream } = fieldsOf(value);
  return typeof invoke === "function" && typeof stream === "function";
}

/** Whether `chatModel` takes a value. */
export function isChatModelLike(value: unknown): value is ChatModelLike {
  return typeof value === "string" || isAiSdkModel(value) || isLangChainModel(value);
}

const OPTIONS = ["baseURL", "apiKey", "modelProvider", ...CALL_OPTIONS];

/** An ignored `baseUrl` would send the prompt to the provider's own address. */
function checkModelOptions(options: ChatModelOptions, owner: string): void {
  checkOptions(options, OPTIONS, owner, (message) => new ModelConfigError(message));
}

const wrapped = new WeakMap<object, ChatModel>();

function wrap(model: Exclude<ChatModelLike, string>): ChatModel {
  if (model instanceof ChatModel) return model;
  if (!isChatModelLike(model)) {
    const hint = typeof fieldsOf(model).then === "function" ? "This is a promise: await it first. " : "";
    throw new ModelConfigError(
      `${hint}A model is a "provider:model" string, an AI SDK model such as openai("gpt-5"), or a LangChain chat model.`,
    );
  }
  const known = wrapped.get(model) ?? new ChatModel(isAiSdkModel(model) ? aiSdkClient(model) : langChainClient(model));
  wrapped.set(model, known);
  return known;
}

/** One interface to an AI SDK model, a LangChain chat model or a `"provider:model"` string. */
export function chatModel(model: ChatModelLike, options?: ChatModelOptions): ChatModel {
  if (options) checkModelOptions(options, "chatModel");
  if (typeof model !== "string" && (options?.baseURL ?? options?.apiKey ?? options?.modelProvider) !== undefined) {
    throw new ModelConfigError("baseURL, apiKey and modelProvider are for a model string. Set them on the client.");
  }
  const base = typeof model === "string" ? new ChatModel(namedClient(model, options ?? {})) : wrap(model);
  return options ? base.withConfig(options) : base;
}

/** `chatModel` for a string, under LangChain's name. It loads the provider's package at once, so a missing one fails here. */
export async function initChatModel(model: string, options: ChatModelOptions = {}): Promise<ChatModel> {
  checkModelOptions(options, "initChatModel");
  const client = namedClient(model, options);
  await client.ready();
  return new ChatModel(client).withConfig(options);
}
