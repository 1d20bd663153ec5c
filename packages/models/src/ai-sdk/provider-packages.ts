import { type Fields, isMissingPackage, nodeMajorVersion } from "@pawl/base";
import { MissingProviderError } from "../client/errors.ts";

/** The package of an AI SDK provider. */
export interface ProviderPackage {
  packageName: string;
  factory: string;
  /** The package's last major version that runs on Node 20. */
  node20: number;
}

/**
 * Imports the export `factory` from a provider's package. If the package is not installed, returns the error or
 * undefined.
 */
async function importFactory({ packageName, factory }: ProviderPackage): Promise<unknown> {
  // Bundlers follow only a literal package name, and tolerate a missing package only if the import is awaited inside a
  // `try`. `as string` stops TypeScript from resolving the package.
  try {
    switch (packageName) {
      case "@ai-sdk/anthropic":
        return (await import(/* turbopackOptional: true */ "@ai-sdk/anthropic" as string))[factory];
      case "@ai-sdk/deepseek":
        return (await import(/* turbopackOptional: true */ "@ai-sdk/deepseek" as string))[factory];
      case "@ai-sdk/google":
        return (await import(/* turbopackOptional: true */ "@ai-sdk/google" as string))[factory];
      case "@ai-sdk/groq":
        return (await import(/* turbopackOptional: true */ "@ai-sdk/groq" as string))[factory];
      case "@ai-sdk/mistral":
        return (await import(/* turbopackOptional: true */ "@ai-sdk/mistral" as string))[factory];
      case "@ai-sdk/openai":
        return (await import(/* turbopackOptional: true */ "@ai-sdk/openai" as string))[factory];
      case "@ai-sdk/openai-compatible":
        return (await import(/* turbopackOptional: true */ "@ai-sdk/openai-compatible" as string))[factory];
      case "@ai-sdk/xai":
        return (await import(/* turbopackOptional: true */ "@ai-sdk/xai" as string))[factory];
      default:
        return undefined;
    }
  } catch (error) {
    if (!isMissingPackage(error, packageName)) throw error;
    return error;
  }
}

/** Imports the function that makes a provider. `name` is the model string, for the error. */
export async function loadFactory(name: string, provider: ProviderPackage): Promise<(settings: Fields) => unknown> {
  const create = await importFactory(provider);
  // Next.js's webpack puts an empty module in the place of one that is not installed.
  if (typeof create === "function") return create as (settings: Fields) => unknown;
  const { packageName, node20 } = provider;
  const install = nodeMajorVersion() < 22 ? `${packageName}@${node20}` : packageName;
  throw new MissingProviderError(name, packageName, install, create);
}
