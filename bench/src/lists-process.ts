// The server of `npm run bench:lists`, alone in this process. It sends its URL, and when asked, what it has used.
import type * as pawl from "pawl";
import type { serve } from "pawl/server";

const built = (name: string) => import(new URL(`../../dist/${name}.js`, import.meta.url).href);
const { StateGraph, MessagesAnnotation, START }: typeof pawl = await built("index");
const server: { serve: typeof serve } = await built("server");

const chat = new StateGraph(MessagesAnnotation)
  .addNode("reply", () => ({ messages: [{ role: "assistant", content: "ok" }] }))
  .addEdge(START, "reply")
  .compile();

const { url, close } = await server.serve({ graphs: { chat }, db: process.argv[2], port: 0 });
process.on("message", () => process.send?.(process.resourceUsage()));
process.on("disconnect", () => close().then(() => process.exit()));
process.send?.(url);
