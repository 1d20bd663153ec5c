import type { JsonObject, TraceWait } from "@pawl/trace/format";
import { partsOf, textIn } from "../content/parts.ts";
import { reviewsIn } from "../interrupts/approvals.ts";
import { isRecord } from "../values/json.ts";
import { type CallEdit, editOf, editsUpTo } from "./edits.ts";
import { interruptsOf } from "./steps.ts";
import { type Inner, type Reply, type Span, type Status, type Step, walkSpans } from "./thread.ts";
import { openWaits } from "./waits.ts";

/** Something that was said. */
export interface MessageEntry {
  kind: "message";
  key: string;
  role: string;
  name?: string;
  text: string;
  reasoning: string;
  /** Its text with its images and other blocks, as the trace has them. */
  content: unknown;
  /** The model that wrote it, which for a stand-in is "scripted". */
  model?: string;
  tokens?: number;
  messageId?: string;
  streaming: boolean;
}

/** A tool call, with its result once it has one. */
export interface ToolCallEntry {
  kind: "call";
  id?: unknown;
  key: string;
  name: string;
  args: unknown;
  /** Set if a reviewer changed the arguments. `args` are then those that ran. */
  edit?: CallEdit;
  /** The agent and the model that asked for it, as far as they are known. */
  by: string;
  /** The namespace of the inner graph whose reply this is, until the outer graph's state has that reply. */
  ns?: string;
  /** The id of the reply that asked for it. */
  messageId?: string;
  status?: Status;
  /** The time or signal that it waits for. */
  wait?: TraceWait;
  result?: string;
  /** The result with its images and other blocks. */
  content?: unknown;
}

type Message = Record<string, unknown>;

const ROLES = new Map([
  ["user", "human"],
  ["assistant", "ai"],
]);

const SPEAKERS = new Map([
  ["human", "User"],
  ["ai", "Assistant"],
  ["system", "System"],
  ["tool", "Tool"],
  ["summary", "Summary"],
]);

const records = (value: unknown): Message[] => (Array.isArray(value) ? value.filter(isRecord) : []);
const stringOf = (value: unknown): string => (typeof value === "string" ? value : "");

/** Whether a value has the shape of a message. */
export const isMessage = (value: unknown): value is Message =>
  isRecord(value) && typeof (value.type ?? value.role) === "string" && ("content" in value || "tool_calls" in value);

/** The key that holds a state's messages: `messages`, or else the first that has some. */
export const messagesKeyOf = (values: JsonObject): string | undefined =>
  ["messages", ...Object.keys(values)].find((key) => Array.isArray(values[key]) && isMessage(values[key].at(-1)));

/** The messages of a state. */
export function messagesIn(values: JsonObject): Message[] {
  const key = messagesKeyOf(values);
  return key === undefined ? [] : records(values[key]).filter(isMessage);
}

/** Who a message is from: "human", "ai", "system", "tool", or a role of its own. */
export function roleOf(message: Message): string {
  const role = stringOf(message.role ?? message.type);
  return ROLES.get(role) ?? role;
}

/** A role as the page names it. */
export const speakerOf = (role: string): string => SPEAKERS.get(role) ?? role;

/** The text of a message's content, whether that is a string or blocks. */
export const textOf = ({ content }: Message): string =>
  typeof content === "string"
    ? content
    : partsOf(content)
        .map((part) => (part.kind === "text" ? part.text : ""))
        .join("");

function said(message: Message, key: string, streaming: boolean): MessageEntry {
  const blocks = records(message.content);
  const usage = message.usage_metadata;
  const origin = isRecord(message.response_metadata) ? message.response_metadata : {};
  // A summary goes to the model as a user's message, but no user wrote it.
  const isSummary = isRecord(message.additional_kwargs) && message.additional_kwargs.lc_source === "summarization";
  return {
    kind: "message",
    key,
    role: isSummary ? "summary" : roleOf(message),
    name: stringOf(message.name) || undefined,
    text: textOf(message),
    reasoning: blocks.map((block) => textIn(block.reasoning ?? block.thinking)).join(""),
    content: message.content,
    model: stringOf(origin.model_name ?? origin.model_provider) || undefined,
    tokens: isRecord(usage) && typeof usage.total_tokens === "number" ? usage.total_tokens : undefined,
    messageId: stringOf(message.id),
    streaming,
  };
}

