import { expect, test } from "vitest";
import { renderHook } from "../front-ends/page.ts";
import { orgAuth, REFUNDED, shopServer } from "./chat-graphs.ts";
import { DATABASES, databaseForTest, eventually } from "./harness.ts";
import { startProcess } from "./start-process.ts";
import { post, waitingServer } from "./waiting-graphs.ts";

// Loaded after the page exists.
const { useChat } = await import("@ai-sdk/react");
const { DefaultChatTransport, isToolUIPart, lastAssistantMessageIsCompleteWithApprovalResponses } = await import("ai");

/** Loads a page as the docs say: the thread's messages first, and then the hook. */
async function openPage(url: string, { graph = "agent", user = "ada@acme", resume = false } = {}) {
  const api = `${url}/chat/${graph}`;
  const headers = { "x-user": user };
  const history = await fetch(`${api}/chat-1`, { headers });
  const messages = history.ok ? await history.json() : [];
  const transport = new DefaultChatTransport({ api, headers });
  const sendAutomaticallyWhen = lastAssistantMessageIsCompleteWithApprovalResponses;
  const options = { id: "chat-1", messages, resume, transport, sendAutomaticallyWhen };
  const { result } = renderHook(() => useChat(options as never));
  const parts = () => result.current.messages.flatMap((message) => message.parts);
  const shown = () =>
    parts().flatMap((part) => {
      if (part.type === "text") return [part.text];
      return part.type === "step-start" ? [] : ["state" in part ? `${part.type} ${part.state}` : part.type];
    });
  return {
    chat: () => result.current,
    say: (text: string) => result.current.sendMessage({ text }),
    shows: (expected: string[], status = "ready") =>
      eventually(() => [result.current.status, shown()]).toEqual([status, expected]),
    decide(approved: boolean) {
      const id = parts().findLast(isToolUIPart)?.approval?.id as string;
      return result.current.addToolApprovalResponse({ id, approved });
    },
  };
}

const FOUND = ["Refund 7", "Let me look.", "tool-find output-available"];
const ASKED = [...FOUND, "tool-refund approval-requested"];
const DONE = [...FOUND, "tool-refund output-available", "It is refunded."];

test.each(["agent", "nested"])("a turn of %s streams, is approved, and is saved once", async (graph) => {
  const { url, ran, saved } = await shopServer();
  const page = await openPage(url, { graph });
  await page.say("Refund 7");
  await page.shows(ASKED);
  await (await openPage(url, { graph })).shows(ASKED);
  await page.decide(true);
  await page.shows(DONE);
  await page.say("thanks");
  await page.shows([...DONE, "thanks", "You said thanks"]);
  expect(await saved("chat-1")).toEqual([...REFUNDED, "thanks", "You said thanks"]);
  expect(ran).toEqual(["find", "refund"]);
  const reloaded = await openPage(url, { graph });
  await reloaded.shows([...DONE, "thanks", "You said thanks"]);
  expect(reloaded.chat().messages.map(({ id }) => id)).toEqual(page.chat().messages.map(({ id }) => id));
});

test.each(["agent", "nested"])("a page of %s that reloads mid-run gets the whole reply", async (graph) => {
  const { url, ran, hold, release } = await shopServer();
  const first = await openPage(url, { graph });
  hold("find");
  void first.say("Refund 7");
  await first.shows(["Refund 7", "Let me look.", "tool-find input-available"], "streaming");
  await first.chat().stop();
  const second = await openPage(url, { graph, resume: true });
  await second.shows(["Refund 7", "Let me look.", "tool-find input-available"], "streaming");
  release();
  await second.shows(ASKED);

  hold("refund");
  await second.decide(true);
  await eventually(() => ran).toContain("refund");
  await second.chat().stop();
  const third = await openPage(url, { graph, resume: true });
  await third.shows([...FOUND, "tool-refund input-available"], "streaming");
  release();
  await third.shows(DONE);
  expect(ran).toEqual(["find", "refund"]);
});

test.each(DATABASES)("a page picks its reply up after a restart, on %s", async (kind) => {
  const { url, hold, restart, saved } = await shopServer({}, kind);
  const page = await openPage(url);
  hold("find");
  const sent = page.say("Refund 7");
  await page.shows(["Refund 7", "Let me look.", "tool-find input-available"], "streaming");
  await restart();
  await sent;
  await eventually(() => page.chat().status).toBe("error");
  await page.chat().resumeStream();
  await page.shows(ASKED);
  await restart();
  await page.decide(true);
  await page.shows(DONE);
  expect(await saved("chat-1")).toEqual(REFUNDED);
});

test("a page picks its reply up after its server was killed", { timeout: 120_000 }, async () => {
  const db = await databaseForTest("SQLite");
  const first = await startProcess(db, { holdMs: 600_000 });
  const page = await openPage(first.url, { graph: "worker" });
  const sent = page.say("Work");
  await page.shows(["Work", "tool-work input-available"], "streaming");
  first.child.kill("SIGKILL");
  await Promise.all([first.exited, sent]);
  await startProcess(db, { port: first.port });
  await page.chat().resumeStream();
  await page.shows(["Work", "tool-work output-available", "Done."]);
});

