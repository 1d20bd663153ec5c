import { describeIssues, fieldsOf, PawlError, toText } from "@pawl/base";
import { AIMessage, type BaseMessage, type ContentBlock, HumanMessage, ToolMessage } from "@pawl/messages";
import * as z from "zod/v4";

/** A request that cannot be run. Its message is for the client. */
export class ChatRequestError extends PawlError {
  override name = "ChatRequestError";
  constructor(
    readonly status: 400 | 409,
    message: string,
  ) {
    super("INVALID_CHAT_REQUEST", message);
  }
}

/** The fields that are read, of any kind of part. */
function messagesSchema() {
  const text = z.string().optional();
  const part = z.object({
    type: z.string(),
    text,
    url: text,
    mediaType: text,
    filename: text,
    toolCallId: text,
    toolName: text,
    state: text,
    input: z.unknown().optional(),
    output: z.unknown().optional(),
    errorText: text,
    providerMetadata: z.unknown().optional(),
    approval: z.object({ id: z.string(), approved: z.boolean().optional(), reason: text }).optional(),
  });
  const role = z.enum(["system", "user", "assistant"]);
  return z.array(z.object({ id: z.string().min(1), role, parts: z.array(part) })).min(1);
}

/** A message as `useChat` sends it. */
export type UiMessage = z.infer<ReturnType<typeof messagesSchema>>[number];
export type UiPart = UiMessage["parts"][number];

let schema: ReturnType<typeof messagesSchema> | undefined;

export function parseMessages(messages: unknown): UiMessage[] {
  schema ??= messagesSchema();
  const { data, error } = schema.safeParse(messages);
  if (data) return data;
  throw new ChatRequestError(
    400,
    `Expected the messages of a useChat request: ${describeIssues(error.issues.slice(0, 3))}`,
  );
}

export const toolNameOf = (part: UiPart): string => part.toolName ?? part.type.slice("tool-".length);

function toBlocks({ type, text, url = "", mediaType = "", filename }: UiPart): ContentBlock[] {
  if (type === "text" && text) return [{ type, text }];
  if (type !== "file") return [];
  const header = /^data:[^,]*;base64,/.exec(url)?.[0];
  if (header === undefined && !/^https?:\/\//.test(url)) {
    throw new ChatRequestError(400, "A file must have a base64 data URL or an HTTP one.");
  }
  const source = header === undefined ? { url } : { data: url.slice(header.length) };
  const kind = mediaType.startsWith("image/") ? "image" : "file";
  return [{ type: kind, mimeType: mediaType, ...source, ...(filename && { metadata: { filename } }) }];
}

export function toHumanMessage({ id, parts }: UiMessage): HumanMessage {
  const blocks = parts.flatMap(toBlocks);
  const [first] = blocks;
  if (first === undefined) throw new ChatRequestError(400, "A user message needs some text or a file.");
  return new HumanMessage({ id, content: blocks.length === 1 && first.type === "text" ? String(first.text) : blocks });
}

/** One model reply and its results. A call without a result is left out, so that a client can never have one run. */
function stepMessages(parts: readonly UiPart[]): BaseMessage[] {
  const blocks = parts.flatMap(toBlocks);
  const content = blocks.every(({ type }) => type === "text") ? blocks.map(({ text }) => text).join("") : blocks;
  const answered = parts.filter(
    ({ toolCallId, state }) => toolCallId && (state === "output-available" || state === "output-error"),
  );
  if (content === "" && answered.length === 0) return [];
  const tool_calls = answered.map((part) => ({
    id: part.toolCallId,
    name: toolNameOf(part),
    args: part.input as Record<string, unknown>,
  }));
  const results = answered.map(
    ({ toolCallId, state, output = "", errorText }) =>
      new ToolMessage({
        tool_call_id: toolCallId as string,
        content: errorText ?? toText(output),
        status: state === "output-error" ? "error" : "success",
      }),
  );
  return [new AIMessage({ content, tool_calls }), ...results];
}

/**
 * A client's history, for a run without a thread. Its system messages are dropped, as instructions are the server's, and
 * so is the text of failed model calls.
 */
export function toHistory(messages: readonly UiMessage[]): BaseMessage[] {
  return messages.flatMap((message): BaseMessage[] => {
    if (message.role === "system") return [];
    if (message.role === "user") return [toHumanMessage(message)];
    const steps: UiPart[][] = [[]];
    for (const part of message.parts) {
      if (part.type === "step-start") steps.push([]);
      else if (!fieldsOf(fieldsOf(part.providerMetadata).pawl).discarded) steps.at(-1)?.push(part);
    }
    return steps.flatMap(stepMessages);
  });
}
