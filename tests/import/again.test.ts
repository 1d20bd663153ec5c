import * as peer from "@langchain/langgraph";
import * as pawl from "pawl";
import { describe, expect, test } from "vitest";
import { clientOf, DATABASES, databaseForTest, serverForTest } from "../server/harness.ts";
import { ours, runImport, theirSaver } from "./databases.ts";
import { historyOf, on, whole } from "./observe.ts";
import { oneNode } from "./programs.ts";

const asksTwice = (lib, checkpointer?) =>
  oneNode(lib, () => [lib.interrupt("1?"), lib.interrupt("2?"), lib.interrupt("3?")].join(), { checkpointer });
const answer = (lib, resume) => new lib.Command({ resume });
const questionIn = async (graph, id) => (await graph.getState(on(id))).tasks[0]?.interrupts[0]?.value;

describe.each(DATABASES)("on %s", (kind) => {
  async function withThreads(...ids: string[]) {
    const url = await databaseForTest(kind);
    const old = asksTwice(peer, await theirSaver(url));
    for (const id of ids) await old.invoke({}, on(id));
    return { url, old };
  }

  test("a saver, a store and a server refuse LangGraph.js's threads with the command, until they are imported", async () => {
    const { url, old } = await withThreads('a "quoted"\\\n\u0001 é 🙂');
    const command = kind === "SQLite" ? `pawl import ${JSON.stringify(url)}` : "pawl import URL";
    const refusal = { code: "DATABASE_NOT_IMPORTED", message: expect.stringContaining(command) };
    const { saver, store } = ours(url);
    await expect(asksTwice(pawl, saver).getState(on("any"))).rejects.toMatchObject(refusal);
    await expect(store.get(["users"], "ada")).rejects.toMatchObject(refusal);
    await expect(serverForTest({ db: url })).rejects.toMatchObject(refusal);
    await expect(serverForTest({ db: url, graphs: undefined, readOnly: true })).rejects.toMatchObject(refusal);
    await runImport(url);
    expect(await saver.listThreads()).toMatchObject([{ threadId: 'a "quoted"\\\n\u0001 é 🙂' }]);
    await old.invoke({}, on("later"));
    await expect(ours(url).saver.setup()).rejects.toMatchObject(refusal);
  });

  test("LangGraph.js's tables with no thread in them are no reason to refuse", async () => {
    const url = await databaseForTest(kind);
    await (await theirSaver(url)).getTuple(on("none"));
    expect(await ours(url).saver.listThreads()).toEqual([]);
  });

  test("a second import copies what changed in the source, and nothing that changed in the target", async () => {
    const { url, old } = await withThreads("still", "source", "target", "both", "deleted");
    await old.invoke(answer(peer, "a"), on("source"));
    expect((await runImport(url)).threads).toEqual({ total: 5, imported: 5, unchanged: 0, failed: 0 });
    const { saver } = ours(url);
    const moved = asksTwice(pawl, saver);
    for (const id of ["target", "both"]) await moved.invoke(answer(pawl, "ours"), on(id));
    // The second answer of "source" adds no row: it replaces three.
    for (const id of ["source", "both"]) await old.invoke(answer(peer, "theirs"), on(id));
    await saver.deleteThread("deleted");
    await moved.invoke({}, on("taken"));
    await old.invoke({}, on("taken"));

    const { threads, failures } = await runImport(url);
    expect(threads).toEqual({ total: 6, imported: 1, unchanged: 3, failed: 2 });
    expect(failures.toSorted((a, b) => a.subject.localeCompare(b.subject))).toEqual([
      { subject: 'thread "both"', reason: expect.stringContaining("changed in both") },
      { subject: 'thread "taken"', reason: expect.stringContaining("another thread with this id") },
    ]);
    expect((await moved.invoke(answer(pawl, "c"), on("source"))).log).toEqual(["a,theirs,c"]);
    expect(await questionIn(moved, "target")).toBe("2?");
    expect(await historyOf(moved, on("deleted"))).toEqual([]);
    await moved.invoke(answer(pawl, "b"), on("both"));
    expect((await moved.invoke(answer(pawl, "c"), on("both"))).log).toEqual(["ours,b,c"]);

    await saver.deleteThread("both");
    expect((await runImport(url)).threads).toMatchObject({ imported: 1, failed: 1 });
    expect(whole(await moved.getState(on("both")))).toEqual(whole(await old.getState(on("both"))));
  });

  test("a thread of another source does not replace one with the same id", async () => {
    const [first, second] = [await withThreads("t"), await withThreads("t")];
    await runImport(first.url);
    expect((await runImport(second.url, first.url)).failures).toHaveLength(1);
    expect(whole(await asksTwice(pawl, ours(first.url).saver).getState(on("t")))).toEqual(
      whole(await first.old.getState(on("t"))),
    );
  });

  test("a database that was imported in place moves on with Pawl's threads, and those that are new", async () => {
    const { url, old } = await withThreads("moved");
    await runImport(url);
    await asksTwice(pawl, ours(url).saver).invoke(answer(pawl, "a"), on("moved"));
    await old.invoke({}, on("new"));
    const target = await databaseForTest(kind === "SQLite" ? "Postgres" : "SQLite");
    expect((await runImport(url, target)).threads).toEqual({ total: 2, imported: 2, unchanged: 0, failed: 0 });
    const graph = asksTwice(pawl, ours(target).saver);
    expect([await questionIn(graph, "moved"), await questionIn(graph, "new")]).toEqual(["2?", "1?"]);
  });

  test("a server lists the threads, and resumes them", async () => {
    const id = crypto.randomUUID();
    const { url, old } = await withThreads(id);
    for (const value of ["a", "b"]) await old.invoke(answer(peer, value), on(id));
    await runImport(url, url, { server: true });
    const client = clientOf((await serverForTest({ db: url, graphs: { asks: asksTwice(pawl) } })).url);
    expect(await client.threads.search()).toMatchObject([{ thread_id: id, status: "interrupted" }]);
    expect((await client.threads.getState(id)).tasks).toMatchObject([{ interrupts: [{ value: "3?" }] }]);
    expect(await client.runs.wait(id, "asks", { command: { resume: "c" } })).toEqual({ log: ["a,b,c"] });
  });
});
