import { setTimeout as delay } from "node:timers/promises";
import { interrupt, RunControl, Send, START, StateGraph, StateSchema, task, UntrackedValue } from "pawl";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { chain, fan, historyOf, resume, SAVERS, say, thread } from "./graphs.ts";

const failsOnce = (word) => vi.fn(say(word)).mockRejectedValueOnce(new RangeError("down"));

/** A saver whose commits are counted, and whose nth commit fails. */
function watched(saver, failAt = -1) {
  const spy = { commits: 0, get: saver.get.bind(saver), list: saver.list.bind(saver) };
  spy.acquire = async (...args) => {
    const lease = await saver.acquire(...args);
    const commit = () => (++spy.commits === failAt ? Promise.reject(new Error("disk is full")) : lease.commit());
    return { stage: (entries) => lease.stage(entries), release: () => lease.release(), commit };
  };
  return spy;
}

describe.each(SAVERS)("on %s", (_, saver) => {
  const compile = async (builder, options = undefined) => builder.compile({ checkpointer: await saver(), ...options });

  test("values that JSON lacks come back in the next turn as they went in", async () => {
    const data = {
      big: 10n,
      at: new Date(5),
      nan: Number.NaN,
      bytes: new Uint8Array([1]),
      nul: "a\0b",
      half: "\ud83d",
    };
    const given = { ...data, keys: JSON.parse('{"__proto__":1}') };
    const graph = await compile(chain({ a: say("a") }));
    await graph.invoke({ data: given }, thread);
    expect(await graph.invoke({}, thread)).toStrictEqual({ log: ["a", "a"], data: given });
  });

  test("a cycle or an unregistered instance is refused with its path, and the thread is unharmed", async () => {
    const cycle = { inner: {} };
    cycle.inner.back = cycle;
    const socket = { open: [new (class Socket {})()] };
    const graph = await compile(chain({ a: ({ data }) => (data === "bad" ? { data: socket } : say("a")()) }));
    await graph.invoke({}, thread);
    const past = await historyOf(graph);
    await expect(graph.invoke({ data: cycle }, thread)).rejects.toThrow(/data\.inner\.back/);
    expect(await historyOf(graph)).toEqual(past);
    await expect(graph.invoke({ data: "bad" }, thread)).rejects.toThrow(/data\.open\[0\]/);
    expect(await graph.getState(thread)).toMatchObject({
      next: ["a"],
      tasks: [{ error: { name: "UnstorableValueError" } }],
    });
    expect(await graph.invoke({ data: "good" }, thread)).toEqual({ log: ["a", "a"], data: "good" });
  });

  test("untracked keys are never saved, in input, writes or Sends", async () => {
    const checkpointer = await saver();
    const graph = new StateGraph(new StateSchema({ n: z.number(), client: new UntrackedValue() }))
      .addNode("a", ({ client }) => ({ n: client(), client }))
      .addConditionalEdges(START, (state) => new Send("a", state))
      .compile({ checkpointer });
    expect((await graph.invoke({ client: () => 4 }, thread)).n).toBe(4);
    expect((await graph.getState(thread)).values).toEqual({ n: 4 });
  });

  test("two runs at once on a thread are both kept, in order, unless the second will not wait", async () => {
    const graph = await compile(chain({ a: ({ log }) => delay(5, { log: [`re:${log.at(-1)}`] }) }));
    const runs = [graph.invoke({ log: [1] }, thread), graph.invoke({ log: [2] }, thread)];
    await expect(graph.invoke({ log: [3] }, { ...thread, onBusy: "reject" })).rejects.toMatchObject({
      code: "THREAD_BUSY",
    });
    expect((await Promise.all(runs))[1]).toEqual({ log: [1, "re:1", 2, "re:2"] });
  });

  test("a node that edits its own thread gets an error rather than waiting for ever", async () => {
    const graph = await compile(chain({ a: () => graph.updateState(thread, {}) }));
    await expect(graph.invoke({}, thread)).rejects.toMatchObject({ code: "THREAD_BUSY" });
  });

  test("after an error, getState tells what failed, and null runs only what had not finished", async () => {
    const [slow, broken] = [vi.fn(() => delay(10, { log: ["slow"] })), failsOnce("fixed")];
    const graph = await compile(chain({ sub: fan({ slow, broken }).compile() }));
    await expect(graph.invoke({}, thread)).rejects.toThrow("down");
    const { state } = (await graph.getState(thread, { subgraphs: true })).tasks[0];
    expect(state).toMatchObject({ values: { log: ["slow"] }, next: ["broken"] });
    expect(state.tasks[0].error).toEqual({ name: "RangeError", message: "down" });
    expect(await graph.invoke(null, thread)).toEqual({ log: ["fixed", "slow"] });
    expect(slow).toHaveBeenCalledOnce();
  });

  test("getState works after writes that conflict", async () => {
    const graph = await compile(fan({ a: () => ({ data: 1 }), b: () => ({ data: 2 }) }));
    await expect(graph.invoke({}, thread)).rejects.toMatchObject({ name: "InvalidUpdateError" });
    expect(await graph.getState(thread)).toMatchObject({ values: { log: [] }, next: ["a", "b"] });
  });

  test.each([
    ["an abort", (controller) => ({ signal: controller.signal })],
    ["a drain", (controller) => ({ control: controller.control })],
    ["the recursion limit", () => ({ recursionLimit: 1 })],
  ])("null continues after %s", async (_, configOf) => {
    const controller = Object.assign(new AbortController(), { control: new RunControl() });
    const a = vi.fn(() => controller.abort() ?? controller.control.requestDrain() ?? { log: ["a"] });
    const graph = await compile(chain({ a, b: say("b") }));
    await expect(graph.invoke({}, { ...thread, ...configOf(controller) })).rejects.toThrow();
    expect(await graph.invoke(null, thread)).toEqual({ log: ["a", "b"] });
    expect(a).toHaveBeenCalledOnce();
  });

  test("a failed save stops the run there, and it can be resumed", async () => {
    const c = vi.fn(say("c"));
    const graph = chain({ a: say("a"), b: say("b"), c }).compile({ checkpointer: watched(await saver(), 3) });
    await expect(graph.invoke({}, thread)).rejects.toThrow("disk is full");
    expect(c).not.toHaveBeenCalled();
    expect(await graph.getState(thread)).toMatchObject({ values: { log: ["a"] }, next: ["b"] });
    expect(await graph.invoke(null, thread)).toEqual({ log: ["a", "b", "c"] });
  });

  test("a node cannot swallow a failed save and do more", async () => {
    const effect = vi.fn();
    const run = task("effect", effect);
    const a = () =>
      run()
        .catch(() => run())
        .catch(() => ({}));
    const graph = chain({ a }).compile({ checkpointer: watched(await saver(), 2) });
    await expect(graph.invoke({}, thread)).rejects.toThrow("disk is full");
    expect(effect).toHaveBeenCalledOnce();
  });

  test.each([
    ["sync", 4],
    ["async", 4],
    ["exit", 2],
  ])("durability %s ends with everything saved, in %i checkpoints", async (durability, count) => {
    const checkpointer = watched(await saver());
    const b = () => ({ log: [interrupt("?")] });
    const graph = chain({ a: say("a"), sub: chain({ b }).compile() }).compile({ checkpointer });
    await graph.invoke({}, { ...thread, durability });
    if (durability === "exit") expect(checkpointer.commits).toBe(1);
    expect(await graph.invoke(resume("b"), { ...thread, durability })).toEqual({ log: ["a", "b"] });
    expect(await historyOf(graph)).toHaveLength(count);
  });

  test("a step takes one commit, and so does the input", async () => {
    const checkpointer = watched(await saver());
    await chain({ a: say("a"), b: say("b") })
      .compile({ checkpointer })
      .invoke({}, thread);
    expect(checkpointer.commits).toBe(3);
  });

  test("a run that is repeated under its idempotency key continues, and does not pass its own breakpoint", async () => {
    const graph = await compile(chain({ a: failsOnce("a"), b: () => ({ log: [interrupt("?")] }) }), {
      interruptBefore: ["b"],
    });
    const send = (input, idempotencyKey) => graph.invoke(input, { ...thread, idempotencyKey });
    await expect(send({ log: ["in"] }, "k1")).rejects.toThrow("down");
    for (const _ of [1, 2]) expect(await send({ log: ["in"] }, "k1")).toEqual({ log: ["in", "a"], __interrupt__: [] });
    await send(null, "k2");
    for (const _ of [1, 2]) expect(await send(resume("b"), "k3")).toEqual({ log: ["in", "a", "b"] });
  });
});
