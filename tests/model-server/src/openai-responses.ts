import {
  type Json,
  pieces,
  REASONING_SEAL,
  type Turn,
  USAGE,
  unknownBlock,
  unpaired,
  type WireFormat,
} from "./script.ts";

const BLOCKS = ["input_text", "output_text", "input_image", "input_file"];

function items({ serial, reasoning, webSearch, text, toolCalls }: Turn): Json[] {
  const status = "completed";
  const output: Json[] = [];
  if (reasoning !== undefined) {
    const summary = reasoning === "" ? [] : [{ type: "summary_text", text: reasoning }];
    output.push({ type: "reasoning", id: `rs_${serial}`, summary, encrypted_content: REASONING_SEAL });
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

function whole(turn: Turn): Json {
  return {
    id: `resp_${turn.serial}`,
    object: "response",
    created_at: 1,
    model: turn.model,
    status: turn.cutOff || turn.finish ? "incomplete" : "completed",
    incomplete_details: turn.cutOff || turn.finish ? { reason: turn.finish ?? "max_output_tokens" } : null,
    output: items(turn),
    usage: { input_tokens: USAGE.input, output_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output },
  };
}

/** OpenAI's Responses API. */
export const openaiResponses: WireFormat = {
  refusal(body) {
    if (body.tool_choice?.type === "tool") return "unknown tool_choice type";
    const input: Json[] = Array.isArray(body.input) ? body.input : [];
    const ids = (type: string): string[] => input.filter((item) => item.type === type).map((item) => item.call_id);
    return (
      unpaired(ids("function_call"), ids("function_call_output")) ??
      input.map((item) => item.role && unknownBlock(item.content, BLOCKS)).find(Boolean)
    );
  },

  whole,

  events(turn) {
    const response = whole(turn);
    const error = { type: "server_error", code: "server_error", message: "scripted stream error", param: null };
    return {
      content: [
        { type: "response.created", response: { ...response, status: "in_progress", output: [], usage: null } },
        ...response.output.flatMap(itemEvents),
      ],
      closing: [{ type: `response.${response.status}`, response }],
      error: { type: "error", sequence_number: 0, error },
    };
  },
};
