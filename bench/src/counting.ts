import type { Tool } from "pawl";
import type { Program } from "./case.ts";
import type { Library } from "./library.ts";

const TOOL_TURNS = 10;

/** What the cases share in which a scripted model counts to ten with a tool. A run gives its tool results' count and its answer. */
export const COUNTING = {
  per: "tool turn of 10",
  units: TOOL_TURNS,
  expected: [TOOL_TURNS, `The total is ${TOOL_TURNS}.`],
};

/** The tool, apart from its schema. */
export const ADD = {
  name: "add",
  description: "Adds two numbers.",
  execute: async ({ a, b }: { a: number; b: number }): Promise<string> => String(a + b),
};

/** A part of a message in the AI SDK's provider specification. */
export interface ProviderPart {
  type: string;
  text?: string;
  toolCallId?: string;
  toolName?: string;
  input?: unknown;
  output?: { type: string; value: string };
}

type ProviderCall = { prompt: { role: string; content: string | ProviderPart[] }[]; tools?: { name: string }[] };

/** Each call adds one to the last result, so the answer is right only if every tool call ran. */
function nextPart({ prompt, tools }: ProviderCall): ProviderPart {
  const last = prompt.at(-1)?.content[0] as ProviderPart;
  const total = Number(last.output?.value ?? last.text);
  if (total === TOOL_TURNS) return { type: "text", text: `The total is ${total}.` };
  const input = JSON.stringify({ a: total, b: 1 });
  return { type: "tool-call", toolCallId: `call_${total}`, toolName: tools?.[0]?.name, input };
}

/** A scripted AI SDK provider model, which makes no request. It has OpenAI's name, so that each side prepares as it does for OpenAI. */
export const countingModel = {
  specificationVersion: "v4",
  provider: "openai.chat",
  modelId: "gpt-4.1",
  supportedUrls: {},
  async doGenerate(call: ProviderCall) {
    const part = nextPart(call);
    const [unified, raw] = part.type === "text" ? ["stop", "stop"] : ["tool-calls", "tool_calls"];
    const input = 20 * call.prompt.length;
    return {
      content: [part],
      finishReason: { unified, raw },
      usage: {
        inputTokens: { total: input, noCache: input, cacheRead: 0 },
        outputTokens: { total: 10, text: 10, reasoning: 0 },
      },
      warnings: [],
    };
  },
  doStream: (): Promise<never> => Promise.reject(new Error("The counting model does not stream.")),
};

type Parts = { model: ReturnType<Library["fromProvider"]>; tools: Tool<never, string>[] };
type Message = { type: string; content: unknown };
type Agent = { invoke(input: { messages: { role: "user"; content: string }[] }): Promise<{ messages: Message[] }> };

/** The program, on the agent that `build` makes. */
export function counting({ tool, fromProvider, z }: Library, build: (parts: Parts) => Agent): Program {
  const { execute, ...named } = ADD;
  const schema = z.object({ a: z.number(), b: z.number() });
  const agent = build({ model: fromProvider(countingModel), tools: [tool(execute, { ...named, schema })] });
  return async () => {
    const { messages } = await agent.invoke({ messages: [{ role: "user", content: "0" }] });
    return [messages.filter(({ type }) => type === "tool").length, messages.at(-1)?.content];
  };
}
