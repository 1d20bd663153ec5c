import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, vi } from "vitest";
import { buildViewer } from "../../apps/viewer/build.ts";
import { findChromium, NO_CHROMIUM, OFFLINE } from "./chromium.ts";

/** How long one wait may take. It is generous because a passing test never uses it up, however loaded the machine. */
const PATIENCE_MS = 60_000;
vi.setConfig({ testTimeout: 5 * PATIENCE_MS, hookTimeout: 5 * PATIENCE_MS });

let browser: Browser;

beforeAll(async () => {
  const executablePath = findChromium();
  if (executablePath === undefined) throw new Error(NO_CHROMIUM);
  // Otherwise the first visit would wait for the build.
  await buildViewer();
  browser = await chromium.launch({ executablePath, args: OFFLINE });
});

afterAll(() => browser?.close());

/** Opens a page. The test fails if it throws, breaks its content policy, or asks for anything from elsewhere. */
export async function visit(url: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(PATIENCE_MS);
  const home = url.replace(/#.*/, "");
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(home) || faults.push(`Requested ${request.url()}`));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

/** Expects something about a page to come true. The graph and long lists are drawn a frame after the rest. */
export const eventually = <Value>(read: () => Value): ReturnType<typeof expect.poll<Value>> =>
  expect.poll(read, { timeout: PATIENCE_MS });

/** Expects an element to come to hold some text. */
export const shows = (where: Locator, text: string): Promise<void> =>
  eventually(() => where.textContent()).toContain(text);

/** Waits until the thread has a status and no run is left on the server. */
export async function settled(page: Page, status: "Finished" | "Waiting" | "Failed" | "Stopped"): Promise<void> {
  await shows(page.locator(".page-header").getByRole("status"), status);
  await button(page, "Cancel run").waitFor({ state: "detached" });
  await page.waitForURL(/thread=/);
}

/** The button with exactly this name. */
export const button = (within: Page | Locator, name: string): Locator =>
  within.getByRole("button", { name, exact: true });

/** The node with this name in the drawing. */
export const node = (page: Page, name: string): Locator =>
  page.locator(".node", { has: page.getByText(name, { exact: true }) });

/** Opens a tab and gives its panel. */
export async function tab(page: Page, name: string): Promise<Locator> {
  await page.getByRole("tab", { name }).click();
  return page.getByRole("tabpanel", { name });
}

/** Sends a chat message. */
export async function say(page: Page, text: string): Promise<void> {
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await page.keyboard.press("Enter");
}
