/** The vendors whose wire formats need special care. */
export type Vendor = "openai" | "anthropic" | "other";

/** Whose wire format a client speaks, from its AI SDK provider id or its LangChain type. */
export function vendorOf(provider: string): Vendor {
  if (provider.includes("anthropic")) return "anthropic";
  return /^(openai|azure|azure_openai)(\.|$)/.test(provider) ? "openai" : "other";
}
