import { fingerprint, toText } from "@pawl/base";
import {
  AIMessage,
  type BaseMessage,
  type ContentBlock,
  copyMessage,
  HumanMessage,
  type ToolCall,
  type ToolMessage,
} from "@pawl/messages";
import { claudeVersion, isMistral } from "../client/model-facts.ts";
import type { Target } from "../client/target.ts";

const TOOL_NAME = /^[\w-]{1,64}$/;

/** A model may invent a tool name that its provider then rejects in the history. */
const toCallName = (name: string | undefined): string => name?.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed";

/**
 * Providers accept only well-formed calls. An invalid call is sent without arguments, so that its error result has a
 * call to pair with.
 */
export function withSendableCalls(reply: AIMessage): AIMessage {
  const { tool_calls: valid = [], invalid_tool_calls: invalid = [] } = reply;
  if (invalid.length === 0 && valid.every(({ name }) => TOOL_NAME.test(name))) return reply;
  const calls = [...valid, ...invalid.map(({ id, name }) => ({ id, name, args: {} }))];
  const tool_calls = calls.map((call): ToolCall => ({ ...call, name: toCallName(call.name) }));
  return copyMessage(reply, { tool_calls, invalid_tool_calls: [] });
}

/**
 * The pattern of call ids that a provider accepts. Other providers get ids unchanged, since some models read the tool's
 * name from them.
 */
function idPatternOf(target: Target): RegExp | undefined {
  if (isMistral(target)) return /^[a-zA-Z0-9]{9}$/;
  if (target.vendor === "bedrock" || claudeVersion(target) !== undefined) return /^[\w-]{1,64}$/;
  if (target.vendor === "openai") return target.responses ? /^.{1,64}$/ : /^.{1,40}$/;
  return undefined;
}

function acceptsCallIds(messages: BaseMessage[], pattern: RegExp): boolean {
  const used = new Set<string>();
  for (const message of messages) {
    if (message.type !== "ai") continue;
    for (const { id = "" } of (message as AIMessage).tool_calls ?? []) {
      if (used.has(id) || !pattern.test(id)) return false;
      used.add(id);
    }
  }
  return true;
}

/**
 * Replaces each call id that the provider would reject, or that an earlier call has used. The replacements are
 * deterministic.
 */
export function withAcceptedCallIds(messages: BaseMessage[], target: Target): BaseMessage[] {
  const pattern = idPatternOf(target);
  if (!pattern || acceptsCallIds(messages, pattern)) return messages;
  const used = new Set<string>();
  const replacements = new Map<string, string>();
  let renamed = new Map<string, string[]>();

  function idFor(given: string): string {
    let id = replacements.get(given) ?? given;
    while (used.has(id) || !pattern?.test(id)) id = fingerprint(id).slice(0, 9);
    used.add(id);
    replacements.set(given, id);
    renamed.set(given, [...(renamed.get(given) ?? []), id]);
    return id;
  }

  return messages.map((message) => {
    if (message.type === "tool") {
      const result = message as ToolMessage;
      const id = renamed.get(result.tool_call_id)?.shift() ?? result.tool_call_id;
      return id === result.tool_call_id ? result : copyMessage(result, { tool_call_id: id });
    }
    const calls = (message as AIMessage).tool_calls;
    if (!calls?.length) return message;
    renamed = new Map();
    const ids = calls.map((call) => idFor(call.id as string));
    if (calls.every((call, position) => call.id === ids[position])) return message;
    const tool_calls = calls.map((call, position) => ({ ...call, id: ids[position] }));
    return copyMessage(message as AIMessage, { tool_calls });
  });
}

/** Calls and results as plain turns. Bedrock refuses them in a request that offers no tools. */
export function withCallsAsText(messages: BaseMessage[]): BaseMessage[] {
  return messages.map((message) => {
    if (message.type === "tool") {
      const heading = { type: "text", text: `[The result of ${message.name ?? "the call"}]` };
      return new HumanMessage({ content: [heading, ...(message.contentBlocks as ContentBlock[])] });
    }
    const calls = (message as AIMessage).tool_calls;
    if (!calls?.length) return message;
    const lines = calls.map(({ name, args }) => `[Called ${name} with ${toText(args)}]`);
    return new AIMessage([message.text, ...lines].join("\n").trim());
  });
}
