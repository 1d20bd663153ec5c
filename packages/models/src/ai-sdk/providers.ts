import { defined, didYouMean, environmentVariable, type Fields } from "@pawl/base";
import type { Embeddings } from "../client/embeddings.ts";
import { ModelConfigError } from "../client/errors.ts";
import type { ModelClient } from "../client/model-client.ts";
import { aiSdkTarget } from "../client/target.ts";
import type { AiSdkModel } from "./ai-sdk-model.ts";
import { aiSdkClient, capabilitiesOf } from "./client.ts";
import { loadFactory, type ProviderPackage } from "./provider-packages.ts";

/** Where a model that is named by a string is served. */
export interface ConnectionOptions {
  /** The API's address, up to and including any `/v1`. */
  baseURL?: string;
  /** By default, the provider's usual environment variable. */
  apiKey?: string;
  /** The provider, when the model's name has no `provider:` prefix. */
  modelProvider?: string;
}

interface Provider extends ProviderPackage {
  /** The factory's settings, from those that the user gave. */
  settings?(given: ConnectionOptions): Fields;
}

const hosted = (name: string, factory: string, node20 = 3): Provider => ({
  packageName: `@ai-sdk/${name}`,
  factory,
  node20,
});

const compatible = hosted("openai-compatible", "createOpenAICompatible", 2);
const google = hosted("google", "createGoogleGenerativeAI");
const mistral = hosted("mistral", "createMistral");

function ollamaSettings({ baseURL = environmentVariable("OLLAMA_BASE_URL") || "http://localhost:11434" }): Fields {
  const withVersion = baseURL.replace(/(\/v1)?\/?$/, "/v1");
  return { name: "ollama", baseURL: withVersion, includeUsage: true, supportsStructuredOutputs: true };
}

function compatibleSettings({
  baseURL = environmentVariable("OPENAI_COMPATIBLE_BASE_URL"),
  apiKey = environmentVariable("OPENAI_COMPATIBLE_API_KEY"),
}): Fields {
  if (baseURL) return { name: "openaiCompatible", baseURL, apiKey, includeUsage: true };
  throw new ModelConfigError("An openai-compatible model needs the baseURL option, or OPENAI_COMPATIBLE_BASE_URL.");
}

const PROVIDERS = new Map<string, Provider>([
  ["openai", hosted("openai", "createOpenAI")],
  ["anthropic", hosted("anthropic", "createAnthropic")],
  ["google", google],
  ["google-genai", google],
  ["mistral", mistral],
  ["mistralai", mistral],
  ["groq", hosted("groq", "createGroq")],
  ["xai", hosted("xai", "createXai")],
  ["deepseek", hosted("deepseek", "createDeepSeek", 2)],
  ["ollama", { ...compatible, settings: ollamaSettings }],
  ["openai-compatible", { ...compatible, settings: compatibleSettings }],
]);

const FAMILIES: [RegExp, string][] = [
  [/^(gpt-|o\d)/, "openai"],
  [/^claude/, "anthropic"],
  [/^gemini/, "google"],
];

/** Split at the first colon only, because Ollama's model names contain colons. */
function splitName(name: string, modelProvider: string | undefined): [provider: string, modelId: string] {
  const colon = name.indexOf(":");
  const prefix = name.slice(0, Math.max(colon, 0));
  if (modelProvider !== undefined) return [modelProvider, prefix === modelProvider ? name.slice(colon + 1) : name];
  if (colon >= 0) return [prefix, name.slice(colon + 1)];
  return [FAMILIES.find(([pattern]) => pattern.test(name))?.[1] ?? "", name];
}

/** What a `"provider:model"` string names. `connect` imports the provider's package. */
function resolveName(
  name: string,
  options: ConnectionOptions,
): { providerName: string; modelId: string; connect(): Promise<unknown> } {
  const [providerName, modelId] = splitName(name, options.modelProvider);
  if (providerName === "" || modelId === "") {
    throw new ModelConfigError(`Name the model as "provider:model", such as "openai:gpt-5", not "${name}".`);
  }
  const provider = PROVIDERS.get(providerName);
  if (!provider) {
    const known = [...PROVIDERS.keys()];
    throw new ModelConfigError(
      `Unknown model provider "${providerName}".${didYouMean(providerName, known)} ` +
        `Use one of ${known.join(", ")}, or pass a model object from any AI SDK provider.`,
    );
  }
  const given = defined({ baseURL: options.baseURL, apiKey: options.apiKey });
  const settings = { ...given, ...provider.settings?.(given) };
  return { providerName, modelId, connect: async () => (await loadFactory(name, provider))(settings) };
}

/** The AI SDK's embedding model for a `"provider:model"` string. */
export async function namedEmbeddingModel(name: string): Promise<Embeddings> {
  const { providerName, modelId, connect } = resolveName(name, {});
  const provider = (await connect()) as { embeddingModel?(id: string): Embeddings };
  if (provider.embeddingModel !== undefined) return provider.embeddingModel(modelId);
  throw new ModelConfigError(`The provider "${providerName}" has no embedding models.`);
}

/** The client for a `"provider:model"` string. The provider's package is imported by `ready` or the first call. */
export function namedClient(name: string, options: ConnectionOptions): ModelClient & { ready(): Promise<unknown> } {
  const { providerName, modelId, connect } = resolveName(name, options);
  let client: Promise<ModelClient> | undefined;
  const ready = (): Promise<ModelClient> => {
    client ??= connect().then((provider) => aiSdkClient((provider as (id: string) => AiSdkModel)(modelId)));
    return client;
  };
  return {
    provider: providerName,
    modelId,
    ...capabilitiesOf(aiSdkTarget(providerName, modelId)),
    ready,
    generate: async (request) => (await ready()).generate(request),
  };
}
