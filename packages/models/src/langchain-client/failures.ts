import { type Fields, fieldsOf, type Loose, PawlError, stringOf } from "@pawl/base";
import { AIMessage } from "@pawl/messages";
import { toCallError } from "../client/call-errors.ts";
import { ModelCallError } from "../client/errors.ts";
import { labelOf, type Target } from "../client/target.ts";

/** ChatOllama throws a bare Error for a failure inside its stream, and for content that it will not send. */
const isOllamaFailure = (error: unknown): error is Error =>
  error instanceof Error && error.name === "Error" && !/unsupported|not supported/i.test(error.message);

/**
 * A LangChain client retries error statuses itself, so those errors pass through. It cannot retry a failure that came
 * with HTTP 200, so a temporary one becomes a ModelCallError.
 */
export function toModelError(error: unknown, target: Target): unknown {
  const { status, status_code, $metadata } = fieldsOf(error);
  if (error instanceof PawlError || Number(status ?? status_code ?? fieldsOf($metadata).httpStatusCode) >= 400)
    return error;
  const label = labelOf(target);
  if (target.vendor === "ollama" && isOllamaFailure(error)) {
    return new ModelCallError(label, error.message, { retryable: true, cause: error });
  }
  const failure = toCallError(error, label);
  return failure.retryable ? failure : error;
}

/** Google's client throws for a reply without content, which is how Gemini refuses. Gives that reply, or throws again. */
export function toEmptyReply(error: unknown): AIMessage {
  const { name, finishReason, blockReason } = fieldsOf(error);
  const reason = name === "EmptyContentError" ? stringOf(finishReason ?? blockReason) : undefined;
  if (reason === undefined) throw error;
  return new AIMessage({ content: "", response_metadata: { finishReason: reason } });
}

const handled = new WeakSet<object>();

/**
 * Google's library gives a promise of the whole reply beside each stream, and LangChain drops it. When a stream is
 * cancelled or breaks, that promise rejects too, which would end the process.
 */
export function handleStreamRejections(client: Fields): void {
  const library: Loose = fieldsOf(client.client);
  const { generateContentStream: start } = library;
  if (typeof start !== "function" || handled.has(library)) return;
  handled.add(library);
  library.generateContentStream = async (...given: unknown[]): Promise<unknown> => {
    const started = await start.apply(library, given);
    started.response?.catch?.(() => undefined);
    return started;
  };
}
