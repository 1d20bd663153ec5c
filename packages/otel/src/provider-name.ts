/** The first that matches counts, so a cloud comes before the makers of the models that it hosts. */
const PROVIDERS: [RegExp, string][] = [
  [/^(amazon[-_]|chat_)?bedrock/i, "aws.bedrock"],
  [/^(google[-_.]?)?vertex/i, "gcp.vertex_ai"],
  [/^google([-_]?genai|generativeai)?$/i, "gcp.gemini"],
  [/^azure([-_]openai)?$/i, "azure.ai.openai"],
  [/^mistral(_?ai)?$/i, "mistral_ai"],
  [/^xai$/i, "x_ai"],
  [/^(ibm|watsonx)/i, "ibm.watsonx.ai"],
];

/** The rest of the conventions' names. LangChain takes some from a class, with its capitals. */
const SAME_NAME = /^(anthropic|cohere|deepseek|groq|openai|perplexity)$/i;

/** The conventions' name for an AI SDK provider, or a LangChain client's type or `ls_provider`. Any other stays as it is. */
export function providerName(provider: string): string {
  if (SAME_NAME.test(provider)) return provider.toLowerCase();
  return PROVIDERS.find(([pattern]) => pattern.test(provider))?.[1] ?? provider;
}
