import type { Schema } from "@pawl/base";
import { withRuntime } from "@pawl/graph";
import type { AIMessage, AIMessageChunk } from "@pawl/messages";
import { callModel, type ModelInput } from "./call-model.ts";
import { type ModelCallOptions, mergeOptions, type ResolvedOptions } from "./client/call-options.ts";
import type { ModelClient } from "./client/model-client.ts";
import { type BindableTool, isProviderTool, toolName } from "./client/tool-spec.ts";
import { type StructuredModel, type StructuredOutputOptions, structuredModel } from "./structured-output.ts";

/** A chat model from any library. Get one from `chatModel`. It is immutable: binding returns a new model. */
export class ChatModel {
  readonly #client: ModelClient;
  readonly #options: ResolvedOptions;

  constructor(client: ModelClient, options: ResolvedOptions = {}) {
    this.#client = client;
    this.#options = options;
  }

  /** Who serves the model, such as `openai` or `scripted`. */
  get provider(): string {
    return this.#client.provider;
  }

  /** The provider's name for the model. */
  get modelId(): string {
    return this.#client.modelId;
  }

  /** The LangChain model that this one was made from, if it was, without the options that were bound here. */
  get langChainModel(): object | undefined {
    return this.#client.langChainModel;
  }

  /** Whether the provider takes a `responseFormat`. */
  get supportsResponseFormat(): boolean {
    return this.#client.supportsResponseFormat;
  }

  /** Whether the provider refuses a `responseFormat` beside tools, or then never calls one. */
  get refusesFormatWithTools(): boolean {
    return this.#client.refusesFormatWithTools === true;
  }

  /** How many tokens the model reads at most. Undefined for a model that Pawl does not know. */
  get contextWindow(): number | undefined {
    return this.#client.contextWindow;
  }

  /** Whether the provider refuses a `tool_choice` that forces a call, as Anthropic does while thinking. */
  get refusesForcedTools(): boolean {
    return this.#client.refusesForcedTools?.(this.#options) === true;
  }

  /** The tools bound here or on the LangChain client; undefined when none ever were. */
  get boundTools(): readonly BindableTool[] | undefined {
    return this.#options.tools?.map((tool) => tool.source) ?? this.#client.tools;
  }

  /** The names of the bound tools, without the provider's own. */
  get boundToolNames(): readonly string[] {
    return (this.boundTools ?? []).filter((tool) => !isProviderTool(tool)).map(toolName);
  }

  /** Gets a whole reply. Inside a run its tokens also go to the `messages` stream mode. */
  async invoke(input: ModelInput, options?: ModelCallOptions): Promise<AIMessage> {
    return await withRuntime(options, () => callModel(this.#client, input, mergeOptions(this.#options, options)));
  }

  /** Gets a reply in chunks. Leaving the loop ends the request. */
  async stream(input: ModelInput, options?: ModelCallOptions): Promise<AsyncIterable<AIMessageChunk>> {
    const merged = mergeOptions(this.#options, options);
    const leaving = new AbortController();
    const { signal } = leaving;
    let failure: { error: unknown } | undefined;
    const chunks = new ReadableStream<AIMessageChunk>({
      start: (queue) => {
        const push = (chunk: AIMessageChunk): void => queue.enqueue(chunk);
        // Close the queue with the error, because failing it would discard the unread chunks.
        (async () => withRuntime(options, () => callModel(this.#client, input, merged, { signal, push })))()
          .catch((error: unknown) => {
            failure = { error };
          })
          .finally(() => signal.aborted || queue.close());
      },
      cancel: () => leaving.abort(),
    });
    return (async function* () {
      yield* chunks;
      if (failure) throw failure.error;
    })();
  }

  /** A model that is offered these tools in place of any bound before. Other options, such as `tool_choice`, stay. */
  bindTools(tools: readonly BindableTool[], options?: ModelCallOptions): ChatModel {
    return new ChatModel(this.#client, mergeOptions(mergeOptions(this.#options, options), { tools }));
  }

  /** A model that uses these options in every call. */
  withConfig(options: ModelCallOptions): ChatModel {
    return new ChatModel(this.#client, mergeOptions(this.#options, options));
  }

  /** A model that answers with a value that has passed the schema, which is a zod schema or JSON Schema. */
  withStructuredOutput<Output = Record<string, unknown>>(
    schema: Schema<unknown, Output> | Record<string, unknown>,
    options: StructuredOutputOptions & { includeRaw: true },
  ): StructuredModel<{ raw: AIMessage; parsed: Output | null }>;
  withStructuredOutput<Output = Record<string, unknown>>(
    schema: Schema<unknown, Output> | Record<string, unknown>,
    options?: StructuredOutputOptions & { includeRaw?: false },
  ): StructuredModel<Output>;
  withStructuredOutput(schema: object, options: StructuredOutputOptions = {}): StructuredModel<unknown> {
    return structuredModel(this.#client, this.#options, schema, options);
  }
}