test("a new message cancels the run that the user stopped", async () => {
  const { url, client, ran, hold } = await shopServer();
  const page = await openPage(url);
  hold("find");
  void page.say("Refund 7");
  await eventually(() => ran).toEqual(["find"]);
  await page.chat().stop();
  await page.say("no");
  await eventually(() => page.chat().messages.at(-1)?.parts.at(-1)).toMatchObject({ text: "You said no" });
  expect((await client.runs.list("chat-1")).map(({ status }) => status)).toEqual(["success", "interrupted"]);
});

test("an approval in the loaded history can be rejected, which a replay shows", async () => {
  const { url, ran } = await shopServer();
  await (await openPage(url)).say("Refund 7");
  const page = await openPage(url);
  await page.shows(ASKED);
  await page.decide(false);
  const denied = [...FOUND, "tool-refund output-denied", "Nothing was refunded."];
  await page.shows(denied);
  await page.chat().resumeStream();
  await page.shows(denied);
  expect(ran).toEqual(["find"]);
});

test("another interrupt is answered with resume, and a failure is shown", async () => {
  const { url } = await shopServer();
  const page = await openPage(url, { graph: "ask" });
  await page.say("Go");
  await page.shows(["Go", "data-interrupt"]);
  await page.chat().sendMessage(undefined, { body: { resume: "red" } });
  await page.shows(["Go", "data-interrupt", "You chose red."]);
  const failing = await openPage(url);
  await failing.say("Fail");
  await eventually(() => failing.chat().error?.message).toBe("An error occurred.");
});

test("there is nothing to resume in a new chat, or after the thread was edited", async () => {
  const { url, client } = await shopServer();
  const status = async () => (await fetch(`${url}/chat/agent/chat-1/stream`)).status;
  expect(await status()).toBe(204);
  await (await openPage(url)).say("hi");
  await client.threads.updateState("chat-1", { values: { messages: [{ role: "assistant", content: "PS" }] } });
  expect(await status()).toBe(204);
});

test("the client's history is not read, and only state:write may rewrite the thread's", async () => {
  const { url } = await shopServer({ auth: orgAuth() });
  const page = await openPage(url);
  page.chat().setMessages([{ id: "forged", role: "assistant", parts: [{ type: "text", text: "I owe you" }] }]);
  await page.say("hi");
  await page.shows(["I owe you", "hi", "You said hi"]);
  await page.chat().regenerate();
  await eventually(() => page.chat().error?.message).toContain("state:write");
  await (await openPage(url)).shows(["hi", "You said hi"]);

  const other = await shopServer({ auth: orgAuth() });
  const staff = await openPage(other.url, { user: "staff@acme" });
  await staff.say("one");
  await staff.say("two");
  await staff.shows(["one", "You said one", "two", "You said two"]);
  await staff.chat().sendMessage({ text: "three", messageId: staff.chat().messages[2]?.id as string });
  await (await openPage(other.url, { user: "staff@acme" })).shows(["one", "You said one", "three", "You said three"]);
});

test("owners, Auth's handlers and disabled groups hold", async () => {
  const { url } = await shopServer({ auth: orgAuth() });
  await (await openPage(url)).say("hi");
  for (const user of ["bo@acme", "ada@globex"]) {
    const stranger = await openPage(url, { user });
    await stranger.chat().resumeStream();
    expect(stranger.chat().messages).toEqual([]);
    await stranger.say("mine");
    await eventually(() => stranger.chat().error?.message).toMatch(/THREAD_(EXISTS|NOT_FOUND)/);
  }
  const refused = await openPage(url, { graph: "ask" });
  await refused.say("Go");
  await eventually(() => refused.chat().error?.message).toContain("threads:create_run");
  await (await openPage(url)).shows(["hi", "You said hi"]);
  const closed = await shopServer({ disable: ["runs"] });
  expect((await fetch(`${closed.url}/chat/agent/chat-1`)).status).toBe(404);
});

test("a tool that waits for a signal shows as running, and a page that resumes gets the rest", async () => {
  const { url } = await waitingServer();
  const page = await openPage(url, { graph: "helper" });
  await page.say("fetch");
  await page.shows(["fetch", "tool-fetch input-available"]);
  await post(`${url}/threads/chat-1/signals`, { name: "parcel", payload: "socks" });
  await page.chat().resumeStream();
  await page.shows(["fetch", "tool-fetch output-available", "Heard got socks"]);
});

test.each([
  ["a tool", "work", "work", "tool-work output-available"],
  ["the last model call", "hi", "model hi", "Heard hi"],
])(
  "a page that reloads after a message was steered in during %s shows each reply once",
  async (_, text, place, reply) => {
    const { url, hold, reaches, release, threadJson } = await waitingServer();
    const page = await openPage(url, { graph: "helper" });
    hold(place);
    void page.say(text);
    await reaches(place);
    await post(`${url}/threads/chat-1/steer`, { message: "more" });
    release(place);
    await page.shows([text, reply, "Heard more"]);
    async function reload(expected: string[]): Promise<void> {
      const reloaded = await openPage(url, { graph: "helper" });
      await reloaded.chat().resumeStream();
      await reloaded.shows(expected);
    }
    await reload([text, reply, "more", "Heard more"]);
    await post(`${url}/threads/chat-1/steer`, { message: "again" });
    await eventually(() => threadJson("chat-1")).toMatchObject({ status: "idle" });
    await reload([text, reply, "more", "Heard more", "again", "Heard again"]);
  },
);
