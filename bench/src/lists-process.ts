// The server of `npm run bench:lists` and `bench:sleepers`, alone in this process. It sends its URL, and when asked, what it has used.
import { randomBytes } from "node:crypto";
import type { serve } from "pawl/server";
import { built, loadPawl } from "./library.ts";

const { Annotation, waitFor, StateGraph, MessagesAnnotation, START, createReactAgent, tool, scripted, z } =
  await loadPawl();
const server = (await built("server")) as { serve: typeof serve };

const page = tool(() => randomBytes(3_750_000).toString("base64"), { name: "page", schema: z.object({}) });

/** A scripted model that calls for eight pages of 5 MB, one after another. */
const model = scripted(({ length }) =>
  length < 16
    ? { content: "", tool_calls: [{ name: "page", args: {}, id: `call-${length}` }] }
    : { content: "Read all." },
);
const reader = createReactAgent({ model, tools: [page] });

const look = tool(() => "seen", { name: "look", schema: z.object({}) });

/** In each turn a scripted model calls one tool, and then answers. */
const agent = createReactAgent({
  tools: [look],
  model: scripted((messages) =>
    messages.at(-1)?.type === "tool"
      ? { content: "ok" }
      : { content: "", tool_calls: [{ name: "look", args: {}, id: `call-${messages.length}` }] },
  ),
});

const chat = new StateGraph(MessagesAnnotation)
  .addNode("reply", () => ({ messages: [{ role: "assistant", content: "ok" }] }))
  .addEdge(START, "reply")
  .compile();

const sleeper = new StateGraph(Annotation.Root({ until: Annotation<number>, lateMs: Annotation<number> }))
  .addNode("wait", ({ until }) =>
    waitFor("wake", { timeout: new Date(until) }).then(() => ({ lateMs: Date.now() - until })),
  )
  .addEdge(START, "wait")
  .compile();

const { url, close } = await server.serve({ graphs: { agent, chat, reader, sleeper }, db: process.argv[2], port: 0 });
process.on("message", () => process.send?.(process.resourceUsage()));
process.on("disconnect", () => close().then(() => process.exit()));
process.send?.(url);
