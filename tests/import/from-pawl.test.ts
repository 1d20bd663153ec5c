import { randomBytes } from "node:crypto";
import * as pawl from "pawl";
import { describe, expect, test } from "vitest";
import { copyOf } from "../formats/copy.ts";
import { PROFILE, program, textsOf } from "../formats/program.ts";
import { clientOf, databaseForTest, newThread, serverForTest } from "../server/harness.ts";
import { waitingServer } from "../server/waiting-graphs.ts";
import { ours, runImport } from "./databases.ts";
import { historyOf, on } from "./observe.ts";
import { oneNode } from "./programs.ts";

/** An import is a write, so it gives an item a version of its own. */
const asImported = (item: object) => ({ ...item, version: expect.any(String) });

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
    expect(await after.store.search([])).toEqual((await before.store.search([])).map(asImported));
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
    expect(await after.search(["notes"], best)).toEqual((await before.search(["notes"], best)).map(asImported));
    expect((await after.get(["notes"], "taken"))?.value).toEqual({ text: "ours" });
  });

  test("waiting signals and delivered ids come over, also those that were sent since the last import", async () => {
    const [source, target] = [await databaseForTest(from), await databaseForTest(to)];
    const [old, moved] = [source, target].map((url) =>
      oneNode(pawl, () => pawl.waitFor("go", { timeout: 0 }), { checkpointer: ours(url).saver }),
    );
    await old.sendSignal(on("used"), "go", "first", { id: "1" });
    await old.sendSignal(on("used"), "go", "second");
    await old.sendSignal(on("new"), "go", "early");
    await old.invoke({}, on("used"));
    await moved.sendSignal(on("used"), "other", "the target's own", { id: "2" });
    expect((await runImport(source, target)).threads).toMatchObject({ total: 2, imported: 2 });
    expect((await runImport(source, target)).threads).toMatchObject({ unchanged: 2 });
    await old.invoke({}, on("used"));
    await old.sendSignal(on("used"), "go", "third");
    expect((await runImport(source, target)).threads).toMatchObject({ imported: 1, unchanged: 1 });
    await old.sendSignal(on("used"), "go", "fourth");
    expect((await runImport(source, target)).threads).toMatchObject({ imported: 1, unchanged: 1 });

    expect((await ours(target).saver.listThreads()).map(({ threadId }) => threadId)).toEqual(["used"]);
    expect(await moved.sendSignal(on("used"), "go", "again", { id: "1" })).toEqual({ duplicate: true });
    expect(await moved.sendSignal(on("used"), "other", "again", { id: "2" })).toEqual({ duplicate: true });
    await moved.invoke({}, on("used"));
    expect((await moved.invoke({}, on("used"))).log).toEqual(["first", "second", "third", "fourth"]);
    expect((await moved.invoke({}, on("new"))).log).toEqual(["early"]);
  });

  test("a server's sleeping threads wake in the target, apart from one that was cancelled since", async () => {
    const [source, target] = [await databaseForTest(from), await databaseForTest(to)];
    const old = await waitingServer({ db: source });
    const [timed, cancelled] = [await newThread(old.client), await newThread(old.client)];
    for (const id of [old.thread, cancelled]) await old.start("pay", undefined, id);
    await runImport(source, target);
    await old.client.runs.cancelMany({ threadId: cancelled });
    await old.start("nap", 2000, timed);
    await old.close();
    await old.graphs.pay.sendSignal({ ...on(old.thread), checkpointer: ours(source).saver }, "payment", { cents: 5 });
    expect((await runImport(source, target)).threads).toMatchObject({ imported: 3 });
    const { ends, threadJson } = await waitingServer({ db: target });
    await ends(["paid 5"], old.thread);
    await ends(["woke"], timed);
    expect(await threadJson(cancelled)).toMatchObject({ status: "interrupted", waiting: null });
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
