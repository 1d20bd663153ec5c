import { interrupt, MemorySaver, sleep, waitFor } from "pawl";
import { testClock } from "pawl/testing";
import { expect, onTestFinished, test } from "vitest";
import { savedEvents } from "../../packages/graph/src/index.ts";
import { chain, fan, resume, say, thread } from "../threads/graphs.ts";
import { toV2 } from "./watched.ts";

const DAY = 24 * 60 * 60 * 1000;
const returning = { ...thread, onWait: "return" };
const shouted = (old) => ({ ...old, log: old.log.map((word) => word.toUpperCase()) });

/** Two versions of a graph whose node, in a renamed subgraph, is renamed too. */
function versions(code) {
  const checkpointer = new MemorySaver();
  const build = (name, options) => {
    const child = fan({ [name]: code, done: say("done") }).compile(options);
    return chain({ [name]: child }).compile({ checkpointer, ...options });
  };
  return { checkpointer, v1: build("old"), v2: build("new", toV2({ nodes: { old: "new" }, state: shouted })) };
}

function stoppedClock() {
  const clock = testClock({ now: new Date("2030-01-01") });
  onTestFinished(() => clock.restore());
  return clock;
}

test("a sleep keeps its end across a migration", async () => {
  const clock = stoppedClock();
  const { v1, v2 } = versions(() => sleep(2 * DAY).then(say("woke")));
  const { wakeAt } = (await v1.invoke({}, returning)).__waiting__;
  await clock.advance(DAY);
  expect((await v2.getState(thread)).waiting).toMatchObject({ wakeAt, waits: [{ node: "new" }] });
  expect((await v2.invoke(null, returning)).__waiting__).toMatchObject({ wakeAt });
  await clock.advance(DAY);
  expect(await v2.invoke(null, returning)).toEqual({ log: ["DONE", "woke"] });
});

test("a signal that older code sends reaches a thread that has migrated", async () => {
  const { v1, v2 } = versions(async () => ({ log: [await waitFor("payment")] }));
  await v1.invoke({}, returning);
  await v2.invoke(null, returning);
  await v1.sendSignal(thread, "payment", "paid");
  expect(await v2.invoke(null, returning)).toEqual({ log: ["DONE", "paid"] });
});

test("a deadline that passed before the deploy gives its default answer", async () => {
  const clock = stoppedClock();
  const { v1, v2 } = versions(() => ({ log: [interrupt("?", { timeout: DAY, defaultAnswer: "no" })] }));
  await v1.invoke({}, returning);
  await clock.advance(2 * DAY);
  expect(await v2.invoke(null, returning)).toEqual({ log: ["DONE", "no"] });
});

test.each(["sync", "async", "exit"])(
  "with durability %s a thread migrates once, and its events can be read",
  async (durability) => {
    const { checkpointer, v1, v2 } = versions(() => ({ log: [interrupt("one"), interrupt("two")] }));
    const config = { ...thread, durability };
    await v1.invoke({ log: ["input"] }, config);
    await v2.invoke(resume("a"), config);
    expect(await v2.invoke(resume("b"), config)).toEqual({ log: ["INPUT", "DONE", "a", "b"] });
    const events = await savedEvents(checkpointer, "t", { subgraphs: true });
    const runEnds = events.filter(({ type, ns }) => type === "run:end" && ns.length === 0);
    expect(runEnds.map(({ status }) => status)).toEqual(["paused", "paused", "done"]);
  },
);
