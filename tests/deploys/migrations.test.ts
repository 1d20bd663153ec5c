import {
  Annotation,
  Command,
  END,
  edit,
  getIdempotencyKey,
  interrupt,
  MemorySaver,
  MigrationError,
  NewerThreadError,
  Overwrite,
  Send,
  START,
  StateGraph,
  task,
} from "pawl";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { chain, fan, historyOf, resume, SAVERS, State, say, thread } from "../threads/graphs.ts";
import { toV2, watched } from "./watched.ts";

const ask = () => ({ log: [interrupt("?")] });
const sum = () => Annotation({ reducer: (a, b) => a + b, default: () => 0 });
const list = () => Annotation({ reducer: (a, b) => a.concat(b), default: () => [] });

describe.each(SAVERS)("an order that waits during a deploy, on %s", (_, newSaver) => {
  async function waiting() {
    const saver = watched(await newSaver());
    const effects = [];
    const keys = [];
    const reserve = task("reserve", () => {
      effects.push("reserve");
      return "R1";
    });
    async function decide() {
      keys.push(getIdempotencyKey());
      return { status: `${await reserve()} ${interrupt("Ship?")}` };
    }
    const v1 = new StateGraph(Annotation.Root({ euros: Annotation, status: Annotation }))
      .addNode("approve", decide)
      .addEdge(START, "approve")
      .compile({ checkpointer: saver });
    const calls = [];
    const toCents = ({ euros, ...rest }) => {
      calls.push(euros);
      return { ...rest, cents: euros * 100 };
    };
    const build = (state = toCents) =>
      new StateGraph(Annotation.Root({ cents: Annotation, status: Annotation }))
        .addNode("review", decide)
        .addEdge(START, "review")
        .compile({ checkpointer: saver, ...toV2({ nodes: { approve: "review" }, state }) });
    const [{ id }] = (await v1.invoke({ euros: 5 }, thread)).__interrupt__;
    saver.commits.length = 0;
    return { saver, v1, v2: build(), build, id, effects, keys, calls };
  }

  test("takes an answer that was prepared before, and repeats nothing", async () => {
    const { v2, id, effects, keys, calls } = await waiting();
    expect(await v2.invoke(resume({ [id]: "yes" }), thread)).toEqual({ cents: 500, status: "R1 yes" });
    expect(effects).toEqual(["reserve"]);
    expect(keys).toEqual([keys[0], keys[0]]);
    expect(calls).toEqual([5]);
  });

  test("migrates in the commit that saves the answer, and keeps its checkpoints", async () => {
    const { saver, v1, v2 } = await waiting();
    const before = await historyOf(v1);
    await v2.invoke(resume("yes"), before[0].config);
    expect(saver.commits[0]).toEqual(["resumed", "answered", "migrated"]);
    const after = await historyOf(v2);
    expect(after.slice(1).map(({ config }) => config)).toEqual(before.map(({ config }) => config));
    expect(after.map(({ values, next }) => [values.cents, next])).toEqual([
      [500, []],
      [500, ["review"]],
      [undefined, [START]],
    ]);
  });

  test("is read in the new version without being written", async () => {
    const { saver, v1, v2, id } = await waiting();
    const state = await v2.getState(thread);
    expect(state).toMatchObject({ next: ["review"], interrupts: [{ id }] });
    expect([state.values, state.problems]).toEqual([{ cents: 500 }, undefined]);
    expect(await historyOf(v2)).toHaveLength(2);
    expect(saver.commits).toEqual([]);
    expect(await v1.invoke(resume("yes"), thread)).toEqual({ euros: 5, status: "R1 yes" });
  });

  test("stays with the old version if the answer is refused", async () => {
    const { saver, v2 } = await waiting();
    const wrong = resume({ ["0".repeat(32)]: "yes" });
    await expect(v2.invoke(wrong, thread)).rejects.toMatchObject({ code: "UNKNOWN_INTERRUPT" });
    expect(saver.commits).toEqual([]);
  });

  test("is unchanged by a migration that fails", async () => {
    const { saver, v1, build } = await waiting();
    const broken = build((old) => old.lines.map(String));
    const uses = [resume("yes"), null, { cents: 1 }].map((input) => broken.invoke(input, thread));
    for (const { reason } of await Promise.allSettled([...uses, broken.updateState(thread, { cents: 1 })])) {
      expect(reason).toBeInstanceOf(MigrationError);
      expect(reason).toMatchObject({
        message: expect.stringContaining("migrations[2].state"),
        cause: expect.any(TypeError),
      });
    }
    expect(await broken.getState(thread)).toMatchObject({
      values: { euros: 5 },
      problems: [{ code: "MIGRATION_FAILED" }],
    });
    expect(saver.commits).toEqual([]);
    expect((await v1.invoke(resume("yes"), thread)).status).toBe("R1 yes");
  });

  test("is left alone by older code once it has migrated, even while it still waits", async () => {
    const { saver, v1, v2, id, calls } = await waiting();
    const [, first] = await historyOf(v1);
    expect((await v2.invoke(null, thread)).__interrupt__).toMatchObject([{ id }]);
    saver.commits.length = 0;
    const uses = [resume("yes"), null, { euros: 1 }].map((input) => v1.invoke(input, thread));
    uses.push(v1.updateState(thread, { euros: 1 }), v1.invoke(null, first.config));
    for (const { reason } of await Promise.allSettled(uses)) {
      expect(reason).toBeInstanceOf(NewerThreadError);
      expect(reason).toMatchObject({ code: "NEWER_THREAD", threadVersion: 2, graphVersion: 1 });
    }
    const seen = await v1.getState(thread);
    expect(seen).toMatchObject({ values: { cents: 500 }, interrupts: [{ id }], problems: [{ code: "NEWER_THREAD" }] });
    expect(saver.commits).toEqual([]);
    expect((await v2.invoke(resume("yes"), thread)).cents).toBe(500);
    expect(calls).toEqual([5]);
  });

  test("takes an update in the new terms, and keeps its interrupt open", async () => {
    const { saver, v2, id, effects } = await waiting();
    await v2.updateState(thread, { cents: 450 });
    expect(saver.commits).toHaveLength(1);
    expect(await v2.invoke(resume({ [id]: "yes" }), thread)).toEqual({ cents: 450, status: "R1 yes" });
    expect(effects).toEqual(["reserve"]);
  });

  test("can be forked from the checkpoints of the old version", async () => {
    const { v1, v2, effects } = await waiting();
    const [asked, first] = await historyOf(v1);
    await v1.invoke(resume("yes"), thread);
    expect(await v2.invoke(resume("no"), asked.config)).toEqual({ cents: 500, status: "R1 no" });
    expect(effects).toEqual(["reserve"]);
    expect(await v2.invoke(null, first.config)).toMatchObject({ cents: 500, __interrupt__: [{ value: "Ship?" }] });
  });

  test("goes back to the old version when the run that migrated it is rolled back", async () => {
    const { saver, v1, v2 } = await waiting();
    await v2.invoke(resume("yes"), { ...thread, runId: "new" });
    expect(await saver.real.rollback("t", "new")).toBe(true);
    expect(await v1.invoke(resume("no"), thread)).toEqual({ euros: 5, status: "R1 no" });
  });
});

