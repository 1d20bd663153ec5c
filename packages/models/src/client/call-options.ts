import { defined, type Fields, fieldsOf, isPlainObject } from "@pawl/base";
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

/** Whether to cache the prompt, or for how long. */
export type PromptCaching = boolean | { ttl?: "5m" | "1h" };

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
  /**
   * Enables prompt caching on providers that do not cache automatically. Anthropic keeps the cache for 5 minutes by
   * default.
   */
  promptCaching?: PromptCaching;
  /**
   * Extra call options for a LangChain client, such as Anthropic's `container`. A key that is also a Pawl option acts
   * as that option.
   */
  clientOptions?: Readonly<Record<string, unknown>>;
  stop?: readonly string[];
  signal?: AbortSignal;
  /** Passed to the `messages` stream mode. The tag `nostream` keeps the call out of it. */
  tags?: readonly string[];
  metadata?: Readonly<Record<string, unknown>>;
  /** The `name` of the partial reply that a cancelled run keeps. An agent gives its own. */
  speaker?: string;
  /** LangChain callbacks for this call. */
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

const REPLACED = [
  ...SETTINGS,
  ...([
    "tool_choice",
    "parallel_tool_calls",
    "strict",
    "promptCaching",
    "stop",
    "signal",
    "callbacks",
    "speaker",
  ] as const),
];

/** Every key of `ModelCallOptions`. */
export const CALL_OPTIONS: readonly string[] = [
  ...REPLACED,
  "tools",
  "responseFormat",
  "tags",
  "metadata",
  "clientOptions",
];

/** Merges options by provider, so that setting one does not drop the others. */
export function mergeProviderOptions(
  base: ModelSettings["providerOptions"],
  extra: ModelSettings["providerOptions"],
): Record<string, Fields> {
  const merged = { ...base };
  for (const [provider, options] of Object.entries(extra ?? {})) merged[provider] = { ...merged[provider], ...options };
  return merged;
}

function checkCaching(caching: unknown): void {
  if (caching === undefined || typeof caching === "boolean") return;
  const { ttl = "5m", ...others } = fieldsOf(caching);
  if (isPlainObject(caching) && (ttl === "5m" || ttl === "1h") && Object.keys(others).length === 0) return;
  throw new ModelConfigError('promptCaching must be true, false, { ttl: "5m" } or { ttl: "1h" }.');
}

/** Takes Pawl's own options out of a client's. LangChain's `cache_control` for a whole call is `promptCaching`. */
function withClientOptions(base: ResolvedOptions, { cache_control, ...given }: Readonly<Fields>): ResolvedOptions {
  const entries = Object.entries(defined(given));
  const own: ModelCallOptions = Object.fromEntries(entries.filter(([key]) => CALL_OPTIONS.includes(key)));
  const others = Object.fromEntries(entries.filter(([key]) => !CALL_OPTIONS.includes(key)));
  if (cache_control) own.promptCaching = defined({ ttl: fieldsOf(cache_control).ttl as "5m" | undefined });
  return mergeOptions({ ...base, clientOptions: { ...base.clientOptions, ...others } }, own);
}

/**
 * Merges `extra` over `base`. Only known keys are read, because a node's config has others, some of them costly
 * getters.
 */
export function mergeOptions(base: ResolvedOptions, extra: ModelCallOptions | undefined): ResolvedOptions {
  if (extra === undefined) return base;
  const merged = extra.clientOptions ? withClientOptions(base, extra.clientOptions) : { ...base };
  checkCaching(extra.promptCaching);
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
