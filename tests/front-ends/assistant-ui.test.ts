import type { LangChainMessage } from "@assistant-ui/react-langgraph";
import { createElement } from "react";
import { expect, test } from "vitest";
import { eventually, newThread } from "../server/harness.ts";
import { GREETING, openDesk } from "./desk.ts";
import { render } from "./page.ts";

const { AssistantRuntimeProvider } = await import("@assistant-ui/react");
const ui = await import("@assistant-ui/react-langgraph");

type Desk = Awaited<ReturnType<typeof openDesk>>;

/** What the hooks last gave. */
interface Page {
  runtime: ReturnType<typeof ui.useLangGraphRuntime>;
  interrupt: ReturnType<typeof ui.useLangGraphInterruptState>;
  sendCommand: ReturnType<typeof ui.useLangGraphSendCommand>;
}

function Probe({ page }: { page: Page }): null {
  page.interrupt = ui.useLangGraphInterruptState();
  page.sendCommand = ui.useLangGraphSendCommand();
  return null;
}

function App({ page, options }: { page: Page; options: Parameters<typeof ui.useLangGraphRuntime>[0] }) {
  page.runtime = ui.useLangGraphRuntime(options);
  return createElement(AssistantRuntimeProvider, { runtime: page.runtime }, createElement(Probe, { page }));
}

/** A page as assistant-ui's guide sets it up, with the package's own stream callback and its default modes. */
async function openChat({ client }: Desk, threadId: string) {
  const stream = ui.unstable_createLangGraphStream({ client, assistantId: "desk", onDisconnect: "continue" });
  const drafts = new Set<string>();
  const page = {} as Page;

  async function load() {
    const { values, tasks } = await client.threads.getState<{ messages?: LangChainMessage[] }>(threadId);
    return { messages: values.messages ?? [], interrupts: tasks[0]?.interrupts ?? [] };
  }

  const thread = { status: "regular", remoteId: threadId, externalId: threadId } as const;
  const nothing = async () => undefined;
  const threadList = {
    ...{ list: async () => ({ threads: [thread] }), fetch: async () => thread, initialize: async () => thread },
    ...{ rename: nothing, archive: nothing, unarchive: nothing, delete: nothing },
    generateTitle: async () => new ReadableStream({ start: (controller) => controller.close() }),
  };

  // Without a handler, it warns of each `messages/metadata` event.
  const eventHandlers = { onCustomEvent: () => undefined };
  const options = { stream, load, threadId, eventHandlers, unstable_threadListAdapter: threadList };
  const { unmount } = render(createElement(App, { page, options }));
  const state = () => page.runtime.thread.getState();
  await eventually(() => page.runtime.threads.mainItem.getState().externalId).toBe(threadId);
  await eventually(() => state().isLoading).toBe(false);
  const shown = (): string[] =>
    state().messages.flatMap(({ content }) =>
      content.flatMap((part) => {
        if (part.type === "tool-call") return `${part.toolName}: ${part.result ?? "…"}`;
        return part.type === "text" && part.text !== "" ? part.text : [];
      }),
    );
  page.runtime.thread.subscribe(() => drafts.add(shown().at(-1) ?? ""));
  async function settlesAt(expected: string[]): Promise<void> {
    await eventually(shown).toEqual(expected);
    await eventually(() => state().isRunning).toBe(false);
  }
  return { page, unmount, shown, drafts, settlesAt, say: (text: string) => page.runtime.thread.append(text) };
}

const WORKED = ["Work.", "work: worked", "The tool said worked."];

test("assistant-ui shows a streamed turn, and an approval that is answered after a reload", async () => {
  const desk = await openDesk();
  const thread = await newThread(desk.client);
  const first = await openChat(desk, thread);
  first.say("Hi.");
  await first.settlesAt(["Hi.", GREETING]);
  for (const draft of first.drafts) expect(draft === "Hi." || GREETING.startsWith(draft)).toBe(true);
  first.say("Pay.");
  await eventually(() => first.page.interrupt?.value).toBe("Pay Ada?");
  first.unmount();

  const chat = await openChat(desk, thread);
  await eventually(() => chat.page.interrupt?.value).toBe("Pay Ada?");
  await chat.page.sendCommand({ resume: "yes" });
  await chat.settlesAt(["Hi.", GREETING, "Pay.", "pay: paid 1", "The tool said paid 1."]);
});

test("assistant-ui shows how far a run has come after a reload, and its end after another", async () => {
  const desk = await openDesk();
  const thread = await newThread(desk.client);
  const first = await openChat(desk, thread);
  first.say("Work.");
  await eventually(() => desk.started.work).toBe(1);
  first.unmount();
  const second = await openChat(desk, thread);
  await eventually(second.shown).toEqual(["Work.", "work: …"]);
  second.unmount();
  desk.finishWork();
  await eventually(async () => (await desk.client.threads.get(thread)).status).toBe("idle");
  await (await openChat(desk, thread)).settlesAt(WORKED);
  expect(desk.started.work).toBe(1);
});

test("assistant-ui follows a run through a restart of the server", async () => {
  const desk = await openDesk();
  const chat = await openChat(desk, await newThread(desk.client));
  chat.say("Work.");
  await eventually(chat.shown).toEqual(["Work.", "work: …"]);
  await eventually(() => desk.started.work).toBe(1);
  await desk.restart();
  await eventually(() => desk.started.work).toBe(2);
  desk.finishWork();
  await chat.settlesAt(WORKED);
});
