import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";
import { createAnthropic } from "@ai-sdk/anthropic";
import { createDeepSeek } from "@ai-sdk/deepseek";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createGroq } from "@ai-sdk/groq";
import { createMistral } from "@ai-sdk/mistral";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { createXai } from "@ai-sdk/xai";
import { BedrockRuntimeClient } from "@aws-sdk/client-bedrock-runtime";
import { ChatAnthropic } from "@langchain/anthropic";
import { ChatBedrockConverse } from "@langchain/aws";
import { ChatGoogleGenerativeAI } from "@langchain/google-genai";
import { ChatOllama } from "@langchain/ollama";
import { ChatOpenAI } from "@langchain/openai";
import { NodeHttpHandler } from "@smithy/node-http-handler";
import { createAnthropic as createAnthropic3 } from "ai-sdk-anthropic-3";
import { createOpenAI as createOpenAI3 } from "ai-sdk-openai-3";
import type { EndpointName } from "./endpoints.ts";
import type { Json } from "./script.ts";
import type { ModelServer } from "./server.ts";

/** A provider's real client, pointed at the loopback server, with reasoning on where the provider has it. */
export interface RealClient {
  name: string;
  endpoint: EndpointName;
  /** An AI SDK model or a LangChain chat model. */
  model: Json;
  /** The options to call it with. */
  options?: { providerOptions: Json };
}

const CLAUDE = "claude-sonnet-5-5";
const OLDER_CLAUDE = "claude-sonnet-4-5";
const BEDROCK_CLAUDE = "us.anthropic.claude-sonnet-4-5-20250929-v1:0";
const GEMINI = "gemini-3-pro-preview";
const apiKey = "test";
const region = "us-east-1";
const credentials = { accessKeyId: "test", secretAccessKey: "test" };

const client = (name: string, endpoint: EndpointName, model: Json, providerOptions?: Json): RealClient => ({
  name,
  endpoint,
  model,
  ...(providerOptions && { options: { providerOptions } }),
});

function aiSdkClients({ origin }: ModelServer): RealClient[] {
  const at = (path: string) => ({ baseURL: `${origin}${path}`, apiKey });
  const openai = createOpenAI(at("/v1"));
  const google = createGoogleGenerativeAI(at("/google/v1beta"));
  // DeepSeek takes strict tools only at its beta address.
  const deepseek = createDeepSeek(at("/deepseek/beta"));
  const bedrock = createAmazonBedrock({ baseURL: `${origin}/bedrock`, region, ...credentials });
  const compatible = createOpenAICompatible({ ...at("/compatible/v1"), name: "gateway", includeUsage: true });
  const ollama = createOpenAICompatible({
    ...at("/ollama/v1"),
    name: "ollama",
    includeUsage: true,
    supportsStructuredOutputs: true,
  });
  const summaries = { openai: { reasoningSummary: "auto" } };
  const adaptive = { anthropic: { thinking: { type: "adaptive" } } };
  const thoughts = { google: { thinkingConfig: { includeThoughts: true } } };
  const budget = { type: "enabled", budgetTokens: 1024 };
  return [
    client("@ai-sdk/openai, Responses", "openai-responses", openai("gpt-5"), summaries),
    client("@ai-sdk/openai, chat", "openai-chat", openai.chat("gpt-4o")),
    client("@ai-sdk/openai 3, Responses", "openai-responses", createOpenAI3(at("/v1"))("gpt-5"), summaries),
    client("@ai-sdk/anthropic", "anthropic", createAnthropic(at("/v1"))(CLAUDE), adaptive),
    client("@ai-sdk/anthropic, Claude 4.5", "anthropic", createAnthropic(at("/v1"))(OLDER_CLAUDE), {
      anthropic: { thinking: budget },
    }),
    client("@ai-sdk/anthropic 3", "anthropic", createAnthropic3(at("/v1"))(CLAUDE), adaptive),
    client("@ai-sdk/google, Gemini 3", "gemini", google(GEMINI), thoughts),
    client("@ai-sdk/google, Gemini 2.5", "gemini", google("gemini-2.5-flash"), thoughts),
    client("@ai-sdk/mistral", "mistral", createMistral(at("/mistral/v1"))("magistral-medium-latest")),
    client("@ai-sdk/groq", "groq", createGroq(at("/groq/v1"))("openai/gpt-oss-120b")),
    client("@ai-sdk/xai", "xai", createXai(at("/xai/v1"))("grok-4")),
    client("@ai-sdk/deepseek, V4", "deepseek", deepseek("deepseek-v4-pro")),
    client("@ai-sdk/deepseek, reasoner", "deepseek", deepseek("deepseek-reasoner")),
    client("@ai-sdk/amazon-bedrock", "bedrock", bedrock(BEDROCK_CLAUDE), { bedrock: { reasoningConfig: budget } }),
    client("@ai-sdk/openai-compatible", "compatible", compatible("kimi-k2-thinking")),
    client("@ai-sdk/openai-compatible, Ollama", "ollama-chat", ollama("qwen3")),
  ];
}

