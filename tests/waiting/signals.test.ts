import { interrupt, MemorySaver, sleep, task, waitFor } from "pawl";
import { PostgresSaver } from "pawl/postgres";
import { SqliteSaver } from "pawl/sqlite";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { freshName } from "../../packages/storage/src/sql/postgres.fixture.ts";
import { closedAfterTest, postgresUrl, sqlitePath } from "../threads/databases.ts";
import { failingSaver } from "../threads/faults.ts";
import { chain, fan, resume, SAVERS, thread } from "../threads/graphs.ts";
import { after, DAY, HOUR, returning, stoppedClock } from "./clock.ts";

const Payment = z.object({ amount: z.number().refine((amount) => amount !== 13, "unlucky") });
const receive = (name, options) => async () => ({ log: [await waitFor(name, options)] });
const paying = (checkpointer) => chain({ pay: receive("payment", { schema: Payment }) }).compile({ checkpointer });

describe.each(SAVERS)("on %s", (_, open) => {
  test("a signal reaches a run that holds its thread, in a subgraph", async () => {
    const clock = stoppedClock();
    const graph = chain({ inner: paying(undefined) }).compile({ checkpointer: await open() });
    const run = graph.invoke({}, thread);
    await clock.advance(DAY);
    expect((await graph.getState(thread)).waiting).toEqual({
      waits: [
        {
          id: expect.any(String),
          kind: "signal",
          node: "pay",
          signal: "payment",
          schema: expect.objectContaining({ required: ["amount"] }),
        },
      ],
    });
    await expect(graph.sendSignal(thread, "payment", { amount: 13 })).rejects.toThrow(/amount.*unlucky.*not sent/);
    expect(await graph.sendSignal(thread, "payment", { amount: 5 })).toEqual({ duplicate: false });
    expect((await run).log).toEqual([{ amount: 5 }]);
  });

  test.each(["sync", "async", "exit"])(
    "early signals are kept in order, and one id is delivered once, with durability %s",
    async (durability) => {
      const graph = chain({ a: receive("n"), b: receive("n") }).compile({ checkpointer: await open() });
      const send = async (payload, id) => (await graph.sendSignal(thread, "n", payload, { id })).duplicate;
      expect([await send(1, "x"), await send(2, "x"), await send(new Date(3))]).toEqual([false, true, false]);
      expect((await graph.invoke({}, { ...returning, durability })).log).toEqual([1, new Date(3)]);
      expect(await send(4, "x")).toBe(true);
      expect((await graph.invoke({}, returning)).__waiting__?.waits).toMatchObject([{ node: "a" }]);
    },
  );

  test("an early signal that does not fit is refused when the wait begins, and its id can be sent again", async () => {
    const graph = paying(await open());
    await graph.sendSignal(thread, "payment", { amount: "five" }, { id: "p1" });
    expect((await graph.invoke({}, returning)).__waiting__?.waits[0].refused).toEqual([
      { id: "p1", payload: { amount: "five" }, problem: expect.stringContaining("amount") },
    ]);
    expect(await graph.sendSignal(thread, "payment", { amount: 5 }, { id: "p1" })).toEqual({ duplicate: false });
    expect((await graph.invoke(null, returning)).log).toEqual([{ amount: 5 }]);
  });

  test("a signal counts by when it was sent, however late the thread is continued", async () => {
    const clock = stoppedClock();
    const graph = chain({
      a: receive("n", { timeout: DAY }),
      b: receive("n", { timeout: DAY }),
      c: receive("n"),
    }).compile({ checkpointer: await open() });
    expect((await graph.invoke({}, returning)).__waiting__?.wakeAt).toBe(after(DAY));
    await graph.sendSignal(thread, "n", "in time");
    await clock.advance(2 * DAY);
    await graph.invoke(null, returning);
    await clock.advance(DAY + 1);
    await graph.sendSignal(thread, "n", "late");
    expect((await graph.invoke(null, returning)).log).toEqual(["in time", undefined, "late"]);
  });

  test("a rollback puts a signal back, pruning keeps its id, and deleting the thread empties the inbox", async () => {
    const checkpointer = await open();
    const graph = chain({ a: receive("n") }).compile({ checkpointer });
    await graph.sendSignal(thread, "n", 0);
    await graph.invoke({}, returning);
    await graph.sendSignal(thread, "n", 1, { id: "x" });
    await graph.invoke({}, { ...returning, runId: "undone" });
    await checkpointer.rollback("t", "undone");
    expect((await graph.invoke({}, returning)).log).toEqual([0, 1]);
    await checkpointer.prune({ keepLast: 1 });
    expect(await graph.sendSignal(thread, "n", 2, { id: "x" })).toEqual({ duplicate: true });
    await graph.sendSignal(thread, "n", 3);
    await checkpointer.deleteThread("t");
    await graph.sendSignal(thread, "n", 4, { id: "x" });
    expect((await graph.invoke({}, returning)).log).toEqual([4]);
  });

  test("a signal whose commit failed is delivered once", async () => {
    const saver = await open();
    const checkpointer = { ...failingSaver(saver), inbox: saver.inbox };
    const graph = chain({ a: receive("n"), b: receive("n") }).compile({ checkpointer });
    await graph.invoke({}, returning);
    await graph.sendSignal(thread, "n", 1);
    checkpointer.failNext();
    await expect(graph.invoke(null, returning)).rejects.toThrow("disk full");
    expect(await graph.invoke(null, returning)).toMatchObject({ log: [1], __waiting__: { waits: [{ node: "b" }] } });
  });

  test("the inbox refuses what is past its size, and takes more once it has been read", async () => {
    const graph = chain({ a: async () => void (await waitFor("n")) }).compile({ checkpointer: await open() });
    await expect(graph.sendSignal(thread, "n", "x".repeat(20_000_001))).rejects.toMatchObject({ code: "INBOX_FULL" });
    await expect(graph.sendSignal(thread, "n", () => 1)).rejects.toMatchObject({ code: "UNSTORABLE_VALUE" });
    await graph.sendSignal(thread, "n");
    expect((await graph.invoke({}, returning)).__waiting__).toBeUndefined();
  });
});

