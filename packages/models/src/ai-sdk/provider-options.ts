import { defined, type Fields } from "@pawl/base";
import { mergeProviderOptions, type ResolvedOptions } from "../client/call-options.ts";
import { isOpenAiReasoner } from "../client/model-facts.ts";
import type { Target } from "../client/target.ts";
import type { ProviderFields } from "../history/provider-parts.ts";
import { storageOptions } from "./responses-api.ts";
import { camelCase } from "./tools.ts";

/** The key under which the provider reads its options. */
function keyOf({ vendor, provider }: Target, given: ProviderFields = {}): string {
  // Bedrock reads this one setting under Anthropic's key. Azure reads OpenAI's only when it has no options of its own.
  if (vendor === "anthropic" || vendor === "bedrock") return "anthropic";
  if (vendor === "openai") return provider.startsWith("azure") && given.azure ? "azure" : "openai";
  return camelCase(provider.split(".")[0] as string);
}

function parallelOption({ vendor }: Target, parallel: boolean): Fields {
  if (vendor === "anthropic" || vendor === "bedrock") return { disableParallelToolUse: !parallel };
  // OpenAI-compatible providers copy options that they do not know into the request.
  return vendor === "other" || vendor === "ollama"
    ? { parallel_tool_calls: parallel }
    : { parallelToolCalls: parallel };
}

/** Pawl's options translated to the provider's. The user's `providerOptions` override them. */
export function providerOptionsOf(options: ResolvedOptions, target: Target): ProviderFields {
  const { tools, parallel_tool_calls: parallel, responseFormat, strict = false, providerOptions } = options;
  const storage = storageOptions(options, target);
  const own = defined({
    ...(tools?.length && parallel !== undefined ? parallelOption(target, parallel) : {}),
    // Several providers are strict by default, and then refuse any schema with an optional field.
    strictJsonSchema: responseFormat && strict,
    ...storage,
    include: storage.store && isOpenAiReasoner(target) ? ["reasoning.encrypted_content"] : undefined,
  });
  const translated = Object.keys(own).length > 0 ? { [keyOf(target, providerOptions)]: own } : undefined;
  return mergeProviderOptions(translated, providerOptions);
}
