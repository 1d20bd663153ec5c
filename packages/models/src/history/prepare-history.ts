import { type AIMessage, type BaseMessage, copyMessage } from "@pawl/messages";
import type { Target } from "../client/target.ts";
import { withAcceptedCallIds, withCallsAsText, withSendableCalls } from "./calls.ts";
import { sendableContent, withWellFormedText } from "./content.ts";
import { isEmptyReply, portableReply, withReasoningForCalls } from "./replies.ts";
import { withResultMediaPlaced } from "./results.ts";
import { withAcceptedOrder, withForeignLoopsClosed } from "./turn-order.ts";

/** What a history's form depends on, besides the provider. */
export interface HistoryOptions {
  offersTools: boolean;
  /** Whether the model is Claude, and is given a budget to think with. */
  hasThinkingBudget?: boolean;
  /** Throws for a block that is no content, in place of sending a note. */
  refusesBadContent: boolean;
}

/** One message by itself. Undefined if there is nothing in it to send. */
function prepareMessage(given: BaseMessage, target: Target, refuse: boolean): BaseMessage | undefined {
  if (given.type === "remove") return undefined;
  if (given.type === "ai") {
    const reply = withWellFormedText(withSendableCalls(portableReply(given as AIMessage, target)));
    return isEmptyReply(reply) ? undefined : reply;
  }
  const content = sendableContent(given, target, refuse);
  if (content === "") return undefined;
  return withWellFormedText(content === given.content ? given : copyMessage(given, { content }));
}

/** The messages of a state are frozen and come again in every turn, so each is prepared once for a target. */
const preparedFor = new WeakMap<Target, WeakMap<BaseMessage, BaseMessage>>();

/**
 * Converts a history, in which each call has its result, to copies that this provider accepts, whichever model wrote
 * it. Every client's history passes through here, so a client only has to convert it to its library's format.
 */
export function prepareHistory(history: BaseMessage[], target: Target, options: HistoryOptions): BaseMessage[] {
  const known = preparedFor.get(target) ?? new WeakMap();
  preparedFor.set(target, known);
  let messages: BaseMessage[] = [];
  for (const given of history) {
    let message = known.get(given);
    if (message === undefined) {
      message = prepareMessage(given, target, options.refusesBadContent);
      if (message && Object.isFrozen(given)) known.set(given, message);
    }
    if (message) messages.push(message);
  }
  if (target.vendor === "bedrock" && !options.offersTools) messages = withCallsAsText(messages);
  messages = withAcceptedCallIds(messages, target);
  messages = withResultMediaPlaced(messages, target);
  messages = withReasoningForCalls(messages, target);
  messages = withAcceptedOrder(messages, target);
  return options.hasThinkingBudget ? withForeignLoopsClosed(messages) : messages;
}
