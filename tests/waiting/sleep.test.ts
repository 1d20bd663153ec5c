import {
  createAgent,
  entrypoint,
  GraphDrained,
  interrupt,
  MemorySaver,
  RunControl,
  Send,
  START,
  StateGraph,
  sleep,
  task,
  tool,
} from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test } from "vitest";
import { answers, calls, hi } from "../agents/desk.ts";
import { chain, fan, historyOf, resume, SAVERS, State, say, thread } from "../threads/graphs.ts";
import { after, DAY, HOUR, returning, stoppedClock } from "./clock.ts";

const nap =
  (ms, word = "woke") =>
  async () => {
    await sleep(ms);
    return { log: [word] };
  };

describe.each(SAVERS)("on %s", (_, open) => {
  test("a run waits in its process, and its node runs once", async () => {
    const clock = stoppedClock();
    let starts = 0;
    const work = () => {
      starts++;
      return nap(30 * DAY)();
    };
    const graph = chain({ work }).compile({ checkpointer: await open() });
    const run = graph.invoke({}, thread);
    await clock.advance(29 * DAY);
    expect((await graph.getState(thread)).waiting).toMatchObject({
      wakeAt: after(30 * DAY),
      waits: [{ kind: "sleep", node: "work", until: after(30 * DAY) }],
    });
    expect([(await clock.run(run)).log, starts, clock.elapsed()]).toEqual([["woke"], 1, 30 * DAY]);
    expect((await graph.getState(thread)).waiting).toBeUndefined();
  });

  test.each(["sync", "async", "exit"])(
    "a run that was stopped waits only for the rest, with durability %s",
    async (durability) => {
      const clock = stoppedClock();
      const graph = chain({ inner: chain({ work: nap(10 * DAY) }).compile() }).compile({ checkpointer: await open() });
      const stop = new AbortController();
      const first = graph.invoke({}, { ...thread, durability, signal: stop.signal }).catch((error) => error.name);
      await clock.advance(4 * DAY);
      expect((await graph.getState(thread)).waiting?.wakeAt).toBe(after(10 * DAY));
      stop.abort();
      expect(await first).toBe("AbortError");
      expect([(await clock.run(graph.invoke(null, thread))).log, clock.elapsed()]).toEqual([["woke"], 10 * DAY]);
    },
  );

  test("on request a run returns with the time, from a tool of an agent in a subgraph, and repeats no finished work", async () => {
    const clock = stoppedClock();
    let sent = 0;
    const send = task("send", () => ++sent);
    const remind = tool(
      async () => {
        await send();
        await sleep(DAY);
        return `sent ${sent}`;
      },
      { name: "remind" },
    );
    const model = scriptedModel([calls(["remind"]), "Done."]);
    const inner = createAgent({ name: "inner", model, tools: [remind] });
    const lead = createAgent({
      model: scriptedModel([calls(["inner", { task: "go" }]), "Over."]),
      tools: [inner.asTool()],
      checkpointer: await open(),
    });
    expect(await lead.invoke(hi, returning)).toMatchObject({
      __interrupt__: [],
      __waiting__: { wakeAt: after(DAY), waits: [{ node: "tools" }] },
    });
    await clock.advance(DAY - 1);
    expect((await lead.invoke(null, returning)).__waiting__?.wakeAt).toBe(after(DAY));
    await clock.advance(1);
    const result = await lead.invoke(null, returning);
    expect([answers(result.messages), result.__waiting__, sent, model.calls.length]).toEqual([
      ["Done."],
      undefined,
      1,
      2,
    ]);
  });
});

const saved = (builder) => builder.compile({ checkpointer: new MemorySaver() });

async function continueToEnd(graph, clock, input = {}) {
  let result = await graph.invoke(input, returning);
  while (result.__waiting__) {
    await clock.advance(new Date(result.__waiting__.wakeAt));
    result = await graph.invoke(null, returning);
  }
  return result;
}

