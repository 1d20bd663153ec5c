import { setTimeout as delay } from "node:timers/promises";
import { Command, getIdempotencyKey, interrupt, task } from "pawl";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { chain, fan, historyOf, resume, SAVERS, say, thread } from "./graphs.ts";

const ask =
  (question, options = undefined) =>
  () => ({ log: [interrupt(question, options)] });
const valuesOf = (interrupts) => interrupts.map(({ value }) => value);

describe.each(SAVERS)("on %s", (_, saver) => {
  const compile = async (builder, options = undefined) => builder.compile({ checkpointer: await saver(), ...options });

  test("a node restarts from its top, and its nth question gets the nth answer", async () => {
    const graph = await compile(chain({ form: () => ({ log: [interrupt("name?"), interrupt("sure?")] }) }));
    const first = await graph.invoke({}, thread);
    const second = await graph.invoke(resume("Ada"), thread);
    expect(first.__interrupt__).toEqual([{ id: expect.stringMatching(/^[0-9a-f]{32}$/), value: "name?" }]);
    expect(second.__interrupt__[0].id).not.toBe(first.__interrupt__[0].id);
    expect(await graph.invoke(resume(false), thread)).toEqual({ log: ["Ada", false] });
  });

  test("a question is saved before a stream shows it", async () => {
    const graph = await compile(fan({ a: ask("ok?"), b: () => delay(20, {}) }));
    const seen = [];
    for await (const chunk of await graph.stream({}, thread)) {
      if (chunk.__interrupt__) seen.push((await graph.getState(thread)).interrupts, chunk.__interrupt__);
    }
    expect(seen[0]).toEqual(seen[1]);
    expect(seen[0]).toHaveLength(1);
  });

  test("one bare answer for two questions is refused with their ids, and each is answered by id", async () => {
    const graph = await compile(fan({ a: ask("a?"), b: ask("b?") }));
    const ids = (await graph.invoke({}, thread)).__interrupt__.map(({ id }) => id);
    await expect(graph.invoke(resume("yes"), thread)).rejects.toMatchObject({
      code: "AMBIGUOUS_RESUME",
      pendingIds: ids,
      message: expect.stringContaining(ids.join(", ")),
    });
    await expect(graph.invoke(resume({ ["0".repeat(32)]: 1 }), thread)).rejects.toMatchObject({
      code: "UNKNOWN_INTERRUPT",
    });
    await graph.invoke(resume({ [ids[1]]: "B" }), thread);
    expect(await graph.getState(thread)).toMatchObject({
      values: { log: ["B"] },
      next: ["a"],
      interrupts: [{ id: ids[0] }],
    });
    expect(await graph.invoke(resume("A"), thread)).toEqual({ log: ["A", "B"] });
  });

  test("the same approval sent twice at once pays once, with or without its checkpoint", async () => {
    const pay = vi.fn(say("paid"));
    const graph = await compile(chain({ approve: ask("pay?"), pay }));
    for (const [round, pinned] of [false, true].entries()) {
      await graph.invoke({}, thread);
      const config = pinned ? (await graph.getState(thread)).config : thread;
      const outcomes = await Promise.allSettled([
        graph.invoke(resume(true), config),
        graph.invoke(resume(true), config),
      ]);
      expect(outcomes.map(({ reason }) => reason?.name)).toEqual([undefined, "InvalidResumeError"]);
      expect(pay).toHaveBeenCalledTimes(round + 1);
    }
  });

  test("a resume with nothing waiting is refused, and changes nothing", async () => {
    const graph = await compile(chain({ a: say("a"), b: say("b") }), { interruptBefore: ["b"] });
    await expect(graph.invoke(resume(1), thread)).rejects.toMatchObject({ code: "NOTHING_TO_RESUME" });
    await graph.invoke({}, thread);
    const before = await historyOf(graph);
    await expect(graph.invoke(new Command({ resume: 1, update: { log: ["x"] } }), thread)).rejects.toThrow(/pass null/);
    expect(await historyOf(graph)).toEqual(before);
  });

  test("a malformed answer is refused, in a subgraph too, and a good one then works", async () => {
    const responseSchema = z.object({
      cents: z.number().refine((n) => n % 5 === 0, "a multiple of 5"),
      on: z.coerce.date(),
    });
    const node = vi.fn(ask("how much?", { responseSchema }));
    const graph = await compile(chain({ sub: chain({ node }).compile() }));
    const { __interrupt__ } = await graph.invoke({}, thread);
    expect(__interrupt__[0].response_schema.required).toEqual(["cents", "on"]);
    const on = new Date(0);
    await expect(graph.invoke(resume({ cents: "lots", on }), thread)).rejects.toThrow(/cents: .*still open/);
    expect(node).toHaveBeenCalledOnce();
    await expect(graph.invoke(resume({ cents: 7, on }), thread)).rejects.toThrow(/a multiple of 5/);
    expect((await graph.getState(thread)).interrupts).toEqual(__interrupt__);
    expect(await graph.invoke(resume({ cents: 10, on: on.toISOString() }), thread)).toEqual({
      log: [{ cents: 10, on }],
    });
  });

  test("an answer that makes its node throw can be replaced by another, but not sent again", async () => {
    const graph = await compile(chain({ a: () => ({ log: [interrupt("who?").user.name] }) }));
    await graph.invoke({}, thread);
    await expect(graph.invoke(resume({}), thread)).rejects.toThrow(TypeError);
    await expect(graph.invoke(resume({}), thread)).rejects.toMatchObject({ code: "NOTHING_TO_RESUME" });
    expect(await graph.invoke(resume({ user: { name: "Ada" } }), thread)).toEqual({ log: ["Ada"] });
  });

  test("a resume is refused when the waiting node was renamed, and works once it is back", async () => {
    const checkpointer = await saver();
    const version = (name) => chain({ sub: chain({ [name]: ask("ok?") }).compile() }).compile({ checkpointer });
    await version("review").invoke({}, thread);
    await expect(version("reviewed").invoke(resume(1), thread)).rejects.toMatchObject({ node: "review" });
    await expect(
      chain({ other: say(1) })
        .compile({ checkpointer })
        .invoke(null, thread),
    ).rejects.toMatchObject({ node: "sub" });
    expect(await version("review").invoke(resume(2), thread)).toEqual({ log: [2] });
  });

  test("a resume can bring an update and a target, which a later pause does not lose", async () => {
    const form = (state) => ({ log: [interrupt(1), interrupt(2), state.data] });
    const graph = await compile(fan({ form }).addNode("audit", say("audit")));
    await graph.invoke({}, thread);
    await graph.invoke(new Command({ resume: "x", update: { data: "d" }, goto: "audit" }), thread);
    expect((await graph.invoke(resume("y"), thread)).log.toSorted()).toEqual(["audit", "d", "x", "y"]);
  });

  test("new input on a paused thread drops the waiting tasks", async () => {
    const graph = await compile(chain({ a: ({ data }) => (data ? say("done")() : ask("ok?")()) }));
    await graph.invoke({}, thread);
    expect(await graph.invoke({ data: true }, thread)).toEqual({ log: ["done"], data: true });
    expect((await graph.getState(thread)).interrupts).toEqual([]);
  });

  test("breakpoints pause on arrival, also inside a subgraph, and null passes them", async () => {
    const sub = chain({ b: say("b"), c: say("c") }).compile({ interruptAfter: ["b"] });
    const graph = await compile(
      chain({ a: say("a") })
        .addNode("sub", sub, { output: "updates" })
        .addEdge("a", "sub"),
    );
    expect(await graph.invoke({}, { ...thread, interruptBefore: ["a"] })).toEqual({ log: [], __interrupt__: [] });
    expect(await graph.invoke(null, thread)).toEqual({ log: ["a"], __interrupt__: [] });
    expect((await graph.getState(thread, { subgraphs: true })).tasks[0].state.next).toEqual(["c"]);
    expect(await graph.invoke(null, thread)).toEqual({ log: ["a", "b", "c"] });
  });

  test("a task() that finished is not repeated, even beside one that asks, and gives a value that may be changed", async () => {
    const effect = vi.fn(() => delay(5, { sent: [1] }));
    const [send, confirm] = [task("send", effect), task("confirm", () => interrupt("ok?"))];
    const node = async () => {
      const [receipt, answer] = await Promise.all([send(), confirm()]);
      receipt.sent.push(answer);
      return { log: receipt.sent };
    };
    const graph = await compile(chain({ node }));
    await graph.invoke({}, thread);
    expect(await graph.invoke(resume(2), thread)).toEqual({ log: [1, 2] });
    expect(effect).toHaveBeenCalledOnce();
  });

  test("keyed tasks get their own answers when their order flips", async () => {
    const confirm = task({ name: "confirm", key: (who) => who }, (who) => `${who}:${interrupt(who)}`);
    const order = ["x", "y"];
    const graph = await compile(
      chain({ a: async () => ({ log: await Promise.all(order.map((who) => confirm(who))) }) }),
    );
    const { __interrupt__: questions } = await graph.invoke({}, thread);
    expect(valuesOf(questions)).toEqual(["x", "y"]);
    order.reverse();
    const answers = Object.fromEntries(questions.map(({ id, value }) => [id, value.toUpperCase()]));
    expect(await graph.invoke(resume(answers), thread)).toEqual({ log: ["y:Y", "x:X"] });
  });

  test("a task() retries by its own policy, with its answer, under one idempotency key", async () => {
    const ids = new Set();
    let tries = 0;
    const flaky = task({ name: "flaky", retry: { initialInterval: 1 } }, () => {
      const answer = interrupt("go?");
      ids.add(getIdempotencyKey());
      if (++tries < 3) throw new Error("again");
      return answer;
    });
    const graph = await compile(chain({ a: async () => ({ log: [await flaky()] }) }));
    await graph.invoke({}, thread);
    expect(await graph.invoke(resume("go"), thread)).toEqual({ log: ["go"] });
    expect([tries, ids.size]).toEqual([3, 1]);
  });

  test("graphs that one node calls at once each pause, and one that finished does not run again", async () => {
    const once = vi.fn(say("once"));
    const children = [chain({ once }), chain({ x: ask("x?") }), chain({ y: ask("y?") })].map((child) =>
      child.compile(),
    );
    const node = async () => ({
      log: (await Promise.all(children.map((child) => child.invoke({})))).flatMap(({ log }) => log),
    });
    const graph = await compile(chain({ node }));
    const { __interrupt__: questions } = await graph.invoke({}, thread);
    const answers = Object.fromEntries(questions.map(({ id, value }) => [id, value[0]]));
    expect(await graph.invoke(resume(answers), thread)).toEqual({ log: ["once", "x", "y"] });
    expect(once).toHaveBeenCalledOnce();
  });
});

test("a question needs a checkpointer, and a checkpointer a thread", async () => {
  await expect(
    chain({ a: ask("?") })
      .compile()
      .invoke({}),
  ).rejects.toMatchObject({ code: "MISSING_CHECKPOINTER" });
  const graph = chain({ a: say(1) }).compile({ checkpointer: await SAVERS[0][1]() });
  await expect(graph.invoke({})).rejects.toThrow(/needs \{ configurable: \{ thread_id \} \}/);
});
