import { afterEach, beforeEach, describe, expect, it } from "vitest";
import { ENDPOINTS, type EndpointName, type Json, type ModelServer, startModelServer } from "../index.ts";
import { CASES, type Cases } from "./broken-requests.fixture.ts";

let server: ModelServer;
beforeEach(async () => {
  server = await startModelServer(() => ({ reasoning: "Hm", text: "Done" }));
});
afterEach(() => server.close());

async function post(path: string, body: Json, headers = {}): Promise<{ status: number; reply: Json }> {
  const response = await fetch(server.origin + path, { method: "POST", body: JSON.stringify(body), headers });
  return { status: response.status, reply: await response.json() };
}

describe.each(Object.entries(ENDPOINTS).filter(([, { rules }]) => rules.length > 0))("%s", (endpoint, { rules }) => {
  it.each(rules.map((rule) => rule.name))("refuses a request unless %s", async (name) => {
    const { path, accepted, changes } = CASES[endpoint as EndpointName] as Cases;
    expect(await post(path, accepted)).toMatchObject({ status: 200 });
    const body = structuredClone(accepted);
    const otherPath = changes[name]?.(body);
    const { status, reply } = await post(String(otherPath).startsWith("/") ? String(otherPath) : path, body);
    expect(status).toBe(400);
    expect((reply.error ?? reply).message).toContain(`${name}: `);
  });
});

describe("a bound thinking block", () => {
  const hi = { role: "user", content: "Hi" };
  const first = { model: "claude-sonnet-5-5", system: "Be brief.", tools: [{ name: "pay" }], messages: [hi] };
  const dropBlock = { thinking: { type: "adaptive", block_binding: { prefix_mismatch_behavior: "drop_block" } } };
  const beta = { "anthropic-beta": "thinking-binding-controls-2026-08-01" };

  async function statusAfter({ opening = hi, ...changes }: Json, headers?: Json): Promise<number> {
    const { content } = (await post("/v1/messages", first)).reply;
    const messages = [opening, { role: "assistant", content }, hi];
    return (await post("/v1/messages", { ...first, messages, ...changes }, headers)).status;
  }

  it("is accepted after the same content in another spelling, with cache marks", async () => {
    const system = [{ text: "Be brief.", type: "text", cache_control: { type: "ephemeral" } }];
    expect(await statusAfter({ system, opening: { role: "user", content: [{ type: "text", text: "Hi" }] } })).toBe(200);
  });

  it.each([{ system: "Be kind." }, { tools: [] }, { opening: { role: "user", content: "Hello" } }])(
    "is refused after the change %j, unless the request has drop_block and its beta header",
    async (change) => {
      expect(await statusAfter(change)).toBe(400);
      expect(await statusAfter({ ...change, ...dropBlock })).toBe(400);
      expect(await statusAfter({ ...change, ...dropBlock }, beta)).toBe(200);
    },
  );
});

describe("a reference to an item of OpenAI's", () => {
  async function referToReply(store?: boolean): Promise<() => Promise<number>> {
    const { output } = (await post("/v1/responses", { model: "gpt-5", input: "Hi", store })).reply;
    const input = output.map(({ id }: Json) => ({ type: "item_reference", id }));
    return async () => (await post("/v1/responses", { model: "gpt-5", input })).status;
  }

  it("is accepted until the item expires", async () => {
    const refer = await referToReply();
    expect(await refer()).toBe(200);
    server.expireItems();
    expect(await refer()).toBe(400);
  });

  it("is refused when the reply was not stored", async () => {
    expect(await (await referToReply(false))()).toBe(400);
  });
});

it.each([
  ["/ollama/api/chat", { format: "json" }],
  ["/ollama/v1/chat/completions", { response_format: { type: "json_object" } }],
])("%s calls a tool only when the request has no format", async (path, format) => {
  server.script(() => ({ toolCalls: [{ name: "pay", args: {} }] }));
  const body = { model: "qwen3", stream: false, messages: [{ role: "user", content: "Pay" }] };
  expect(JSON.stringify(await post(path, body))).toContain('"pay"');
  expect(JSON.stringify(await post(path, { ...body, ...format }))).not.toContain('"pay"');
});
