import { type Case, onBoth, type Program } from "../case.ts";
import type { Library } from "../library.ts";

const TOOL_TURNS = 10;

function agent({ createReactAgent, tool, scripted, z }: Library): Program {
  const add = tool(async ({ a, b }) => String(a + b), {
    name: "add",
    description: "Adds two numbers.",
    schema: z.object({ a: z.number(), b: z.number() }),
  });
  // Each call adds one to the last result, so the answer is right only if every tool call ran.
  const llm = scripted((messages) => {
    const total = Number(messages.at(-1)?.content);
    if (total === TOOL_TURNS) return { content: `The total is ${total}.` };
    return { content: "", tool_calls: [{ id: `call_${total}`, name: "add", args: { a: total, b: 1 } }] };
  });
  const graph = createReactAgent({ llm, tools: [add] });
  return async () => {
    const { messages } = await graph.invoke({ messages: [{ role: "user", content: "0" }] });
    return [messages.length, messages.at(-1)?.content];
  };
}

export const cases: Case[] = [
  {
    name: "agent",
    per: "tool turn of 10, scripted model",
    units: TOOL_TURNS,
    expected: [2 * TOOL_TURNS + 2, `The total is ${TOOL_TURNS}.`],
    target: 10,
    sides: onBoth(agent),
  },
];
