import type { Tool } from "pawl";
import type { Program } from "./case.ts";
import type { Library, Script } from "./library.ts";

const TOOL_TURNS = 10;

/** What the cases share in which a scripted model counts to ten with a tool. */
export const COUNTING = {
  per: "tool turn of 10, scripted model",
  units: TOOL_TURNS,
  expected: [2 * TOOL_TURNS + 2, `The total is ${TOOL_TURNS}.`],
};

/** The tool's function. */
export const add = async ({ a, b }: { a: number; b: number }): Promise<string> => String(a + b);

/** Each call adds one to the last result, so the answer is right only if every tool call ran. */
export function nextReply(total: number): ReturnType<Script> {
  if (total === TOOL_TURNS) return { content: `The total is ${total}.` };
  return { content: "", tool_calls: [{ id: `call_${total}`, name: "add", args: { a: total, b: 1 } }] };
}

type Parts = { model: ReturnType<Library["scripted"]>; tools: Tool<never, string>[] };
type Agent = {
  invoke(input: { messages: { role: "user"; content: string }[] }): Promise<{ messages: { content: unknown }[] }>;
};

/** The program, on the agent that `build` makes. */
export function counting({ tool, scripted, z }: Library, build: (parts: Parts) => Agent): Program {
  const schema = z.object({ a: z.number(), b: z.number() });
  const model = scripted((messages) => nextReply(Number(messages.at(-1)?.content)));
  const agent = build({ model, tools: [tool(add, { name: "add", description: "Adds two numbers.", schema })] });
  return async () => {
    const { messages } = await agent.invoke({ messages: [{ role: "user", content: "0" }] });
    return [messages.length, messages.at(-1)?.content];
  };
}
