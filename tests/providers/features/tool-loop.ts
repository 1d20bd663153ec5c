import { type Json, REASONING_SEAL, USAGE } from "@pawl/model-server";
import { tool } from "pawl";
import { expect } from "vitest";
import { type Cell, call, type Feature, THOUGHT } from "../cell.ts";

/** What each provider needs to get back with a call's result: a signature, or the reasoning itself. */
const RETURNED_REASONING: Record<string, string> = {
  "openai-responses": REASONING_SEAL,
  anthropic: REASONING_SEAL,
  gemini: REASONING_SEAL,
  bedrock: REASONING_SEAL,
  deepseek: THOUGHT,
  compatible: THOUGHT,
};

const NORMAL_ENDINGS = {
  chat: "stop",
  responses: "completed",
  anthropic: "end_turn",
  gemini: "STOP",
  bedrock: "end_turn",
  ollama: "stop",
};

/** These clients do not pass the id on, so Pawl never sees it. */
const dropsReplyId = ({ client: { name }, streamed }: Cell): boolean =>
  name === "ChatGoogleGenerativeAI" || (name === "ChatBedrockConverse" && streamed);

export function expectReasoningReturned({ client, wire }: Cell): void {
  const needed = RETURNED_REASONING[client.endpoint];
  if (needed) expect(wire).toContain(needed);
}

export const TOOL_LOOP: Feature[] = [
  {
    name: "two calls in one reply, with reasoning",
    async check(cell) {
      const agent = cell.agent();
      const toolCalls = [101, 202].map((cents) => ({ name: "pay", args: { cents } }));
      const { messages } = await cell.turn(agent, "Pay both", [{ text: "Paying.", toolCalls }, "Both are paid."]);
      expect(cell.paid).toEqual([101, 202]);
      expect(messages.map((message: Json) => message.type)).toEqual(["human", "ai", "tool", "tool", "ai"]);
      expect(messages[1].text).toBe("Paying.");
      expect(cell.wire).toMatch(/library.*Receipt 101.*Receipt 202|Receipt 101.*Receipt 202.*library/);
      expectReasoningReturned(cell);
      // ChatOllama always streams.
      expect(cell.lastRequest.streamed).toBe(cell.streamed || cell.client.endpoint === "ollama");
      await cell.goOn(agent);
    },
  },
  {
    name: "the provider's finish reason, reply id and usage",
    async check(cell) {
      const reply = (await cell.turn(cell.agent(), "Hello", ["Good day."])).messages.at(-1);
      expect(reply.response_metadata.raw_finish_reason).toBe(NORMAL_ENDINGS[cell.lastRequest.api]);
      expect(reply.response_metadata.id).toBe(dropsReplyId(cell) ? undefined : cell.lastRequest.replyId);
      expect(reply.usage_metadata).toMatchObject({ input_tokens: USAGE.input, output_tokens: USAGE.output });
    },
  },
  {
    name: "a tool without arguments that fails",
    async check(cell) {
      const jam = tool(() => Promise.reject(new Error("The printer is jammed")), { name: "print" });
      const agent = cell.agent({ tools: [jam] });
      await cell.turn(agent, "Print", [call("print"), "I could not."]);
      expect(cell.wire).toContain("The printer is jammed");
      await cell.goOn(agent);
    },
  },
  {
    name: "a call with malformed arguments, and one to a made-up tool",
    async check(cell) {
      const agent = cell.agent();
      const malformed = { toolCalls: [{ name: "pay", args: '{"cents": 4' }] };
      await cell.turn(agent, "Pay", [malformed, call("bank.pay now"), call("pay", { cents: 45 }), "Paid."]);
      expect(cell.paid).toEqual([45]);
      await cell.goOn(agent);
    },
  },
];
