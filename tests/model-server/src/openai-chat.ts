import { type Json, pieces, type Turn, USAGE, unknownBlock, unpaired, type WireFormat } from "./script.ts";

const usage = { prompt_tokens: USAGE.input, completion_tokens: USAGE.output, total_tokens: USAGE.input + USAGE.output };

const envelope = (turn: Turn): Json => ({ id: `chatcmpl-${turn.serial}`, created: 1, model: turn.model });

function finishReason(turn: Turn): string {
  if (turn.finish) return turn.finish;
  if (turn.cutOff) return "length";
  return turn.toolCalls.length > 0 ? "tool_calls" : "stop";
}

/** OpenAI's chat completions. */
export const openaiChat: WireFormat = {
  refusal(body) {
    if (body.tool_choice?.type === "tool") return "unknown tool_choice type";
    let calls: string[] = [];
    let results: string[] = [];
    for (const message of body.messages) {
      if (message.role === "tool") {
        results.push(message.tool_call_id);
        continue;
      }
      const problem =
        unpaired(calls, results) ?? unknownBlock(message.content, ["text", "image_url", "input_audio", "file"]);
      if (problem) return problem;
      calls = message.tool_calls?.map((call: Json) => call.id) ?? [];
      results = [];
    }
    return unpaired(calls, results);
  },

  whole(turn) {
    const calls = turn.toolCalls.map(({ id, name, args }) => ({
      id,
      type: "function",
      function: { name, arguments: args },
    }));
    const message = { role: "assistant", content: turn.text ?? null, ...(calls.length > 0 && { tool_calls: calls }) };
    const choices = [{ index: 0, message, finish_reason: finishReason(turn) }];
    return { ...envelope(turn), object: "chat.completion", choices, usage };
  },

  events(turn) {
    const base = { ...envelope(turn), object: "chat.completion.chunk" };
    const chunk = (delta: Json, finish_reason: string | null = null): Json => ({
      ...base,
      choices: [{ index: 0, delta, finish_reason }],
    });
    return {
      content: [
        chunk({ role: "assistant", content: "" }),
        ...pieces(turn.text).map((content) => chunk({ content })),
        ...turn.toolCalls.flatMap(({ id, name, args }, index) => [
          chunk({ tool_calls: [{ index, id, type: "function", function: { name, arguments: "" } }] }),
          ...pieces(args).map((piece) => chunk({ tool_calls: [{ index, function: { arguments: piece } }] })),
        ]),
      ],
      closing: [chunk({}, finishReason(turn)), { ...base, choices: [], usage }, "[DONE]"],
      error: { error: { message: "scripted stream error", type: "server_error" } },
    };
  },
};