test("a thread goes through each migration after its version, in order, and a new thread through none", async () => {
  const checkpointer = new MemorySaver();
  const mark = (n) => (old) => ({ ...old, data: `${old.data}${n}` });
  const all = {
    2: { nodes: { a: "b" }, state: mark(2) },
    4: { nodes: { b: "c" }, state: mark(4) },
    10: { state: mark(10) },
  };
  const build = (version, node) => {
    const migrations = Object.fromEntries(Object.entries(all).filter(([to]) => Number(to) <= version));
    return chain({ [node]: ask }).compile({ checkpointer, version, migrations });
  };
  const on = (id) => ({ configurable: { thread_id: id } });
  await build(1, "a").invoke({ data: "" }, on("one"));
  await build(3, "b").invoke({ data: "" }, on("three"));
  await build(10, "c").invoke({ data: "" }, on("ten"));
  const ends = ["one", "three", "ten"].map((id) => build(10, "c").invoke(resume("yes"), on(id)));
  expect((await Promise.all(ends)).map(({ data }) => data)).toEqual(["2410", "410", ""]);
});

describe("renamed nodes", () => {
  /** Runs a graph until it waits, and gives the next version, in which each node's name is in capitals. */
  async function renamed(build, options = () => ({})) {
    const checkpointer = new MemorySaver();
    const v1 = build((name) => name).compile({ checkpointer, ...options((name) => name) });
    await v1.invoke({}, thread);
    const upper = (name) => name.toUpperCase();
    const names = Object.keys(v1.nodes).filter((name) => name !== START);
    const nodes = Object.fromEntries(names.map((name) => [name, upper(name)]));
    return build(upper).compile({ checkpointer, ...options(upper), ...toV2({ nodes }) });
  }

  test("keep a half-met join, and a deferred task", async () => {
    const graph = await renamed((n) =>
      fan({ [n("a")]: say("a"), [n("lead")]: say("lead") })
        .addNode(n("b"), ask)
        .addNode(n("c"), say("c"))
        .addNode(n("last"), say("last"), { defer: true })
        .addEdge(n("lead"), n("b"))
        .addEdge(n("a"), n("last"))
        .addEdge([n("a"), n("b")], n("c")),
    );
    expect((await graph.invoke(resume("b"), thread)).log).toEqual(["a", "lead", "b", "c", "last"]);
  });

  test("keep their Sends, and the routes that finished tasks chose", async () => {
    const graph = await renamed((n) =>
      new StateGraph(State)
        .addNode(n("work"), (item) => (item === 2 ? ask() : new Command({ goto: new Send(n("tell"), item) })), {
          ends: [n("tell")],
        })
        .addNode(n("tell"), (item) => ({ log: [`told ${item}`] }))
        .addConditionalEdges(START, () => [1, 2, 3].map((item) => new Send(n("work"), item))),
    );
    expect((await graph.invoke(resume("two"), thread)).log).toEqual(["two", "told 1", "told 3"]);
  });

  test("pass the breakpoint at which they stopped, and stop at the next", async () => {
    const graph = await renamed(
      (n) => chain({ [n("a")]: say("a"), [n("b")]: say("b"), [n("c")]: say("c") }),
      (n) => ({ interruptBefore: [n("b"), n("c")] }),
    );
    expect((await graph.invoke(null, thread)).log).toEqual(["a", "b"]);
    expect((await graph.getState(thread)).next).toEqual(["C"]);
  });

  test("are the last writers, whose routers an update asks", async () => {
    const graph = await renamed((n) =>
      chain({ [n("a")]: say("a") })
        .addNode(n("b"), say("b"))
        .addConditionalEdges(n("a"), ({ data }) => (data ? n("b") : END)),
    );
    await graph.updateState(thread, { data: true });
    expect((await graph.getState(thread)).next).toEqual(["B"]);
  });

  test("may swap their names", async () => {
    const checkpointer = new MemorySaver();
    await chain({ a: ask, b: say("second") })
      .compile({ checkpointer })
      .invoke({}, thread);
    const swapped = chain({ b: ask, a: say("second") }).compile({
      checkpointer,
      ...toV2({ nodes: { a: "b", b: "a" } }),
    });
    await swapped.invoke(null, thread);
    expect((await swapped.invoke(resume("first"), thread)).log).toEqual(["first", "second"]);
  });

  test("that no migration names stop the thread, which stays with the old version", async () => {
    const checkpointer = watched(new MemorySaver());
    await chain({ a: ask }).compile({ checkpointer }).invoke({}, thread);
    checkpointer.commits.length = 0;
    const graph = chain({ b: ask }).compile({ checkpointer, version: 2 });
    await expect(graph.invoke(resume("yes"), thread)).rejects.toMatchObject({ code: "UNKNOWN_NODE" });
    expect(checkpointer.commits).toEqual([]);
  });
});

