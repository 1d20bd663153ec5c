import { ENDPOINTS, type EndpointName, USAGE } from "@pawl/model-server";
import { ContextOverflowError, largeResultMiddleware, ModelCallError, summarizationMiddleware, tool } from "pawl";
import { expect } from "vitest";
import { z } from "zod";
import { type Cell, call, type Feature, THREAD } from "../cell.ts";

const OLLAMA = [
  "the input length exceeds the context length",
  "prompt too long; exceeded max context length by 412 tokens",
];

/** What each provider says of an overflow, from its clients' sources and from public reports. */
const OVERFLOWS: Record<EndpointName, string[]> = {
  "openai-chat": [
    "This model's maximum context length is 128000 tokens. However, your messages resulted in 130512 tokens. Please reduce the length of the messages.",
    "Input tokens exceed the configured limit of 272000 tokens. Your messages resulted in 281532 tokens.",
  ],
  "openai-responses": ["Your input exceeds the context window of this model. Please adjust your input and try again."],
  anthropic: [
    "prompt is too long: 213462 tokens > 200000 maximum",
    "input length and `max_tokens` exceed context limit: 178959 + 64000 > 200000, decrease input length or `max_tokens` and try again",
  ],
  gemini: ["The input token count (1196265) exceeds the maximum number of tokens allowed (1048575)."],
  mistral: ["Prompt contains 66385 tokens, too large for model with 32768 maximum context length"],
  groq: ["Please reduce the length of the messages or completion."],
  xai: ["This model's maximum prompt length is 131072 but the request contains 537812 tokens."],
  deepseek: [
    "This model's maximum context length is 131072 tokens. However, you requested 131134 tokens (122942 in the messages, 8192 in the completion).",
  ],
  bedrock: ["Input is too long for requested model."],
  compatible: [
    "Your request exceeded model token limit: 262144 (requested: 270113)",
    "the request exceeds the available context size, try increasing it",
    "The input (140201 tokens) is longer than the model's context length (131072 tokens).",
    "Input length (160062 tokens) exceeds the maximum allowed length (59862 tokens).",
  ],
  ollama: OLLAMA,
  "ollama-chat": OLLAMA,
};

const overflowsOf = ({ client }: Cell) =>
  OVERFLOWS[client.endpoint].map((errorMessage) => ({ status: 400, errorMessage }));

const failureOf = (run: Promise<unknown>): Promise<unknown> => run.then(() => "no failure").catch((error) => error);

const usageOf = async (agent: { getUsage(config: object): Promise<{ total: object }> }) =>
  (await agent.getUsage(THREAD)).total;

export const BUDGETS: Feature[] = [
  {
    name: "tokens are counted under the model's id",
    async check(cell) {
      const agent = cell.agent();
      await cell.turn(agent, "Pay", [call("pay", { cents: 45 }), "Paid."]);
      const counts = { calls: 2, unreported_calls: 0, input_tokens: 2 * USAGE.input, output_tokens: 2 * USAGE.output };
      expect((await agent.getUsage(THREAD)).models).toEqual({ [cell.model.modelId]: expect.objectContaining(counts) });
    },
  },
  {
    name: "a reply that failed is counted",
    appliesTo: (client) => "error" in ENDPOINTS[client.endpoint].endings,
    async check(cell) {
      const agent = cell.agent({ model: cell.model.withConfig({ maxRetries: 0 }) });
      await expect(cell.run(agent, "Hello", [{ text: "Go", finish: cell.endings.error }])).rejects.toThrow();
      // These clients throw without the reply's figures.
      const { name, endpoint } = cell.client;
      const dropsFigures =
        name === "ChatOpenAI, Responses" ||
        (cell.streamed && (name === "ChatGoogleGenerativeAI" || /responses|xai/.test(endpoint)));
      const known = dropsFigures ? { unreported_calls: 1 } : { unreported_calls: 0, input_tokens: USAGE.input };
      expect(await usageOf(agent)).toMatchObject({ calls: 1, ...known });
    },
  },
  {
    name: "an overflow is recognised, and a rate limit is none",
    async check(cell) {
      const agent = cell.agent({ model: cell.model.withConfig({ maxRetries: 0 }) });
      for (const overflow of overflowsOf(cell)) {
        const error = await failureOf(cell.run(agent, "Hello", [overflow]));
        expect(error).toBeInstanceOf(ContextOverflowError);
        expect(error).toBeInstanceOf(ModelCallError);
        expect(error).toMatchObject({
          status: 400,
          retryable: false,
          message: expect.stringContaining(overflow.errorMessage),
        });
      }
      const errorMessage =
        "Request too large on tokens per minute (TPM): Limit 6000, please reduce the length of the messages";
      for (const other of [{ status: 413, errorMessage }, { status: 400 }]) {
        const error = await failureOf(cell.run(agent, "Hello", [other]));
        expect(error).toBeInstanceOf(Error);
        expect(error).not.toBeInstanceOf(ContextOverflowError);
      }
      expect(await usageOf(agent)).toMatchObject({ calls: 0 });
    },
  },
  {
    name: "an overflow inside a stream is recognised",
    appliesTo: (client) =>
      ["openai-responses", "anthropic", "bedrock", "compatible", "ollama"].includes(client.endpoint),
    onlyStreamed: true,
    async check(cell) {
      const errorMessage = overflowsOf(cell)[0]?.errorMessage;
      const error = await failureOf(cell.run(cell.agent(), "Hello", [{ streamError: 400, errorMessage }]));
      expect(error).toBeInstanceOf(ContextOverflowError);
    },
  },
  {
    name: "an overflow is retried after a summary",
    async check(cell) {
      const agent = cell.agent({
        middleware: [summarizationMiddleware({ model: cell.model, trigger: { messages: 99 } })],
      });
      await cell.turn(agent, "Pay the old fee", [call("pay", { cents: 45 }), "Paid."]);
      await cell.turn(agent, "Thanks", [...overflowsOf(cell).slice(0, 1), "A fee was paid.", "Welcome."]);
      expect(cell.wire).toContain("A fee was paid.");
      expect(cell.wire).not.toContain("Pay the old fee");
      await cell.goOn(agent);
    },
  },
  {
    name: "a large result is shortened, and can be read",
    async check(cell) {
      const text = `${"start ".repeat(200)}NEEDLE${" end".repeat(300)}`;
      const log = tool(() => text, { name: "log", description: "Gets the log.", schema: z.object({}) });
      const agent = cell.agent({ tools: [log], middleware: [largeResultMiddleware({ maxChars: 500 })] });
      const read = () => {
        expect(cell.wire).not.toContain("NEEDLE");
        return call("read_tool_result", { id: /with id \W+(\w+)/.exec(cell.wire)?.[1], offset: 1100 });
      };
      const { messages } = await cell.turn(agent, "Look", [call("log"), read, "Found."]);
      expect(cell.wire).toContain("NEEDLE");
      expect(messages[2].text).toBe(text);
    },
  },
  {
    name: "a thread goes on after a partial reply",
    onlyStreamed: true,
    async check(cell) {
      const agent = cell.agent();
      await cell.turn(agent, "Pay", [call("pay", { cents: 45 }), "Paid."]);
      await cell.cancel(agent, "Again", { text: "I will now ", ...call("pay", { cents: 1 }) });
      expect(await usageOf(agent)).toMatchObject({ calls: 3, unreported_calls: 1 });
      const { messages } = await cell.goOn(agent);
      expect(cell.wire).toContain("I will now");
      expect(messages[5]).toMatchObject({ content: "I will now ", response_metadata: { partial: true } });
      expect(cell.paid).toEqual([45]);
    },
  },
];
