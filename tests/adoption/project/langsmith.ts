// LANGSMITH_TRACING, which no code asks for, against a server on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

const runs = new Map<string, { name: string; parent_run_id?: string }>();
const server = createServer(async (request, response) => {
  const body = await text(request);
  if (request.url === "/runs/batch") for (const run of JSON.parse(body).post ?? []) runs.set(run.id, run);
  const info = { batch_ingest_config: { use_multipart_endpoint: false } };
  response.setHeader("content-type", "application/json").end(JSON.stringify(info));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const LANGSMITH_ENDPOINT = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
Object.assign(process.env, { LANGSMITH_ENDPOINT, LANGSMITH_TRACING: "true", LANGSMITH_API_KEY: "test" });

const { awaitAllCallbacks } = await import("@langchain/core/callbacks/promises");
const { createAgent } = await import("langchain");
const { weather } = await import("./support/middleware-cases.js");
const { observe, say } = await import("./support/observe.js");
const { inTurn, ScriptedModel } = await import("./support/scripted-model.js");

function pathOf(id: string | undefined): string {
  const run = runs.get(id ?? "");
  return run === undefined ? "" : `${pathOf(run.parent_run_id)}/${run.name}`;
}

await observe("an agent's runs reach LangSmith once each", async () => {
  const model = new ScriptedModel(inTurn([["weather", { city: "Oslo" }]], "It is sunny"));
  await createAgent({ model, tools: [weather] }).invoke(say("Weather?"));
  await awaitAllCallbacks();
  const paths = [...runs.keys()]
    .map(pathOf)
    .filter((path) => !/RunnableLambda|Branch<|ChannelWrite|__start__/.test(path));
  assert.ok(paths.includes("/LangGraph/tools/weather"));
  return paths.sort();
});

server.close();
server.closeAllConnections();
