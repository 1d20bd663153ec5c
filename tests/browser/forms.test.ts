import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "pawl/server";
import type { Locator, Page, Route } from "playwright-core";
import { afterAll, beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { done, gate, halting, hurried, listener, PAYMENTS, payer, stumbling, twice, typed } from "./form-graphs.ts";
import { button, eventually, say, settled, shows, tab, visit } from "./visit.ts";

const graphs = { payer, twice, halting, typed, listener, stumbling, hurried };
const server = await serve({ graphs, db: ":memory:", port: 0, handleSignals: false });
afterAll(() => server.close({ graceMs: 0 }));
beforeEach(() => void done.splice(0));

const open = (graph: keyof typeof graphs): Promise<Page> => visit(`${server.url}/#graph=${graph}`);
const call = (page: Page, index: number): Locator => page.getByRole("group", { name: "pay" }).nth(index);
const box = (page: Page): Locator => page.getByRole("textbox", { name: "Message" });

async function start(graph: keyof typeof graphs): Promise<Page> {
  const page = await open(graph);
  if (graph === "payer") await say(page, "Pay them");
  else await button(page, "Run").click();
  await settled(page, "Waiting");
  return page;
}

/** Counts the runs that a page asks for from now on. */
function runsSent(page: Page): () => number {
  let count = 0;
  page.on("request", (request) => request.method() === "POST" && request.url().endsWith("/runs") && count++);
  return () => count;
}

/** Presses a spot twice, 250 ms apart by the events' own clock, with the second press after `next` has appeared. */
async function pressTwice(page: Page, first: Locator, next: Locator, by: "mouse" | "touch" | "Enter"): Promise<void> {
  await eventually(() => first.isEnabled()).toBe(true);
  const { x, y, width, height } = (await first.boundingBox()) as Record<"x" | "y" | "width" | "height", number>;
  const spot = { x: x + width - 12, y: y + height / 2 };
  const input = await page.context().newCDPSession(page);
  async function press(timestamp: number, control: Locator): Promise<void> {
    if (by === "mouse") {
      for (const type of ["mousePressed", "mouseReleased"] as const) {
        await input.send("Input.dispatchMouseEvent", { type, ...spot, button: "left", clickCount: 1, timestamp });
      }
    } else if (by === "touch") {
      await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [spot], timestamp });
      await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
    } else {
      await control.focus();
      const enter = { key: "Enter", windowsVirtualKeyCode: 13, timestamp };
      await input.send("Input.dispatchKeyEvent", { type: "keyDown", text: "\r", ...enter });
      await input.send("Input.dispatchKeyEvent", { type: "keyUp", ...enter });
    }
  }
  const began = Date.now() / 1000;
  await press(began, first);
  await eventually(() => next.isEnabled()).toBe(true);
  const now = await next.boundingBox();
  expect(now && spot.x > now.x && spot.x < now.x + now.width && spot.y > now.y && spot.y < now.y + now.height).toBe(
    true,
  );
  await press(began + 0.25, next);
  expect(await next.isEnabled()).toBe(true);
}

/** A page that has stopped hearing of its thread, as a tab in the background does, until it next acts. */
async function staleTab(url: string, status: "Waiting" | "Failed" = "Waiting"): Promise<Page> {
  const page = await visit(url);
  await settled(page, status);
  const held: Route[] = [];
  await page.route(/threads\/[\w-]{36}$/, (route) => (held.length === 0 ? void held.push(route) : route.continue()));
  await eventually(() => held.length).toBe(1);
  page.on("request", (request) => request.url().endsWith("limit=100") && held[0]?.continue().catch(() => {}));
  return page;
}

it("does not approve the other calls with the second click on Submit", async () => {
  const page = await start("payer");
  await button(call(page, 0), "Reject").click();
  await pressTwice(page, button(page, "Submit"), button(page, "Approve all 2"), "mouse");
  await button(call(page, 0), "Reject").click();
  await button(call(page, 1), "Approve").click();
  await button(page, "Submit").click();
  await settled(page, "Finished");
  expect(done).toEqual([PAYMENTS[2]]);
});

it.each(["mouse", "touch", "Enter"] as const)("answers one interrupt with a double press by %s", async (by) => {
  const page = await start("twice");
  const from = (name: string): Locator => page.getByRole("region", { name: `Interrupt from ${name}` });
  await pressTwice(page, button(from("one"), "Approve"), button(from("two"), "Approve"), by);
  await button(from("two"), "Reject").click();
  await settled(page, "Finished");
  expect(done).toEqual([true, false]);
});