describe("the writes of tasks that finished beside a waiting one", () => {
  /** `updates` are written in the old version, and `late` by the waiting task in the new. */
  async function across({ before, input, updates, after, state, late }) {
    const checkpointer = new MemorySaver();
    const seen = [];
    function build(keys, written, options) {
      const nodes = Object.fromEntries(written.map((update, at) => [`done${at}`, () => update]));
      const wait = (values) => {
        interrupt("?");
        seen.push(values);
        return late;
      };
      return new StateGraph(Annotation.Root(keys))
        .addNode({ ...nodes, wait })
        .addConditionalEdges(START, () => [...Object.keys(nodes), "wait"])
        .compile({ checkpointer, ...options });
    }
    await build(before, updates).invoke(input, thread);
    const graph = build(
      after,
      updates.map(() => ({ ranAgain: true })),
      toV2({ state }),
    );
    return { end: await graph.invoke(resume("yes"), thread), seen: seen[0] };
  }

  test("follow a sum to another key and unit, and stay unseen by the waiting task", async () => {
    const { end, seen } = await across({
      before: { euros: sum() },
      input: { euros: 1 },
      updates: [{ euros: 1 }, { euros: 3 }],
      after: { cents: sum() },
      state: ({ euros }) => ({ cents: euros * 100 }),
      late: { cents: 7 },
    });
    expect([seen, end]).toEqual([{ cents: 100 }, { cents: 507 }]);
  });

  test("change shape with the items of a list that was still empty", async () => {
    const { end } = await across({
      before: { items: list() },
      input: {},
      updates: [{ items: ["pen"] }],
      after: { items: list() },
      state: ({ items }) => ({ items: items.map((sku) => ({ sku })) }),
      late: { items: [{ sku: "ink" }] },
    });
    expect(end).toEqual({ items: [{ sku: "pen" }, { sku: "ink" }] });
  });

  test("follow a list whose updates are single items", async () => {
    const pushing = () => Annotation({ reducer: (a, b) => [...a, b], default: () => [] });
    const { end } = await across({
      before: { items: pushing() },
      input: { items: "pen" },
      updates: [{ items: "ink" }],
      after: { lines: pushing() },
      state: ({ items }) => ({ lines: items.map((sku) => ({ sku })) }),
      late: { lines: { sku: "nib" } },
    });
    expect(end).toEqual({ lines: [{ sku: "pen" }, { sku: "ink" }, { sku: "nib" }] });
  });

  test("reach a key that is made of several, and one that is counted from another", async () => {
    const { end } = await across({
      before: { first: Annotation, last: Annotation, items: list() },
      input: { first: "A", last: "B", items: [1] },
      updates: [
        { first: "Ada", items: [2] },
        { last: "Byron", items: [3] },
      ],
      after: { name: Annotation, items: list(), count: Annotation },
      state: ({ first, last, items }) => ({ name: `${first} ${last}`, items, count: items.length }),
    });
    expect(end).toEqual({ name: "Ada Byron", items: [1, 2, 3], count: 3 });
  });

  test("may be edits and overwrites", async () => {
    const { end } = await across({
      before: { order: Annotation, euros: sum() },
      input: { order: { sku: "pen", n: 1 }, euros: 9 },
      updates: [{ order: edit((order) => void order.n++), euros: new Overwrite(2) }],
      after: { sku: Annotation, n: Annotation, cents: sum() },
      state: ({ order, euros }) => ({ ...order, cents: euros * 100 }),
    });
    expect(end).toEqual({ sku: "pen", n: 2, cents: 200 });
  });

  test("do not touch a value that the migration makes anew each time", async () => {
    const { end, seen } = await across({
      before: { log: list() },
      input: {},
      updates: [{ log: ["a"] }],
      after: { log: list(), id: Annotation },
      state: (old) => ({ ...old, id: crypto.randomUUID() }),
    });
    expect(end).toEqual({ log: ["a"], id: seen.id });
  });

  test("stop the migration if no update can stand for them", async () => {
    const migrating = across({
      before: { items: list() },
      input: { items: [5] },
      updates: [{ items: [1] }],
      after: { items: list() },
      state: ({ items }) => ({ items: items.sort() }),
    });
    await expect(migrating).rejects.toThrow(
      /Node "done0" has written .* "items" .* Let the old version finish this step/,
    );
  });
});

