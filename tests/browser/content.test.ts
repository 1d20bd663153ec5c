import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { serve } from "pawl/server";
import { SqliteSaver } from "pawl/sqlite";
import { record } from "pawl/viewer";
import type { Page } from "playwright-core";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { inspector, PHOTO, question, REPLY } from "./content-graphs.ts";
import { button, eventually, say, shows, visit } from "./visit.ts";

const folder = mkdtempSync(join(tmpdir(), "pawl-viewer-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const widths = (page: Page): Promise<unknown[]> =>
  page.locator(".turn img").evaluateAll((images) => images.map((image) => Reflect.get(image, "naturalWidth")));

it("renders Markdown and the run's own images in a recording, and fetches no others", async () => {
  const file = join(folder, "content.html");
  await record(inspector, file, (graph) => graph.invoke({ messages: [question] }));
  expect(readFileSync(file, "utf8").split(PHOTO.toString("base64").slice(900, 1000))).toHaveLength(2);
  const page = await visit(`${pathToFileURL(file).href}#view=conversation`);
  await eventually(() => widths(page)).toEqual([480, 8, 160]);

  const reply = page.locator('.message[data-role="ai"]');
  await reply.getByRole("heading", { name: "What I found" }).waitFor();
  expect(await reply.getByRole("cell").allTextContents()).toEqual(["Lid", "12", "Body", "108"]);
  expect(await reply.locator("pre").textContent()).toBe('if (a < b) refund("A-1042");');
  await shows(reply.locator("blockquote"), '<img src="injected.png"> stays text.');
  const links = await page.locator(".turn a").evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  expect(links).toEqual(["kettle.png", "policy", "chart.png"].map((path) => `https://example.com/${path}`));
  for (const literal of ["**as typed**", "__main__"]) await shows(page.locator(".tool-call"), literal);

  await button(reply, "Raw").click();
  await eventually(() => reply.locator(".markdown").textContent()).toBe(REPLY);
  await page.locator(".picture").first().click();
  await page
    .getByRole("dialog")
    .getByRole("img", { name: /PNG image/ })
    .waitFor();
  const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute("content");
  expect(policy?.split("; ")).toContain("img-src data:");
});

it("shows the images of a saved thread, and those of a live run", async () => {
  const db = join(folder, "content.db");
  const checkpointer = SqliteSaver.fromConnString(db);
  await inspector.invoke({ messages: [question] }, { checkpointer, configurable: { thread_id: "saved" } });
  await checkpointer.close();
  const start = async (options: object): Promise<string> => {
    const server = await serve({ db, port: 0, handleSignals: false, ...options });
    onTestFinished(() => server.close({ graceMs: 0 }));
    return server.url;
  };
  const saved = await visit(`${await start({ readOnly: true })}#thread=saved`);
  await eventually(() => widths(saved)).toEqual([480, 8, 160]);

  const live = await visit(await start({ graphs: { inspector }, db: ":memory:" }));
  await say(live, "Look");
  await eventually(() => widths(live)).toEqual([160]);
});
