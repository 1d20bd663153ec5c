import assert from "node:assert/strict";
import { createReactAgent } from "pawl";
import { serve } from "pawl/server";
import { scriptedModel } from "pawl/testing";

const agent = createReactAgent({ model: scriptedModel(["Hello."]), tools: [] });
const server = await serve({ graphs: { agent }, db: ":memory:", port: 0 });
const response = await fetch(`${server.url}/runs/stream`, {
  method: "POST",
  headers: { "content-type": "application/json" },
  body: JSON.stringify({ assistant_id: "agent", input: { messages: "Hi" } }),
});
assert.match(await response.text(), /"content":"Hello\."/);
assert.match(await (await fetch(server.url)).text(), /^<!doctype html>/i);
await server.close();

console.log("The installed package served a run and the viewer.");
