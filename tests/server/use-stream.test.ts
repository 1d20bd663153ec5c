import type { Message } from "@langchain/langgraph-sdk";
import { expect, test } from "vitest";
import { renderHook } from "../front-ends/page.ts";
import { eventually, newThread, serverForTest, startSlow } from "./harness.ts";
import { waitingServer } from "./waiting-graphs.ts";

// Loaded after the page exists.
const { useStream } = await import("@langchain/langgraph-sdk/react");

type State = { messages: Message[]; log: unknown[] };

async function render(assistantId: string, options: object = {}, given?: Awaited<ReturnType<typeof serverForTest>>) {
  const { client } = given ?? (await serverForTest());
  const drafts = new Set<unknown>();
  const { result } = renderHook(() => {
    const stream = useStream<State>({ client, assistantId, ...options });
    drafts.add(stream.messages.at(-1)?.content);
    return stream;
  });
  const submit = (...args: Parameters<typeof result.current.submit>) => result.current.submit(...args);
  const texts = () => result.current.messages.map(({ content }) => content);
  return { client, result, submit, texts, drafts };
}

const say = (content: string) => ({ messages: [{ type: "human" as const, content }] });

test("a chat shows its tokens as they come, and each message once", async () => {
  const { result, submit, texts, drafts } = await render("agent");
  await submit(say("What is 2 + 3?"));
  await eventually(texts).toEqual(["What is 2 + 3?", "", "5", "The sum is 5."]);
  await eventually(() => result.current.isLoading).toBe(false);
  expect(result.current.toolCalls).toMatchObject([{ call: { name: "add" }, result: { content: "5" } }]);
  for (const draft of drafts)
    expect(
      ["What is 2 + 3?", "5", undefined].includes(draft as string) || "The sum is 5.".startsWith(draft as string),
    ).toBe(true);
});

test("a question is shown and answered", async () => {
  const { result, submit, texts } = await render("approve");
  await submit(say("Pay Ada."));
  await eventually(() => result.current.interrupt?.value).toBe("Pay?");
  await submit(null, { command: { resume: "yes" } });
  await eventually(texts).toEqual(["Pay Ada.", "You said yes."]);
  await eventually(() => result.current.interrupt).toBeUndefined();
});

test("editing a message makes a branch", async () => {
  const { result, submit, texts } = await render("agent", { fetchStateHistory: { limit: 100 } });
  await submit(say("First"));
  await eventually(() => result.current.history.length).toBe(5);
  const first = () => result.current.getMessagesMetadata(result.current.messages[0] as Message);
  await submit(say("Edited"), { checkpoint: first()?.firstSeenState?.parent_checkpoint });
  await eventually(texts).toEqual(["Edited", "", "5", "The sum is 5."]);
  await eventually(() => result.current.history.length).toBeGreaterThan(5);
});

test("a failure becomes the hook's error", async () => {
  const errors: unknown[] = [];
  const { result, submit } = await render("fail", { onError: (error: unknown) => errors.push(error) });
  await submit({ log: [] });
  await eventually(() => result.current.error).toMatchObject({ name: "RangeError", message: "Out of range." });
  expect(errors).toHaveLength(1);
});

test("stop cancels the run", async () => {
  const server = await serverForTest();
  const threadId = await newThread(server.client);
  const { client, result, submit } = await render("slow", { threadId }, server);
  const submitted = submit({ log: [] }, { streamMode: ["values"] });
  await eventually(() => result.current.values.log).toEqual(["first"]);
  await result.current.stop();
  await submitted;
  await eventually(() => client.runs.list(threadId)).toMatchObject([{ status: "interrupted" }]);
});

test("a reloaded page rejoins its run", async () => {
  const server = await serverForTest();
  const threadId = await newThread(server.client);
  window.sessionStorage.setItem(`lg:stream:${threadId}`, await startSlow(server.client, threadId));
  const heard: unknown[] = [];
  await render(
    "slow",
    { threadId, reconnectOnMount: true, onCustomEvent: (data: unknown) => heard.push(data) },
    server,
  );
  await eventually(() => heard).toEqual(["waiting"]);
});

test("a run that goes to sleep is no error, and keeps its messages on the page", async () => {
  const { result, submit, texts } = await render("helper", {}, await waitingServer());
  await submit(say("fetch"));
  await eventually(() => [texts(), result.current.isLoading]).toEqual([["fetch", ""], false]);
  expect([result.current.error, result.current.interrupt?.value]).toEqual([undefined, undefined]);
});

test("with auth, a user with no permission chats, answers, edits and learns of a failure", async () => {
  const server = await serverForTest({ auth: () => ({ identity: "ada" }) });
  const chat = await render("agent", { fetchStateHistory: true }, server);
  await chat.submit(say("What is 2 + 3?"));
  await eventually(chat.texts).toEqual(["What is 2 + 3?", "", "5", "The sum is 5."]);
  const parent = () => chat.result.current.getMessagesMetadata(chat.result.current.messages[0])?.firstSeenState;
  await eventually(() => parent()?.parent_checkpoint).toBeTruthy();
  await chat.submit(say("And 2 + 3?"), { checkpoint: parent().parent_checkpoint });
  await eventually(chat.texts).toEqual(["And 2 + 3?", "", "5", "The sum is 5."]);

  const asking = await render("approve", {}, server);
  await asking.submit(say("Pay Ada."));
  await eventually(() => asking.result.current.interrupt?.value).toBe("Pay?");
  await asking.submit(null, { command: { resume: "yes" } });
  await eventually(asking.texts).toEqual(["Pay Ada.", "You said yes."]);

  const failing = await render("fail", { onError: () => {} }, server);
  await failing.submit({ log: [] });
  await eventually(() => failing.result.current.error).toMatchObject({ message: "An error occurred." });
});
