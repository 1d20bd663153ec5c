import type { AIMessage, AIMessageChunkFields, BaseMessage, UsageMetadata } from "@pawl/messages";
import type { ResolvedOptions } from "./call-options.ts";
import type { BindableTool } from "./tool-spec.ts";

/** One attempt at a call. */
export interface ModelRequest {
  /** Every tool call in them has its result. */
  messages: BaseMessage[];
  options: ResolvedOptions;
  /** The id of the reply, and of each chunk of it. */
  id: string;
  signal: AbortSignal | undefined;
  /** Whether a graph is running, so that the messages may be saved already. */
  inRun: boolean;
  /** Present when someone wants the reply piece by piece. Chunks without an `id` get the request's. `source` is the client's own chunk. */
  emit: ((chunk: AIMessageChunkFields, source?: unknown) => void) | undefined;
  /**
   * Called once the provider has begun to answer, with the tokens reported so far, so that they count even if the
   * request then fails.
   */
  onAnswer?(usage: UsageMetadata | undefined, whole: boolean): void;
}

/** The interface that AI SDK models, LangChain clients and scripted models each implement. */
export interface ModelClient {
  readonly provider: string;
  readonly modelId: string;
  readonly supportsResponseFormat: boolean;
  /** True when a request with a response format cannot have tools. */
  readonly refusesFormatWithTools?: boolean;
  /** How many tokens the model reads at most, if that is known. */
  readonly contextWindow?: number;
  /** Whether the provider refuses a `tool_choice` that forces a call, in a request with these options. */
  refusesForcedTools?(options: ResolvedOptions): boolean;
  /** True for a LangChain client, which tells LangChain's callbacks of its calls. */
  readonly reportsToCallbacks?: boolean;
  /** The LangChain model that it calls, if it does. */
  readonly langChainModel?: object;
  /** The tools that the client came with. */
  readonly tools?: readonly BindableTool[];
  /** Throws a retryable ModelCallError for a failure that is worth another attempt. */
  generate(request: ModelRequest): Promise<AIMessage>;
}
