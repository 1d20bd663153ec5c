// The server of the `server` cases, alone in this process. It sends its URL, and when asked, what it has used.
import type { serve } from "pawl/server";
import { loadPawl } from "./library.ts";

const [db, answer = "", runs] = process.argv.slice(2);
const { createReactAgent, tool, z, scripted } = await loadPawl();
const built: { serve: typeof serve } = await import(new URL("../../dist/server.js", import.meta.url).href);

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

const { url } = await built.serve({ graphs: { agent: createReactAgent({ model, tools: [meet] }) }, db, port: 0 });
process.on("message", () => process.send?.(process.resourceUsage()));
process.on("disconnect", () => process.exit());
process.send?.(url);
