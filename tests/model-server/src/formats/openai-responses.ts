import { type Json, REASONING_SEAL, type Turn, USAGE } from "../script.ts";
import { openaiError } from "./openai-chat.ts";
import { pieces, serverSentEvents, type WireFormat } from "./wire-format.ts";

const replyId = (serial: number): string => `resp_${serial}`;

/** The items of a reply, in order. */
export function items({ serial, reasoning, webSearch, text, toolCalls }: Turn): Json[] {
  const status = "completed";
  const output: Json[] = [];
  if (reasoning !== undefined) {
    const summary = reasoning === "" ? [] : [{ type: "summary_text", text: reasoning }];
    output.push({ type: "reasoning", id: `rs_${serial}`, status, summary, encrypted_content: REASONING_SEAL });
  }
  if (webSearch !== undefined) {
    output.push({ type: "web_search_call", id: `ws_${serial}`, status, action: { type: "search", query: webSearch } });
  }
  if (text !== undefined) {
    const content = [{ type: "output_text", text, annotations: [] }];
    output.push({ type: "message", id: `msg_${serial}`, role: "assistant", status, content });
  }
  for (const { id, name, args } of toolCalls) {
    output.push({ type: "function_call", id: `fc_${id}`, call_id: id, name, arguments: args, status });
  }
  return output;
}

function itemEvents(item: Json, output_index: number): Json[] {
  const at = { item_id: item.id, output_index };
  const deltas = (type: string, text: string, fields?: Json): Json[] =>
    pieces(text).map((delta) => ({ type: `response.${type}.delta`, ...at, ...fields, delta }));
  const framed = (emptied: Json, inner: Json[]): Json[] => [
    { type: "response.output_item.added", output_index, item: { ...item, ...emptied } },
    ...inner,
    { type: "response.output_item.done", output_index, item },
  ];
  switch (item.type) {
    case "message":
      return framed({ content: [] }, deltas("output_text", item.content[0].text, { content_index: 0 }));
    case "function_call":
      return framed({ arguments: "" }, deltas("function_call_arguments", item.arguments));
    case "reasoning":
      return framed(
        { summary: [] },
        item.summary.flatMap((part: Json, summary_index: number) => [
          { type: "response.reasoning_summary_part.added", ...at, summary_index, part: { ...part, text: "" } },
          ...deltas("reasoning_summary_text", part.text, { summary_index }),
          { type: "response.reasoning_summary_part.done", ...at, summary_index, part },
        ]),
      );
    default:
      return framed({ status: "in_progress" }, []);
  }
}

/** `finish` is "failed", or the reason for which the response is incomplete. */
function outcome({ finish, cutOff }: Turn): Json {
  if (finish === "failed") return { status: "failed", error: { code: "server_error", message: "scripted failure" } };
  if (finish || cutOff) return { status: "incomplete", incomplete_details: { reason: finish ?? "max_output_tokens" } };
  return { status: "completed" };
}

function whole(turn: Turn): Json {
  return {
    id: replyId(turn.serial),
    object: "response",
    created_at: 1,
    model: turn.model,
    text: turn.request.text,
    incomplete_details: null,
    ...outcome(turn),
    output: items(turn),
    usage: { input_tokens: USAGE.input, output_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output },
  };
}

/** OpenAI's Responses API. */
export const openaiResponses: WireFormat = {
  api: "responses",
  framing: serverSentEvents,
  toolNames: (body) => (body.tools ?? []).flatMap((tool: Json) => tool.name ?? []),
  hasFormat: (body) => /^json/.test(body.text?.format?.type ?? ""),
  replyId,
  errorEvent: (status, message) => ({ type: "error", sequence_number: 0, ...openaiError(status, message) }),
  errorBody: openaiError,
  whole,

  events(turn) {
    const response = whole(turn);
    const begun = {
      ...response,
      status: "in_progress",
      error: null,
      incomplete_details: null,
      output: [],
      usage: null,
    };
    return {
      opening: [{ type: "response.created", response: begun }],
      content: response.output.flatMap(itemEvents),
      closing: [{ type: `response.${response.status}`, sequence_number: 0, response }],
    };
  },
};

/** xAI's Responses API, whose error event is flat. */
export const xaiResponses: WireFormat = {
  ...openaiResponses,
  errorEvent: (status, message) => ({ ...openaiError(status, message).error, type: "error" }),
};
