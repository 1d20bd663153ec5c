import { setImmediate } from "node:timers/promises";
import { interrupt, MemorySaver, sleep, task, waitFor } from "pawl";
import { describe, expect, test } from "vitest";
import { chain, resume, thread } from "../threads/graphs.ts";
import { after, DAY, HOUR, returning, stoppedClock } from "./clock.ts";

const saved = (nodes) => chain(nodes).compile({ checkpointer: new MemorySaver() });
const quick = task("quick", () => "quick");
const tagged = (promise) => promise.then((value) => ({ value }));

describe.each(["wait", "return"])("when runs %s", (onWait) => {
  /** Runs a graph for three days, and sends the signal "paid" after a day and a half. */
  async function paidLate(graph) {
    const clock = stoppedClock();
    let run = graph.invoke({}, { ...thread, onWait });
    for (let half = 1; half <= 6; half++) {
      await clock.advance(DAY / 2);
      if (half === 3) await graph.sendSignal(thread, "paid", "450");
      if (onWait === "return" && (await run).__waiting__) run = graph.invoke(null, returning);
    }
    return await run;
  }

  test.each([
    ["a sleep", () => Promise.race([waitFor("paid"), sleep(DAY)])],
    ["a task", () => Promise.race([quick(), waitFor("paid")])],
    ["a sleep, through then", () => Promise.race([tagged(waitFor("paid")), tagged(sleep(DAY))])],
    ["a sleep, in Promise.any", () => Promise.any([waitFor("paid"), sleep(DAY)])],
  ])("a waitFor that has lost to %s leaves its signal for a later node", async (_, race) => {
    const first = async () => void [await race(), await sleep(new Date(after(2 * DAY)))];
    const second = async () => ({ data: await waitFor("paid", { timeout: HOUR }) });
    expect((await paidLate(saved({ first, second }))).data).toBe("450");
  });

  test("a loser that is awaited later gets the signal that came meanwhile", async () => {
    async function pay() {
      const paid = waitFor("paid");
      await Promise.race([paid, sleep(DAY)]);
      await sleep(DAY);
      return { data: await paid };
    }
    expect((await paidLate(saved({ pay }))).data).toBe("450");
  });

  test("a loser that another branch awaits goes on waiting", async () => {
    async function pay() {
      const paid = waitFor("paid");
      const branch = (async () => await paid)();
      branch.catch(() => undefined);
      await Promise.race([paid, sleep(DAY)]);
      return { data: await branch };
    }
    expect((await paidLate(saved({ pay }))).data).toBe("450");
  });

  test("a loop can race a new waitFor each time", async () => {
    async function remind() {
      let days = 0;
      while (!(await Promise.race([waitFor("paid"), sleep(DAY)]))) days++;
      return { data: days };
    }
    expect((await paidLate(saved({ remind }))).data).toBe(1);
  });

  test("waits that share a callback are not taken for a race", async () => {
    async function both() {
      const log = [];
      const note = log.push.bind(log);
      await Promise.all([sleep(DAY).then(note), waitFor("paid").then(note)]);
      return { data: log };
    }
    expect((await paidLate(saved({ both }))).data).toEqual([undefined, "450"]);
  });
});

test("Promise.any of tasks that interrupt suspends the run, and does not fail it", async () => {
  const ask = task("ask", (name) => interrupt(name));
  const graph = saved({ either: async () => ({ data: await Promise.any([ask("a"), ask("b")]) }) });
  expect((await graph.invoke({}, thread)).__interrupt__).toMatchObject([{ value: "a" }, { value: "b" }]);
});

test("a suspended thread does not wait for the signal of a loser", async () => {
  const graph = saved({ race: async () => void [await Promise.race([waitFor("a"), quick()]), await waitFor("b")] });
  expect((await graph.invoke({}, returning)).__waiting__?.waits).toMatchObject([{ signal: "b" }]);
});

test("parallel sleeps whose dates are worked out afresh keep their own times in another order", async () => {
  const clock = stoppedClock();
  const delays = [HOUR, DAY];
  const woke = [];
  const nap = (ms) => sleep(new Date(clock.now() + ms)).then(() => woke.push(ms));
  const graph = saved({ work: async () => void (await Promise.all(delays.reverse().map(nap))) });
  await graph.invoke({}, returning);
  await clock.advance(2 * HOUR);
  await graph.invoke(null, returning);
  expect(woke).toEqual([HOUR]);
});

test("a catch far above a suspended wait starts no task, although other work has ended meanwhile", async () => {
  let refunds = 0;
  const refund = task("refund", () => refunds++);
  const nested = async (depth) => await (depth === 0 ? waitFor("paid") : nested(depth - 1));
  const graph = saved({ pay: async () => ({ data: await Promise.all([nested(300), quick()]).catch(() => refund()) }) });
  await graph.invoke({}, returning);
  expect(refunds).toBe(0);
});

describe("parallel calls that differ only in their closures", () => {
  function fetching(start) {
    const turns = ["a", "b"];
    async function work() {
      turns.reverse();
      const log = await Promise.all(
        ["a", "b"].map((name) =>
          start(
            turns.indexOf(name),
            task("fetch", () => setImmediate().then(() => setImmediate(name))),
          ),
        ),
      );
      interrupt("Go on?");
      return { log };
    }
    return saved({ work });
  }

  test("are refused on a restart if timing decided their order", async () => {
    const graph = fetching((turn, call) => (turn === 0 ? call() : setImmediate().then(() => call())));
    await graph.invoke({}, thread);
    const refusal = { code: "REPLAY_MISMATCH", message: expect.stringContaining("key") };
    await expect(graph.invoke(resume(true), thread)).rejects.toMatchObject(refusal);
    expect((await graph.invoke(null, { ...thread, onMismatch: "reuse" })).log).toEqual(["a", "b"]);
  });

  test("keep their results if they were started together", async () => {
    const graph = fetching((_, call) => call());
    await graph.invoke({}, thread);
    expect((await graph.invoke(resume(true), thread)).log).toEqual(["a", "b"]);
  });
});
