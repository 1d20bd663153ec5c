import { errorText, type Fields, isPlainObject, type Loose } from "@pawl/base";
import type { StreamEvent, StreamEventFilters } from "@pawl/graph";
import { AIMessageChunk } from "@pawl/messages";

/** What is known of a run from its start. */
interface RunInfo {
  readonly type: string;
  readonly name: string;
  readonly tags: string[];
  readonly metadata: Fields;
  readonly input: unknown;
}

/** The arguments of a start that follow its run's id. */
type Rest = Loose[string][];

/** An agent gives this tag to a model call whose reply middleware holds back. */
const HELD = ["pawl:held"];

function passes(filters: StreamEventFilters, { type, name, tags }: RunInfo): boolean {
  const { includeNames, includeTypes, includeTags, excludeNames, excludeTypes, excludeTags } = filters;
  const hasTag = (listed: readonly string[] | undefined): boolean => tags.some((tag) => listed?.includes(tag));
  if (excludeNames?.includes(name) || excludeTypes?.includes(type) || hasTag(excludeTags) || hasTag(HELD)) return false;
  if (includeNames === undefined && includeTypes === undefined && includeTags === undefined) return true;
  return Boolean(includeNames?.includes(name) || includeTypes?.includes(type) || hasTag(includeTags));
}

/** A chain's input or output that is not an object is sent to handlers under a key. */
const unwrapped = (value: Loose, key: string): unknown =>
  isPlainObject(value) && key in value && Object.keys(value).length === 1 ? value[key] : value;

/** LangChain's own manager gives a tool's arguments as JSON text. */
function toolInputOf(input: unknown): unknown {
  if (typeof input !== "string") return input;
  try {
    const parsed: unknown = JSON.parse(input);
    return isPlainObject(parsed) ? parsed : { input };
  } catch {
    return { input };
  }
}

/** A callback handler that turns callbacks into the events of `streamEvents` version 2. */
export class EventHandler {
  /** LangChain's runnables look for this name, to report the chunks that they stream. */
  readonly name = "event_stream_tracer";
  readonly awaitHandlers = true;
  readonly lc_prefer_streaming = true;
  readonly takesToolInput = true;
  readonly #filters: StreamEventFilters;
  readonly #send: (event: StreamEvent) => void;
  readonly #runs = new Map<string, RunInfo>();
  readonly #tapped = new Set<string>();
  /** The graph's own run, whose end must follow the last chunk of its stream. */
  #root: { id: string; end?: { output: unknown } } | undefined;

  constructor(filters: StreamEventFilters, send: (event: StreamEvent) => void) {
    this.#filters = filters;
    this.#send = send;
  }

  #emit(runId: string, phase: string, data: unknown, name?: string): void {
    const run = this.#runs.get(runId);
    if (run === undefined || !passes(this.#filters, run)) return;
    const event = phase === "custom" ? "on_custom_event" : `on_${run.type}_${phase}`;
    this.#send({ event, name: name ?? run.name, run_id: runId, tags: run.tags, metadata: run.metadata, data });
  }

  #start(type: string, serialized: Loose, input: unknown, runId: string, [tags = [], metadata = {}, name]: Rest): void {
    this.#root ??= { id: runId };
    const named = name ?? serialized?.name ?? serialized?.id?.at(-1) ?? "Unnamed";
    this.#runs.set(runId, { type, name: named, tags, metadata, input });
    // A runnable that is given its input in chunks starts with an empty text.
    this.#emit(runId, "start", input === "" ? {} : { input });
  }

  #end(runId: string, phase: string | undefined, data?: Fields): void {
    if (phase !== undefined) this.#emit(runId, phase, { input: this.#runs.get(runId)?.input, ...data });
    this.#runs.delete(runId);
    this.#tapped.delete(runId);
  }

  /** Sends a chunk of the graph's own stream. */
  addChunk(chunk: unknown): void {
    if (this.#root !== undefined) this.#emit(this.#root.id, "stream", { chunk });
  }

  /** Sends the graph's own end. */
  finish(): void {
    if (this.#root?.end !== undefined) this.#emit(this.#root.id, "end", this.#root.end);
  }

  async *tapOutputIterable(runId: string, chunks: AsyncIterable<unknown>): AsyncGenerator<unknown> {
    let isFirstTap: boolean | undefined;
    for await (const chunk of chunks) {
      isFirstTap ??= !this.#tapped.has(runId);
      this.#tapped.add(runId);
      if (isFirstTap) this.#emit(runId, "stream", { chunk });
      yield chunk;
    }
  }

  handleChainStart(serialized: Loose, inputs: Loose, runId: string, ...[, tags, metadata, type, name]: Rest): void {
    this.#start(type ?? "chain", serialized, unwrapped(inputs, "input"), runId, [tags, metadata, name]);
  }

  handleChainEnd(outputs: Loose, runId: string, ...[, , late]: Rest): void {
    const output = unwrapped(outputs, "output");
    if (runId === this.#root?.id) this.#root.end = { output };
    else this.#end(runId, "end", late?.inputs ? { output, input: unwrapped(late.inputs, "input") } : { output });
  }

  handleChainError(_error: unknown, runId: string): void {
    if (runId !== this.#root?.id) this.#end(runId, undefined);
  }

  handleChatModelStart(serialized: Loose, messages: unknown, runId: string, ...[, , ...labels]: Rest): void {
    this.#start("chat_model", serialized, { messages }, runId, labels);
  }

  handleLLMStart(serialized: Loose, prompts: unknown, runId: string, ...[, , ...labels]: Rest): void {
    this.#start("llm", serialized, { prompts }, runId, labels);
  }

  handleLLMNewToken(text: string, _index: unknown, runId: string, ...[, , fields]: Rest): void {
    const chunk =
      this.#runs.get(runId)?.type === "llm"
        ? (fields?.chunk ?? { text })
        : (fields?.chunk?.message ?? new AIMessageChunk({ content: text, id: `run-${runId}` }));
    this.#emit(runId, "stream", { chunk });
  }

  handleLLMEnd(result: Loose, runId: string): void {
    const isChat = this.#runs.get(runId)?.type === "chat_model";
    this.#end(runId, "end", { output: isChat ? result.generations[0]?.[0]?.message : result });
  }

  handleLLMError(_error: unknown, runId: string): void {
    this.#end(runId, undefined);
  }

  handleToolStart(serialized: Loose, input: unknown, runId: string, ...[, ...labels]: Rest): void {
    this.#start("tool", serialized, toolInputOf(input), runId, labels);
  }

  handleToolEnd(output: unknown, runId: string): void {
    this.#end(runId, "end", { output });
  }

  handleToolError(error: unknown, runId: string): void {
    this.#end(runId, "error", { error: errorText(error) });
  }

  handleRetrieverStart(serialized: Loose, query: string, runId: string, ...[, ...labels]: Rest): void {
    this.#start("retriever", serialized, { query }, runId, labels);
  }

  handleRetrieverEnd(output: unknown, runId: string): void {
    this.#end(runId, "end", { output });
  }

  handleRetrieverError(_error: unknown, runId: string): void {
    this.#end(runId, undefined);
  }

  handleCustomEvent(name: string, data: unknown, runId: string): void {
    this.#emit(runId, "custom", data, name);
  }
}
