import { newId } from "@pawl/base";
import { INTERRUPT, InvalidResumeError, isInterrupted, type RunConfig, type StateSnapshot } from "@pawl/graph";
import { chatListener } from "./chat-listener.ts";
import { type ChatTurn, readChatTurn } from "./chat-turn.ts";
import { eventStream } from "./event-stream.ts";
import { MessageWriter } from "./message-writer.ts";
import type { UiChunk } from "./ui-chunk.ts";
import { ChatRequestError, parseMessages } from "./ui-messages.ts";

/** An agent, or any graph with `messages` in its state. */
export interface ChatGraph {
  invoke(input: never, config: never): Promise<unknown>;
  getState(config: never): Promise<unknown>;
}

/** The run's config, and how the response is made. */
export interface ChatOptions extends RunConfig {
  /** Gives the text that the client sees when the run fails. By default the error is logged and not disclosed. */
  onError?: (error: unknown) => string;
  /** The answer to an `interrupt()` of your own, used in place of the messages. Never fill it from a request unchecked. */
  resume?: unknown;
}

const HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-cache",
  "x-accel-buffering": "no",
  "x-vercel-ai-ui-message-stream": "v1",
};

function logError(error: unknown): string {
  console.error(error);
  return "An error occurred.";
}

async function streamTurn(
  graph: ChatGraph,
  { input, continues, denied = [] }: ChatTurn,
  { onError = logError, resume: _resume, ...config }: ChatOptions,
  send: (chunk: UiChunk) => void,
): Promise<void> {
  const writer = new MessageWriter(send, continues, config.configurable?.thread_id != null);
  writer.calls.deny(denied);
  send({ type: "start", messageId: continues?.id ?? newId() });
  try {
    const listeners = [...(config.listeners ?? []), chatListener(writer, send)];
    const result = await graph.invoke(input as never, { ...config, listeners } as never);
    const paused = isInterrupted(result);
    if (paused) writer.ask(result[INTERRUPT]);
    else writer.calls.failUnstarted();
    writer.close();
    send({ type: "finish", finishReason: paused ? "tool-calls" : writer.finishReason.replace("_", "-") });
  } catch (error) {
    writer.close();
    if (config.signal?.aborted) return send({ type: "abort" });
    const errorText = onError(error);
    // A refused answer ran nothing, so its calls are still pending.
    if (!(error instanceof InvalidResumeError)) writer.calls.failAll(errorText);
    send({ type: "error", errorText });
  }
}

/**
 * Runs one turn for the `messages` of a `useChat` request, and responds with the AI SDK's UI message stream. With a
 * `thread_id`, the history and the open approvals are the thread's, whatever the client says of them.
 */
export async function chatResponse(graph: ChatGraph, messages: unknown, options: ChatOptions = {}): Promise<Response> {
  let turn: ChatTurn;
  try {
    const parsed = parseMessages(messages);
    const { configurable } = options;
    const thread = configurable?.thread_id == null ? undefined : await graph.getState({ configurable } as never);
    turn = readChatTurn(parsed, thread as StateSnapshot | undefined, options.resume);
  } catch (error) {
    if (error instanceof ChatRequestError) return new Response(error.message, { status: error.status });
    throw error;
  }
  const body = eventStream(options.signal, (send, signal) => streamTurn(graph, turn, { ...options, signal }, send));
  return new Response(body, { headers: HEADERS });
}
