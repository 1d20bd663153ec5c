import { Command, interrupt, MemorySaver } from "pawl";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { HOUR, stoppedClock } from "../waiting/clock.ts";
import { chain, fan, resume, SAVERS, thread } from "./graphs.ts";

const pay = (amount, options?) => () => ({ log: [`${amount}: ${interrupt(`Pay ${amount}?`, options)}`] });
const openIn = async (graph) => (await graph.getState(thread)).interrupts.map(({ value }) => value);

describe("an answer without an id does not reach the next interrupt", () => {
  const payments = (options?) =>
    chain({ a: pay(5, options), b: pay(50), c: pay(5000) }).compile({ checkpointer: new MemorySaver() });

  test("if it was requested before that was raised", async () => {
    const clock = stoppedClock();
    const graph = payments();
    await graph.invoke({}, thread);
    const queued = { ...thread, requestedAt: new Date(clock.now()) };
    await clock.advance(HOUR);
    await graph.invoke(resume("yes"), queued);
    await expect(graph.invoke(resume("yes"), queued)).rejects.toMatchObject({ code: "NOTHING_TO_RESUME" });
    expect(await openIn(graph)).toEqual(["Pay 50?"]);
  });

  test("if its idempotency key has answered before, even with other runs in between", async () => {
    const graph = payments();
    await graph.invoke({}, thread);
    await graph.invoke(resume("yes"), { ...thread, idempotencyKey: "first" });
    await graph.invoke(resume("yes"), { ...thread, idempotencyKey: "second" });
    const repeat = graph.invoke(resume("yes"), { ...thread, idempotencyKey: "first" });
    await expect(repeat).rejects.toMatchObject({ code: "ALREADY_ANSWERED" });
    expect(await openIn(graph)).toEqual(["Pay 5000?"]);
  });

  test("if the one before it expired unanswered", async () => {
    const clock = stoppedClock();
    const graph = payments({ timeout: HOUR, defaultAnswer: "no" });
    await graph.invoke({}, thread);
    await clock.advance(2 * HOUR);
    const [{ id }] = (await graph.invoke(null, thread)).__interrupt__;
    await expect(graph.invoke(resume("yes"), thread)).rejects.toMatchObject({ code: "AMBIGUOUS_RESUME" });
    await graph.invoke(resume({ [id]: "no" }), thread);
    expect((await graph.invoke(resume("yes"), thread)).log).toEqual(["5: no", "50: no", "5000: yes"]);
  });
});

describe.each(SAVERS)("on %s, an answer that only its restarted node can refuse", (_, open) => {
  const responseSchema = z.number().refine((seats) => seats !== 13);
  const ask = () => ({ log: [interrupt("Seats?", { responseSchema })] });

  test.each(["node", "subgraph"])("leaves no update and runs no target, in a %s", async (kind) => {
    const checkpointer = await open();
    let notified = 0;
    const restarted = () =>
      chain({ ask: kind === "node" ? ask : chain({ ask }).compile() })
        .addNode("notify", () => void notified++)
        .addConditionalEdges("ask", () => [], ["notify"])
        .compile({ checkpointer });
    const answer = (seats) => new Command({ resume: seats, update: { log: ["booked"], data: seats }, goto: "notify" });
    const { __interrupt__ } = await restarted().invoke({}, thread);
    await expect(restarted().invoke(answer(13), thread)).rejects.toMatchObject({ code: "INVALID_ANSWER" });
    const { values, next, interrupts } = await restarted().getState(thread);
    expect([values, next, interrupts, notified]).toEqual([{ log: [] }, ["ask"], __interrupt__, 0]);
    expect([await restarted().invoke(answer(2), thread), notified]).toEqual([{ log: ["booked", 2], data: 2 }, 1]);
  });

  test("keeps what the step's other tasks have finished", async () => {
    const checkpointer = await open();
    const restarted = () => fan({ ask, done: () => ({ log: ["done"] }) }).compile({ checkpointer });
    await restarted().invoke({}, thread);
    const wrong = new Command({ resume: 13, update: { log: ["booked"] } });
    await expect(restarted().invoke(wrong, thread)).rejects.toMatchObject({ code: "INVALID_ANSWER" });
    expect((await restarted().invoke(resume(2), thread)).log).toEqual(["done", 2]);
  });
});
