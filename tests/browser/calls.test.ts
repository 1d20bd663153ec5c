import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createAgent, createMiddleware, MessagesAnnotation, START, StateGraph, tool } from "pawl";
import { type ServeOptions, serve } from "pawl/server";
import { SqliteSaver } from "pawl/sqlite";
import { scriptedModel } from "pawl/testing";
import { record } from "pawl/viewer";
import type { Locator, Page } from "playwright-core";
import { afterAll, expect, it, onTestFinished } from "vitest";
import * as z from "zod";
import { button, say, settled, shows, tab, visit } from "./visit.ts";

const folder = mkdtempSync(join(tmpdir(), "pawl-calls-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

async function start(options: ServeOptions): ReturnType<typeof serve> {
  const server = await serve({ port: 0, handleSignals: false, db: ":memory:", ...options });
  onTestFinished(() => server.close({ graceMs: 0 }));
  return server;
}

const usage_metadata = { input_tokens: 1000, output_tokens: 100, total_tokens: 1100 };
const prices = { demo: { input: 2, output: 10 } };

function shop() {
  const lookUp = tool(({ item }) => `The ${item} shipped on Monday.`, {
    name: "look_up",
    description: "Finds an order.",
    schema: z.object({ item: z.string() }),
  });
  const model = scriptedModel(
    (messages) =>
      messages.at(-1)?.type === "tool"
        ? { content: messages[0].text.includes("French") ? "Elle est partie." : "It has shipped.", usage_metadata }
        : { tool_calls: [{ name: "look_up", args: { item: "kettle" } }], usage_metadata },
    { modelId: "demo" },
  );
  const brief = createMiddleware({
    name: "brief",
    wrapModelCall: (request, handler) => {
      const advice = request.messages.length > 1 ? "Answer now." : "Look first.";
      return handler({ ...request, systemPrompt: `You help ${request.runtime.context.user}. ${advice}` });
    },
  });
  const contextSchema = z.object({ user: z.string().default("Ada Lovelace") });
  return { model, agent: createAgent({ model, tools: [lookUp], middleware: [brief], contextSchema }) };
}

/** Opens the last reply's request, and checks what every host shows of it. */
async function openRequest(page: Page): Promise<Locator> {
  await button(await tab(page, "Conversation"), "Request")
    .last()
    .click();
  const dialog = page.getByRole("dialog");
  const request = dialog.getByRole("region", { name: "Request" });
  await shows(request, "Request · 4 messages");
  await shows(request, "Since the call before:System prompt changed2 messages added");
  await shows(request.getByRole("note"), "Values from the context are never kept");
  await button(request, "Show as sent").click();
  await shows(request, "You help ⟦context.user⟧. Answer now.");
  await request.getByText("Finds an order.").click();
  await shows(request, "required");
  await shows(dialog.getByRole("region", { name: "Reply" }), "It has shipped.");
  return dialog;
}

it("leads from a reply to its request, tries an edited prompt, and adds up the cost", async () => {
  const { agent, model } = shop();
  const db = join(folder, "shop.db");
  const server = await start({ graphs: { agent }, db, prices });
  const page = await visit(server.url);
  await say(page, "Where is my kettle?");
  await settled(page, "Finished");

  const dialog = await openRequest(page);
  await button(dialog, "Edit and try again").click();
  await dialog.getByRole("textbox", { name: "System prompt" }).fill("Answer ⟦context.user⟧ in French.");
  await dialog.getByLabel("Temperature").fill("warm");
  await button(dialog, "Try it").click();
  await shows(dialog.getByRole("alert"), "Temperature must be a number");
  await dialog.getByLabel("Temperature").fill("0.5");
  await button(dialog, "Try it").click();
  await shows(dialog.getByRole("region", { name: "New reply" }), "cost 0.003Elle est partie.");
  await shows(dialog.getByRole("region", { name: "Original reply" }), "It has shipped.");
  expect(model.calls[2].messages[0].text).toBe("Answer Ada Lovelace in French.");
  expect(model.calls[2].options.temperature).toBe(0.5);
  await button(dialog, "Close").click();

  await button(page, "2,200 tokens · cost 0.006").click();
  await dialog.getByRole("button", { expanded: false }).click();
  await shows(dialog.getByRole("row", { name: "Call 2" }), "1,00001000.003");
  await button(dialog, "Call 1, demo").click();
  await shows(page.getByRole("region", { name: "Request" }), "The first call of this node");
});

it("asks before it runs a node's own code to try its call", async () => {
  const model = scriptedModel((messages) => `Re: ${messages[0].text}`);
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("write", async ({ messages }) => ({ messages: [await model.invoke(messages)] }))
    .addEdge(START, "write")
    .compile();
  const page = await visit((await start({ graphs: { graph } })).url);
  await say(page, "Hello");
  await settled(page, "Finished");
  await button(page, "1 model call").waitFor();
  await button(page, "Request").click();
  const dialog = page.getByRole("dialog");
  await shows(dialog, "No tokens reported");
  await button(dialog, "Edit and try again").click();
  await dialog.getByRole("textbox", { name: "Message 1" }).fill("Goodbye");
  await button(dialog, "Try it").click();
  await shows(dialog.getByRole("alert"), "write");
  await dialog.getByRole("checkbox").check();
  await button(dialog, "Try it").click();
  await shows(dialog.getByRole("region", { name: "New reply" }), "Re: Goodbye");
});

it("shows requests and cost in a recording, and in a database that is read without its code", async () => {
  const file = pathToFileURL(join(folder, "shop.html"));
  await record(shop().agent, file, (agent) => agent.invoke({ messages: "Where is my kettle?" }), { prices });
  const recording = await visit(file.href);
  await button(recording, "2,200 tokens · cost 0.006").waitFor();
  await shows(await openRequest(recording), "needs a server that runs this graph");
  await button(recording, "Close").click();
  await (await tab(recording, "Timeline")).getByRole("button", { name: /demo/ }).last().click();
  await shows(recording.getByRole("region", { name: "Details of demo" }), "Request · 4 messages");

  const db = join(folder, "program.db");
  const checkpointer = SqliteSaver.fromConnString(db);
  await shop().agent.invoke({ messages: "Where is my kettle?" }, { checkpointer, configurable: { thread_id: "t" } });
  await checkpointer.close();
  const page = await visit(`${(await start({ db, readOnly: true })).url}#thread=t`);
  await shows(await openRequest(page), "1,000 tokens in, 100 out · no price");
  await button(page.getByRole("dialog"), "Close").click();
  await button(page, "2,200 tokens").click();
  await shows(page.getByRole("row", { name: "Whole thread" }), "No price");
});
