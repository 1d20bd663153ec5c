import { defined, onAbort } from "@pawl/base";
import type { TaskScope } from "@pawl/graph";
import { AIMessage, type AIMessageChunk, type UsageMetadata } from "@pawl/messages";

/** The call options that affect a partial reply. */
interface Asked {
  readonly tags?: readonly string[] | undefined;
  readonly responseFormat?: unknown;
  readonly speaker?: string | undefined;
}

/** Which model a request goes to. */
interface Model {
  readonly modelId: string;
  readonly provider: string | undefined;
}

/**
 * Tracks one model request for its task: its tokens, counted once however it ends, and the text that it has streamed.
 */
export class RequestTracker {
  readonly #task: TaskScope;
  readonly #model: Model;
  readonly #asked: Asked;
  #unfollow: (() => void) | undefined;
  /** Set once the provider has begun to answer. A request that it refused costs nothing. */
  #answer: { usage: UsageMetadata | undefined; whole: boolean } | undefined;
  #reply: { id: string | undefined; text: string } | undefined;
  #ended = false;

  constructor(task: TaskScope, model: Model, asked: Asked, signal: AbortSignal | undefined) {
    this.#task = task;
    this.#model = model;
    this.#asked = asked;
    this.#ended = signal?.aborted === true;
    // Count on abort, because the run may have released its thread by the time that the client rejects.
    this.#unfollow = onAbort(signal, () => this.#count(this.#answer?.usage, this.#answer?.whole !== true));
  }

  /** See `ModelRequest.onAnswer`. */
  answered(usage: UsageMetadata | undefined, whole: boolean): void {
    this.#answer = { usage: usage ?? this.#answer?.usage, whole };
  }

  streamed({ id, text }: AIMessageChunk): void {
    this.#answer ??= { usage: undefined, whole: false };
    if (this.#ended || text === "" || this.#asked.tags?.some((tag) => tag.endsWith("nostream"))) return;
    if (this.#reply === undefined) this.#task.keepIfCancelled(() => this.#partialReply());
    this.#reply = { id, text: (this.#reply?.text ?? "") + text };
  }

  end(usage: UsageMetadata | undefined): void {
    this.#count(usage, false);
  }

  /** The text of a failed request is not kept, as another request may take its place. */
  fail(): void {
    if (this.#ended) return;
    this.#reply = undefined;
    if (this.#answer === undefined) this.#close();
    else this.#count(this.#answer.usage, !this.#answer.whole);
  }

  #close(): void {
    this.#ended = true;
    this.#unfollow?.();
  }

  #count(usage: UsageMetadata | undefined, cutOff: boolean): void {
    if (this.#ended) return;
    this.#close();
    this.#task.countUsage(this.#model.modelId, usage, cutOff);
  }

  /** Keep only the text. A tool call may be incomplete, and providers reject reasoning without its signature. */
  #partialReply(): AIMessage | undefined {
    const { id, text = "" } = this.#reply ?? {};
    const { responseFormat, speaker: name } = this.#asked;
    const isData = responseFormat !== undefined && /^\s*[[{]/.test(text);
    if (isData || text.trim() === "") return undefined;
    const { modelId: model_name, provider: model_provider } = this.#model;
    const response_metadata = defined({ partial: true, model_name, model_provider });
    return new AIMessage({ id, name, content: text, response_metadata });
  }
}