test("the update that an earlier resume brought is migrated", async () => {
  const checkpointer = new MemorySaver();
  const keys = [];
  function twice() {
    keys.push(getIdempotencyKey());
    interrupt("one");
    interrupt("two");
  }
  const build = (key, options) =>
    new StateGraph(Annotation.Root({ [key]: sum() }))
      .addNode("ask", twice)
      .addEdge(START, "ask")
      .compile({ checkpointer, ...options });
  await build("euros").invoke({ euros: 1 }, thread);
  await build("euros").invoke(new Command({ resume: 1, update: { euros: 2 } }), thread);
  const v2 = build("cents", toV2({ state: ({ euros }) => ({ cents: euros * 100 }) }));
  expect(await v2.invoke(resume(2), thread)).toEqual({ cents: 300 });
  expect(keys[2]).toBe(keys[1]);
});

test("a migration that needs the input's keys does not keep a thread from being replayed from its start", async () => {
  const checkpointer = new MemorySaver();
  const v1 = chain({ a: say("a") }).compile({ checkpointer });
  await v1.invoke({ data: "pen" }, thread);
  const state = (old) => ({ ...old, data: old.data.toUpperCase() });
  const v2 = chain({ a: say("a") }).compile({ checkpointer, ...toV2({ state }) });
  expect(await v2.invoke(null, (await historyOf(v1)).at(-1).config)).toEqual({ data: "PEN", log: ["a"] });
});

