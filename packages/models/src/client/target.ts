/** Whose API a client speaks. `other` is any API that Pawl does not know, which is mostly OpenAI's chat completions. */
export type Vendor =
  | "openai"
  | "anthropic"
  | "google"
  | "mistral"
  | "groq"
  | "xai"
  | "deepseek"
  | "bedrock"
  | "ollama"
  | "other";

/** Where a request goes. */
export interface Target {
  readonly library: "ai-sdk" | "langchain";
  /** The AI SDK's provider id, such as `openai.responses`, or the LangChain client's type. */
  readonly provider: string;
  readonly vendor: Vendor;
  /** Whether the request is in the format of OpenAI's Responses API. */
  readonly responses: boolean;
  readonly modelId: string;
}

const VENDORS: [RegExp, Vendor][] = [
  [/anthropic/i, "anthropic"],
  [/^(amazon-|chat_)?bedrock([-_]converse)?$/, "bedrock"],
  [/^google/, "google"],
  [/^mistral/, "mistral"],
  [/^groq/, "groq"],
  [/^xai/, "xai"],
  [/^deepseek/, "deepseek"],
  [/^ollama/, "ollama"],
  [/^(openai|azure|azure_openai)(\.|$)|\.responses$/, "openai"],
];

/** The vendor of an AI SDK provider id, a LangChain client's type or a reply's `model_provider`. */
export function vendorOf(provider: string): Vendor {
  return VENDORS.find(([pattern]) => pattern.test(provider))?.[1] ?? "other";
}

/** The target of a model of an AI SDK provider. */
export function aiSdkTarget(provider: string, modelId: string): Target {
  const responses = provider.endsWith(".responses");
  return { library: "ai-sdk", provider, vendor: vendorOf(provider), responses, modelId };
}

/** A name for the model in errors. */
export const labelOf = ({ provider, modelId }: Target): string => `${provider} model "${modelId}"`;
