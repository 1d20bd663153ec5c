import { serve } from "pawl/server";
import type { Page, Route } from "playwright-core";
import { afterAll, expect, it } from "vitest";
import { endless, flaky, greeter, MARKUP, marked, refunds, report, support, survey } from "./graphs.ts";
import { button, eventually, node, say, settled, shows, tab, visit } from "./visit.ts";

const preset = greeter.withConfig({ context: { user: "Ada" } });
const graphs = { support, report, survey, endless, flaky, marked, greeter, preset };
const server = await serve({ graphs, db: ":memory:", port: 0, handleSignals: false });
afterAll(() => server.close({ graceMs: 0 }));

const open = (graph: keyof typeof graphs): Promise<Page> => visit(`${server.url}/#graph=${graph}`);

async function askForRefund(): Promise<Page> {
  const page = await open("support");
  await say(page, "Refund my kettle");
  await settled(page, "Waiting");
  return page;
}

async function writeReport(): Promise<Page> {
  const page = await open("report");
  await page.getByLabel("topic").fill("Ratchets");
  await button(page, "Run").click();
  await settled(page, "Finished");
  return page;
}

it("runs from the chat box, shows each call beside its result, and goes on once a call is approved", async () => {
  const page = await askForRefund();
  await shows(page.getByRole("article", { name: "Call of find_order" }), "Kettle");
  await shows(page.getByRole("article", { name: "Call of refund" }), "Waiting for an answer");
  await eventually(() => node(page, "tools").getAttribute("data-status")).toBe("waiting");

  await button(page, "Approve and run").click();
  await shows(page.getByRole("tabpanel"), "All done. Refunded 120.");
  await shows(node(page, "agent"), "×3");
  await shows(page.locator(".page-header"), "1,350 tokens");
  await shows(page.getByRole("navigation", { name: "Threads" }), "Refund my kettle");

  const timeline = await tab(page, "Timeline");
  await timeline.getByRole("button", { name: /find_order/ }).click();
  await shows(page.getByRole("region", { name: "Details of find_order" }), "A-1042");
});

it("runs a call with edited arguments, after refusing ones that do not fit", async () => {
  const page = await askForRefund();
  await button(page, "Edit").click();
  await page.getByLabel("amount").fill("lots");
  await button(page, "Submit").click();
  await shows(page.getByRole("alert"), "amount must be a number");
  await page.getByLabel("amount").fill("20");
  await button(page, "Submit").click();
  await shows(page.getByRole("tabpanel"), "All done. Refunded 20.");
});

it("rejects a call with a reason", async () => {
  const page = await askForRefund();
  await button(page, "Reject").click();
  await page.getByLabel("Reason").fill("Out of warranty");
  await button(page, "Submit").click();
  await shows(page.getByRole("tabpanel"), "All done. Not refunded: Out of warranty.");
});

it("answers several interrupts one by one, keeps one open after a bad answer, and continues from a breakpoint", async () => {
  const page = await open("survey");
  const interrupt = (from: string) => page.getByRole("region", { name: `Interrupt from ${from}` });
  await button(page, "Run").click();

  await interrupt("seats").getByLabel("count").fill("12");
  await button(interrupt("seats"), "Answer").click();
  await shows(page.getByRole("alert"), "count");
  await interrupt("seats").getByLabel("count").fill("2");
  await button(interrupt("seats"), "Answer").click();
  await interrupt("seats").waitFor({ state: "detached" });

  await button(interrupt("agree"), "Reject").click();
  await interrupt("agree").waitFor({ state: "detached" });
  await interrupt("name").getByLabel("Answer").fill("Ada");
  await button(interrupt("name"), "Answer").click();

  await page.getByText("Paused before file").waitFor();
  await eventually(() => node(page, "file").getAttribute("data-status")).toBe("waiting");
  await button(page, "Continue").click();
  await settled(page, "Finished");
  const state = await tab(page, "State");
  await button(state, "Values").click();
  await eventually(() => state.locator(".json-value").allTextContents()).toEqual([
    '"agree false"',
    '"name Ada"',
    '"seats 2"',
    '"filed"',
  ]);
});

