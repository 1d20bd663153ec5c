// `pawl serve` on an adopted project's langgraph.json, through LangGraph's SDK.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Client } from "@langchain/langgraph-sdk";
import { collect, onPawl, say } from "./support/observe.js";

await onPawl("a deep agent is served, with its approval", async () => {
  writeFileSync("langgraph.json", JSON.stringify({ graphs: { agent: "./support/served-agent.ts:agent" } }));
  const args = ["node_modules/pawl/dist/cli.js", "serve", "--port", "0", "--log-level", "error"];
  const server = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit");
  try {
    let apiUrl: string | undefined;
    for await (const line of createInterface(server.stdout)) {
      apiUrl = /http:\/\/127\.0\.0\.1:\d+/.exec(line)?.[0];
      if (apiUrl !== undefined) break;
    }
    assert.ok(apiUrl);
    const { threads, runs } = new Client<{ messages: { type: string }[]; files: object }>({ apiUrl });
    const { thread_id } = await threads.create();
    await runs.wait(thread_id, "agent", { input: say("Write") });
    const command = { resume: { decisions: [{ type: "approve" }] } };
    const chunks = await collect(runs.stream(thread_id, "agent", { command, streamMode: "messages-tuple" }));
    const texts = chunks.flatMap(({ event, data }) =>
      event === "messages" && data[0].type !== "tool" ? String(data[0].content) : [],
    );
    assert.deepEqual(texts, ["It", " is", " written"]);
    const { messages, files } = (await threads.getState(thread_id)).values;
    assert.deepEqual(
      [messages.map(({ type }) => type), Object.keys(files)],
      [["human", "ai", "tool", "ai"], ["/a.txt"]],
    );
    assert.doesNotMatch(JSON.stringify([chunks, messages]), /"lc(_kwargs)?":/);
  } finally {
    server.kill();
    await ended;
    rmSync(".pawl", { recursive: true, force: true });
  }
});
