import { Command, createAgent, humanInTheLoopMiddleware, interrupt, MemorySaver, tool } from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { answers, calls, decide, hi } from "../agents/desk.ts";
import { chain, fan, resume, SAVERS, thread } from "../threads/graphs.ts";
import { after, DAY, HOUR, stoppedClock } from "./clock.ts";

const ask =
  (value, timeout, defaultAnswer = "no") =>
  () => ({ log: [interrupt(value, { timeout, defaultAnswer })] });

describe.each(SAVERS)("on %s", (_, open) => {
  test("an interrupt in a subgraph takes its default at the deadline that it was first given", async () => {
    const clock = stoppedClock();
    const graph = chain({ inner: chain({ ask: ask("Ship?", DAY) }).compile() }).compile({ checkpointer: await open() });
    const { __interrupt__, __waiting__ } = await graph.invoke({}, thread);
    expect(__interrupt__).toEqual([{ id: expect.any(String), value: "Ship?", deadline: after(DAY) }]);
    expect(__waiting__).toEqual({
      wakeAt: after(DAY),
      waits: [{ id: __interrupt__[0].id, kind: "deadline", node: "ask", until: after(DAY) }],
    });
    await clock.advance(DAY - 1);
    expect((await graph.invoke(null, thread)).__interrupt__).toEqual(__interrupt__);
    await clock.advance(1);
    await expect(graph.invoke(resume("yes"), thread)).rejects.toMatchObject({ code: "INTERRUPT_EXPIRED" });
    expect((await graph.invoke(null, thread)).log).toEqual(["no"]);
  });
});

const saved = (builder) => builder.compile({ checkpointer: new MemorySaver() });

test("an answer that was asked for in time counts when it runs late", async () => {
  const clock = stoppedClock();
  const graph = saved(chain({ ask: ask("Ship?", DAY) }));
  await graph.invoke({}, thread);
  const requestedAt = new Date(clock.now());
  await clock.advance(2 * DAY);
  expect((await graph.invoke(resume("yes"), { ...thread, requestedAt })).log).toEqual(["yes"]);
});

test("answering one interrupt gives another that has expired its default, and leaves a third open", async () => {
  const clock = stoppedClock();
  const graph = saved(fan({ a: ask("A?", HOUR), b: ask("B?", DAY), c: ask("C?", 2 * DAY) }));
  const [, b] = (await graph.invoke({}, thread)).__interrupt__;
  await clock.advance(HOUR);
  expect(await graph.invoke(resume({ [b.id]: "yes" }), thread)).toMatchObject({
    log: ["no", "yes"],
    __waiting__: { wakeAt: after(2 * DAY) },
  });
});

test("a timeout without a default, a default without a timeout, and a default that does not fit are refused", async () => {
  const run = (options) => saved(chain({ ask: () => void interrupt("?", options) })).invoke({}, thread);
  await expect(run({ timeout: 5 })).rejects.toThrow("both a timeout and a defaultAnswer");
  await expect(run({ defaultAnswer: 5 })).rejects.toThrow("both a timeout and a defaultAnswer");
  await expect(run({ timeout: 5, defaultAnswer: 1, responseSchema: z.string() })).rejects.toThrow("does not fit");
});

describe.each([
  ["a tool's approvalTimeout", (timeout) => ({ own: { needsApproval: true, approvalTimeout: timeout } })],
  [
    "the middleware's timeout",
    (timeout) => ({ middleware: [humanInTheLoopMiddleware({ interruptOn: { refund: true }, timeout })] }),
  ],
  [
    "a rule that lets nobody reject",
    (timeout) => ({
      middleware: [humanInTheLoopMiddleware({ interruptOn: { refund: { allowedDecisions: ["approve"], timeout } } })],
    }),
  ],
])("an approval under %s", (_, rules) => {
  function desk(checkpointer, timeout, paid = []) {
    const { own, middleware } = rules(timeout);
    const refund = tool(() => `paid ${paid.push(1)}`, { name: "refund", ...own });
    const model = scriptedModel((messages) => (messages.length === 1 ? calls(["refund"]) : "Done."));
    return createAgent({ model, tools: [refund], middleware, checkpointer });
  }

  test("is rejected at its deadline, even after a deploy took that away, and a late approval pays on no branch", async () => {
    const clock = stoppedClock();
    const [checkpointer, paid] = [new MemorySaver(), []];
    const [{ id, deadline }] = (await desk(checkpointer, DAY).invoke(hi, thread)).__interrupt__;
    const agent = desk(checkpointer, undefined, paid);
    const { config } = await agent.getState(thread);
    await clock.advance(DAY);
    expect([deadline, answers((await agent.invoke(null, thread)).messages)]).toEqual([
      after(DAY),
      [expect.stringContaining("before its deadline")],
    ]);
    const late = new Command({ resume: { [id]: { decisions: [{ type: "approve" }] } } });
    await expect(agent.invoke(late, config)).rejects.toMatchObject({ code: "INTERRUPT_EXPIRED" });
    expect(paid).toEqual([]);
  });

  test("runs when it is given in time", async () => {
    const clock = stoppedClock();
    const agent = desk(new MemorySaver(), DAY);
    await agent.invoke(hi, thread);
    await clock.advance(DAY - 1);
    expect(answers((await agent.invoke(decide({ type: "approve" }), thread)).messages)).toEqual(["paid 1"]);
  });

  test("refuses a timeout that is no time", () => {
    expect(() => desk(new MemorySaver(), -1)).toThrow(/above 0/);
  });
});
