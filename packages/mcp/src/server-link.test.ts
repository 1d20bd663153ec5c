import { readFileSync } from "node:fs";
import type { Loose } from "@pawl/base";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { connect, pick, temporaryFile } from "./fixtures/connection.ts";
import { serveOverHttp } from "./fixtures/http-server.ts";
import { type Era, shopOverStdio } from "./fixtures/servers.ts";
import { say, shop } from "./fixtures/shop.mjs";
import { withResolvers } from "./with-resolvers.ts";

vi.setConfig({ testTimeout: 60_000 });

/** The shop over HTTP, with a tool `pay` that ends when the test says so. */
async function openShop(era: Era) {
  const steps: string[] = [];
  const [started, finish] = [withResolvers<void>(), withResolvers<void>()];
  const http = await serveOverHttp(era, () => {
    const server = shop((step: string) => steps.push(step));
    server.registerTool("pay", {}, async () => {
      started.resolve();
      await finish.promise;
      return say("paid");
    });
    server.registerTool("count", { outputSchema: z.object({ n: z.number() }) }, () => say("never called"));
    return server;
  });
  const mcp = await connect({ shop: { url: http.url, timeout: 600_000 } });
  const call = (name: string) => pick(mcp, name).invoke({});
  /** Starts a payment, and gives the function that lets it end and returns its result. */
  async function startPayment() {
    const payment = call("pay").catch((error) => error);
    await started.promise;
    return () => {
      finish.resolve();
      return payment;
    };
  }
  return { http, steps, call, startPayment };
}

const isCall = (message: Loose | undefined, name: string) =>
  message?.method === "tools/call" && message.params.name === name;

describe.each(["2025", "2026"] as const)("a server that speaks only the protocol of %s", (era) => {
  test("is reached over stdio", async () => {
    expect(await pick(await connect({ shop: shopOverStdio(era) }), "hello").invoke({})).toBe("hi");
  });

  test.each([
    [429, { code: "MCP_TOOL_FAILED", message: expect.stringMatching(/HTTP 429.*did not run/) }],
    [502, { code: "MCP_CONNECTION", message: expect.stringContaining("may have had an effect") }],
    [401, { name: "McpAuthorizationError" }],
  ])("a %i fails its own call, which is not repeated, and no other", async (status, error) => {
    const { http, call, startPayment } = await openShop(era);
    const endPayment = await startPayment();
    let sent = 0;
    http.intercept = (_, message) => {
      if (isCall(message, "hello")) sent++;
      return new Response("no", { status });
    };
    await expect(call("hello")).rejects.toMatchObject(error);
    http.intercept = undefined;
    expect(await endPayment()).toBe("paid");
    expect(sent).toBe(1);
    expect(await call("hello")).toBe("hi");
  });

  test("a response stream that ends early fails its call at once, and keeps the session", async () => {
    const { http, call, startPayment } = await openShop(era);
    const endPayment = await startPayment();
    const empty = () => new Response(": nothing\n\n", { headers: { "content-type": "text/event-stream" } });
    http.intercept = (_, message) => (isCall(message, "hello") ? empty() : undefined);
    await expect(call("hello")).rejects.toThrow("went away during a call to hello, which may have had an effect");
    expect(await endPayment()).toBe("paid");
    await call("process_id");
    expect(http.sessionCount).toBe(era === "2025" ? 1 : 0);
  });
});

test("a 2025 server over stdio is started once", async () => {
  const STARTS = temporaryFile("starts");
  await connect({ shop: shopOverStdio("2025", { STARTS }) });
  expect(readFileSync(STARTS, "utf8")).toBe("started\n");
});

test("a 2025 server that fails on the question for its versions is still reached", async () => {
  const http = await serveOverHttp("2025", shop);
  http.intercept = (_, message) =>
    message?.method === "server/discover" ? new Response("", { status: 500 }) : undefined;
  expect(await pick(await connect({ shop: { url: http.url } }), "hello").invoke({})).toBe("hi");
});

describe("an expired session", () => {
  test("is renewed once for all the calls that it turned away, and each runs once", async () => {
    const { http, steps, call } = await openShop("2025");
    http.forgetSessions();
    expect(await Promise.all([call("hello"), call("hello"), call("hello")])).toEqual(["hi", "hi", "hi"]);
    expect(steps).toHaveLength(3);
    expect(http.sessionCount).toBe(2);
  });

  test("is recognised by the reference server's 400 too", async () => {
    const { http, call } = await openShop("2025");
    const refusal = { jsonrpc: "2.0", error: { code: -32000, message: "Bad Request: No valid session ID provided" } };
    http.intercept = ({ headers }) =>
      headers.get("mcp-session-id") === "1" ? Response.json(refusal, { status: 400 }) : undefined;
    expect(await call("hello")).toBe("hi");
  });

  test("lets a call that is under way finish", async () => {
    const { http, call, startPayment } = await openShop("2025");
    const endPayment = await startPayment();
    http.forgetSessions();
    expect(await call("hello")).toBe("hi");
    expect(await endPayment()).toBe("paid");
  });

  test("is not renewed for ever", async () => {
    const { http, call } = await openShop("2025");
    http.intercept = (_, message) => (isCall(message, "hello") ? new Response("", { status: 404 }) : undefined);
    await expect(call("hello")).rejects.toThrow("refused a call to hello, which did not run");
    expect(http.sessionCount).toBe(2);
  });

  test("leaves output schemas checked", async () => {
    const { http, call } = await openShop("2025");
    const result = { ...say("done"), structuredContent: { n: "many" } };
    let live = "1";
    http.intercept = ({ headers }, message) =>
      isCall(message, "count") && headers.get("mcp-session-id") === live
        ? Response.json({ jsonrpc: "2.0", id: message.id, result })
        : undefined;
    await expect(call("count")).rejects.toThrow("does not match the tool's output schema");
    live = "2";
    http.forgetSessions();
    await expect(call("count")).rejects.toThrow("does not match the tool's output schema");
    expect(http.sessionCount).toBe(2);
  });
});
