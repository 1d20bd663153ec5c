import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { ChatAnthropic } from "@langchain/anthropic";
import { ChatOpenAI } from "@langchain/openai";
import { type Json, type ModelServer, type RecordedRequest, startModelServer } from "@pawl/model-server";

/** A scripted stand-in for the providers, on a loopback port. It lasts as long as the test process. */
export const server: ModelServer = await startModelServer();

const apiKey = "not-a-key";
const { baseURL, origin } = server;

export const langChainClients = {
  "@langchain/openai": new ChatOpenAI({ model: "gpt-4o", apiKey, maxRetries: 0, configuration: { baseURL } }),
  "@langchain/anthropic": new ChatAnthropic({
    model: "claude-sonnet-4-5",
    apiKey,
    maxRetries: 0,
    anthropicApiUrl: origin,
  }),
};

export const clients = {
  "@ai-sdk/openai": createOpenAI({ apiKey, baseURL })("gpt-4o"),
  "@ai-sdk/anthropic": createAnthropic({ apiKey, baseURL })("claude-sonnet-4-5"),
  ...langChainClients,
};

/** The nth request that the server got. */
export function request(index: number): RecordedRequest {
  const recorded = server.requests[index];
  if (!recorded) throw new Error(`The server got only ${server.requests.length} requests.`);
  return recorded;
}

/** The tools of the nth request, whatever its wire format. */
export function offered(index: number): { name: string; description: string; schema: Json }[] {
  return (request(index).body.tools ?? []).map((declared: Json) => {
    const { name, description, parameters, input_schema } = declared.function ?? declared;
    return { name, description, schema: parameters ?? input_schema };
  });
}

/** The nth request as text, to check what a model was told. */
export const wire = (index: number): string => JSON.stringify(request(index).body);

/** A scripted response that makes these calls. */
export const calling = (...calls: [name: string, args?: object | string][]) => ({
  toolCalls: calls.map(([name, args = {}]) => ({ name, args })),
});