const partial = ({ text, reasoning, toolCalls }: Reply): Message => ({
  type: "ai",
  content: [
    { type: "reasoning", reasoning },
    { type: "text", text },
  ],
  tool_calls: [...toolCalls.values()],
});

function answer(call: ToolCallEntry, span: Span): void {
  const { status, output, error } = span;
  call.status = status;
  call.wait = openWaits([span])[0];
  if (isMessage(output)) Object.assign(call, { result: textOf(output), content: output.content });
  else call.result = error?.message ?? (typeof output === "string" ? output : JSON.stringify(output));
}

/** The conversation at a step: the state's messages, then what is still arriving, with each result joined to its call. */
export function conversationAt(step: Step, live: boolean): (MessageEntry | ToolCallEntry)[] {
  const entries: (MessageEntry | ToolCallEntry)[] = [];
  // Two agents that work side by side may give their calls the same ids.
  const unanswered = new Map<unknown, ToolCallEntry[]>();
  const edits = editsUpTo(step);
  function add(message: Message, key: string, streaming: boolean, inner?: Inner): void {
    const call = unanswered.get(message.tool_call_id)?.at(-1);
    if (call !== undefined) {
      unanswered.delete(message.tool_call_id);
      const status = message.status === "error" ? "failed" : "done";
      Object.assign(call, { result: textOf(message), content: message.content, status });
      return;
    }
    const calls = [...records(message.tool_calls), ...records(message.invalid_tool_calls)];
    const entry = said(message, key, streaming);
    entry.name ??= inner?.name;
    if (calls.length === 0 || entry.reasoning || partsOf(entry.content).length > 0) entries.push(entry);
    const by = [entry.name, entry.model].filter(Boolean).join(" · ");
    for (const [index, { id, name, args }] of calls.entries()) {
      const { messageId } = entry;
      const called: ToolCallEntry = {
        kind: "call",
        id,
        key: `${key}.${index}`,
        name: stringOf(name),
        args,
        by,
        messageId,
        ns: inner?.ns,
      };
      const edit = editOf(edits, called, args);
      if (edit !== undefined) Object.assign(called, { edit, args: edit.args });
      entries.push(called);
      if (id !== undefined) unanswered.set(id, [...(unanswered.get(id) ?? []), called]);
    }
  }

  const saved = messagesIn(step.values);
  for (const [index, message] of saved.entries()) add(message, String(index), false);
  if (step.kind !== "open") return entries;
  for (const [index, reply] of [...step.replies.values()].entries()) {
    const whole = isMessage(reply.whole) ? reply.whole : undefined;
    add(whole ?? partial(reply), String(saved.length + index), live && whole === undefined, reply.inner);
  }
  const runByOwn = new Set<ToolCallEntry>();
  function callOf(id: unknown, name: string, inner: Inner | undefined): ToolCallEntry | undefined {
    const calls = unanswered.get(id) ?? [];
    const own = calls.findLast(({ ns }) => ns === inner?.ns);
    if (own !== undefined) runByOwn.add(own);
    // One graph may also run the tools that another asked for.
    return own ?? calls.findLast((call) => call.name === name && !runByOwn.has(call));
  }
  for (const [span] of walkSpans(step.tasks)) {
    const call = callOf(span.toolCallId, span.name, span.inner);
    if (call !== undefined) answer(call, span);
  }
  for (const interrupt of interruptsOf(step)) {
    for (const { callId, name } of reviewsIn(interrupt)) {
      const call = callOf(callId, name, interrupt.from?.inner);
      if (call !== undefined) call.status = "waiting";
    }
  }
  return entries;
}