test("a time that is worked out afresh on each restart is the saved one", async () => {
  const clock = stoppedClock();
  const graph = saved(
    chain({
      async work() {
        for (let turn = 0; turn < 3; turn++) await sleep(new Date(clock.now() + DAY));
        return { log: ["woke"] };
      },
    }),
  );
  expect([(await continueToEnd(graph, clock)).log, clock.elapsed()]).toEqual([["woke"], 3 * DAY]);
});

test("parallel sleeps keep their own times when they restart in another order", async () => {
  const clock = stoppedClock();
  const woke = new Map();
  const delays = [HOUR, DAY];
  const work = async () => {
    await Promise.all(
      delays.reverse().map((ms) => sleep(ms).then(() => woke.has(ms) || woke.set(ms, clock.elapsed()))),
    );
  };
  await continueToEnd(saved(chain({ work })), clock);
  expect([...woke]).toEqual([
    [HOUR, HOUR],
    [DAY, DAY],
  ]);
});

test("an entrypoint sleeps, and its stream says until when", async () => {
  const clock = stoppedClock();
  const flow = entrypoint({ name: "flow", checkpointer: new MemorySaver() }, async (name) => {
    await sleep(DAY);
    return `hello ${name}`;
  });
  const chunks = [];
  for await (const chunk of await flow.stream("Ada", returning)) chunks.push(chunk);
  expect(chunks).toMatchObject([{ __waiting__: { wakeAt: after(DAY) } }]);
  await clock.advance(DAY);
  expect(await flow.invoke(null, returning)).toBe("hello Ada");
});

test("a short sleep ends on time beside a task that is still working, and the run does not pause", async () => {
  const { promise, resolve } = withResolvers();
  const graph = saved(fan({ short: () => sleep(5).then(() => resolve({ log: ["slow"] })), slow: () => promise }));
  expect(await graph.invoke({}, returning)).toEqual({ log: ["slow"] });
});

function withResolvers() {
  let resolve = (_) => {};
  const promise = new Promise((given) => {
    resolve = given;
  });
  return { promise, resolve };
}

test("an interrupt beside a sleep reaches the caller at once, and the sleep goes on after the answer", async () => {
  const clock = stoppedClock();
  const graph = saved(fan({ ask: () => ({ log: [interrupt("Go?")] }), work: nap(DAY) }));
  expect(await graph.invoke({}, thread)).toMatchObject({
    __interrupt__: [{ value: "Go?" }],
    __waiting__: { wakeAt: after(DAY) },
  });
  await clock.advance(HOUR);
  expect([(await clock.run(graph.invoke(resume("yes"), thread))).log, clock.elapsed()]).toEqual([["yes", "woke"], DAY]);
});

test("a failure is not held up by a sleep beside it or within it", async () => {
  stoppedClock();
  const fail = task("fail", () => Promise.reject(new Error("broken")));
  const child = chain({ work: nap(DAY) }).compile();
  const within = saved(chain({ work: () => Promise.all([child.invoke({}), fail()]) }));
  await expect(within.invoke({}, thread)).rejects.toThrow("broken");
  expect((await within.getState(thread)).waiting).toBeUndefined();
  await expect(saved(fan({ work: nap(DAY), fail: () => fail() })).invoke({}, thread)).rejects.toThrow("broken");
});

test("a task that nobody awaits keeps its node from finishing while it sleeps", async () => {
  const clock = stoppedClock();
  const done = [];
  const later = task("later", () => sleep(DAY).then(() => done.push("later")));
  const graph = saved(chain({ work: () => void later().catch(() => undefined) }));
  await continueToEnd(graph, clock);
  expect([done, clock.elapsed()]).toEqual([["later"], DAY]);
});

test("a retried node does not sleep again", async () => {
  const clock = stoppedClock();
  let tries = 0;
  async function work() {
    await sleep(DAY);
    if (++tries < 3) throw new Error("not yet");
  }
  const graph = new StateGraph(State)
    .addNode("work", work, { retryPolicy: { initialInterval: 1, logWarning: false } })
    .addEdge(START, "work")
    .compile();
  await clock.run(graph.invoke({}));
  expect([tries, clock.elapsed()]).toEqual([3, DAY]);
});

