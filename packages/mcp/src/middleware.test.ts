import { McpServer } from "@modelcontextprotocol/server";
import { createAgent, createMiddleware, humanInTheLoopMiddleware } from "@pawl/agent";
import { setClock, systemClock } from "@pawl/base";
import { Command } from "@pawl/graph";
import { scriptedModel } from "@pawl/models";
import { MemorySaver } from "@pawl/savers";
import { tool } from "@pawl/tools";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { connect } from "./fixtures/connection.ts";
import { serveOverHttp } from "./fixtures/http-server.ts";
import type { Era } from "./fixtures/servers.ts";
import { say } from "./fixtures/shop.mjs";

vi.setConfig({ testTimeout: 60_000 });

/** A server whose tools are `names`, each of which answers with `label` and its name. */
async function changingServer(era: Era, label: string, names: string[]) {
  const tools = { names, description: "first" };
  const http = await serveOverHttp(era, () => {
    const server = new McpServer({ name: label, version: "1" }, { capabilities: { tools: { listChanged: true } } });
    server.server.setRequestHandler("tools/list", () => ({
      tools: tools.names.map((name) => ({ name, description: tools.description, inputSchema: { type: "object" } })),
    }));
    server.server.setRequestHandler("tools/call", ({ params }) => say(`${label} ${params.name}`));
    return server;
  });
  return { http, tools, url: http.url };
}

const calling = (name: string) => scriptedModel([{ tool_calls: [{ name, args: {} }] }, "done"]);

/** The tools that an agent with these options offers its model now. */
async function offered(options: object) {
  const model = scriptedModel(["done"]);
  await createAgent({ model, ...options }).invoke({ messages: "go" });
  return model.calls[0].tools;
}
const namesOffered = async (options: object) => (await offered(options)).map(({ name }) => name);

/** Stops the clock at that time, so that a slow machine cannot age a list. */
function setTime(ms: number): void {
  setClock({ ...systemClock, now: () => ms });
  onTestFinished(() => setClock(systemClock));
}

beforeEach(() => setTime(0));

describe.each(["2025", "2026"] as const)("in the protocol of %s", (era) => {
  test("a running agent gets the tools that a server announces, and loses those that it removes", async () => {
    const { http, tools, url } = await changingServer(era, "a", ["login", "help"]);
    const mcp = await connect({ a: { url } });
    const model = scriptedModel(async (messages) => {
      if (messages.length === 3) return { tool_calls: [{ name: "orders", args: {} }] };
      if (messages.length > 3) return "done";
      Object.assign(tools, { names: ["help", "orders"], description: "second" });
      const announced = () => {
        http.announceToolChange();
        return namesOffered({ middleware: [mcp.middleware()] });
      };
      await expect.poll(announced, { timeout: 30_000 }).toContain("orders");
      return { tool_calls: [{ name: "help", args: {} }] };
    });
    const { messages } = await createAgent({ model, tools: mcp.tools, middleware: [mcp.middleware()] }).invoke({
      messages: "go",
    });
    expect(model.calls[0].tools).toMatchObject([{ name: "login" }, { name: "help", description: "first" }]);
    expect(model.calls[1].tools).toMatchObject([{ name: "help", description: "second" }, { name: "orders" }]);
    expect(messages[4]).toMatchObject({ content: "a orders", status: "success" });
  });

  test("without an announcement the list is asked for once a minute", async () => {
    const { tools, url } = await changingServer(era, "a", ["old"]);
    const middleware = [(await connect({ a: { url } })).middleware()];
    tools.names = ["new"];
    expect(await namesOffered({ middleware })).toEqual(["old"]);
    setTime(60_000);
    expect(await namesOffered({ middleware })).toEqual(["new"]);
  });
});

