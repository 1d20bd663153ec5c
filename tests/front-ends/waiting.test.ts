import { describe, test } from "vitest";
import { eventually } from "../server/harness.ts";
import { waitingServer } from "../server/waiting-graphs.ts";
import { renderHook } from "./page.ts";

const { useStream } = await import("@langchain/react");

const WOKEN = ["fetch", "", "got socks", "Heard got socks"];

describe("@langchain/react", () => {
  async function openChat() {
    const server = await waitingServer();
    const { result } = renderHook(() =>
      useStream({ apiUrl: server.url, assistantId: "helper", threadId: server.thread }),
    );
    const shown = () => {
      const { messages, isLoading, error, interrupt } = result.current;
      return [messages.map(({ text }) => text), isLoading, error, interrupt];
    };
    return {
      ...server,
      say: (content: string) => result.current.submit({ messages: [{ type: "human", content }] }),
      settlesAt: (texts: string[]) => eventually(shown).toEqual([texts, false, undefined, undefined]),
    };
  }

  test("shows a sleeping agent as neither failed nor asking, and follows it when it wakes", async () => {
    const { say, settlesAt, signal } = await openChat();
    await say("fetch");
    await settlesAt(WOKEN.slice(0, 2));
    await signal("parcel", "socks");
    await settlesAt(WOKEN);
  });

  test("shows steered messages, in the run that they reach and in one that they start", async () => {
    const { say, settlesAt, steer, hold, reaches, release } = await openChat();
    hold("model hi");
    void say("hi");
    await reaches("model hi");
    await steer("more");
    release("model hi");
    await settlesAt(["hi", "Heard hi", "more", "Heard more"]);
    await steer("again");
    await settlesAt(["hi", "Heard hi", "more", "Heard more", "again", "Heard again"]);
  });
});
