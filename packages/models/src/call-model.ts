import { defined } from "@pawl/base";
import { type CallInfo, currentTask, type TaskScope, traceCall } from "@pawl/graph";
import {
  type AIMessage,
  AIMessageChunk,
  type AIMessageChunkFields,
  type BaseMessage,
  coerceMessages,
  descendFrom,
  inAdoptedClass,
  type Messages,
  pairToolCalls,
} from "@pawl/messages";
import type { ResolvedOptions } from "./client/call-options.ts";
import type { ModelClient, ModelRequest } from "./client/model-client.ts";
import { withModelRetries } from "./client/retry.ts";
import { joinSignals } from "./join-signals.ts";
import { SentCall } from "./record/sent-call.ts";
import { RequestTracker } from "./request-tracker.ts";

const DEFAULT_RETRIES = 2;

/** A conversation, one message, or a LangChain prompt value. */
export type ModelInput = Messages | { toChatMessages(): Messages };

/** The consumer of `stream`. */
export interface ChunkReader {
  signal: AbortSignal;
  push(chunk: AIMessageChunk): void;
}

function toMessages(input: ModelInput): Messages {
  return typeof input === "object" && input !== null && "toChatMessages" in input
    ? (input as { toChatMessages(): Messages }).toChatMessages()
    : input;
}

/** Headers and provider options are left out, as they may hold credentials. */
function callConfigOf(options: ResolvedOptions): CallInfo["config"] {
  const { tags, metadata, callbacks, temperature, maxTokens, topP, topK, seed, stop, tool_choice } = options;
  const tools = options.tools?.map((tool) =>
    tool.kind === "provider"
      ? { type: "provider", name: tool.name }
      : { type: "function", function: { name: tool.name, description: tool.description, parameters: tool.schema } },
  );
  const settings = defined({ temperature, maxTokens, topP, topK, seed, stop, tool_choice, tools });
  return { tags, metadata, callbacks, settings };
}

/** Makes the request, and joins it to the running task's stream, trace and signal. */
async function request(
  call: SentCall,
  task: TaskScope | undefined,
  reader: ChunkReader | undefined,
  packed?: readonly string[],
): Promise<AIMessage> {
  const { client, options } = call;
  const messages = call.messages as BaseMessage[];
  const listener = task?.listening("message") && !options.tags?.includes("nostream") ? task : undefined;
  const id = crypto.randomUUID();
  let emitted = false;
  let account: RequestTracker | undefined;
  const emit = (fields: AIMessageChunkFields, source?: unknown): void => {
    const chunk = descendFrom(source, new AIMessageChunk({ id, ...fields }));
    emitted = true;
    account?.streamed(chunk);
    reader?.push(chunk);
    const shown = inAdoptedClass(chunk);
    trace?.progress(shown);
    listener?.emitMessage(shown, labels);
  };

  const trace = traceCall(task, options.callbacks, () => ({
    kind: "model",
    name: client.modelId,
    input: messages,
    attributes: { provider: client.provider, tools: options.tools?.map((tool) => tool.name) },
    reportsItself: client.reportsToCallbacks,
    config: callConfigOf(options),
    request: packed ?? task?.packRequest(call),
  }));
  const labels = listener && { tags: options.tags, metadata: options.metadata, call: trace };
  const { signal, release } = joinSignals([task?.signal, options.signal, reader?.signal]);
  const sent: ModelRequest = {
    messages,
    options,
    id,
    signal,
    inRun: task !== undefined,
    emit: reader || listener || trace?.wantsChunks ? emit : undefined,
  };
  const counted = async (within: TaskScope): Promise<AIMessage> => {
    const own = new RequestTracker(within, client, options, signal);
    account = own;
    try {
      const reply = await client.generate({ onAnswer: (usage, whole) => own.answered(usage, whole), ...sent });
      own.end(reply.usage_metadata);
      return reply;
    } catch (error) {
      own.fail();
      throw error;
    }
  };
  const generate = (): Promise<AIMessage> => (task?.countsUsage ? counted(task) : client.generate(sent));
  try {
    signal?.throwIfAborted();
    const reply = await withModelRetries(trace ? () => trace.within(generate) : generate, {
      maxRetries: options.maxRetries ?? DEFAULT_RETRIES,
      signal,
      mayRepeat: () => !emitted,
      onRetry: (error, delayMs) => trace?.retry(error, delayMs),
    });
    // A client may return normally when it is aborted. A partial reply must not be treated as complete.
    signal?.throwIfAborted();
    trace?.end({ output: reply, usage: reply.usage_metadata });
    return reply;
  } catch (error) {
    const reason = signal?.aborted ? signal.reason : error;
    trace?.fail(reason);
    throw reason;
  } finally {
    release();
  }
}

/** A whole reply as the one chunk of a stream. */
function asChunk({ tool_calls = [], invalid_tool_calls = [], ...fields }: AIMessage): AIMessageChunk {
  const calls = [...tool_calls.map((call) => ({ ...call, args: JSON.stringify(call.args) })), ...invalid_tool_calls];
  const tool_call_chunks = calls.map(({ id, name, args }, index) => ({
    type: "tool_call_chunk" as const,
    id,
    name,
    args,
    index,
  }));
  const { id, name, content, additional_kwargs, response_metadata, usage_metadata } = fields;
  return new AIMessageChunk({
    id,
    name,
    content,
    additional_kwargs,
    response_metadata,
    usage_metadata,
    tool_call_chunks,
  });
}

/** Makes one call, for `invoke` and `stream` alike. In a run it is a durable unit, so a restarted node gets the same reply. */
export function callModel(
  client: ModelClient,
  input: ModelInput,
  options: ResolvedOptions,
  reader?: ChunkReader,
): Promise<AIMessage> {
  const call = new SentCall(client, pairToolCalls(coerceMessages(toMessages(input))), options);
  const task = currentTask();
  const work = (packed?: readonly string[]): Promise<AIMessage> => request(call, task, reader, packed);
  if (task === undefined) return work();
  return task.runModelCall(call, work, (reply) => reader?.push(asChunk(reply)));
}
