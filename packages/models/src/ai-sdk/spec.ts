import type { PromptPart, ProviderFields } from "../history/provider-parts.ts";

// The parts of the AI SDK's provider specification that Pawl reads, stated here so that users need no type package.

/** A language model from an `@ai-sdk/*` provider, such as `openai("gpt-5")`. */
export interface AiSdkModel {
  readonly specificationVersion: "v3" | "v4";
  readonly provider: string;
  readonly modelId: string;
  doGenerate(options: never): PromiseLike<unknown>;
  doStream(options: never): PromiseLike<unknown>;
}

export type PromptMessage =
  | { role: "system"; content: string; providerOptions?: ProviderFields }
  | { role: "user" | "assistant" | "tool"; content: PromptPart[] };

/** A part of a reply. Which fields are set depends on `type`. */
export interface ReplyPart {
  type: string;
  text?: string;
  toolCallId?: string;
  toolName?: string;
  input?: string;
  providerExecuted?: boolean;
  result?: unknown;
  isError?: boolean;
  preliminary?: boolean;
  mediaType?: string;
  data?: unknown;
  kind?: string;
  providerMetadata?: ProviderFields;
}

export interface Usage {
  inputTokens: { total?: number; cacheRead?: number; cacheWrite?: number };
  outputTokens: { total?: number; reasoning?: number };
}

export interface Finish {
  finishReason: { unified: string; raw?: string };
  usage: Usage;
  providerMetadata?: ProviderFields;
}

/** A whole reply, as `doGenerate` gives it. */
export interface Generated extends Finish {
  content: ReplyPart[];
  response?: { id?: string; modelId?: string; body?: unknown };
  warnings?: unknown[];
}

/** An event of `doStream`. */
export interface StreamPart extends ReplyPart, Partial<Finish> {
  id?: string;
  delta?: string;
  modelId?: string;
  warnings?: unknown[];
  error?: unknown;
  /** The provider's own event, in a `raw` part. */
  rawValue?: unknown;
}
