import { fieldsOf } from "@pawl/base";
import type { AIMessage } from "@pawl/messages";
import { ChatModel } from "./chat-model.ts";
import { toToolSpecs } from "./client/tool-spec.ts";
import type { SentCall } from "./record/sent-call.ts";

/** Makes a call with its own model or with `other`, without the tools that a provider would run by itself. */
export function sendAgain(
  { client, messages, options }: SentCall,
  other?: ChatModel,
  signal?: AbortSignal,
): Promise<AIMessage> {
  const { callbacks: _callbacks, signal: _signal, headers, providerOptions, clientOptions, ...shared } = options;
  const offered = options.tools ?? toToolSpecs(client.tools ?? []);
  const tools = offered
    .filter(({ kind, source }) => kind === "function" || typeof fieldsOf(source).invoke === "function")
    .map(({ source }) => source);
  const given = { ...shared, signal, tools: offered.length > 0 ? tools : undefined };
  // These may hold the credentials of the call's own provider.
  return (other ?? new ChatModel(client, { headers, providerOptions, clientOptions })).invoke(messages, given);
}
