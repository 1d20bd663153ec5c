import { setTimeout } from "node:timers/promises";
import { Annotation, type Checkpointer, Command, interrupt, Send, START, StateGraph, task } from "@pawl/graph";
import { describe, expect, test } from "vitest";
import { checkpointerConformance } from "../conformance/checkpointers.ts";
import { checkpointOf, idsOf, save, WAIT } from "../conformance/checkpoints.ts";
import { chat, on } from "./chat.fixture.ts";
import { PLACES, usePlaces } from "./places.fixture.ts";

usePlaces();

const State = Annotation.Root({ count: Annotation<number>(), note: Annotation<string>() });

/** A graph whose subgraph pays, and then asks. */
function approval(checkpointer: Checkpointer) {
  const payments: number[] = [];
  const pay = task("pay", async () => payments.push(1));
  const child = new StateGraph(State)
    .addNode("ask", async () => ({ count: await pay(), note: interrupt("Sure?") as string }))
    .addEdge(START, "ask")
    .compile();
  const graph = new StateGraph(State).addNode("child", child).addEdge(START, "child").compile({ checkpointer });
  return { graph, payments };
}

const everything = (saver: Checkpointer, threadId: string) => saver.list(threadId, "", { limit: 1000 });

describe.each(PLACES)("%s", (_, newPlace) => {
  for (const { name, run } of checkpointerConformance((options) => newPlace().open(options))) test(name, run);

  test("lists threads in pages, the last saved first, without those that saved nothing", async () => {
    const saver = newPlace().open();
    for (const id of ["b", "a\0", "c", "b"]) {
      await save(saver, id, checkpointOf({}));
      await setTimeout(3);
    }
    const lease = await saver.acquire("empty", WAIT);
    const first = await saver.listThreads({ limit: 2 });
    const rest = await saver.listThreads({ before: first[1] });
    expect([first, rest].map((page) => page.map(({ threadId }) => threadId))).toEqual([["b", "c"], ["a\0"]]);
    expect(first[0]?.createdAt.getTime()).toBeLessThan(rest[0]?.createdAt.getTime() as number);
    await lease.release();
  });

  test("keeps the drawing of the graph that last ran", async () => {
    const place = newPlace();
    const nodes = async () => (await place.open().getThreadGraph("t"))?.nodes.map(({ id }) => id);
    expect(await nodes()).toBeUndefined();
    await chat(place.open(), "t", 1);
    expect(await nodes()).toContain("reply");
    await approval(place.open()).graph.invoke({}, on("t"));
    expect(await nodes()).toContainEqual(expect.stringContaining("ask"));
  });

  test("deletes one thread once its run is over, and its id can be used again", async () => {
    const place = newPlace();
    const [saver, other] = [place.open(), place.open()];
    await Promise.all([chat(saver, "t", 2), chat(saver, "u", 1)]);
    const lease = await saver.acquire("t", WAIT);
    const deleted = other.deleteThread("t");
    lease.stage([{ checkpoint: checkpointOf({}) }]);
    await lease.commit();
    await lease.release();
    await deleted;
    expect([await saver.get("t", ""), await saver.getThreadGraph("t")]).toEqual([undefined, undefined]);
    expect(await saver.listThreads()).toMatchObject([{ threadId: "u" }]);
    const { messages } = await chat(saver, "t", 1);
    expect((await other.get("t", ""))?.checkpoint.values).toEqual({ messages });
    expect(messages).toHaveLength(2);
  });

  test("prunes by age, by count and by both, never the head", async () => {
    const saver = newPlace().open();
    for (const threadId of ["t", "u"]) {
      const times = [1, 2, 3, 4, 5];
      await save(saver, threadId, ...times.map((at) => checkpointOf({}, undefined, { id: `${at}`, createdAt: at })));
    }
    expect(await saver.prune({ threadId: "t", olderThan: new Date(2), keepLast: 1 })).toBe(1);
    expect(await saver.prune({ threadId: "t", olderThan: new Date(9), keepLast: 3 })).toBe(1);
    expect([await idsOf(saver, "t"), (await idsOf(saver, "u")).length]).toEqual([["5", "4", "3"], 5]);
    expect(await saver.prune({ olderThan: new Date(9) })).toBe(6);
    expect([await idsOf(saver, "t"), await idsOf(saver, "u")]).toEqual([["5"], ["5"]]);
  });

  test("prunes the children of removed steps, but not that of a task which an update carried over", async () => {
    const place = newPlace();
    const saver = place.open();
    const { graph, payments } = approval(saver);
    await graph.invoke({}, on("t"));
    const pause = (await saver.get("t", ""))?.log.find((record) => record.kind === "interrupted");
    await graph.invoke({}, on("t"));
    await graph.updateState(on("t"), { note: "edited" });
    expect(await saver.get("t", pause?.children[0]?.ns as string)).toBeDefined();
    await place.open().prune({ keepLast: 1 });
    expect(await saver.get("t", pause?.children[0]?.ns as string)).toBeUndefined();
    expect(await graph.invoke(new Command({ resume: "yes" }), on("t"))).toEqual({ count: 2, note: "yes" });
    expect(payments).toHaveLength(2);
  });

  test("prunes without losing the state of a subgraph that keeps its own", async () => {
    const saver = newPlace().open();
    const Own = Annotation.Root({ count: Annotation<number>(), calls: Annotation<number>() });
    const child = new StateGraph(Own)
      .addNode("add", ({ calls = 0 }) => ({ calls: calls + 1, count: calls + 1 }))
      .addEdge(START, "add")
      .compile({ checkpointer: true });
    const graph = new StateGraph(State)
      .addNode("child", child)
      .addEdge(START, "child")
      .compile({ checkpointer: saver });
    for (const _ of [1, 2]) await graph.invoke({}, on("t"));
    await saver.prune({ keepLast: 1 });
    expect(await idsOf(saver, "t", "child")).toHaveLength(1);
    expect(await graph.invoke({}, on("t"))).toEqual({ count: 3 });
  });

  test("gives back Sends that carry the state, also once the steps before them are pruned", async () => {
    const place = newPlace();
    const Items = Annotation.Root({ items: Annotation<number[]>() });
    const items = Array.from({ length: 200 }, (_, n) => n);
    const graph = new StateGraph(Items)
      .addNode("work", () => ({}))
      .addConditionalEdges(START, (state) => [1, 2].map((n) => new Send("work", { n, items: [...state.items, n] })))
      .compile({ checkpointer: place.open(), interruptBefore: ["work"] });
    await graph.updateState(on("t"), { items }, START);
    await graph.invoke({ items }, on("t"));
    await place.open().prune({ keepLast: 1 });
    const tasks = (await place.open().get("t", ""))?.checkpoint.tasks;
    expect(tasks?.map(({ args }) => args)).toEqual([1, 2].map((n) => ({ n, items: [...items, n] })));
  });

  test("copies a paused thread, which then goes its own way", async () => {
    const saver = newPlace().open();
    const { graph, payments } = approval(saver);
    await graph.invoke({}, on("t"));
    await saver.copyThread("t", "copy");
    expect(await everything(saver, "copy")).toEqual(await everything(saver, "t"));
    expect(await graph.invoke(new Command({ resume: "no" }), on("t"))).toEqual({ count: 1, note: "no" });
    await expect(saver.copyThread("t", "copy")).rejects.toThrow(/exists already/);
    await saver.deleteThread("t");
    await expect(saver.copyThread("t", "other")).rejects.toThrow(/no thread "t"/);
    expect(await graph.invoke(new Command({ resume: "yes" }), on("copy"))).toEqual({ count: 1, note: "yes" });
    expect(payments).toHaveLength(1);
  });

  test("rolls back the latest run only, with the answers that it gave", async () => {
    const saver = newPlace().open();
    const { graph } = approval(saver);
    await graph.invoke({}, { ...on("t"), idempotencyKey: "first" });
    const paused = await everything(saver, "t");
    await graph.invoke(new Command({ resume: "no" }), { ...on("t"), idempotencyKey: "second" });
    expect(await saver.rollback("t", "first")).toBe(false);
    expect(await saver.rollback("t", "second")).toBe(true);
    expect(await everything(saver, "t")).toEqual(paused);
    expect(await graph.invoke(new Command({ resume: "yes" }), on("t"))).toEqual({ count: 1, note: "yes" });

    await graph.invoke({}, { ...on("new"), idempotencyKey: "only" });
    await saver.rollback("new", "only");
    expect(await saver.listThreads()).toMatchObject([{ threadId: "t" }]);
  });

  test("refuses arguments that could remove the wrong thing", async () => {
    const saver = newPlace().open();
    const calls = [
      () => saver.prune({}),
      () => saver.prune({ keepLast: 0 }),
      () => saver.prune({ olderThan: new Date(Number.NaN) }),
      () => saver.prune({ threadId: "", keepLast: 1 }),
      () => saver.deleteThread(undefined as never),
      () => saver.copyThread("t", "t"),
      () => saver.listThreads({ limit: -1 }),
    ];
    for (const call of calls) await expect(call()).rejects.toMatchObject({ code: "INVALID_SAVER_ARGUMENT" });
  });
});
