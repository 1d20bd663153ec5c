import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { MemorySaver } from "pawl";
import { SqliteSaver } from "pawl/sqlite";
import { record } from "pawl/viewer";
import type { Locator, Page } from "playwright-core";
import { expect, it, onTestFinished } from "vitest";
import { serverForTest } from "../server/harness.ts";
import { waitingServer } from "../server/waiting-graphs.ts";
import { button, eventually, node, say, settled, shows, tab, visit } from "./visit.ts";
import { nap, order, shipping } from "./waiting-graphs.ts";

const graphs = { order, doze: nap, shipping };
const threads = (page: Page): Locator => page.getByRole("navigation", { name: "Threads" });
const pending = (page: Page): Locator => page.getByRole("list", { name: "Waiting to be delivered" });

function folder(): string {
  const path = mkdtempSync(join(tmpdir(), "pawl-waits-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

it("shows a wait at any depth with its time left, sends its signal from a form, and offers no Continue", async () => {
  const { url, client, thread } = await waitingServer({ graphs });
  await client.runs.wait(thread, "order", { input: { item: "Tea" } });
  const page = await visit(`${url}/#thread=${thread}`);
  for (const where of [threads(page), page.locator(".page-header"), node(page, "billing")]) {
    await shows(where, "Awaits payment · 3 d left");
  }
  await shows((await tab(page, "Timeline")).getByRole("button", { name: /signal payment/ }), "3 d left");

  const wait = page.getByRole("region", { name: "Waiting for the signal payment" });
  await wait.getByLabel("cents").fill("0");
  await button(wait, "Send signal").click();
  await shows(wait.getByRole("alert"), "cents must be at least 1");
  await wait.getByLabel("cents").fill("450");
  await button(wait, "Send signal").click();
  await shows(page.getByRole("region", { name: "Sleeping in rest" }), "5 h 2");
  await settled(page, "Waiting");
  expect(await button(page, "Continue").count()).toBe(0);

  await button(page, "Send a signal").click();
  await page.getByRole("dialog").getByLabel("Name").fill("refund");
  await page.getByLabel("Payload").fill("<b>late</b>");
  await button(page, "Send signal").click();
  await shows(pending(page), "<b>late</b>");

  await button(page, "Stop waiting").click();
  await shows(page.locator(".dock"), "The thread will not wake by itself.");
  await eventually(() => threads(page).textContent()).toContain("Not set to wake");
  await button(page, "Wait again").press("Enter");
  await shows(page.locator(".dock"), "The thread goes on by itself.");
});

it("notices that a thread has woken", async () => {
  const { url } = await waitingServer({ graphs });
  const page = await visit(`${url}/#graph=doze`);
  await button(page, "Run").click();
  await settled(page, "Finished");
  await shows(await tab(page, "State"), "Awake");
});

it("steers a running agent, and shows the message as pending until the agent has taken it", async () => {
  const { url, hold, release, reaches } = await waitingServer();
  hold("work");
  const page = await visit(`${url}/#graph=helper`);
  await say(page, "work");
  await reaches("work");
  await page.getByPlaceholder("Steer the agent…").waitFor();
  await say(page, "Only near the station");
  await shows(pending(page), "Only near the stationPending");
  release("work");
  await shows(page.getByRole("tabpanel"), "Heard Only near the station");
  await pending(page).waitFor({ state: "detached" });
});

it("answers in the inbox with the thread's context, and moves no row whatever happens to the others", async () => {
  const { url, client } = await waitingServer({ graphs });
  async function ask(item: string, hours?: number): Promise<void> {
    await client.threads.create({ threadId: item });
    await client.runs.wait(item, "shipping", { input: { item }, context: { user: `${item} buyer`, hours } });
  }
  await ask("Tea");
  await ask("Jam", 2.5);
  await ask("Oil");
  const page = await visit(`${url}/#page=inbox`);
  const row = (name: string): Locator => page.getByRole("article", { name });
  const titles = (): Promise<string[]> => page.getByRole("article").getByRole("heading").allTextContents();
  await shows(page.getByRole("link", { name: "Inbox" }), "3");
  await eventually(titles).toEqual(["Tea", "Jam", "Oil"]);
  await button(page, "Nearest deadline").click();
  await eventually(titles).toEqual(["Jam", "Tea", "Oil"]);
  await shows(row("Jam"), "2 h 2");
  const place = await row("Oil").boundingBox();

  await row("Jam").getByLabel("boxes").fill("13");
  await button(row("Jam"), "Answer").click();
  await shows(row("Jam").getByRole("alert"), "boxes is unlucky");
  expect(await row("Oil").boundingBox()).toEqual(place);
  await row("Jam").getByLabel("boxes").fill("2");
  await button(row("Jam"), "Answer").dblclick();
  await shows(row("Jam").getByRole("status"), "Answered");
  expect(await client.threads.getState("Jam")).toMatchObject({ values: { note: "Jam buyer ships 2" }, next: ["wrap"] });

  // The page has not heard of this answer, and its own must not reach the next interrupt.
  await page.route("**/threads/search", (route) => route.abort());
  await client.runs.wait("Tea", "shipping", { command: { resume: { boxes: 1 } } });
  await row("Tea").getByLabel("boxes").fill("5");
  await button(row("Tea"), "Answer").click();
  await shows(row("Tea").getByRole("status"), "Already decided");
  await page.unrouteAll();
  expect(await client.threads.getState("Tea")).toMatchObject({ values: { note: "Tea buyer ships 1" }, next: ["wrap"] });

  await ask("Fig", 1);
  await button(page, "Show new").waitFor();
  expect(await row("Oil").boundingBox()).toEqual(place);
  await button(page, "Show new").click();
  await eventually(titles).toEqual(["Fig", "Oil", "Jam", "Tea"]);
  await row("Fig").getByRole("link", { name: "Open thread" }).click();
  await shows(page.getByRole("region", { name: "Interrupt from ship" }), "min left");
});

it("shows waits, interrupts and what a search finds in a database without its code, and waits in a recording", async () => {
  const db = join(folder(), "threads.db");
  const checkpointer = SqliteSaver.fromConnString(db);
  const on = (thread_id: string) => ({ checkpointer, configurable: { thread_id }, onWait: "return" as const });
  await order.invoke({ item: "Große Teekanne" }, on("pot"));
  await order.sendSignal(on("pot"), "gift", "ribbon");
  for (let nth = 10; nth <= 30; nth++) {
    await shipping.invoke({ item: `Crate ${nth}` }, { ...on(`crate${nth}`), context: { user: "Ada" } });
  }
  await checkpointer.close();
  const { url } = await serverForTest({ db, readOnly: true, graphs: {} });
  const page = await visit(`${url}/#page=inbox`);
  await shows(page.locator(".page-header"), "21 open interrupts");
  await button(page, "Next page").click();
  await eventually(() => page.getByRole("article").allTextContents()).toEqual([expect.stringContaining("Crate 30?")]);
  expect(await button(page, "Answer").count()).toBe(0);

  await page.getByLabel("Search threads").fill("GROSSE");
  await eventually(() => threads(page).locator("mark").allTextContents()).toEqual(["Große"]);
  await threads(page).getByRole("link").click();
  await shows(page.getByRole("region", { name: "Waiting for the signal payment" }), "3 d left");
  await shows(pending(page), "ribbon");
  expect(await page.getByRole("button", { name: /signal$|waiting|Wait again/ }).count()).toBe(0);
  await page.getByLabel("Show threads that are").selectOption("Finished");
  await shows(threads(page), "No threads match.");

  const file = join(folder(), "order.html");
  await record(order, file, (graph) => graph.invoke({ item: "Tea" }, { ...on("t"), checkpointer: new MemorySaver() }));
  const recording = await visit(pathToFileURL(file).href);
  await shows(recording.getByRole("region", { name: "Waiting for the signal payment" }), "3 d left");
});
