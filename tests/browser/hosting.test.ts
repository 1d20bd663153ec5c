import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve as listen } from "@hono/node-server";
import { Hono } from "hono";
import { createServer, type ServeOptions, serve } from "pawl/server";
import type { Route } from "playwright-core";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { support } from "./graphs.ts";
import { button, eventually, say, settled, shows, visit } from "./visit.ts";

const folder = mkdtempSync(join(tmpdir(), "pawl-viewer-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

async function start(options: ServeOptions): ReturnType<typeof serve> {
  const server = await serve({ port: 0, handleSignals: false, ...options });
  onTestFinished(() => server.close({ graceMs: 0 }));
  return server;
}

it("asks for the API key, refuses a wrong one, and keeps the right one across a reload", async () => {
  const apiKey = "a-key-for-this-test-only";
  const page = await visit((await start({ graphs: { support }, db: ":memory:", apiKey })).url);
  await page.getByLabel("API key").fill("wrong");
  await button(page, "Connect").click();
  await page.getByRole("alert").waitFor();
  await page.getByLabel("API key").fill(apiKey);
  await button(page, "Connect").click();
  await say(page, "Refund my kettle");
  await settled(page, "Waiting");
  await page.reload();
  await shows(page.getByRole("tabpanel"), "Let me find that order.");
});

it("says when the server is lost, and goes on when it is back", async () => {
  const options = { graphs: { support }, db: join(folder, "restart.db") };
  const first = await start(options);
  const page = await visit(first.url);
  await say(page, "Refund my kettle");
  await settled(page, "Waiting");
  await first.close({ graceMs: 0 });
  const lost = page.getByRole("main").getByRole("alert");
  await shows(lost, "cannot be reached");

  await start({ ...options, port: Number(new URL(first.url).port) });
  await lost.waitFor({ state: "detached" });
  await button(page, "Approve and run").click();
  await shows(page.getByRole("tabpanel"), "All done.");
});

it("shows a thread only with its controls, however late its graph loads, and asks again after a failure", async () => {
  const page = await visit((await start({ graphs: { support }, db: ":memory:" })).url);
  await say(page, "Refund my kettle");
  await settled(page, "Waiting");

  const held: Route[] = [];
  await page.route("**/schemas", (route) => void held.push(route));
  await page.reload();
  await eventually(() => held.length).toBe(1);
  expect(await page.locator(".scrubber").count()).toBe(0);

  await held[0]?.abort();
  await shows(page.getByRole("main").getByRole("alert"), "Trying again");
  await eventually(() => held.length).toBe(2);
  await held[1]?.continue();
  await button(page, "Approve and run").click();
  await shows(page.getByRole("tabpanel"), "All done.");
});

it("shows a database's threads without their code, and offers no way to change them", async () => {
  const db = join(folder, "stored.db");
  const writer = await start({ graphs: { support }, db });
  const first = await visit(writer.url);
  await say(first, "Refund my kettle");
  await settled(first, "Waiting");
  await writer.close({ graceMs: 0 });

  const page = await visit((await start({ db, readOnly: true })).url);
  await page.getByRole("link", { name: /Refund my kettle/ }).click();
  await shows(page.locator(".dock"), "Review 1 tool call");
  await shows(page.getByRole("region", { name: "Graph" }), "agent");
  expect(await page.getByRole("button", { name: /Approve|Send|New thread|Delete/ }).count()).toBe(0);
});

it("works when the server is mounted under a path in another app", async () => {
  const server = await createServer({ graphs: { support }, db: ":memory:" });
  const host = listen({ fetch: new Hono().mount("/agents", server.fetch).fetch, port: 0, hostname: "127.0.0.1" });
  onTestFinished(async () => {
    await server.close({ graceMs: 0 });
    host.close();
  });
  await once(host, "listening");
  const page = await visit(`http://127.0.0.1:${(host.address() as AddressInfo).port}/agents`);
  await say(page, "Refund my kettle");
  await settled(page, "Waiting");
});