it("continues one step for a double click or a held Ctrl+Enter, and none from a tab that shows an old halt", async () => {
  const page = await start("halting");
  const before = (name: string): Locator => button(page.locator(".halt", { hasText: `before ${name}` }), "Continue");
  const sent = runsSent(page);
  await pressTwice(page, before("a"), before("b"), "mouse");
  await before("b").focus();
  for (const key of ["Control", "Enter"]) await page.keyboard.down(key);
  await before("c").focus();
  await page.keyboard.down("Enter");
  for (const key of ["Enter", "Control"]) await page.keyboard.up(key);

  const other = await staleTab(page.url());
  await before("c").click();
  await before("d").waitFor();
  await shows(other.locator(".halt"), "before c");
  await button(other, "Continue").click();
  await shows(other.locator(".note"), "The thread had moved on");
  await shows(other.locator(".halt"), "before d");
  expect([done, sent()]).toEqual([["a", "b", "c"], 3]);
});

it("retries nothing from a tab that shows an earlier failure", async () => {
  const page = await open("stumbling");
  await button(page, "Run").click();
  await settled(page, "Failed");
  const other = await staleTab(page.url(), "Failed");
  await button(page, "Retry").click();
  await shows(page.locator(".halt"), "b stumbled");
  await shows(other.locator(".halt"), "a stumbled");
  await button(other, "Retry").click();
  await shows(other.locator(".note"), "The thread had moved on");
  await shows(other.locator(".halt"), "b stumbled");
  expect(done).toEqual(["a", "a", "b"]);
  await button(other, "Retry").click();
  await settled(other, "Finished");
  expect(done).toEqual(["a", "a", "b", "b"]);
});

