import {
  AIMessage,
  type AIMessageFields,
  type BaseMessage,
  coerceMessage,
  isBaseMessage,
  type ToolCall,
} from "@pawl/messages";
import { ChatModel } from "./chat-model.ts";
import type { ResolvedOptions } from "./client/call-options.ts";
import { ModelConfigError, ScriptExhaustedError } from "./client/errors.ts";
import type { ModelRequest } from "./client/model-client.ts";
import type { ToolSpec } from "./client/tool-spec.ts";

/** A reply in a script: text, a message or its fields, or an error to throw. A tool call without an id gets one. */
export type ScriptedReply = string | AIMessageFields | AIMessage | Error;

/** What a scripted model was asked. */
export interface ScriptedCall {
  messages: BaseMessage[];
  /** The tools on offer. The provider's own have only a name. */
  tools: readonly { name: string; description?: string; schema?: Record<string, unknown> }[];
  options: Omit<ResolvedOptions, "tools">;
}

/** Replies in order, or a function that works out each one. */
export type ModelScript =
  | readonly ScriptedReply[]
  | ((messages: BaseMessage[], call: ScriptedCall) => ScriptedReply | Promise<ScriptedReply>);

/** A model that follows a script. */
export type ScriptedModel = ChatModel & {
  /** Every call so far, those through `bindTools` and `withConfig` included. */
  readonly calls: readonly ScriptedCall[];
};

const NO_TOOLS: readonly ToolSpec[] = [];
const WORDS = /\S+\s*|\s+/g;

function fieldsOfReply(reply: ScriptedReply): AIMessageFields {
  if (typeof reply === "string") return { content: reply };
  if (reply instanceof Error) throw reply;
  if (typeof reply !== "object" || reply === null) {
    throw new ModelConfigError(`A scripted reply is text, { content, tool_calls } or an error, not ${String(reply)}.`);
  }
  return isBaseMessage(reply) ? coerceMessage(reply) : reply;
}

function emitChunks(reply: AIMessage, emit: NonNullable<ModelRequest["emit"]>): void {
  const { id, name, content, additional_kwargs, response_metadata, usage_metadata } = reply;
  const pieces = (typeof content === "string" ? content.match(WORDS) : content.map((block) => [block])) ?? [];
  const last = pieces.pop() ?? "";
  for (const piece of pieces) emit({ id, content: piece });
  const tool_call_chunks = [
    ...(reply.tool_calls ?? []).map((call) => ({ ...call, args: JSON.stringify(call.args) })),
    ...(reply.invalid_tool_calls ?? []),
  ].map((call, index) => ({ type: "tool_call_chunk" as const, index, id: call.id, name: call.name, args: call.args }));
  emit({ id, name, content: last, tool_call_chunks, additional_kwargs, response_metadata, usage_metadata });
}

/**
 * A stand-in for a model, for tests and examples. It streams word by word, and its replies have
 * `response_metadata.model_provider` set to `scripted`. With `record: false` it keeps no `calls`. Its tokens are
 * counted under `modelId`.
 */
export function scriptedModel(
  script: ModelScript,
  { record = true, modelId = "scripted" }: { record?: boolean; modelId?: string } = {},
): ScriptedModel {
  const calls: ScriptedCall[] = [];
  let turns = 0;
  let callIds = 0;
  const withId = (call: ToolCall): ToolCall => ({ type: "tool_call", ...call, id: call.id ?? `call_${++callIds}` });

  function next(call: ScriptedCall): ScriptedReply | Promise<ScriptedReply> {
    if (typeof script === "function") return script(call.messages, call);
    if (turns >= script.length) throw new ScriptExhaustedError(script.length);
    return script[turns++] as ScriptedReply;
  }

  async function generate({ messages, options, id, emit }: ModelRequest): Promise<AIMessage> {
    const call = { messages, tools: options.tools ?? NO_TOOLS, options };
    if (record) calls.push(call);
    const fields = fieldsOfReply(await next(call));
    const reply = new AIMessage({
      ...fields,
      id: fields.id ?? id,
      tool_calls: fields.tool_calls?.map(withId),
      response_metadata: { ...fields.response_metadata, model_provider: "scripted" },
    });
    if (emit) emitChunks(reply, emit);
    return reply;
  }

  const model = new ChatModel({ provider: "scripted", modelId, supportsResponseFormat: false, generate });
  return Object.assign(model, { calls });
}
