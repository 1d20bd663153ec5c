import type * as Pawl from "pawl";
import { type Case, onBoth, type Program, type Side } from "../case.ts";
import { ADD, COUNTING, counting, countingModel } from "../counting.ts";
import { largePeer, needsLargePeers } from "../large-peers.ts";
import { type Library, loadLangGraph, loadPawl } from "../library.ts";

const plain = (library: Library): Program =>
  counting(library, ({ model, tools }) => library.createReactAgent({ llm: model, tools }));

/** Each run has a new thread, which is deleted after it. */
const saved = (library: Library): Program =>
  counting(library, ({ model, tools }) => {
    const checkpointer = new library.MemorySaver();
    const agent = library.createReactAgent({ llm: model, tools, checkpointer });
    const config = { configurable: { thread_id: "count" }, durability: "sync" as const };
    return { invoke: (input) => agent.invoke(input, config).finally(() => checkpointer.deleteThread("count")) };
  });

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

async function generateTextLoop(): Promise<Program> {
  // By computed names, so that the build leaves them as installed: the AI SDK does not load once it is rebuilt.
  const loaded = await Promise.all(["ai", "zod"].map((name) => import(name)));
  const [{ generateText, stepCountIs, tool }, z] = loaded as [typeof import("ai"), typeof import("zod")];
  const inputSchema = z.object({ a: z.number(), b: z.number() });
  const tools = { [ADD.name]: tool({ description: ADD.description, inputSchema, execute: ADD.execute }) };
  const options = { model: countingModel as never, tools, stopWhen: stepCountIs(25), telemetry: { isEnabled: false } };
  return async () => {
    const { steps, text } = await generateText({ ...options, prompt: "0" });
    return [steps.flatMap((step) => step.toolResults).length, text];
  };
}

const against = (name: string, label: string, peer: Side, needs?: Case["needs"]): Case => ({
  ...COUNTING,
  name: `agent/${name}`,
  per: `tool turn; the peer is ${label}`,
  needs,
  sides: { pawl: async () => plain(await loadPawl()), peer },
});

export const cases: Case[] = [
  { name: "agent", ...COUNTING, sides: onBoth(plain) },
  { name: "agent/memory", ...COUNTING, per: "tool turn, with MemorySaver", sides: onBoth(saved) },
  {
    name: "agent/middleware",
    ...COUNTING,
    per: "tool turn; the peer is LangChain",
    sides: {
      pawl: async () => withMiddleware(await loadPawl()),
      peer: async () => withMiddleware(await loadLangGraph(), (await import("langchain")) as unknown as typeof Pawl),
    },
  },
  against("ai-sdk", "the AI SDK", generateTextLoop),
  against("openai", "OpenAI Agents", largePeer("openai-agents.js"), needsLargePeers),
  against("mastra", "Mastra", largePeer("mastra.js"), needsLargePeers),
];
