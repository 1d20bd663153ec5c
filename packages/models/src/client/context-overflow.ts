import { fieldsOf, PawlError, stringOf } from "@pawl/base";
import { ContextOverflowError, ModelCallError } from "./errors.ts";

/** Few providers have an error code for a context overflow, so it is detected from the message. */
const OVERFLOWS = [
  // OpenAI, Azure, DeepSeek, Groq, Mistral, vLLM and OpenRouter
  /context[_ ]length[_ ]exceeded|(maximum|max) context length|exceeds the context window/,
  /input tokens exceed the configured limit|reduce the length of the messages/,
  // Anthropic, directly or through Bedrock, and Bedrock's other models
  /(prompt|input) (is )?too long|exceed context limit|too many input tokens|too many total text bytes/,
  // Gemini
  /input token count.{0,40} exceeds the maximum|input token count is \d+ but/,
  // xAI
  /maximum prompt length/,
  // Ollama, llama.cpp, LM Studio, SGLang and Together
  /(exceeds|greater than|longer than) the (available |model's )?context (length|size)/,
  /input length.{0,40} exceeds the maximum allowed/,
  // Kimi and MiniMax
  /exceeded model token limit|context window exceeds limit/,
];

const OVERFLOW = new RegExp(OVERFLOWS.map(({ source }) => source).join("|"), "i");

/** A tokens-per-minute limit reads much like an overflow, but is temporary. */
const RATE_LIMIT = /rate.?limit|per min|throttl|quota/i;

/** A request that is too large in bytes is handled like an overflow. */
const TOO_LARGE = 413;

/** A failure as a ContextOverflowError, if that is what its provider means by it. */
export function asOverflow(error: unknown, label: string): ContextOverflowError | undefined {
  if (error instanceof ContextOverflowError) return error;
  if (error instanceof PawlError && !(error instanceof ModelCallError && !error.mayHaveActed)) return undefined;
  const cause = error instanceof ModelCallError ? error.cause : error;
  // LangChain wraps a provider's error, and an error inside a stream may be nested twice.
  const outer = fieldsOf(cause);
  const layers = [outer, fieldsOf(outer.cause), fieldsOf(outer.error), fieldsOf(fieldsOf(outer.error).error)];
  const texts = layers.flatMap(({ message, code, responseBody }) =>
    [message, code, responseBody].flatMap((text) => stringOf(text) ?? []),
  );
  const status = [fieldsOf(error), ...layers]
    .map((layer) => layer.status ?? layer.status_code ?? fieldsOf(layer.$metadata).httpStatusCode)
    .find((each): each is number => typeof each === "number");
  if (status === 429 || texts.some((text) => RATE_LIMIT.test(text))) return undefined;
  const reason = texts.find((text) => OVERFLOW.test(text));
  if (reason === undefined && status !== TOO_LARGE && outer.name !== "ContextOverflowError") return undefined;
  return new ContextOverflowError(label, reason ?? texts[0] ?? "The request is too large.", { status, cause });
}
