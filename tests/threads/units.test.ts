import { setTimeout as delay } from "node:timers/promises";
import { Command, getConfig, getIdempotencyKey, HumanMessage, interrupt, MemorySaver, repeatable, task } from "pawl";
import { scriptedModel } from "pawl/testing";
import { describe, expect, test, vi } from "vitest";
import { failingSaver, hurryClock } from "./faults.ts";
import { chain, resume, SAVERS, say, thread } from "./graphs.ts";

/** A node that runs `work`, asks, and then logs what the work gave. */
const askingAfter = (work) => async () => {
  const done = await work();
  interrupt("Go on?");
  return { log: [done].flat() };
};

describe.each(SAVERS)("on %s", (_, saver) => {
  test("calls of one task that come in another order after a restart each get their own result", async () => {
    const lookUp = vi.fn((item) => `${item} costs ${item.length}`);
    const price = task("price", lookUp);
    let waits = [0, 20];
    const node = askingAfter(() =>
      Promise.all(["fig", "melon"].map((item, i) => delay(waits[i]).then(() => price(item)))),
    );
    const graph = chain({ node }).compile({ checkpointer: await saver() });
    await graph.invoke({}, thread);
    waits = [20, 0];
    expect((await graph.invoke(resume("yes"), thread)).log).toEqual(["fig costs 3", "melon costs 5"]);
    expect(lookUp).toHaveBeenCalledTimes(2);
  });

  test("child graphs that come in another order each go on from their own checkpoint", async () => {
    const paid = [];
    const child = chain({
      pay: ({ data }) => void paid.push(data),
      ask: ({ data }) => ({ log: [`${data}: ${interrupt(`Ship ${data}?`)}`] }),
    }).compile();
    let order = ["a", "b"];
    const node = async () => {
      const started = new Map(order.map((data) => [data, child.invoke({ data })]));
      return { log: (await Promise.all([started.get("a"), started.get("b")])).flatMap(({ log }) => log) };
    };
    const graph = chain({ node }).compile({ checkpointer: await saver() });
    const { __interrupt__: open } = await graph.invoke({}, thread);
    order = ["b", "a"];
    const { log } = await graph.invoke(resume(Object.fromEntries(open.map(({ id, value }) => [id, value]))), thread);
    expect(log).toEqual(["a: Ship a?", "b: Ship b?"]);
    expect(paid).toEqual(["a", "b"]);
  });

  test("a unit whose commit failed is not run again", async () => {
    const checkpointer = failingSaver(await saver());
    const charge = vi.fn(() => {
      checkpointer.failNext();
      return "charged";
    });
    const graph = chain({ node: async () => ({ log: [await task("charge", charge)()] }) }).compile({ checkpointer });
    await expect(graph.invoke({}, thread)).rejects.toThrow("disk full");
    expect((await graph.invoke(null, thread)).log).toEqual(["charged"]);
    expect(charge).toHaveBeenCalledOnce();
  });

  test("a copy of a thread has idempotency keys of its own", async () => {
    const checkpointer = await saver();
    const keys = [];
    const pay = task("pay", () => void keys.push(getIdempotencyKey()));
    const node = async () => {
      const amount = interrupt("How much?");
      keys.push(getIdempotencyKey());
      await pay(amount);
    };
    const graph = chain({ node }).compile({ checkpointer });
    await graph.invoke({}, thread);
    await checkpointer.copyThread("t", "copy");
    await graph.invoke(resume(5), thread);
    await graph.invoke(resume(900), { configurable: { thread_id: "copy" } });
    expect(new Set(keys).size).toBe(4);
  });
});

const compile = (nodes) => chain(nodes).compile({ checkpointer: new MemorySaver() });

