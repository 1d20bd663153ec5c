// The agent of the `server` case, on the library that this process's arguments name. Its model is scripted.
import { loadLangGraph, loadPawl } from "./library.ts";

const [side, , answer = "", runs] = process.argv.slice(2);
const { createReactAgent, tool, z, scripted } = await (side === "pawl" ? loadPawl() : loadLangGraph());

const waiting: (() => void)[] = [];

/** Returns only once every run is in it, so the runs are certain to be executing at once. */
const meet = tool(
  () =>
    new Promise<void>((resolve) => {
      if (waiting.push(resolve) === Number(runs)) for (const release of waiting) release();
    }).then(() => "met"),
  { name: "meet", schema: z.object({}) },
);

const model = scripted((messages) =>
  messages.length === 1 ? { content: "", tool_calls: [{ name: "meet", args: {}, id: "call" }] } : { content: answer },
);

export const agent = createReactAgent({ llm: model, tools: [meet] });