test.each([
  ["SQLite", async () => sqlitePath(), (path) => SqliteSaver.fromConnString(path)],
  [
    "PostgreSQL",
    async () => [await postgresUrl(), freshName()],
    ([url, schema]) => PostgresSaver.fromConnString(url, { schema }),
  ],
])(
  "on %s, a sender that shares only the database is checked by the saved schema, and wakes the run",
  async (_, make, open) => {
    const place = await make();
    const [worker, sender] = [paying(closedAfterTest(open(place))), paying(closedAfterTest(open(place)))];
    const run = worker.invoke({}, thread);
    await expect.poll(async () => (await sender.getState(thread)).waiting, { timeout: 20_000 }).toBeDefined();
    await expect(sender.sendSignal(thread, "payment", {})).rejects.toMatchObject({ code: "INVALID_SIGNAL" });
    await sender.sendSignal(thread, "payment", { amount: 13 });
    await sender.sendSignal(thread, "payment", { amount: 5 });
    expect((await run).log).toEqual([{ amount: 5 }]);
  },
);

const saved = (builder) => builder.compile({ checkpointer: new MemorySaver() });

test("an inbox holds a thousand signals", async () => {
  const graph = saved(chain({ a: receive("n") }));
  for (let nth = 0; nth < 1000; nth++) await graph.sendSignal(thread, "n", nth);
  await expect(graph.sendSignal(thread, "n", 1000)).rejects.toMatchObject({ code: "INBOX_FULL" });
  await graph.invoke({}, thread);
  expect(await graph.sendSignal(thread, "n", 1000)).toEqual({ duplicate: false });
});

test("parallel waits for one name each get their own signal, and one without a payload gives null", async () => {
  const graph = saved(fan({ a: receive("n"), b: receive("n") }));
  const run = graph.invoke({}, thread);
  await graph.sendSignal(thread, "n", 1);
  await graph.sendSignal(thread, "n");
  expect((await run).log).toEqual([1, null]);
});

test.each(["wait", "return"])("the signal that loses a race stays in the inbox, when runs %s", async (onWait) => {
  const clock = stoppedClock();
  const race = async () => ({ log: [await Promise.race([waitFor("a"), waitFor("b"), sleep(DAY)])] });
  const graph = saved(chain({ race, rest: receive("a") }));
  await graph.sendSignal(thread, "b", "b");
  await clock.advance(1);
  await graph.sendSignal(thread, "a", "a");
  expect((await graph.invoke({}, { ...thread, onWait })).log).toEqual(["b", "a"]);
});

test("a race has the same winner after a restart, when the loser's time has come too", async () => {
  const clock = stoppedClock();
  const winners = [];
  async function race() {
    winners.push(await Promise.race([sleep(DAY).then(() => "timer"), waitFor("a")]));
    interrupt("Go on?");
    interrupt("Sure?");
  }
  const graph = saved(chain({ race }));
  await graph.invoke({}, returning);
  await clock.advance(HOUR);
  await graph.sendSignal(thread, "a", "signal");
  await clock.advance(2 * DAY);
  await graph.invoke(null, returning);
  await graph.invoke(resume(1), returning);
  await graph.invoke(resume(2), returning);
  expect(winners).toEqual(["signal", "signal", "signal"]);
});

