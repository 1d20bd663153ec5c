import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { record } from "pawl/viewer";
import type { Page } from "playwright-core";
import { afterAll, expect, it } from "vitest";
import { MARKUP, marked, report, ring } from "./graphs.ts";
import { button, node, shows, tab, visit } from "./visit.ts";

const folder = mkdtempSync(join(tmpdir(), "pawl-viewer-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const file = (name: string): URL => pathToFileURL(join(folder, `${name}.html`));

async function expectFewElements(page: Page, most: number): Promise<void> {
  for (const name of ["Timeline", "State", "Forks"]) {
    await tab(page, name);
    expect(await page.locator("#root *").count()).toBeLessThan(most);
  }
}

it("opens from a file, read-only, and scrubs", async () => {
  await record(report, file("report"), (graph) => graph.invoke({ topic: "Ratchets" }), { title: "A report" });
  const page = await visit(file("report").href);
  await shows(page.locator(".page-header"), "A reportRecordingFinished");
  await shows(node(page, "write"), "×3");
  await tab(page, "State");
  await button(page, "Previous step").click();
  await shows(page.getByRole("region", { name: "drafts" }), "by write−2+3");
  expect(await page.getByRole("button", { name: /fork|^Run$/i }).count()).toBe(0);
  expect(await page.getByRole("textbox").count()).toBe(0);
});

it("shows markup as text, under a policy that allows only its own script", async () => {
  const input = { messages: [{ role: "user", content: MARKUP }] };
  // Its interrupt fails the run, for want of a checkpointer, and the file is written all the same.
  const recording = record(marked, file("marked"), (graph) => graph.invoke(input), { title: MARKUP });
  await expect(recording).rejects.toThrow("checkpointer");
  const page = await visit(file("marked").href);
  await shows(page.locator(".dock"), "__proto__ failed");
  await shows(page.getByRole("tabpanel"), MARKUP);
  await shows(page.getByRole("heading", { level: 1 }), MARKUP);
  expect(await page.locator("#root img").count()).toBe(0);
  const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute("content");
  expect(policy).toMatch(
    /^default-src 'none'; script-src 'sha256-[^']+'; style-src 'sha256-[^']+'; connect-src 'self';/,
  );
});

it("draws 200 nodes and 2,000 steps with a bounded number of elements", async () => {
  await record(ring(200, 2000), file("ring"), (graph) => graph.invoke({}));
  const page = await visit(file("ring").href);
  await shows(page.locator(".scrubber"), "n199Step 2,000 of 2,000");
  await shows(node(page, "n199"), "×10");
  await expectFewElements(page, 6000);
  await tab(page, "State");
  await page.keyboard.press("ArrowLeft");
  await shows(page.getByRole("region", { name: "log" }), 'by n198+[1998]"n198"');
});

it("draws 1,000 Sends as one node, with a bounded number of elements", async () => {
  await record(report, file("sends"), (graph) => graph.invoke({ topic: "Many", sources: 1000 }));
  const page = await visit(file("sends").href);
  await shows(node(page, "read"), "1,000 Sends");
  for (const key of ["Home", "ArrowRight"]) await page.keyboard.press(key);
  await shows(page.locator(".scrubber"), "read ×1,000");
  await expectFewElements(page, 1500);
});