describe("a call whose arguments changed", () => {
  /** Pauses after a charge whose arguments have a time in them. */
  async function paused(options = {}) {
    hurryClock();
    let time = 0;
    const charge = vi.fn(({ at }) => `charged at ${at}`);
    const call = task({ name: "charge", ...options }, charge);
    const graph = compile({ node: askingAfter(() => call({ card: "4242-secret", at: ++time })) });
    await graph.invoke({}, thread);
    return { graph, charge };
  }

  test("is refused with both calls and the ways out, and the thread can still go on", async () => {
    const { graph, charge } = await paused();
    const error = await graph.invoke(resume("yes"), thread).catch((thrown) => thrown);
    expect(error.code).toBe("REPLAY_MISMATCH");
    expect(error.message).toMatch(/charge\(.*at: 2.*charge\(.*at: 1.*"reuse".*"rerun".*key/);
    expect(error.message).not.toContain("secret");
    expect((await graph.getState(thread)).tasks[0].error.message).toBe(error.message);
    expect((await graph.invoke(null, { ...thread, onMismatch: "reuse" })).log).toEqual(["charged at 1"]);
    expect(charge).toHaveBeenCalledOnce();
  });

  test.each([
    [{ onMismatch: "reuse" }, "charged at 1"],
    [{ onMismatch: "rerun" }, "charged at 2"],
    [{ key: ({ card }) => card }, "charged at 1"],
  ])("goes on with %o", async (options, result) => {
    const { graph } = await paused(options);
    expect((await graph.invoke(resume("yes"), thread)).log).toEqual([result]);
  });

  test("is refused for a child graph too, unless the call has a key", async () => {
    hurryClock();
    const child = chain({ ask: ({ data }) => ({ log: [`${data} ${interrupt("?")}`] }) }).compile();
    let time = 0;
    const calling = (config) =>
      compile({ node: async () => ({ log: (await child.invoke({ data: ++time }, config)).log }) });
    const [plain, keyed] = [calling({}), calling({ idempotencyKey: "order-7" })];
    for (const graph of [plain, keyed]) await graph.invoke({}, thread);
    await expect(plain.invoke(resume("yes"), thread)).rejects.toMatchObject({ code: "REPLAY_MISMATCH" });
    expect((await keyed.invoke(resume("yes"), thread)).log).toEqual(["2 yes"]);
  });
});

test("a call that had not started is new once a slower parallel call has claimed its saved result", async () => {
  const lookUp = vi.fn((item) => item);
  const price = task("price", lookUp);
  let restarted = false;
  const node = async () => {
    const slow = delay(restarted ? 30 : 0).then(() => price("saved"));
    if (!restarted) await slow.then(() => Promise.reject(new Error("down")));
    return { log: await Promise.all([price("new"), slow]) };
  };
  const graph = compile({ node });
  await expect(graph.invoke({}, thread)).rejects.toThrow("down");
  restarted = true;
  expect((await graph.invoke(null, thread)).log).toEqual(["new", "saved"]);
  expect(lookUp.mock.calls).toEqual([["saved"], ["new"]]);
});

test("a call that threw and was caught is no mismatch for the finished call after it", async () => {
  const fetchPage = task("fetch", (page) => (page === 1 ? Promise.reject(new Error("gone")) : `page ${page}`));
  const graph = compile({
    node: askingAfter(async () => [await fetchPage(1).catch(() => "none"), await fetchPage(2)]),
  });
  await graph.invoke({}, thread);
  expect((await graph.invoke(resume("yes"), thread)).log).toEqual(["none", "page 2"]);
});

test("message ids, the order of keys and a runtime among the arguments play no part", async () => {
  const send = vi.fn(() => "sent");
  let flipped = false;
  const args = () => [
    new HumanMessage({ content: "Hi", id: crypto.randomUUID() }),
    flipped ? { b: 2, a: 1 } : { a: 1, b: 2 },
    getConfig(),
  ];
  const graph = compile({ node: askingAfter(() => task("send", send)(...args())) });
  await graph.invoke({}, thread);
  flipped = true;
  await graph.invoke(resume("yes"), thread);
  expect(send).toHaveBeenCalledOnce();
});

test("a deploy may give a task a key, or add a node to a child graph, under a paused thread", async () => {
  hurryClock();
  const checkpointer = new MemorySaver();
  const charge = vi.fn(() => "charged");
  const paid = vi.fn(say("paid"));
  const build = (options, more) => {
    const child = chain({ paid, ask: () => ({ log: [interrupt("?")] }), ...more }).compile();
    const node = async () => ({
      log: [await task({ name: "charge", ...options }, charge)(7), ...(await child.invoke({})).log],
    });
    return chain({ node }).compile({ checkpointer });
  };
  await build().invoke({}, thread);
  const { log } = await build({ key: String }, { added: say("added") }).invoke(resume("yes"), thread);
  expect(log).toEqual(["charged", "paid", "yes", "added"]);
  expect([charge.mock.calls.length, paid.mock.calls.length]).toEqual([1, 1]);
});

test("equal calls are counted, and a retry of one that failed keeps its idempotency key", async () => {
  const keys = [];
  const pay = task("pay", () => {
    if (keys.push(getIdempotencyKey()) === 1) throw new Error("down");
  });
  await compile({
    node: async () => {
      await pay(5).catch(() => pay(5));
      await pay(5);
    },
  }).invoke({}, thread);
  expect(keys[1]).toBe(keys[0]);
  expect(keys[2]).not.toBe(keys[0]);
});

test("a try within repeatable meets what the failed try had finished", async () => {
  const reserve = vi.fn(() => "reserved");
  let tries = 0;
  const book = async () => {
    const seat = await task("reserve", reserve)();
    if (++tries === 1) throw new Error("down");
    return seat;
  };
  const node = async () => ({ log: [await repeatable(book).catch(() => repeatable(book))] });
  expect((await compile({ node }).invoke({}, thread)).log).toEqual(["reserved"]);
  expect(reserve).toHaveBeenCalledOnce();
});

test("a task whose result cannot be stored runs again only on request", async () => {
  const connect = vi
    .fn()
    .mockReturnValueOnce(new (class Socket {})())
    .mockReturnValue("plain");
  const graph = compile({ node: async () => ({ log: [await task("connect", connect)()] }) });
  await expect(graph.invoke({}, thread)).rejects.toMatchObject({ code: "UNSTORABLE_VALUE" });
  await expect(graph.invoke(null, thread)).rejects.toMatchObject({ code: "RESULT_NOT_SAVED" });
  expect(connect).toHaveBeenCalledOnce();
  expect((await graph.invoke(null, { ...thread, onMismatch: "rerun" })).log).toEqual(["plain"]);
});

test("a branch that calls a task after its node has paused does not run it twice", async () => {
  const pay = vi.fn(() => "paid");
  const node = async () => ({
    log: await Promise.all([(async () => interrupt("?"))(), delay(10).then(task("pay", pay))]),
  });
  const graph = compile({ node });
  await graph.invoke({}, thread);
  await delay(30);
  expect((await graph.invoke(resume("yes"), thread)).log).toEqual(["yes", "paid"]);
  expect(pay).toHaveBeenCalledOnce();
});

test("a node's own key changes with an update to its state, and its units' keys do not", async () => {
  const keys = { node: new Set(), unit: new Set() };
  const ask = task("ask", () => {
    keys.unit.add(getIdempotencyKey());
    return interrupt("?");
  });
  const graph = compile({
    node: async () => {
      keys.node.add(getIdempotencyKey());
      await ask();
    },
  });
  await graph.invoke({}, thread);
  await graph.invoke(null, thread);
  expect(keys.node.size).toBe(1);
  await graph.invoke(new Command({ resume: "yes", update: { data: 1 } }), thread);
  expect([keys.node.size, keys.unit.size]).toEqual([2, 1]);
});

describe("a model call", () => {
  const drafting = () => {
    let count = 0;
    return scriptedModel(() => `draft ${++count}`);
  };

  test.each(["invoke", "stream"])("by %s gives the reply that a person was shown, after a restart", async (method) => {
    const model = drafting();
    const write = async () => {
      if (method === "invoke") return (await model.invoke("Write")).text;
      let text = "";
      for await (const chunk of await model.stream("Write")) text += chunk.text;
      return text;
    };
    const node = async () => {
      const draft = await write();
      return { log: [draft, interrupt(draft)] };
    };
    const graph = compile({ node });
    await graph.invoke({}, thread);
    expect((await graph.invoke(resume("yes"), thread)).log).toEqual(["draft 1", "yes"]);
  });

  test("is made afresh when the node failed, or when its prompt has changed", async () => {
    const model = drafting();
    let topic = "cats";
    const node = async () => {
      const { text } = await model.invoke(topic);
      if (text === "draft 1") throw new Error("unusable");
      return { log: [text, interrupt("?")] };
    };
    const graph = compile({ node });
    await expect(graph.invoke({}, thread)).rejects.toThrow("unusable");
    await graph.invoke(null, thread);
    topic = "dogs";
    expect((await graph.invoke(resume("yes"), thread)).log).toEqual(["draft 3", "yes"]);
  });

  test("is saved before a task that uses it starts, so that the task keeps its arguments and key", async () => {
    const model = drafting();
    const calls = [];
    const post = task("post", (text) => {
      if (calls.push([text, getIdempotencyKey()]) === 1) throw new Error("down");
    });
    const graph = compile({ node: async () => void (await post((await model.invoke("Write")).text)) });
    await expect(graph.invoke({}, thread)).rejects.toThrow("down");
    await graph.invoke(null, thread);
    expect(calls).toEqual([calls[0], calls[0]]);
  });
});

test.each(["its own node fails", "a later node fails"])("a timer can invoke another graph after %s", async (when) => {
  const other = chain({ a: say("ran") }).compile();
  let later: Promise<unknown> | undefined;
  const fail = () => Promise.reject(new Error("down"));
  const start = () => {
    later = delay(20).then(() => other.invoke({}));
    return when.startsWith("its own") ? fail() : undefined;
  };
  await expect(compile({ start, fail }).invoke({}, thread)).rejects.toThrow("down");
  expect(await later).toEqual({ log: ["ran"] });
});

test("a task with saveResult: false runs again on a restart, and the tasks within it do not", async () => {
  const [outer, inner] = [vi.fn(), vi.fn()];
  const group = task({ name: "group", saveResult: false }, () => [outer(), task("inner", inner)()][1]);
  const graph = chain({ only: async () => void [await group(), interrupt("Go on?")] }).compile({
    checkpointer: new MemorySaver(),
  });
  await graph.invoke({}, thread);
  await graph.invoke(resume("yes"), thread);
  expect([outer.mock.calls.length, inner.mock.calls.length]).toEqual([2, 1]);
});