it("shows what is wrong with a form, whether the page or the graph finds it", async () => {
  const page = await open("report");
  await page.getByLabel("sources").fill("many");
  await button(page, "Run").click();
  await shows(page.getByRole("alert"), "sources must be a number");
  await page.getByLabel("sources").fill("");
  await page.getByLabel("notes").fill("[1]");
  await button(page, "Run").click();
  await shows(page.getByRole("alert"), "item 1 of notes must be text, not a number");
});

it("draws Sends, loops, labels and subgraphs, and lists a node's tasks", async () => {
  const page = await writeReport();
  await shows(node(page, "read"), "3 Sends");
  await eventually(async () => (await page.locator(".edge-label").allTextContents()).sort()).toEqual([
    "accept",
    "revise×2",
    "×3",
  ]);
  expect(await node(page, "facts").count()).toBe(0);
  await button(page, "Expand review").click();
  await shows(node(page, "facts"), "×3");

  await node(page, "write").getByRole("button").click();
  await eventually(() => page.locator("button.span-row .span-name").allTextContents()).toEqual([
    "write",
    "write",
    "write",
  ]);
});

it("scrubs the graph and the state with the keyboard and the pointer, and links to a step", async () => {
  const page = await writeReport();
  for (const key of ["3", "Home", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await shows(page.locator(".scrubber"), "Step 2 of 7");
  await shows(page.getByRole("region", { name: "drafts" }), "by write−0+1");
  await shows(page.getByRole("region", { name: "notes" }), "by read ×3 at step 1");
  await eventually(() => node(page, "write").getAttribute("data-current")).toBe("true");
  await eventually(() => node(page, "review").getAttribute("data-status")).toBeNull();

  await page.waitForURL(/step=.*/);
  await page.getByRole("slider", { name: "Step" }).click({ position: { x: 4, y: 16 } });
  await shows(page.getByRole("region", { name: "topic" }), 'by input+"Ratchets"');

  const before = page.url();
  await page.keyboard.press("End");
  await page.waitForURL(({ hash }) => !hash.includes("step="));
  await page.keyboard.press("ArrowLeft");
  await page.waitForURL(({ href, hash }) => href !== before && hash.includes("step="));
  const linked = await visit(page.url());
  await shows(linked.locator(".scrubber"), "Step 6 of 7");
  await shows(linked.getByRole("region", { name: "drafts" }), "−2+3");
});

it("edits the state at a step, runs the fork, and keeps the first branch in the tree", async () => {
  const page = await writeReport();
  for (const key of ["Home", "ArrowRight", "ArrowRight", "e"]) await page.keyboard.press(key);
  await page.getByRole("dialog").getByLabel("drafts").fill("9");
  await page.getByRole("dialog").getByLabel("notes").fill('["mine"]');
  await button(page, "Fork and run").click();
  await shows(page.locator(".scrubber"), "Step 4 of 4");
  const state = await tab(page, "State");
  await button(state, "Values").click();
  expect(await state.textContent()).toContain("mine");
  expect(await state.textContent()).not.toContain("source 0");

  const forks = await tab(page, "Forks");
  await eventually(() => forks.locator("strong").allTextContents()).toEqual(["Steps 0–2", "Steps 3–7", "Steps 3–4"]);
  await forks.getByText("Steps 3–7").click();
  await shows(page.locator(".scrubber"), "Step 7 of 7");
});

it("answers on the original branch after a fork, which closes the approval and pays once", async () => {
  const page = await askForRefund();
  refunds.length = 0;
  for (const key of ["Escape", "Home", "ArrowRight", "e"]) await page.keyboard.press(key);
  await button(page, "Fork and run").click();
  const forks = await tab(page, "Forks");
  await eventually(() => forks.locator("strong").allTextContents()).toEqual(["Steps 0–1", "Steps 2–4", "Steps 2–5"]);
  await settled(page, "Waiting");

  await forks.getByText("Steps 2–4").click();
  await shows(page.locator(".scrubber"), "Step 4 of 4");
  await button(page, "Approve and run").click();
  await settled(page, "Finished");
  // The address follows the page a moment later.
  await page.waitForURL(({ hash }) => !hash.includes("step="));
  for (const each of [page, await visit(page.url())]) {
    const tree = await tab(each, "Forks");
    await eventually(() => tree.locator("strong").allTextContents()).toEqual(["Steps 0–1", "Steps 2–5", "Steps 2–5"]);
    await shows(tree, "2 forks");
    await shows(each.locator(".scrubber"), "Step 5 of 5");
    await each.getByRole("slider", { name: "Step" }).press("ArrowLeft");
    await shows(each.locator(".scrubber"), "Step 4 of 5");
    expect(await button(each, "Approve and run").count()).toBe(0);
  }
  expect(refunds).toEqual([120]);
});

it("refuses the second of two tabs that answer an older branch at once, and pays once", async () => {
  const page = await askForRefund();
  refunds.length = 0;
  for (const key of ["Escape", "Home", "ArrowRight", "e"]) await page.keyboard.press(key);
  await button(page, "Fork and run").click();
  await eventually(async () => (await tab(page, "Forks")).locator("strong").count()).toBe(3);
  await settled(page, "Waiting");
  const other = await visit(page.url());
  for (const each of [page, other]) {
    await (await tab(each, "Forks")).getByText("Steps 2–4").click();
    await shows(each.locator(".scrubber"), "Step 4 of 4");
  }

  // The other tab has passed its own check, and its request arrives once the first tab's run has ended.
  const held: Route[] = [];
  await other.route("**/runs", (route) => void held.push(route));
  await button(other, "Approve and run").click();
  await eventually(() => held.length).toBe(1);
  await button(page, "Approve and run").click();
  await settled(page, "Finished");
  await held[0].continue();
  await shows(other.locator(".note"), "was approved");
  expect((await held[0].request().response()).status()).toBe(409);
  expect(refunds).toEqual([120]);
});

it("streams a reply once, in a page that joins late too, and cancels the run", async () => {
  const page = await open("endless");
  await say(page, "Take your time");
  await shows(page.getByRole("tabpanel"), "Still thinking this over");
  await page.waitForURL(/thread=/);
  const late = await visit(page.url());
  await shows(late.getByRole("tabpanel"), "Still thinking this over");
  await eventually(() => node(late, "ponder").getAttribute("data-status")).toBe("running");

  await button(page, "Cancel run").click();
  for (const each of [page, late]) await settled(each, "Stopped");
  await eventually(() => late.locator(".message .markdown").allTextContents()).toEqual([
    "Take your time",
    "Still thinking this over",
  ]);
});

it("keeps the focus in the chat box after a thread's first message, so that typing sets off no shortcut", async () => {
  const page = await open("endless");
  await say(page, "Take your time");
  await shows(page.getByRole("tabpanel"), "Still thinking this over");
  await page.keyboard.type("and then");
  expect(await page.getByRole("textbox", { name: "Message" }).inputValue()).toBe("and then");
  await button(page, "Cancel run").click();
  await settled(page, "Stopped");
});

it("shows why a node failed and how often it was tried, and retries it", async () => {
  const page = await open("flaky");
  await button(page, "Run").click();
  await settled(page, "Failed");
  await shows(page.locator(".dock"), "The mirror is down");
  await shows(node(page, "download"), "Failed · 1 retry");
  await button(page, "Retry").click();
  await settled(page, "Finished");
});

it("pauses before every step when asked to", async () => {
  const page = await open("report");
  await button(page, "Options").click();
  await page.getByLabel("Pause before every step").check();
  await button(page, "Done").click();
  await page.getByLabel("topic").fill("Slowly");
  await button(page, "Run").click();
  await page.getByText("Paused before read ×3").waitFor();
  await button(page, "Continue").click();
  await page.getByText("Paused before write").waitFor();
});

it("leaves a graph its own context when none is typed, and says when one is missing", async () => {
  const own = await open("preset");
  await say(own, "Hi");
  await shows(own.getByRole("tabpanel"), "Hello, Ada.");

  const page = await open("greeter");
  await say(page, "Hi");
  await shows(page.locator(".dock"), "Under Options, user is required.");
  await button(page, "Cancel run").waitFor({ state: "detached" });
  await button(page, "Options").click();
  await page.getByRole("dialog").getByLabel("user").fill("Alan");
  await button(page, "Done").click();
  await say(page, "Hi");
  await shows(page.getByRole("tabpanel"), "Hello, Alan.");
});

it("shows markup as text in every view", async () => {
  const page = await open("marked");
  await say(page, MARKUP);
  await settled(page, "Waiting");
  for (const part of [".graph .node strong", ".edge-label", ".dock"]) {
    await eventually(async () => (await page.locator(part).allTextContents()).join()).toContain(MARKUP);
  }
  for (const name of ["Conversation", "Timeline", "State", "Forks"]) {
    await shows(await tab(page, name), MARKUP);
    expect(await page.locator("#root img, #root script, #root b:text('bold')").count()).toBe(0);
  }
  expect(await page.title()).toBe("marked · Pawl");
});

it("switches theme and remembers it, and lists the keys", async () => {
  const page = await open("report");
  const background = (): Promise<string> => page.evaluate("getComputedStyle(document.documentElement).backgroundColor");
  await page.getByLabel("topic").press("t");
  await eventually(background).toBe("rgb(255, 255, 255)");
  for (const key of ["Escape", "t", "?"]) await page.keyboard.press(key);
  await shows(page.getByRole("dialog"), "Previous and next step");
  await page.reload();
  await eventually(background).toBe("rgb(21, 22, 27)");
});

it("deletes a thread, after which its link says so", async () => {
  const page = await writeReport();
  const link = page.url();
  await button(page, "Delete this thread").click();
  await button(page, "Delete").click();
  await page.getByText("Nothing has run yet").waitFor();
  await page.goto(link);
  await shows(page.getByRole("main"), "There is no such thread");
});

it("adds, finds, edits and deletes items of the store", async () => {
  const page = await open("support");
  await page.getByRole("link", { name: "Store" }).click();
  await page.getByText("Nothing is stored here").waitFor();
  for (const [user, drink] of [
    ["ada", "green tea"],
    ["alan", "black coffee"],
  ]) {
    await button(page, "Add item").click();
    await page.getByLabel("Namespace", { exact: true }).fill(JSON.stringify(["users", user]));
    await page.getByLabel("Key", { exact: true }).fill(`${user}-drink`);
    await page.getByLabel("value").fill(JSON.stringify({ drink }));
    await button(page, "Save").click();
    await page.getByRole("article", { name: `${user}-drink` }).waitFor();
  }
  const items = () => eventually(() => page.locator("article code").allTextContents());
  await page.getByLabel("Search the store").fill("coffee");
  await page.keyboard.press("Enter");
  await items().toEqual(["alan-drink"]);
  await page.getByLabel("Search the store").fill("");
  await page.keyboard.press("Enter");
  await button(page, "ada").click();
  await items().toEqual(["ada-drink"]);

  await button(page, "Edit ada-drink").click();
  await page.getByLabel("value").fill('{ "drink": "water" }');
  await button(page, "Save").click();
  await shows(page.getByRole("article"), "water");
  await button(page, "Edit ada-drink").click();
  await button(page, "Delete").click();
  await button(page, "Delete for good").click();
  await items().toEqual([]);
});
