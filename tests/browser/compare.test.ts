import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@langchain/langgraph-sdk";
import { createReactAgent, type Loose, MemorySaver, tool } from "pawl";
import { type ServeOptions, serve } from "pawl/server";
import { replay, scriptedModel } from "pawl/testing";
import { record } from "pawl/viewer";
import type { Page } from "playwright-core";
import { afterAll, expect, it, onTestFinished } from "vitest";
import * as z from "zod";
import { button, eventually, shows, visit } from "./visit.ts";

const folder = mkdtempSync(join(tmpdir(), "pawl-viewer-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

let effects = 0;

/** An agent, on a scripted model, that refunds the amount at the end of what it is told. */
function clerk(limit: () => number) {
  const refund = tool(({ amount }) => `Refunded ${++effects && amount} as ${crypto.randomUUID()}.`, {
    name: "refund",
    schema: z.object({ amount: z.number() }),
  });
  const model = scriptedModel((messages) => {
    effects++;
    const { type, text } = messages.at(-1) as Loose;
    const usage_metadata = { input_tokens: 100, output_tokens: text.length, total_tokens: 100 + text.length };
    const tool_calls = type === "tool" ? [] : [{ name: "refund", args: { amount: Number(text.split(" ").at(-1)) } }];
    return { content: type === "tool" ? "The money is on its way." : "", tool_calls, usage_metadata };
  });
  const prompt = ({ messages }: Loose) => [{ role: "system", content: `Refund up to ${limit()} euros.` }, ...messages];
  return createReactAgent({ model, tools: [refund], prompt });
}

async function start(options: ServeOptions): Promise<string> {
  const server = await serve({ port: 0, handleSignals: false, ...options });
  onTestFinished(() => server.close({ graceMs: 0 }));
  return server.url;
}

async function run(apiUrl: string, threadId: string, content: string): Promise<void> {
  const input = { messages: [{ role: "user", content }] };
  await new Client({ apiUrl, apiKey: null }).runs.wait(threadId, "clerk", { input, ifNotExists: "create" });
}

const marks = (page: Page, row: string): Promise<string[]> =>
  page.getByRole("article", { name: row }).locator("mark").allTextContents();

it("compares two forks of a recording, from the prompt that made them part", async () => {
  let limit = 50;
  const file = join(folder, "forks.html");
  await record(
    clerk(() => limit),
    file,
    async (agent) => {
      const config = { checkpointer: new MemorySaver(), configurable: { thread_id: "t" } };
      await agent.invoke({ messages: "Refund 20" }, config);
      limit = 80;
      for await (const { metadata, config: at } of agent.getStateHistory(config)) {
        if (metadata?.step === 0) return agent.invoke(null, { ...config, ...at });
      }
      throw new Error("The thread has no first step.");
    },
  );
  const page = await visit(pathToFileURL(file).href);
  await button(page, "Compare").click();
  await shows(page.locator(".verdict"), "First difference: step 1, agent");
  await eventually(() => marks(page, "step 1, agent")).toEqual(["50", "80"]);
  // The refunds' ids differ, and so does the prompt of the last call, as before.
  expect(await page.locator('.compare-row[data-differs="true"]').count()).toBe(1);
  await shows(page.getByRole("article", { name: "step 3, agent" }), "differences that are shown above");
  await shows(page.getByRole("region", { name: "Right side" }), "261 tokens");

  await page.waitForURL(/compare=forks/);
  await page.goto(`${page.url()}&right=nowhere`);
  await button(page, "Compare the latest").click();
  await page.getByRole("article", { name: "step 2, tools" }).getByRole("link").first().click();
  await shows(page.locator(".scrubber"), "tools");
});

it("compares stored threads without their code, and downloads a fixture that replays", async () => {
  const db = join(folder, "threads.db");
  const url = await start({ db, graphs: { clerk: clerk(() => 50) } });
  for (const [id, text] of Object.entries({ a: "Refund 20", b: "Refund 35", c: "Refund 20" })) await run(url, id, text);
  const page = await visit(`${await start({ db, readOnly: true })}#thread=a`);

  await button(page, "Save as a replay fixture").click();
  await shows(page.getByRole("dialog"), "Nothing in it is redacted");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  const fixture = await download.path();
  expect(
    await replay(
      clerk(() => 50),
      { fixture },
    ),
  ).toMatchObject({ differences: [], modelCalls: 2 });

  await button(page, "Compare").click();
  await page.getByRole("button", { name: /Refund 35/ }).click();
  await eventually(() => marks(page, "step 0, Input")).toEqual(["20", "35"]);
  await shows(page.getByRole("article", { name: "step 2, tools" }), "arguments.amount2035");
  expect(await button(page, "Replay").count()).toBe(0);
  await page.reload();
  await page.getByLabel("Only differences").check();
  await eventually(() => page.locator(".compare-row").count()).toBe(3);

  await button(page, "Change").click();
  await page.getByRole("button", { name: /Refund 35/ }).waitFor();
  await page.getByLabel("Find a thread").fill("Refunded 20");
  await page.getByRole("button", { name: /Refund 35/ }).waitFor({ state: "detached" });
  await page.getByRole("button", { name: /Refund 20/ }).click();
  await shows(page.locator(".verdict"), "No difference");
});

it("sets a thread beside its replay, which calls nothing", async () => {
  let limit = 50;
  const url = await start({ db: ":memory:", graphs: { clerk: clerk(() => limit) } });
  await run(url, "a", "Refund 20");
  const made = effects;
  const page = await visit(`${url}#thread=a&compare=replay`);
  await shows(page.locator(".verdict"), "No difference");
  limit = 80;
  await button(page, "Replay again").click();
  await shows(page.locator(".verdict"), "First difference: step 1, agent");
  await eventually(() => marks(page, "step 3, agent")).toEqual(["50", "80"]);
  expect(effects).toBe(made);
});
