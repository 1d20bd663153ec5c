import { MemorySaver } from "pawl";
import { describe, expect, test } from "vitest";
import { collect, dataOf, serverForTest } from "../server/harness.ts";
import { copyOf } from "./copy.ts";
import { program, textsOf } from "./program.ts";

describe.each(["server-3.db", "server-3.sql"])("%s", (file) => {
  async function open(identity = "ada") {
    const { chat, support, calls } = program(new MemorySaver());
    const { client } = await serverForTest({
      graphs: { chat, support },
      db: await copyOf(file),
      auth: () => ({ identity }),
      limits: { eventTtlMs: 1e13 },
    });
    return { client, calls };
  }

  test("has a finished run's events, and executes the run that was queued", async () => {
    const { client } = await open();
    const [queued = "", finished = ""] = (await client.runs.list("chat")).map(({ run_id }) => run_id);
    const events = await collect(client.runs.joinStream("chat", finished));
    expect(dataOf(events, "values").map(textsOf)).toEqual([["One"], ["One", "Reply to 1"]]);
    expect(textsOf(await client.runs.join("chat", queued))).toEqual(["One", "Reply to 1", "Queued", "Reply to 3"]);
  });

  test("resumes a paused thread, without repeating its finished tool call", async () => {
    const { client, calls } = await open();
    expect(await client.threads.get("paused")).toMatchObject({ status: "interrupted" });
    const state = await client.runs.wait("paused", "support", { command: { resume: "approved" } });
    expect(textsOf(state).slice(2)).toEqual(["notify: sent", "refund: approved", "Done"]);
    expect(calls).toEqual(["refund"]);
  });

  test.each([
    ["its owner", "ada", 1],
    ["nobody else", "grace", 0],
  ])("shows its thread, assistant, schedule and store item to %s", async (_, identity, count) => {
    const { client } = await open(identity);
    expect(await client.threads.search({ metadata: { topic: "pawls" } })).toHaveLength(count);
    expect((await client.assistants.search()).filter(({ name }) => name === "Greeter")).toHaveLength(count);
    expect(await client.crons.search()).toMatchObject(Array(count).fill({ schedule: "@daily", thread_id: "chat" }));
    const { items } = await client.store.searchItems(["notes"]);
    expect(items).toMatchObject(Array(count).fill({ key: "first", value: { text: "likes ratchets" } }));
  });
});
