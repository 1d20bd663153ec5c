import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { ChatOpenAI } from "@langchain/openai";
import { type Json, startModelServer } from "@pawl/model-server";
import {
  createAgent,
  createMiddleware,
  HumanMessage,
  humanInTheLoopMiddleware,
  MemorySaver,
  modelFallbackMiddleware,
  modelRetryMiddleware,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { afterAll, describe, expect, test } from "vitest";
import { answers, decide, hi, look, thread } from "./desk.ts";

const server = await startModelServer();
afterAll(() => server.close());
const connection = { baseURL: server.baseURL, apiKey: "test" };

describe("a tool that the provider defines", () => {
  const anthropic = createAnthropic(connection);
  const model = anthropic("claude-sonnet-4-5");
  const bash = (needsApproval = false) =>
    anthropic.tools.bash_20250124({ execute: async ({ command }) => `ran ${command}`, needsApproval });
  const search = anthropic.tools.webSearch_20250305({ maxUses: 1 });

  test.each([
    ["a list", () => [bash(), search, look]],
    ["a record", () => ({ bash: bash(), web_search: search })],
  ])("is declared as the provider's and runs its execute, from %s", async (_, tools) => {
    server.script([{ toolCalls: [{ name: "bash", args: { command: "ls" } }] }, "Ok"]);
    const { messages } = await createAgent({ model, tools: tools() as never, toolSearch: true }).invoke(hi);
    expect(server.requests[0]?.body.tools.slice(0, 2)).toMatchObject([
      { type: "bash_20250124" },
      { type: "web_search_20250305", max_uses: 1 },
    ]);
    expect(answers(messages)).toEqual(["ran ls"]);
  });

  test("keeps its needsApproval", async () => {
    server.script([{ toolCalls: [{ name: "bash", args: { command: "rm" } }] }, "Ok"]);
    const agent = createAgent({ model, tools: [bash(true)] as never, checkpointer: new MemorySaver() });
    expect(answers((await agent.invoke(hi, thread)).messages)).toEqual([]);
    expect(answers((await agent.invoke(decide({ type: "approve" }), thread)).messages)).toEqual(["ran rm"]);
  });
});

const REQUEST = { type: "mcp_approval_request", id: "mcpr_1", server_label: "shop", name: "buy", arguments: '{"n":2}' };
const BOUGHT = {
  ...REQUEST,
  type: "mcp_call",
  id: "mcp_1",
  approval_request_id: "mcpr_1",
  status: "completed",
  output: "order 77",
};
const SAID = {
  type: "message",
  id: "msg_1",
  role: "assistant",
  content: [{ type: "output_text", text: "Ok", annotations: [] }],
};

/** A scripted Responses API that asks for approval first, and makes the hosted call when it is approved. */
function hostedShop(failures: number[] = []) {
  const bodies: Json[] = [];
  async function fetch(_url: unknown, init: Json): Promise<Response> {
    const body = JSON.parse(init.body);
    const approved = body.input.some(({ approve }: Json) => approve);
    const output = bodies.push(body) === 1 ? [REQUEST] : approved ? [BOUGHT, SAID] : [SAID];
    const status = approved ? failures.shift() : undefined;
    if (status) return Response.json({ error: { message: "Busy" } }, { status, headers: { "retry-after": "0" } });
    const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
    const response = {
      id: "resp_1",
      object: "response",
      created_at: 1,
      model: "gpt-5",
      status: "completed",
      output,
      usage,
    };
    if (!body.stream) return Response.json(response);
    const events = [
      { type: "response.created", response: { ...response, output: [] } },
      ...output.flatMap((item, output_index) => [
        { type: "response.output_item.added", output_index, item },
        ...(item === SAID
          ? [{ type: "response.output_text.delta", item_id: item.id, content_index: 0, delta: "Ok" }]
          : []),
        { type: "response.output_item.done", output_index, item: { status: "completed", ...item } },
      ]),
      { type: "response.completed", response },
    ];
    const text = events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
    return new Response(text, { headers: { "content-type": "text/event-stream" } });
  }
  return {
    bodies,
    fetch,
    answered: () => bodies.at(-1).input.filter(({ type }: Json) => type === "mcp_approval_response"),
  };
}

const hosted = (server_label: string) => ({ type: "mcp", server_label, server_url: `${server.origin}/mcp` });
const throughAiSdk = (fetch: Json) => createOpenAI({ ...connection, fetch })("gpt-5");
const throughLangChain = (fetch: Json) =>
  new ChatOpenAI({ model: "gpt-5", apiKey: "test", maxRetries: 0, configuration: { ...connection, fetch } });

describe.each([
  { name: "the AI SDK", make: throughAiSdk, streamMode: "values" },
  { name: "the AI SDK, streamed", make: throughAiSdk, streamMode: "messages" },
  { name: "ChatOpenAI", make: throughLangChain, streamMode: "values" },
  { name: "ChatOpenAI, streamed", make: throughLangChain, streamMode: "messages" },
] as const)("a hosted MCP server through $name", ({ make, streamMode }) => {
  async function paused(options = {}, failures: number[] = []) {
    const shop = hostedShop(failures);
    const checkpointer = new MemorySaver();
    // A new agent for each run, as after a restart.
    async function run(input: Json, changes = {}) {
      const tools = [hosted("bank"), hosted("shop")];
      const agent = createAgent({ model: make(shop.fetch), tools, checkpointer, ...options, ...changes });
      for await (const _ of await agent.stream(input, { ...thread, streamMode }));
      return agent.getState(thread);
    }
    return { ...shop, run, state: await run(hi) };
  }

  test("asks a person, passes the approval on once, and later needs nothing that OpenAI stores", async () => {
    const { state, run, answered, bodies } = await paused();
    expect(bodies[0].tools[1].require_approval ?? "always").toBe("always");
    expect(state.tasks[0]?.interrupts[0]?.value).toMatchObject({
      actionRequests: [{ name: "mcp_shop", args: { tool: "buy", arguments: { n: 2 } } }],
      reviewConfigs: [{ allowedDecisions: ["approve", "reject"] }],
    });
    expect((await run(decide({ type: "approve" }))).values.messages.at(-1)?.text).toBe("Ok");
    expect(answered()).toEqual([{ type: "mcp_approval_response", approval_request_id: "mcpr_1", approve: true }]);
    await run({ messages: "Thanks" });
    expect(JSON.stringify(bodies.at(-1).input)).toContain("order 77");
    expect(JSON.stringify(bodies.at(-1).input)).not.toMatch(/item_reference|mcp_approval|approval_request_id/);
  });

  test("passes a rejection on", async () => {
    const { run, answered, bodies } = await paused();
    await run(decide({ type: "reject", message: "Too dear" }));
    expect(answered()).toMatchObject([{ approve: false }]);
    expect(JSON.stringify(bodies.at(-1).input)).toContain("Too dear");
  });

  test("offers no edit, whatever the review allows", async () => {
    const { state } = await paused({ middleware: [humanInTheLoopMiddleware({ interruptOn: { mcp_shop: true } })] });
    expect(state.tasks[0]?.interrupts[0]?.value).toMatchObject({
      reviewConfigs: [{ allowedDecisions: ["approve", "reject", "respond"] }],
    });
  });

  test("passes the approval on behind a reminder that middleware adds", async () => {
    const reminder = createMiddleware({
      name: "reminder",
      wrapModelCall: (request, handler) =>
        handler({ ...request, messages: [...request.messages, new HumanMessage("Be brief")] }),
    });
    const { run, answered } = await paused({ middleware: [reminder] });
    await run(decide({ type: "approve" }));
    expect(answered()).toMatchObject([{ approve: true }]);
  });

  test.each([
    ["retry", () => modelRetryMiddleware({ initialDelayMs: 1 })],
    ["fallback", () => modelFallbackMiddleware(scriptedModel(["Bought"]))],
  ])("stops after an error that may have followed the call, despite a %s", async (_, middleware) => {
    const { run, answered, bodies } = await paused({ middleware: [middleware()] }, [500]);
    await expect(run(decide({ type: "approve" }))).rejects.toThrow("may have made the approved call");
    expect(bodies).toHaveLength(2);
    await run({ messages: "Hello?" });
    expect(answered()).toEqual([]);
    expect(JSON.stringify(bodies.at(-1).input)).toContain("not known to have been made");
  });

  test("tells another provider what the server answered", async () => {
    const { run } = await paused();
    await run(decide({ type: "approve" }));
    server.script(["Yes"]);
    await run({ messages: "Did it work?" }, { model: createAnthropic(connection)("claude-sonnet-4-5"), tools: [] });
    expect(JSON.stringify(server.requests[0]?.body.messages)).toContain("order 77");
  });

  test("approves nothing when the person says something else", async () => {
    const { run, answered } = await paused();
    expect((await run({ messages: "Never mind" })).values.messages.at(-1)?.text).toBe("Ok");
    expect(answered()).toEqual([]);
  });
});

test("an approval is sent again after a rate limit, but not after an error that may have followed the call", async () => {
  const shop = hostedShop([429, 500]);
  const agent = createAgent({
    model: throughAiSdk(shop.fetch),
    tools: [hosted("shop")],
    checkpointer: new MemorySaver(),
  });
  await agent.invoke(hi, thread);
  await expect(agent.invoke(decide({ type: "approve" }), thread)).rejects.toThrow("may have made the approved call");
  expect(shop.bodies).toHaveLength(3);
});

test("a rule that the AI SDK would turn into never asking still asks", async () => {
  const shop = hostedShop();
  const tools = [{ ...hosted("shop"), require_approval: { always: { tool_names: ["buy"] } } }];
  await createAgent({ model: throughAiSdk(shop.fetch), tools, checkpointer: new MemorySaver() }).invoke(hi, thread);
  expect(shop.bodies[0].tools[0].require_approval).toBe("always");
});