test.each(["wait", "return"])(
  "a loop that hides each new wait in an async function, and races it beside the last loser, is refused, when runs %s",
  async (onWait) => {
    const clock = stoppedClock();
    async function remind() {
      while (!(await Promise.race([receive("paid")(), sleep(DAY)])));
    }
    const graph = saved(chain({ remind }));
    const first = graph
      .invoke({}, { ...thread, onWait })
      .then(() => clock.advance(DAY))
      .then(() => graph.invoke(null, returning));
    await expect(onWait === "wait" ? clock.run(first) : first).rejects.toMatchObject({ code: "AMBIGUOUS_WAIT" });
  },
);

test("one wait can be raced again and again, and a loser does not hold up work that Pawl cannot see", async () => {
  const clock = stoppedClock();
  async function remind() {
    const paid = waitFor("paid");
    let days = 0;
    while (!(await Promise.race([paid, sleep(DAY)]))) days++;
    await new Promise((resolve) => setTimeout(resolve, 20));
    return { data: days };
  }
  const graph = saved(chain({ remind }));
  for (const input of [{}, null]) {
    await graph.invoke(input, returning);
    await clock.advance(DAY);
  }
  await graph.invoke(null, returning);
  await graph.sendSignal(thread, "paid", true);
  expect(await graph.invoke(null, returning)).toEqual({ log: [], data: 2 });
});

test.each([
  ["its own waits", (name) => waitFor(name)],
  ["tasks that wait", task("receive", (name) => waitFor(name))],
])("allSettled does not skip %s", async (_, receiving) => {
  const both = async () => ({
    log: (await Promise.allSettled(["a", "b"].map((name) => receiving(name)))).map(({ value }) => value),
  });
  const graph = saved(chain({ both }));
  await graph.invoke({}, returning);
  await graph.sendSignal(thread, "a", 1);
  expect((await graph.invoke(null, returning)).__waiting__?.waits).toMatchObject([{ signal: "b" }]);
  await graph.sendSignal(thread, "b", 2);
  expect((await graph.invoke(null, returning)).log).toEqual([1, 2]);
});

test("a catch that takes the pause for a failure starts no task, and the node still waits", async () => {
  const refunds = [];
  const refund = task("refund", () => refunds.push(1));
  async function pay() {
    try {
      return { data: await waitFor("paid") };
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 1));
      return { data: await refund() };
    }
  }
  const graph = saved(chain({ pay }));
  await graph.invoke({}, returning);
  await graph.sendSignal(thread, "paid", 5);
  expect([(await graph.invoke(null, returning)).data, refunds]).toEqual([5, []]);
});

test("a race in a task leaves no wait behind", async () => {
  const first = task("first", () => Promise.race([waitFor("a"), waitFor("b")]));
  const graph = saved(chain({ race: async () => ({ log: [await first(), await waitFor("c")] }) }));
  await graph.sendSignal(thread, "b", "b");
  expect((await graph.invoke({}, returning)).__waiting__?.waits.map(({ signal }) => signal)).toEqual(["c"]);
});

test("a graph without an inbox, a checkpoint's config and bad names are refused", async () => {
  const bare = chain({ a: receive("n") }).compile();
  await expect(bare.invoke({})).rejects.toThrow("Compile the graph with a checkpointer");
  await expect(bare.sendSignal(thread, "n")).rejects.toMatchObject({ code: "MISSING_CHECKPOINTER" });
  await expect(paying(failingSaver(new MemorySaver())).sendSignal(thread, "n")).rejects.toThrow("has no inbox");
  const graph = paying(new MemorySaver());
  await graph.invoke({}, returning);
  await expect(graph.sendSignal((await graph.getState(thread)).config, "n")).rejects.toThrow("no checkpoint_id");
  for (const name of ["", "__steering__", 5])
    await expect(graph.sendSignal(thread, name)).rejects.toMatchObject({ code: "INVALID_SIGNAL" });
});

test("a bare timeout in place of the options is refused, rather than waited past for ever", async () => {
  const graph = chain({ pay: receive("payment", HOUR) }).compile({ checkpointer: new MemorySaver() });
  await expect(graph.invoke({}, returning)).rejects.toThrow("The options of waitFor() must be an object, not 3600000.");
});

test("version 3 of streamEvents shows a run that has left to wait as paused, with what invoke gives", async () => {
  const graph = paying(new MemorySaver());
  const run = await graph.streamEvents({ log: ["in"] }, { ...returning, version: "v3" });
  const ends = [];
  for await (const { event } of run.lifecycle) ends.push(event);
  const { waiting } = await graph.getState(thread);
  expect(await run.output).toEqual({ log: ["in"], __interrupt__: [], __waiting__: waiting });
  expect([run.interrupted, run.interrupts, ends.at(-1)]).toEqual([true, [], "interrupted"]);
});