test("a sleep that a deploy has removed no longer wakes the thread", async () => {
  stoppedClock();
  const checkpointer = new MemorySaver();
  await chain({ work: nap(DAY) })
    .compile({ checkpointer })
    .invoke({}, returning);
  const asking = chain({ work: () => ({ data: interrupt("Go?") }) }).compile({ checkpointer });
  expect((await asking.invoke(null, returning)).__waiting__).toBeUndefined();
  expect((await asking.getState(thread)).waiting).toBeUndefined();
});

test("an update keeps a sleep's time, and a replay of its step sleeps afresh", async () => {
  const clock = stoppedClock();
  const graph = saved(chain({ first: say("first"), work: nap(DAY) }));
  await graph.invoke({}, returning);
  await clock.advance(HOUR);
  await graph.updateState(thread, { data: 1 });
  expect((await graph.invoke(null, returning)).__waiting__?.wakeAt).toBe(after(DAY));
  await continueToEnd(graph, clock, null);
  const before = (await historyOf(graph)).find(({ next }) => next[0] === "work");
  expect((await graph.invoke(null, { ...before.config, onWait: "return" })).__waiting__?.wakeAt).toBe(after(2 * DAY));
});

test("a drain ends a sleep, whose time stays saved", async () => {
  const clock = stoppedClock();
  const graph = saved(chain({ work: nap(DAY) }));
  const control = new RunControl();
  const run = graph.invoke({}, { ...thread, control }).catch((error) => error);
  await clock.advance(HOUR);
  control.requestDrain();
  expect(await run).toBeInstanceOf(GraphDrained);
  expect((await graph.getState(thread)).waiting?.wakeAt).toBe(after(DAY));
});

test("a thousand Sends each wake at their own time", async () => {
  const clock = stoppedClock();
  const hours = Array.from({ length: 1000 }, (_, nth) => (nth % 50) + 1);
  const work = (hour) => sleep(hour * HOUR).then(() => ({ log: [clock.elapsed() / HOUR] }));
  const graph = saved(
    new StateGraph(State)
      .addNode("work", work)
      .addConditionalEdges(START, () => hours.map((hour) => new Send("work", hour))),
  );
  expect((await clock.run(graph.invoke({}, thread))).log).toEqual(hours);
});

test("a run in line for a sleeping thread, and a child with a thread of its own, do not stop the test clock", async () => {
  const clock = stoppedClock();
  const child = saved(chain({ work: nap(DAY) }));
  const graph = saved(
    chain({ work: () => child.invoke({}, { configurable: { thread_id: "child" } }).then(say("back")) }),
  );
  await clock.run(child.invoke({}, thread).then(() => undefined));
  await clock.run(Promise.all([child.invoke({}, thread), child.invoke({}, thread)]));
  expect([(await clock.run(graph.invoke({}, thread))).log, clock.elapsed()]).toEqual([["back"], 4 * DAY]);
});

test("it is a plain timer outside a run, and without a checkpointer", async () => {
  const clock = stoppedClock();
  await clock.run(sleep(DAY));
  expect([
    (
      await clock.run(
        chain({ work: nap(DAY) })
          .compile()
          .invoke({}),
      )
    ).log,
    clock.elapsed(),
  ]).toEqual([["woke"], 2 * DAY]);
});

test("times that are none, and returning without a thread, are refused", async () => {
  for (const time of [Number.NaN, Number.POSITIVE_INFINITY, "5s", new Date("soon"), undefined]) {
    expect(() => sleep(time)).toThrow(/must be a number of milliseconds, or a Date/);
  }
  await expect(
    chain({ work: nap(1) })
      .compile()
      .invoke({}, { onWait: "return" }),
  ).rejects.toMatchObject({ code: "MISSING_CHECKPOINTER" });
});