test("a new tool does not take or change the name of one that needs approval", async () => {
  const [a, b] = [await changingServer("2026", "a", ["wipe"]), await changingServer("2026", "b", [])];
  const mcp = await connect({ a: { url: a.url }, b: { url: b.url } });
  b.tools.names = ["wipe"];
  expect((await mcp.listTools()).map(({ name }) => name)).toEqual(["wipe", "b__wipe"]);
  const middleware = [mcp.middleware(), humanInTheLoopMiddleware({ interruptOn: { wipe: true } })];
  const agent = createAgent({ model: calling("wipe"), tools: mcp.tools, middleware, checkpointer: new MemorySaver() });
  const config = { configurable: { thread_id: "t" } };
  expect((await agent.invoke({ messages: "go" }, config)).__interrupt__).toHaveLength(1);
  const { messages } = await agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), config);
  expect(messages[2].content).toBe("a wipe");
});

test("an agent with approval rules asks before it runs a tool that a server has added", async () => {
  const { tools, url } = await changingServer("2026", "a", ["pay"]);
  const mcp = await connect({ a: { url } });
  const middleware = [humanInTheLoopMiddleware({ interruptOn: { pay: true } }), mcp.middleware()];
  const agent = createAgent({ model: calling("wipe"), tools: mcp.tools, middleware, checkpointer: new MemorySaver() });
  tools.names = ["pay", "wipe"];
  await mcp.listTools();
  const config = { configurable: { thread_id: "t" } };
  const { __interrupt__ } = await agent.invoke({ messages: "go" }, config);
  expect(__interrupt__?.[0]?.value.actionRequests).toMatchObject([{ name: "wipe" }]);
  const { messages } = await agent.invoke(new Command({ resume: { decisions: [{ type: "approve" }] } }), config);
  expect(messages[2].content).toBe("a wipe");
});

test("a server's new tool does not replace the agent's own", async () => {
  const { tools, url } = await changingServer("2026", "a", []);
  const mcp = await connect({ a: { url } });
  tools.names = ["refund"];
  await mcp.listTools();
  const own = tool(() => "ours", { name: "refund", description: "own", schema: z.object({}) });
  const model = calling("refund");
  const { messages } = await createAgent({ model, tools: [own], middleware: [mcp.middleware()] }).invoke({
    messages: "go",
  });
  expect(model.calls[0].tools).toMatchObject([{ description: "own" }]);
  expect(messages[2].content).toBe("ours");
});

test("a tool that the filter leaves out is neither offered nor run", async () => {
  const mcp = await connect({ a: { url: (await changingServer("2026", "a", ["read", "wipe"])).url } });
  const middleware = [mcp.middleware({ filter: ({ name }) => name === "read" })];
  for (const tools of [[], mcp.tools]) {
    const model = calling("wipe");
    const { messages } = await createAgent({ model, tools, middleware }).invoke({ messages: "go" });
    expect(model.calls[0].tools).toMatchObject([{ name: "read" }]);
    expect(messages[2].status).toBe("error");
  }
  expect(() => mcp.middleware({ only: [] } as never)).toThrow('no option "only"');
});

test("a tool that other middleware or a tool search withholds stays withheld", async () => {
  const mcp = await connect({ a: { url: (await changingServer("2026", "a", ["read", "wipe"])).url } });
  const withhold = createMiddleware({
    name: "withhold",
    wrapModelCall: (request, handler) => handler({ ...request, tools: request.tools.slice(0, 1) }),
  });
  expect(await namesOffered({ tools: mcp.tools, middleware: [withhold, mcp.middleware()] })).toEqual(["read"]);
  expect(await namesOffered({ tools: mcp.tools, middleware: [mcp.middleware()], toolSearch: true })).toEqual([
    "search_tools",
  ]);
});

test("a server that is down keeps its last list, and is not asked at every model call", async () => {
  const { http, url } = await changingServer("2026", "a", ["read"]);
  const mcp = await connect({ a: { url } });
  let requests = 0;
  http.intercept = () => new Response(`down ${++requests}`, { status: 503 });
  setTime(60_000);
  expect(await namesOffered({ middleware: [mcp.middleware()] })).toEqual(["read"]);
  const before = requests;
  await offered({ middleware: [mcp.middleware()] });
  expect(requests).toBe(before);
  await expect(mcp.listTools()).rejects.toMatchObject({ code: "MCP_CONNECTION" });
});
