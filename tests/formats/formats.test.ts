import { Command } from "pawl";
import { describe, expect, onTestFinished, test } from "vitest";
import { copyOf } from "./copy.ts";
import { openStorage } from "./open.ts";
import { LONG_TEXT, on, PROFILE, program, textsOf } from "./program.ts";

describe.each(["format-1.db", "format-1.sql"])("%s", (file) => {
  async function open() {
    const { saver, store } = openStorage(await copyOf(file));
    onTestFinished(async () => {
      await Promise.all([saver.close(), store.stop()]);
    });
    return { saver, store, ...program(saver) };
  }

  test("has both branches of a chat, which goes on from the fork", async () => {
    const { chat, saver } = await open();
    const history = [];
    for await (const { values } of chat.getStateHistory(on("chat"))) history.push(textsOf(values));
    expect(history).toHaveLength(18);
    expect(history[3]?.slice(-3)).toEqual(["Reply to 7", "Five", "Reply to 9"]);
    const state = await chat.invoke({ messages: [{ role: "user", content: "More" }] }, on("chat"));
    expect(textsOf(state)).toEqual([LONG_TEXT, "Reply to 1", "Forked", "Reply to 3", "More", "Reply to 5"]);
    expect((await saver.listThreads()).map(({ threadId }) => threadId).sort()).toEqual(["chat", "paused"]);
  });

  test("resumes a run that paused in a subgraph, without repeating its finished tool call", async () => {
    const { support, calls } = await open();
    expect((await support.getState(on("paused"))).tasks[0]?.interrupts).toMatchObject([{ value: "Refund 20?" }]);
    const state = await support.invoke(new Command({ resume: "approved" }), on("paused"));
    expect(textsOf(state).slice(2)).toEqual(["notify: sent", "refund: approved", "Done"]);
    expect(calls).toEqual(["refund"]);
  });

  test("has its store items", async () => {
    const { store } = await open();
    expect((await store.get(["users", "ada"], "profile"))?.value).toEqual(PROFILE);
    expect(await store.search(["users"], { query: "ratchets" })).toMatchObject([{ key: "note" }]);
  });
});
