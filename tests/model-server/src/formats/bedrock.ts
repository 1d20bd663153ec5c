import { EventStreamCodec } from "@smithy/eventstream-codec";
import { type Json, REASONING_SEAL, type Turn, USAGE } from "../script.ts";
import { argsObject, type Framing, pieces, type WireFormat } from "./wire-format.ts";

const EXCEPTIONS: Record<number, string> = {
  400: "validationException",
  429: "throttlingException",
  503: "serviceUnavailableException",
};

const exception = (status: number): string => EXCEPTIONS[status] ?? "internalServerException";

const usage = { inputTokens: USAGE.input, outputTokens: USAGE.output, totalTokens: USAGE.input + USAGE.output };
const metrics = { latencyMs: 1 };

const replyId = (serial: number): string => `bedrock-request-${serial}`;

const codec = new EventStreamCodec(
  (bytes) => new TextDecoder().decode(bytes),
  (text) => new TextEncoder().encode(text),
);

/** AWS's binary event stream. An event is an object whose one key is its type. */
const eventStream: Framing = {
  contentType: "application/vnd.amazon.eventstream",
  encode(event) {
    const [type = ""] = Object.keys(event);
    const kind = type.endsWith("Exception") ? "exception" : "event";
    const header = (value: string) => ({ type: "string" as const, value });
    return codec.encode({
      headers: {
        ":message-type": header(kind),
        [`:${kind}-type`]: header(type),
        ":content-type": header("application/json"),
      },
      body: new TextEncoder().encode(JSON.stringify(event[type])),
    });
  },
};

/** Each block of the reply: whole, and as the start and deltas of a stream. */
function blocks({ reasoning, text, toolCalls }: Turn): { whole: Json; start?: Json; deltas: Json[] }[] {
  const signature = REASONING_SEAL;
  const thought = {
    whole: { reasoningContent: { reasoningText: { text: reasoning, signature } } },
    deltas: [...pieces(reasoning).map((text) => ({ text })), { signature }].map((reasoningContent) => ({
      reasoningContent,
    })),
  };
  return [
    ...(reasoning === undefined ? [] : [thought]),
    ...(text === undefined ? [] : [{ whole: { text }, deltas: pieces(text).map((text) => ({ text })) }]),
    ...toolCalls.map(({ id: toolUseId, name, args }) => ({
      whole: { toolUse: { toolUseId, name, input: argsObject(args) } },
      start: { toolUse: { toolUseId, name } },
      deltas: pieces(args).map((input) => ({ toolUse: { input } })),
    })),
  ];
}

function stopReason(turn: Turn): string {
  if (turn.finish) return turn.finish;
  if (turn.cutOff) return "max_tokens";
  return turn.toolCalls.length > 0 ? "tool_use" : "end_turn";
}

/** Amazon Bedrock's Converse API. */
export const bedrock: WireFormat = {
  api: "bedrock",
  framing: eventStream,
  toolNames: (body) => (body.toolConfig?.tools ?? []).flatMap((tool: Json) => tool.toolSpec?.name ?? []),
  hasFormat: (body) =>
    Boolean(body.outputConfig?.textFormat ?? body.additionalModelRequestFields?.output_config?.format),
  replyId,
  errorEvent: (status, message) => ({ [exception(status)]: { message } }),
  errorBody: (_, message) => ({ message }),
  headers: (status, serial) => ({
    "x-amzn-requestid": replyId(serial),
    ...(status >= 400 && { "x-amzn-errortype": exception(status).replace(/^./, (first) => first.toUpperCase()) }),
  }),

  whole(turn) {
    const message = { role: "assistant", content: blocks(turn).map((block) => block.whole) };
    return { output: { message }, stopReason: stopReason(turn), usage, metrics };
  },

  events: (turn) => ({
    opening: [{ messageStart: { role: "assistant" } }],
    content: blocks(turn).flatMap(({ start, deltas }, contentBlockIndex) => [
      ...(start ? [{ contentBlockStart: { contentBlockIndex, start } }] : []),
      ...deltas.map((delta) => ({ contentBlockDelta: { contentBlockIndex, delta } })),
      { contentBlockStop: { contentBlockIndex } },
    ]),
    closing: [{ messageStop: { stopReason: stopReason(turn) } }, { metadata: { usage, metrics } }],
  }),
};
