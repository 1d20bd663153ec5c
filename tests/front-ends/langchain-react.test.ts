import { describe, expect, test } from "vitest";
import { databaseForTest, eventually } from "../server/harness.ts";
import { startProcess } from "../server/start-process.ts";
import { GREETING, openDesk, WORKED } from "./desk.ts";
import { renderHook } from "./page.ts";

const { useStream } = await import("@langchain/react");

function openChat(apiUrl: string, assistantId: string, threadId?: string | null) {
  const drafts = new Set<string | undefined>();
  const { result, unmount } = renderHook(() => {
    const stream = useStream({ apiUrl, assistantId, ...(threadId && { threadId }) });
    drafts.add(stream.messages.at(-1)?.text);
    return stream;
  });
  const say = (content: string) => result.current.submit({ messages: [{ type: "human", content }] });
  const texts = () => result.current.messages.map(({ text }) => text);
  async function settlesAt(expected: string[]): Promise<void> {
    await eventually(texts).toEqual(expected);
    await eventually(() => result.current.isLoading).toBe(false);
    expect([texts(), result.current.error, result.current.interrupt]).toEqual([expected, undefined, undefined]);
  }
  return { result, unmount, say, texts, drafts, settlesAt };
}

describe.each(["desk", "office"])("@langchain/react with the graph %s", (graph) => {
  test("shows two turns, each message once", async () => {
    const chat = openChat((await openDesk()).url, graph);
    await chat.say("Hi.");
    await chat.settlesAt(["Hi.", GREETING]);
    await chat.say("Hi.");
    await chat.settlesAt(["Hi.", GREETING, "Hi.", GREETING]);
    for (const draft of chat.drafts) expect(draft === "Hi." || GREETING.startsWith(draft ?? "")).toBe(true);
  });

  test("asks for an approval, also after a reload, and goes on with the answer", async () => {
    const { url, started } = await openDesk();
    const first = openChat(url, graph);
    await first.say("Pay.");
    await eventually(() => first.result.current.interrupts).toMatchObject([{ value: "Pay Ada?" }]);
    first.unmount();
    const chat = openChat(url, graph, first.result.current.threadId);
    await eventually(() => chat.result.current.interrupts).toMatchObject([{ value: "Pay Ada?" }]);
    // After a reload, this version of the hook finds an interrupt only by its id.
    await chat.result.current.respond("yes", { interruptId: chat.result.current.interrupt?.id as string });
    await chat.settlesAt(["Pay.", "", "paid 1", "The tool said paid 1."]);
    expect(started.pay).toBe(1);
  });

  test("answers an approval in the page that it came to", async () => {
    const chat = openChat((await openDesk()).url, graph);
    await chat.say("Pay.");
    await eventually(() => chat.result.current.interrupt?.value).toBe("Pay Ada?");
    await chat.result.current.respond("no");
    await chat.settlesAt(["Pay.", "", "refused", "The tool said refused."]);
  });

  test("picks a run up after a reload", async () => {
    const { url, started, finishWork } = await openDesk();
    const first = openChat(url, graph);
    void first.say("Work.");
    await eventually(() => started.work).toBe(1);
    await eventually(() => first.result.current.threadId).toBeTruthy();
    first.unmount();
    const chat = openChat(url, graph, first.result.current.threadId);
    await eventually(() => chat.result.current.isLoading).toBe(true);
    finishWork();
    await chat.settlesAt(WORKED);
    expect(started.work).toBe(1);
  });

  test("follows a run through a restart of the server", async () => {
    const { url, started, finishWork, restart } = await openDesk();
    const chat = openChat(url, graph);
    const submitted = chat.say("Work.");
    await eventually(() => started.work).toBe(1);
    await eventually(chat.texts).toContain("Work.");
    await restart();
    await eventually(() => started.work).toBe(2);
    finishWork();
    await submitted;
    await chat.settlesAt(WORKED);
  });
});

test("@langchain/react follows a run whose server is killed and started again", { timeout: 120_000 }, async () => {
  const db = await databaseForTest("SQLite");
  const first = await startProcess(db, { holdMs: 600_000 });
  const chat = openChat(first.url, "worker");
  const submitted = chat.say("Work.");
  await eventually(first.ran).toEqual(["work"]);
  await eventually(chat.texts).toEqual(["Work.", ""]);
  first.child.kill("SIGKILL");
  await first.exited;
  const second = await startProcess(db, { port: first.port });
  await submitted;
  await chat.settlesAt(["Work.", "", "worked", "Done."]);
  expect(second.ran()).toEqual(["work"]);
});