test("a migration may change its copy in place, and what it leaves alone is not saved again", async () => {
  const checkpointer = new MemorySaver();
  const kept = [new Date(0), new Map([["a", new Set([1n])]])];
  await chain({ ask })
    .compile({ checkpointer })
    .invoke({ log: kept, data: { n: 1 } }, thread);
  const state = (old) => {
    old.data.n++;
    return old;
  };
  const v2 = chain({ ask }).compile({ checkpointer, ...toV2({ state }) });
  expect(await v2.invoke(null, thread)).toMatchObject({ data: { n: 2 }, log: kept });
  const { log } = await checkpointer.get("t", "");
  expect(log.find(({ kind }) => kind === "migrated").changes.values).toEqual({ data: { n: 2 } });
});

test.each([
  ["returns nothing", () => undefined, /must return the new state/],
  ["is asynchronous", async (old) => old, /must not be asynchronous/],
  ["misspells a key", () => ({ cent: 1 }), /"cent", which is not a state key. Did you mean "cents"/],
  ["gives a value that the schema refuses", () => ({ cents: "1" }), /value for "cents" is invalid/],
  ["gives what cannot be saved", () => ({ cents: 1, extra: () => 1 }), /Cannot store .*extra: it is a function/],
])("a migration that %s fails, and saves nothing", async (_, state, message) => {
  const checkpointer = watched(new MemorySaver());
  const build = (options) =>
    new StateGraph(z.object({ cents: z.number(), extra: z.any() }))
      .addNode("ask", () => void interrupt("?"))
      .addEdge(START, "ask")
      .compile({ checkpointer, ...options });
  await build().invoke({ cents: 5 }, thread);
  checkpointer.commits.length = 0;
  await expect(build(toV2({ state })).invoke(resume(1), thread)).rejects.toThrow(message);
  expect(checkpointer.commits).toEqual([]);
});

test.each([
  [{ version: 0 }, /whole number from 1 up/],
  [{ version: "2" }, /whole number from 1 up/],
  [{ migrations: { 2: {} } }, /migrations\[2\] would never run/],
  [{ version: 2, migrations: { 1: {} } }, /from 2 up/],
  [{ version: 2, migrations: [{}] }, /an object by version/],
  [toV2((old) => old), /must be an object/],
  [toV2({ node: {} }), /no option "node". Did you mean "nodes"/],
  [toV2({ state: {} }), /must be a function/],
  [toV2({ nodes: { a: END } }), /START or END/],
  [toV2({ nodes: { old: "asq" } }), /names "asq", which is unknown/],
])("compile refuses %j", (options, message) => {
  expect(() => chain({ ask }).compile(options)).toThrow(message);
});
