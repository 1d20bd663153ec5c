import type * as Pawl from "pawl";
import { type Case, onBoth, type Program } from "../case.ts";
import { add, COUNTING, counting, nextReply } from "../counting.ts";
import { type Library, loadLangGraph, loadPawl } from "../library.ts";

const plain = (library: Library): Program =>
  counting(library, ({ model, tools }) => library.createReactAgent({ llm: model, tools }));

function withMiddleware(library: Library, { createAgent, createMiddleware }: typeof Pawl = library): Program {
  const middleware = ["a", "b", "c"].map((name) =>
    createMiddleware({
      name,
      wrapModelCall: (request, handler) => handler(request),
      wrapToolCall: (request, handler) => handler(request),
    }),
  );
  return counting(library, (parts) => createAgent({ ...parts, middleware }));
}

type SdkPrompt = { content: { text?: string; output?: { value: string } }[] }[];

/** The least that an AI SDK model can do to follow the script. */
async function doGenerate({ prompt }: { prompt: SdkPrompt }): Promise<object> {
  const last = prompt.at(-1)?.content[0];
  const { content: text, tool_calls: [call] = [] } = nextReply(Number(last?.output?.value ?? last?.text));
  const part = call && {
    type: "tool-call",
    toolCallId: call.id,
    toolName: call.name,
    input: JSON.stringify(call.args),
  };
  const finishReason = { unified: call ? "tool-calls" : "stop" };
  return {
    content: [part ?? { type: "text", text }],
    finishReason,
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  };
}

async function generateTextLoop(): Promise<Program> {
  // By computed names, so that the build leaves them as installed: the AI SDK does not load once it is rebuilt.
  const loaded = await Promise.all(["ai", "zod"].map((name) => import(name)));
  const [{ generateText, stepCountIs, tool }, z] = loaded as [typeof import("ai"), typeof import("zod")];
  const inputSchema = z.object({ a: z.number(), b: z.number() });
  const tools = { add: tool({ description: "Adds two numbers.", inputSchema, execute: add }) };
  const model = {
    specificationVersion: "v3",
    provider: "scripted",
    modelId: "scripted",
    supportedUrls: {},
    doGenerate,
  } as never;
  return async () => {
    const { response, text } = await generateText({ model, tools, prompt: "0", stopWhen: stepCountIs(25) });
    return [1 + response.messages.length, text];
  };
}

export const cases: Case[] = [
  { name: "agent", ...COUNTING, target: 25, sides: onBoth(plain) },
  {
    name: "agent/middleware",
    ...COUNTING,
    per: "tool turn; the peer is LangChain",
    target: 10,
    sides: {
      pawl: async () => withMiddleware(await loadPawl()),
      peer: async () => withMiddleware(await loadLangGraph(), (await import("langchain")) as unknown as typeof Pawl),
    },
  },
  {
    name: "agent/ai-sdk",
    ...COUNTING,
    per: "tool turn; the peer is the AI SDK",
    target: 3,
    sides: { pawl: async () => plain(await loadPawl()), peer: generateTextLoop },
  },
];
