import { type Case, onBoth, type Program } from "../case.ts";
import type { Library } from "../library.ts";

const WORDS = Array.from({ length: 2000 }, (_, index) => `word${index} `);
const TEXT = WORDS.join("");

/** How many chunks had text, and all of that text. */
async function gather<Chunk>(stream: AsyncIterable<Chunk>, textOf: (chunk: Chunk) => unknown): Promise<unknown> {
  const pieces: unknown[] = [];
  for await (const chunk of stream) pieces.push(textOf(chunk));
  return [pieces.filter(Boolean).length, pieces.join("")];
}

function tokens({ StateGraph, MessagesAnnotation, START, scripted }: Library): Program {
  const model = scripted(() => ({ content: TEXT }));
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("answer", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addEdge(START, "answer")
    .compile();
  return async () =>
    gather(await graph.stream({ messages: ["Speak."] }, { streamMode: "messages" }), ([chunk]) => chunk.content);
}

function custom({ StateGraph, StateSchema, START, z }: Library): Program {
  const graph = new StateGraph(new StateSchema({ done: z.boolean() }))
    .addNode("write", (_, { writer }) => {
      for (const word of WORDS) writer({ word });
      return { done: true };
    })
    .addEdge(START, "write")
    .compile();
  return async () => gather(await graph.stream({ done: false }, { streamMode: "custom" }), ({ word }) => word);
}

const common = { units: WORDS.length, expected: [WORDS.length, TEXT] };

export const cases: Case[] = [
  { ...common, name: "stream/messages", per: "token of 2,000, scripted model", sides: onBoth(tokens) },
  { ...common, name: "stream/custom", per: "written chunk of 2,000", sides: onBoth(custom) },
];