it("says that a deadline passed during an answer, and takes the rest of that answer for no shortcuts", async () => {
  const page = await start("hurried");
  const thread = page.url();
  await shows(page.locator(".interrupts"), "desk › one is asking");
  await page.getByRole("textbox", { name: "Answer" }).pressSequentially("yes");
  const later = Date.now() + 2 * 3_600_000;
  await page.clock.setFixedTime(later);
  vi.useFakeTimers({ toFake: ["Date"], now: later, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  await fetch(`${server.url}/threads/${/thread=([\w-]+)/.exec(thread)?.[1]}/runs/wait`, {
    method: "POST",
    body: JSON.stringify({ assistant_id: "hurried" }),
    headers: { "content-type": "application/json" },
  });
  await shows(page.locator(".interrupts"), "Delete?");
  await shows(page.locator(".note"), "The deadline passed");
  const input = await page.context().newCDPSession(page);
  await input.send("Input.dispatchKeyEvent", { type: "keyDown", key: "n", timestamp: later / 1000 });
  await button(page, "Reject").click();
  await settled(page, "Finished");
  expect([done, page.url()]).toEqual([["no", false], thread]);
});

it("locks an interrupt for a moment when it takes the place of one that was answered elsewhere", async () => {
  const page = await start("twice");
  const other = await visit(page.url());
  await settled(other, "Waiting");
  // The lock's own timer is the only one of this length, and is held back until the test has looked.
  await other.evaluate(`{
    const real = setTimeout;
    globalThis.held = [];
    globalThis.setTimeout = (work, ms, ...rest) => (ms === 1000 ? void held.push(work) : real(work, ms, ...rest));
  }`);
  await button(page, "Approve").click();
  await shows(other.locator(".interrupts"), "Second?");
  await settled(other, "Waiting");
  await shows(other.locator(".note"), "Already decided: one got true.");
  expect(await button(other, "Approve").isDisabled()).toBe(true);
  await other.evaluate("for (const work of held) work()");
  expect(await page.locator(".note").count()).toBe(0);
  await button(other, "Reject").click();
  await settled(other, "Finished");
  expect(done).toEqual([true, false]);
});

it("says before it sends JSON with a key that the graph does not have", async () => {
  const page = await open("twice");
  const sent = runsSent(page);
  await button(page, "JSON").click();
  await page.getByLabel("Input as JSON").fill('{ "unused": "a", "unusde": "b" }');
  await button(page, "Run").dblclick();
  await shows(page.getByRole("alert"), 'has no key "unusde"');
  expect(sent()).toBe(0);
  await button(page, "Run anyway").click();
  await settled(page, "Waiting");
});

it("says in the edit of a waiting step that its subgraph keeps its own state", async () => {
  const page = await start("hurried");
  await button(await tab(page, "State"), "Edit and fork").click();
  await shows(page.getByRole("dialog"), "What is unfinished (desk) goes on from the edit");
});

it("tells a second tab what was decided, with no error in either", async () => {
  const page = await start("payer");
  const other = await staleTab(page.url());
  await button(call(page, 0), "Reject").click();
  await page.getByLabel("Reason").fill("Paid before");
  for (const index of [1, 2]) await button(call(page, index), "Approve").click();
  await button(page, "Submit").click();
  await settled(page, "Finished");

  await button(other, "Approve all 3").click();
  await shows(other.locator(".note"), 'was rejected with "Paid before"');
  await shows(other.locator(".note"), "was approved");
  await settled(other, "Finished");

  // An answer that slips past that check is turned down by the engine.
  const thread = `${server.url}/threads/${/thread=([\w-]+)/.exec(page.url())?.[1]}`;
  const [{ kwargs }] = (await (await fetch(`${thread}/runs`)).json()) as [{ kwargs: { command: unknown } }];
  const body = JSON.stringify({ assistant_id: "payer", command: kwargs.command });
  const late = await fetch(`${thread}/runs/wait`, {
    method: "POST",
    body,
    headers: { "content-type": "application/json" },
  });
  expect(await late.text()).toContain("NOTHING_TO_RESUME");
  await page.reload();
  await settled(page, "Finished");
  for (const each of [page, other]) expect(await each.getByRole("alert").count()).toBe(0);
  expect(done).toEqual(PAYMENTS.slice(1));
});

it("keeps a refused edit to mend, leaves untouched arguments alone, and shows what ran while others wait", async () => {
  const page = await start("payer");
  await button(call(page, 1), "Edit").click();
  await page.getByLabel("amount").fill("200");
  await button(page, "Submit").click();
  await eventually(() => page.getByRole("alert").textContent()).toBe(
    "The edit of pay (call 2) was not accepted: amount must be at most 100.",
  );
  expect(await page.getByLabel("amount").inputValue()).toBe("200");
  expect(await page.locator(".edited").count()).toBe(0);
  await page.getByLabel("amount").fill("20");
  await button(page, "Submit").click();
  await button(page, "Approve all 2").waitFor();
  expect(done).toEqual([{ ...PAYMENTS[1], amount: 20 }]);

  const edited = page.getByRole("article", { name: "Call of pay" }).filter({ hasText: "Edited by a reviewer" });
  await shows(edited, "Paid 20");
  expect(await edited.textContent()).toMatch(/amount\W*20/);
  await button(page, "Approve all 2").click();
  await settled(page, "Finished");
  await edited.getByText("Edited by a reviewer").click();
  expect(await edited.textContent()).toMatch(/amount\W*20.+Edited.+amount\W*50/s);
  await (await tab(page, "Timeline")).getByRole("button", { name: /pay.*edited/ }).click();
  await eventually(() => page.getByRole("region", { name: "Details of pay" }).textContent()).toMatch(/amount\W*20/);
});

it.each([true, false])(
  "sends values as typed, and keeps them and the thread after a refusal (trace: %s)",
  async (trace) => {
    const own = await serve({ graphs: { typed }, db: ":memory:", port: 0, handleSignals: false, trace });
    onTestFinished(() => own.close({ graceMs: 0 }));
    const page = await visit(own.url);
    const values = { phone: "call me", zip: "90210", separator: " ", version: "1.10" };
    for (const [name, text] of Object.entries(values)) await page.getByLabel(name).fill(text);
    for (const [text, problem] of [
      ["9007199254740993", "count cannot be kept as typed: 9007199254740993 would be rounded to 9007199254740992."],
      ["1,5", "count must be a number, with a point for decimals"],
      ["12", "The input was not accepted: count must be at most 9."],
    ] as const) {
      await page.getByLabel("count").fill(text);
      await button(page, "Run").click();
      await shows(page.getByRole("alert"), problem);
    }
    await page.waitForURL(/thread=/);
    const thread = page.url();
    const listed = page.getByRole("navigation", { name: "Threads" }).locator("a[aria-current]");
    await eventually(() => listed.getByRole("img").getAttribute("aria-label")).toBe("Not run");

    await button(page, "JSON").click();
    await page.getByLabel("Input as JSON").fill('{ "count": 1, "count": 2 }');
    await button(page, "Run").click();
    await shows(page.locator(".composer").getByRole("alert"), 'The input has the key "count" twice.');
    await button(page, "Form").click();
    await page.getByLabel("count").fill("2");
    await button(page, "Run").click();
    await settled(page, "Finished");
    expect([done, page.url()]).toEqual([[{ ...values, count: 2 }], thread]);
  },
);

it("runs a message once when its reply is lost and it is sent again, and gives a refused one back", async () => {
  const page = await open("listener");
  for (const [index, text] of ["First", "Second"].entries()) {
    let reply = (): void => {};
    gate.opened = new Promise((resolve) => {
      reply = resolve;
    });
    await page.route("**/runs", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await say(page, text);
    await shows(page.getByRole("alert"), "Sending it again will not run it twice");
    expect(await box(page).inputValue()).toBe(text);
    await eventually(() => done.length).toBe(index + 1);
    // The second is sent again while its run shows, when a new message would steer that run.
    if (index > 0) await button(page, "Cancel run").waitFor();
    await Promise.all([page.waitForResponse("**/runs"), button(page, "Send").click()]);
    reply();
    await eventually(() => page.getByText("Heard.").count()).toBe(index + 1);
    await settled(page, "Finished");
  }
  async function runAs(user: string): Promise<void> {
    await button(page, "Options").click();
    await page.getByRole("dialog").getByLabel("user").fill(user);
    await button(page, "Done").click();
  }
  await runAs("A");
  await say(page, "Second");
  await shows(page.getByRole("alert"), "Under Options, user must have at least 2 characters.");
  await eventually(() => box(page).inputValue()).toBe("Second");
  await runAs("Ada");
  await button(page, "Send").click();
  await eventually(() => page.getByText("Heard.").count()).toBe(3);
  expect([done, await box(page).inputValue()]).toEqual([["First", "Second", "Second"], ""]);
});

it("takes an answer once when its reply is lost and it is given again", async () => {
  const page = await start("twice");
  const held: Route[] = [];
  await page.route("**/trace", (route) => void held.push(route), { times: 1 });
  await page.route("**/runs", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await button(page, "Approve").click();
  await shows(page.getByRole("alert"), "will not run it twice");
  await button(page, "Approve").click();
  await shows(page.locator(".note"), "Already decided: one got true.");
  await eventually(() => held.length).toBe(1);
  await held[0]?.continue();
  await shows(page.getByRole("region", { name: "Interrupt from two" }), "Second?");
  expect([done, await page.getByRole("alert").count()]).toEqual([[true], 0]);
});

it("keeps every letter in the box while a thread loads and approvals open", async () => {
  const page = await open("payer");
  const held: Route[] = [];
  await page.route("**/trace", (route) => void held.push(route), { times: 1 });
  await say(page, "Pay them");
  await eventually(() => held.length).toBe(1);
  await page.keyboard.type("not ");
  await held[0]?.continue();
  await settled(page, "Waiting");
  await page.keyboard.type("yet");
  expect(await box(page).inputValue()).toBe("not yet");

  await button(page, "Send").click();
  await shows(page.getByRole("tabpanel"), "not yet");
  await settled(page, "Waiting");
  await page.keyboard.type("then 3");
  expect(await box(page).inputValue()).toBe("then 3");
});

it("asks for a key that has changed, and goes on with what was typed", async () => {
  const folder = mkdtempSync(join(tmpdir(), "pawl-viewer-"));
  const options = { graphs: { payer }, db: join(folder, "keys.db"), handleSignals: false };
  let running = await serve({ ...options, port: 0, apiKey: "the-first-key-of-this-test" });
  onTestFinished(async () => {
    await running.close({ graceMs: 0 });
    rmSync(folder, { recursive: true, force: true });
  });
  const page = await visit(running.url);
  async function signIn(key: string): Promise<void> {
    await page.getByLabel("API key").fill(key);
    await page.keyboard.press("Enter");
  }
  await signIn("the-first-key-of-this-test");
  await say(page, "Pay them");
  await settled(page, "Waiting");
  await box(page).fill("Half a th");

  await running.close({ graceMs: 0 });
  running = await serve({ ...options, port: Number(new URL(running.url).port), apiKey: "the-second-key-of-this-test" });
  await signIn("“wrong”");
  await shows(page.getByRole("dialog").getByRole("alert"), "did not accept that key");
  await signIn("the-second-key-of-this-test");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await page.keyboard.type("ought");
  expect(await box(page).inputValue()).toBe("Half a thought");
  await button(page, "Approve all 3").click();
  await settled(page, "Finished");
});

it("has each call decided by itself on a phone that cannot show them all", async () => {
  const page = await start("payer");
  await page.setViewportSize({ width: 390, height: 560 });
  await page.reload();
  await shows(page.locator(".dock"), "3 still to decide");
  await button(call(page, 2), "Approve").scrollIntoViewIfNeeded();
  await button(call(page, 2), "Approve").press("Control+Enter");
  await shows(page.getByRole("alert"), "Decide what to do with each call");
  expect(await button(page, "Approve all 3").count()).toBe(0);
  for (const [index, verdict] of ["Approve", "Reject", "Approve"].entries())
    await button(call(page, index), verdict).click();
  await button(page, "Submit").click();
  await shows(page.locator("main"), "All settled.");
  expect(done).toEqual([PAYMENTS[0], PAYMENTS[2]]);
});
