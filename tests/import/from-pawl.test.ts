import { randomBytes } from "node:crypto";
import * as pawl from "pawl";
import { describe, expect, test } from "vitest";
import { copyOf } from "../formats/copy.ts";
import { PROFILE, program, textsOf } from "../formats/program.ts";
import { clientOf, databaseForTest, serverForTest } from "../server/harness.ts";
import { ours, runImport } from "./databases.ts";
import { historyOf, on } from "./observe.ts";
import { oneNode } from "./programs.ts";

describe.each([
  ["SQLite", "Postgres", "format-1.db"],
  ["Postgres", "SQLite", "format-1.sql"],
] as const)("from Pawl on %s to %s", (from, to, released) => {
  test("format 1 comes over whole, and its paused thread goes on without repeating a call", async () => {
    const [source, target] = [await copyOf(released), await databaseForTest(to)];
    expect(await runImport(source, target)).toMatchObject({
      threads: { imported: 2 },
      items: { imported: 2 },
      failures: [],
    });
    const [before, after] = [ours(source), ours(target)];
    const { chat, support, calls } = program(after.saver);
    expect(await historyOf(chat, on("chat"))).toEqual(await historyOf(program(before.saver).chat, on("chat")));
    expect(await after.saver.listThreads()).toEqual(await before.saver.listThreads());
    expect(await after.saver.getThreadGraph("chat")).toEqual(await before.saver.getThreadGraph("chat"));
    const state = await support.invoke(new pawl.Command({ resume: "approved" }), on("paused"));
    expect(textsOf(state).slice(2)).toEqual(["notify: sent", "refund: approved", "Done"]);
    expect(calls).toEqual(["refund"]);
    expect((await after.store.get(["users", "ada"], "profile"))?.value).toEqual(PROFILE);
    expect(await after.store.search([])).toEqual(await before.store.search([]));
    expect(await runImport(source, target)).toMatchObject({ threads: { unchanged: 2 }, items: { unchanged: 2 } });
  });

  test("a thread that is larger than what is held in memory comes over, and again once it has grown", async () => {
    const [source, target] = [await databaseForTest(from), await databaseForTest(to)];
    const [old, moved] = [source, target].map((url) =>
      oneNode(pawl, () => randomBytes(600_000).toString("hex"), { checkpointer: ours(url).saver }),
    );
    for (const turns of [5, 1]) {
      for (let turn = 0; turn < turns; turn++) await old.invoke({}, on("large"));
      expect((await runImport(source, target)).threads.imported).toBe(1);
      expect(await historyOf(moved, on("large"))).toEqual(await historyOf(old, on("large")));
    }
    expect((await moved.invoke({}, on("large"))).log).toHaveLength(7);
  });

  test("items keep their vectors and expiry, and one that was put in the target stays", async () => {
    const [source, target] = [await databaseForTest(from), await databaseForTest(to)];
    const index = { dims: 2, model: "scripted", embeddings: (texts) => texts.map((text) => [text.length, 7]) };
    const [before, after] = [source, target].map((url) => ours(url, { index }).store);
    await before.put(["notes"], "lasting", { text: "tea" });
    await before.put(["notes"], "brief", { text: "coffee and cake" }, undefined, { ttl: 60 });
    await after.put(["notes"], "taken", { text: "ours" }, false);
    await before.put(["notes"], "taken", { text: "theirs" }, false);
    expect((await runImport(source, target)).failures).toMatchObject([{ subject: 'item "taken" in ["notes"]' }]);
    const best = { query: "tea", limit: 2 };
    expect(await after.search(["notes"], best)).toEqual(await before.search(["notes"], best));
    expect((await after.get(["notes"], "taken"))?.value).toEqual({ text: "ours" });
  });

  test("a server's threads keep their owners and metadata", async () => {
    const [source, target] = [await databaseForTest(from), await databaseForTest(to)];
    const options = {
      graphs: { say: oneNode(pawl, () => "said") },
      auth: (request) => ({ identity: request.headers.get("x-user") }),
    };
    const ada = clientOf((await serverForTest({ ...options, db: source })).url, { "x-user": "ada" });
    const { thread_id } = await ada.threads.create({ metadata: { topic: "tea" } });
    await ada.runs.wait(thread_id, "say", { input: {} });
    expect((await runImport(source, target)).notes).toEqual([expect.stringContaining("schedules are not copied")]);
    const { url } = await serverForTest({ ...options, db: target });
    expect(await clientOf(url, { "x-user": "ada" }).threads.search()).toMatchObject([
      { thread_id, metadata: { topic: "tea" }, values: { log: ["said"] } },
    ]);
    await expect(clientOf(url, { "x-user": "bob" }).threads.getState(thread_id)).rejects.toMatchObject({ status: 404 });
  });
});
