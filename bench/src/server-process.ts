// A server of the `server` case, alone in this process. It sends its URL, and when asked, what it has used.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { serve } from "pawl/server";
import { built } from "./library.ts";

const [side, folder = "", , runs] = process.argv.slice(2);

async function startPawl(): Promise<string> {
  const [server, { agent }] = await Promise.all([built("server"), import("./server-agent.ts")]);
  const options = { graphs: { agent }, db: join(folder, "server.db"), port: 0 };
  return (await (server as { serve: typeof serve }).serve(options)).url;
}

/** The server of `langgraphjs dev`, with a worker for each run, and neither logs nor tracing. */
async function startLangGraph(): Promise<string> {
  Object.assign(process.env, { LOG_LEVEL: "error", LANGSMITH_TRACING: "false", LANGGRAPH_CLI_NO_ANALYTICS: "1" });
  const { startServer } = await import("@langchain/langgraph-api/server");
  const graphs = { agent: `${fileURLToPath(new URL("server-agent.js", import.meta.url))}:agent` };
  const { host } = await startServer({ host: "127.0.0.1", port: 0, nWorkers: Number(runs), cwd: folder, graphs });
  return `http://${host}`;
}

const url = await (side === "pawl" ? startPawl() : startLangGraph());
process.on("message", () => process.send?.(process.resourceUsage()));
process.on("disconnect", () => process.exit());
process.send?.(url);