/** ChatBedrockConverse ignores an `endpoint` in its `clientOptions`, and would call AWS. So it gets a whole client. */
const bedrockRuntime = (origin: string): BedrockRuntimeClient =>
  new BedrockRuntimeClient({
    endpoint: `${origin}/bedrock`,
    region,
    credentials,
    // "auto", which the environment could set, asks the instance metadata service for the region.
    defaultsMode: "standard",
    maxAttempts: 1,
    // The default handler speaks only HTTP/2.
    requestHandler: new NodeHttpHandler(),
  });

/** None has `streaming: true`, with which ChatOpenAI fetches a tokenizer from the internet. */
function langChainClients({ origin, baseURL }: ModelServer): RealClient[] {
  const common = { apiKey, maxRetries: 0 };
  const openai = { ...common, configuration: { baseURL } };
  const thinking = { type: "enabled", budget_tokens: 1024 } as const;
  const models = {
    chat: new ChatOpenAI({ ...openai, model: "gpt-4o" }),
    responses: new ChatOpenAI({ ...openai, model: "gpt-5", useResponsesApi: true, reasoning: { summary: "auto" } }),
    anthropic: new ChatAnthropic({ ...common, model: CLAUDE, anthropicApiUrl: origin, thinking: { type: "adaptive" } }),
    olderAnthropic: new ChatAnthropic({ ...common, model: OLDER_CLAUDE, anthropicApiUrl: origin, thinking }),
    google: new ChatGoogleGenerativeAI({
      ...common,
      model: GEMINI,
      baseUrl: `${origin}/google`,
      thinkingConfig: { includeThoughts: true },
    }),
    bedrock: new ChatBedrockConverse({
      model: BEDROCK_CLAUDE,
      region,
      credentials,
      client: bedrockRuntime(origin),
      maxRetries: 0,
      additionalModelRequestFields: { thinking },
    }),
    ollama: new ChatOllama({ model: "qwen3", baseUrl: `${origin}/ollama`, think: true, maxRetries: 0 }),
  };
  return [
    client("ChatOpenAI, Responses", "openai-responses", models.responses),
    client("ChatOpenAI, chat", "openai-chat", models.chat),
    client("ChatAnthropic", "anthropic", models.anthropic),
    client("ChatAnthropic, Claude 4.5", "anthropic", models.olderAnthropic),
    client("ChatGoogleGenerativeAI", "gemini", models.google),
    client("ChatBedrockConverse", "bedrock", models.bedrock),
    client("ChatOllama", "ollama", models.ollama),
  ];
}

/** Every supported client, with dummy credentials and the server's address. */
export const realClients = (server: ModelServer): RealClient[] => [
  ...aiSdkClients(server),
  ...langChainClients(server),
];
