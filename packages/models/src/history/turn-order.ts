import { AIMessage, type BaseMessage, type ContentBlock, copyMessage, HumanMessage } from "@pawl/messages";
import { claudeVersion, isMistral } from "../client/model-facts.ts";
import type { Target } from "../client/target.ts";
import { hasReasoning } from "./provider-parts.ts";

const GO_ON = new HumanMessage("Continue.");
const NOTED = new AIMessage("Noted.");

const blocksOf = ({ content }: BaseMessage): ContentBlock[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

const joined = (first: BaseMessage, second: BaseMessage): BaseMessage =>
  copyMessage(first, { content: [...blocksOf(first), ...blocksOf(second)] });

/** Anthropic continues a paused reply where it stopped, so no other message may follow it. */
const isPaused = (reply: BaseMessage): boolean => reply.response_metadata.raw_finish_reason === "pause_turn";

function systemAsHuman(message: BaseMessage): BaseMessage {
  const heading = "System message:";
  const { content } = message;
  return new HumanMessage({
    content: typeof content === "string" ? `${heading} ${content}` : [{ type: "text", text: heading }, ...content],
  });
}

/**
 * Where system messages must come first, a later one becomes a user's message. It keeps its place, so that the start of
 * the prompt, which is cached, stays the same. One with `providerOptions` is meant for its provider as it is.
 */
function withSystemFirst(messages: BaseMessage[], target: Target): BaseMessage[] {
  if (["openai", "groq", "xai", "deepseek", "ollama"].includes(target.vendor) && !isMistral(target)) return messages;
  const ordered: BaseMessage[] = [];
  for (const message of messages) {
    const [first] = ordered;
    if (message.type !== "system" || first === undefined) ordered.push(message);
    else if (ordered.length === 1 && first.type === "system") ordered[0] = joined(first, message);
    else ordered.push(blocksOf(message).some((block) => block.providerOptions) ? message : systemAsHuman(message));
  }
  return ordered;
}

/** Whether a reply that the program wrote may end the history, for the model to complete. */
const takesPrefill = (target: Target): boolean => (claudeVersion(target) ?? 0) < 4.6 && target.vendor !== "google";

/** Makes the user and the model take turns, starting and ending with the user, for the providers that demand it. */
function withAlternatingTurns(messages: BaseMessage[], target: Target): BaseMessage[] {
  const { vendor, library } = target;
  const mistral = isMistral(target);
  if (vendor === "deepseek") return messages.at(-1)?.type === "ai" ? [...messages, GO_ON] : messages;
  if (!mistral && !["anthropic", "bedrock", "google"].includes(vendor)) return messages;
  // LangChain's Bedrock client sends results and the user's next words as two turns of the user.
  const answersResults = mistral || (vendor === "bedrock" && library === "langchain");
  const turns: BaseMessage[] = [];
  const awaitsUser = (last: BaseMessage | undefined): boolean =>
    last === undefined ||
    (last.type === "system" && turns.length === 1) ||
    (last.type === "ai" && !(vendor === "anthropic" && isPaused(last)));
  for (const message of messages) {
    const last = turns.at(-1);
    if (message.type === "ai" && awaitsUser(last)) turns.push(GO_ON);
    if (message.type === "human" && last?.type === "tool" && answersResults) turns.push(NOTED);
    if (message.type === "human" && last?.type === "human") turns[turns.length - 1] = joined(last, message);
    else turns.push(message);
  }
  const last = turns.at(-1);
  const isPrefill = last?.type === "ai" && last.response_metadata.model_provider === undefined && takesPrefill(target);
  return awaitsUser(last) && !isPrefill ? [...turns, GO_ON] : turns;
}

/**
 * With a thinking budget, Claude rejects a tool loop that did not start with its own thinking, such as one begun by
 * another model or a handoff. So such a loop is closed, at the same place in every later request.
 */
export function withForeignLoopsClosed(messages: BaseMessage[]): BaseMessage[] {
  const thinks = (message: BaseMessage): boolean => message.type === "ai" && hasReasoning(message as AIMessage);
  const closed: BaseMessage[] = [];
  let opening: BaseMessage | undefined;
  const isOpen = (): boolean => opening !== undefined && !thinks(opening) && closed.at(-1)?.type === "tool";
  for (const message of messages) {
    if (isOpen() && message.type === "human") closed.push(NOTED);
    if (isOpen() && thinks(message)) {
      closed.push(NOTED, GO_ON);
      opening = undefined;
    }
    // A user message after a tool result is sent in the same API message, so it does not end the loop.
    if (message.type === "human" && closed.at(-1)?.type !== "tool") opening = undefined;
    if (message.type === "ai") opening ??= message;
    closed.push(message);
  }
  return isOpen() ? [...closed, NOTED, GO_ON] : closed;
}

/** The messages in an order of roles that the provider accepts. */
export function withAcceptedOrder(messages: BaseMessage[], target: Target): BaseMessage[] {
  return withAlternatingTurns(withSystemFirst(messages, target), target);
}
