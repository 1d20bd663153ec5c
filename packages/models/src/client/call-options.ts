import { type Fields, fieldsOf } from "@pawl/base";
import { ModelConfigError } from "./errors.ts";
import type { ToolChoice } from "./tool-choice.ts";
import { type BindableTool, type ToolSpec, toModelSchema, toToolSpecs } from "./tool-spec.ts";

/** How a model generates. A LangChain client takes all but `maxRetries` in its own constructor instead. */
export interface ModelSettings {
  temperature?: number;
  maxTokens?: number;
  topP?: number;
  topK?: number;
  seed?: number;
  presencePenalty?: number;
  frequencyPenalty?: number;
  /** How often a rate limit, server error or lost connection is retried. Default 2. */
  maxRetries?: number;
  /** Extra HTTP headers. */
  headers?: Record<string, string>;
  /** The AI SDK's options by provider, such as `{ anthropic: { thinking } }`. */
  providerOptions?: Record<string, Record<string, unknown>>;
}

/** Asks the provider for a reply whose text is JSON of this shape. */
export interface ResponseFormat {
  /** A zod schema or JSON Schema. */
  schema: object;
  name?: string;
}

/** Options for one call, or for every call through `withConfig` and `bindTools`. A node's config fits too. */
export interface ModelCallOptions extends ModelSettings {
  /** Replaces the bound tools. */
  tools?: readonly BindableTool[];
  tool_choice?: ToolChoice;
  /** False asks for at most one call in a reply. */
  parallel_tool_calls?: boolean;
  /** Asks the provider to enforce the schemas of tools and of the response format. */
  strict?: boolean;
  responseFormat?: ResponseFormat;
  stop?: readonly string[];
  signal?: AbortSignal;
  /** Passed to the `messages` stream mode. The tag `nostream` keeps the call out of it. */
  tags?: readonly string[];
  metadata?: Readonly<Record<string, unknown>>;
  /** LangChain callbacks, for LangChain clients only. */
  callbacks?: unknown;
}

/** Call options whose tools and schema are converted. */
export interface ResolvedOptions extends Omit<ModelCallOptions, "tools" | "responseFormat"> {
  tools?: readonly ToolSpec[];
  responseFormat?: { schema: Fields; name: string };
}

export const SETTINGS = [
  ...["temperature", "maxTokens", "topP", "topK", "seed", "presencePenalty", "frequencyPenalty"],
  ...["maxRetries", "headers", "providerOptions"],
] as const satisfies string[] as readonly (keyof ModelSettings)[];

const REPLACED = [...SETTINGS, "tool_choice", "parallel_tool_calls", "strict", "stop", "signal", "callbacks"] as const;

/** Every key of `ModelCallOptions`. */
export const CALL_OPTIONS: readonly string[] = [...REPLACED, "tools", "responseFormat", "tags", "metadata"];

/** Merges options by provider, so that setting one does not drop the others. */
export function mergeProviderOptions(
  base: ModelSettings["providerOptions"],
  extra: ModelSettings["providerOptions"],
): Record<string, Fields> {
  const merged = { ...base };
  for (const [provider, options] of Object.entries(extra ?? {})) merged[provider] = { ...merged[provider], ...options };
  return merged;
}

/** Lays `extra` over `base`. Keys are read by name, because a node's config has others, some of them costly getters. */
export function mergeOptions(base: ResolvedOptions, extra: ModelCallOptions | undefined): ResolvedOptions {
  if (extra === undefined) return base;
  const merged = { ...base };
  for (const key of REPLACED) if (extra[key] !== undefined) fieldsOf(merged)[key] = extra[key];
  const { tools, responseFormat, tags, metadata, headers, providerOptions, maxRetries } = extra;
  if (maxRetries !== undefined && !(Number.isInteger(maxRetries) && maxRetries >= 0)) {
    throw new ModelConfigError(`maxRetries must be a whole number, 0 or more, not ${maxRetries}.`);
  }
  if (tools) merged.tools = toToolSpecs(tools);
  if (responseFormat) {
    merged.responseFormat = { schema: toModelSchema(responseFormat.schema), name: responseFormat.name ?? "response" };
  }
  if (tags) merged.tags = base.tags ? [...new Set([...base.tags, ...tags])] : tags;
  if (metadata) merged.metadata = base.metadata ? { ...base.metadata, ...metadata } : metadata;
  if (headers) merged.headers = { ...base.headers, ...headers };
  if (providerOptions) merged.providerOptions = mergeProviderOptions(base.providerOptions, providerOptions);
  return merged;
}
