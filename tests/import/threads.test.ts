import { Document } from "@langchain/core/documents";
import { AIMessage, RemoveMessage } from "@langchain/core/messages";
import * as langGraph from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import * as pawl from "pawl";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import * as z from "zod";
import { savedEvents } from "../../packages/graph/src/index.ts";
import { openDatabase } from "../../packages/storage/src/index.ts";
import { DATABASES, newDatabase } from "../server/harness.ts";
import { langGraphSaver, ours, runImport } from "./databases.ts";
import { historyOf, on, openIn, plain, whole } from "./observe.ts";
import { handledFailure, oneNode, PROGRAMS, toolOf, VALUES, withTools } from "./programs.ts";

const peer = { ...langGraph, ToolNode };
const resume = (lib, value) => new lib.Command({ resume: value });
const questionsOf = async (graph, config) => openIn(await graph.getState(config)).map(({ value }) => value);

/** Takes a thread one run further. Each answer is different, so one that reached the wrong interrupt would show. */
async function advance(lib, graph, config, turns, nth) {
  const [open] = openIn(await graph.getState(config));
  if (open === undefined && turns.length === 0) return undefined;
  await graph.invoke(open === undefined ? turns.shift() : resume(lib, { [open.id]: `answer ${nth}` }), config);
  const state = await graph.getState(config);
  return { values: plain(state.values ?? null, false), open: JSON.stringify(await questionsOf(graph, config)) };
}

async function finish(lib, graph, config, [...turns], from) {
  const seen = [];
  for (;;) {
    const last = await advance(lib, graph, config, turns, from + seen.length);
    if (last === undefined) return seen;
    seen.push(last);
  }
}

describe.each(DATABASES)("from LangGraph.js's saver on %s", (kind) => {
  let url: string;
  let checkpointer: langGraph.BaseCheckpointSaver;
  let close: () => Promise<void>;
  let count = 0;
  let config: ReturnType<typeof on<string>>;
  beforeAll(async () => {
    const database = await newDatabase(kind);
    const theirs = await langGraphSaver(database.url);
    [url, checkpointer] = [database.url, theirs.saver];
    close = () => theirs.close().then(database.close);
  });
  afterAll(() => close());
  beforeEach(() => {
    config = on(`thread ${++count}`);
    const id = config.configurable.thread_id;
    return () => checkpointer.deleteThread(id);
  });

  /** Imports in place, and builds the graph on Pawl. */
  async function move(build, { needsGraph = false } = {}) {
    const graph = build(pawl, { checkpointer: ours(url).saver });
    expect((await runImport(url, url, { graphs: needsGraph ? [graph] : undefined })).failures).toEqual([]);
    return graph;
  }

  async function expectSameHistory(moved, old, at = config) {
    expect((await historyOf(moved, at)).map(whole)).toEqual((await historyOf(old, at)).map(whole));
    expect(whole(await moved.getState(at))).toEqual(whole(await old.getState(at)));
  }

  test.each(Object.keys(PROGRAMS))("a thread goes on from each of its pauses with %s", async (name) => {
    const { build, turns } = PROGRAMS[name];
    const expectedRan = [];
    const expected = await finish(
      peer,
      build(peer, expectedRan, { checkpointer: new peer.MemorySaver() }),
      config,
      turns,
      0,
    );
    expect(expected.length).toBeGreaterThan(1);
    for (let runs = 1; runs <= expected.length; runs++) {
      const at = on(`${config.configurable.thread_id} after ${runs}`);
      const [ran, left] = [[], [...turns]];
      const old = build(peer, ran, { checkpointer });
      for (let run = 0; run < runs; run++) await advance(peer, old, at, left, run);
      const moved = await move((lib, options) => build(lib, ran, options), { needsGraph: name === "an entrypoint" });
      await expectSameHistory(moved, old, at);
      expect(await finish(pawl, moved, at, left, runs)).toEqual(expected.slice(runs));
      expect(ran.sort()).toEqual(expectedRan.sort());
    }
  });

  test("a waiting subgraph has its own state and history", async () => {
    const { build, turns } = PROGRAMS["a subgraph that shares its parent's messages"];
    const old = build(peer, [], { checkpointer });
    await old.invoke(turns[0], config);
    const moved = await move((lib, options) => build(lib, [], options));
    const childOf = async (graph) => (await graph.getState(config, { subgraphs: true })).tasks[0].state;
    expect(whole(await childOf(moved))).toEqual(whole(await childOf(old)));
    await expectSameHistory(moved, old, (await old.getState(config)).tasks[0].state);
  });

  test.each([false, true])("a failed node stays with its error handler, which asks: %s", async (asks) => {
    const ran = [];
    await handledFailure(peer, ran, asks, { checkpointer }).invoke({}, config);
    const moved = await move((lib, options) => handledFailure(lib, ran, asks, options));
    const seen = await finish(pawl, moved, config, [], 0);
    expect(seen.at(-1).values.log).toEqual(["undone", ...(asks ? [expect.stringContaining("answer")] : [])]);
    expect(ran).toEqual(["risky", "undo"]);
  });

  /** Runs a thread on LangGraph.js until `effect` has been saved, and leaves it there, as a killed process does. */
  async function dieAfterTask(build, ...inputs) {
    const old = build(peer, () => new Promise(() => {}), { checkpointer });
    for (const input of inputs.slice(0, -1)) await old.invoke(input, config);
    void old.invoke(inputs.at(-1), config);
    const channels = async () => (await checkpointer.getTuple(config))?.pendingWrites.map(([, channel]) => channel);
    await expect.poll(channels, { timeout: 20_000 }).toContain("__return__");
  }

  test("an entrypoint that died in its first call keeps its finished task", async () => {
    const ran = [];
    const build = (lib, wait, options) =>
      lib.entrypoint({ name: "order", ...options }, async (n) => {
        const paid = await lib.task("pay", () => ran.push("pay") + n)();
        await wait();
        return paid;
      });
    await dieAfterTask(build, 1);
    const moved = await move((lib, options) => build(lib, () => {}, options), { needsGraph: true });
    expect([await moved.invoke(null, config), ran]).toEqual([2, ["pay"]]);
  });

  test("an answer holds if the process died while it acted on it", async () => {
    const ran = [];
    const build = (lib, wait, options) =>
      oneNode(
        lib,
        async () => {
          const answer = lib.interrupt("Pay?");
          await lib.task("pay", () => ran.push("pay"))();
          await wait();
          return answer;
        },
        options,
      );
    await dieAfterTask(build, {}, resume(peer, "yes"));
    const moved = await move((lib, options) => build(lib, () => {}, options));
    expect(await questionsOf(moved, config)).toEqual([]);
    expect([(await moved.invoke(null, config)).log, ran]).toEqual([["yes"], ["pay"]]);
  });

  test("an inner entrypoint needs the config only while the thread waits in it", async () => {
    const build = (lib, options) => {
      const inner = lib.entrypoint("inner", async (note) => (note === "ask" ? lib.interrupt("Sure?") : note));
      return oneNode(lib, ({ note }) => inner.invoke(note), options);
    };
    const old = build(peer, { checkpointer });
    await old.invoke({ note: "ask" }, config);
    const { failures } = await runImport(url, url, { graphs: [build(pawl, {})] });
    expect(failures).toMatchObject([{ reason: expect.stringMatching(/the node "ask" calls.*Export that entrypoint/) }]);
    await old.invoke({ note: "never mind" }, config);
    expect((await (await move(build)).getState(config)).values.log).toEqual(["never mind"]);
  });

  test("a thread whose id was a number is found under it", async () => {
    const build = (lib, options) => oneNode(lib, () => lib.interrupt("Go?"), options);
    await build(peer, { checkpointer }).invoke({}, on(42));
    expect((await (await move(build)).invoke(resume(pawl, "yes"), on(42))).log).toEqual(["yes"]);
  });

  test("a thread that waits in a subgraph can be viewed, pruned, copied and given new input", async () => {
    const { build, turns } = PROGRAMS["subgraphs within subgraphs"];
    const ran = [];
    await build(peer, ran, { checkpointer }).invoke(turns[0], config);
    const { thread_id } = config.configurable;
    if (kind === "Postgres") await checkpointer.prune([thread_id]);
    const moved = await move((lib, options) => build(lib, ran, options));
    const { saver } = ours(url);
    const started = (await savedEvents(saver, thread_id)).flatMap((event) =>
      event.type === "task:start" ? event.node : [],
    );
    expect(started).toEqual(expect.arrayContaining(["beside", "middle", "confirm"]));
    await saver.prune({ threadId: thread_id, keepLast: 1 });
    await saver.copyThread(thread_id, `${thread_id} copy`);
    const seen = await finish(pawl, moved, on(`${thread_id} copy`), [], 0);
    expect(seen.at(-1).values).toEqual({ log: ["beside"], note: "a:1:answer 0 answer 1" });
    expect(ran.sort()).toEqual(["beside", "prepare inner a"]);
    expect((await moved.invoke({ note: "b" }, config)).__interrupt__).toMatchObject([{ value: "inner b?" }]);
  });

  test("values come over as they were", async () => {
    const values = { ...VALUES, documents: [new Document({ id: "d", pageContent: "Text", metadata: { page: 1 } })] };
    const build = (lib, options) => oneNode(lib, () => lib.interrupt(values), options);
    await build(peer, { checkpointer }).invoke({ note: values }, { ...config, metadata: { user: "ada" } });
    const state = await (await move(build)).getState(config);
    for (const found of [state.values.note, state.interrupts[0].value]) {
      expect(plain(found)).toEqual(plain(values));
      expect(found.messages.map((message) => message.constructor)).toEqual([
        pawl.HumanMessage,
        pawl.AIMessage,
        pawl.ToolMessage,
      ]);
    }
    expect(whole(state).metadata).toEqual(whole(await build(peer, { checkpointer }).getState(config)).metadata);
  });

  test("a key that holds only bytes, and a finished task's Overwrite, come over", async () => {
    const build = (lib, options) =>
      new lib.StateGraph(
        lib.Annotation.Root({ file: lib.Annotation(), sum: lib.Annotation({ reducer: (a, b) => a + b }) }),
      )
        .addNode("load", () => ({ file: new Uint8Array([255, 0]), sum: new lib.Overwrite(1) }))
        .addNode("ask", () => void lib.interrupt("Go?"))
        .addEdge(lib.START, "load")
        .addEdge(lib.START, "ask")
        .compile(options);
    await build(peer, { checkpointer }).invoke({ file: new Uint8Array([1]), sum: 5 }, config);
    expect(await (await move(build)).invoke(resume(pawl, "yes"), config)).toEqual({
      file: new Uint8Array([255, 0]),
      sum: 1,
    });
  });

  test("forks and updates keep their places, and an old checkpoint can be replayed or answered anew", async () => {
    const build = (lib, options) => oneNode(lib, ({ note }) => `${note} ${lib.interrupt("Book?")}`, options);
    const old = build(peer, { checkpointer });
    await old.invoke({ note: "Oslo" }, config);
    const asked = (await old.getState(config)).config;
    await old.invoke(resume(peer, "yes"), config);
    await old.invoke(null, await old.updateState(asked, { note: "Lima" }));
    await old.invoke(new peer.Command({ resume: "no", update: { log: ["given"] } }), config);
    const moved = await move(build);
    await expectSameHistory(moved, old);
    await expect(moved.invoke(resume(pawl, "yes"), asked)).rejects.toMatchObject({ code: "ALREADY_ANSWERED" });
    expect((await moved.invoke(resume(pawl, "later"), asked)).log).toEqual(["Oslo later"]);
    expect((await moved.invoke(null, asked)).__interrupt__).toMatchObject([{ value: "Book?" }]);
  });

  test.each(["sync", "exit"])(
    "delta channels are worked out by the graph's reducers, with durability %s",
    async (durability) => {
      const merge = (files, more) => ({ ...files, ...more });
      const stateOf = (lib) =>
        new lib.StateSchema(
          lib === pawl
            ? { messages: pawl.MessagesValue, files: new pawl.ReducedValue(z.any().default({}), { reducer: merge }) }
            : {
                messages: new peer.DeltaValue(
                  z.any().default(() => []),
                  { reducer: peer.messagesDeltaReducer, snapshotFrequency: 5 },
                ),
                files: new peer.DeltaValue(z.any().default({}), { reducer: (files, all) => all.reduce(merge, files) }),
              },
        );
      const build = (lib, options) =>
        new lib.StateGraph(stateOf(lib))
          .addNode("reply", ({ messages }) => ({
            messages: [
              new AIMessage(`Reply ${messages.length}`),
              ...(messages.length === 5 ? [new RemoveMessage({ id: messages[0].id })] : []),
            ],
            files: messages.length === 3 ? new lib.Overwrite({ reset: 1 }) : { [`file${messages.length}`]: 1 },
          }))
          .addEdge(lib.START, "reply")
          .compile(options);
      const old = build(peer, { checkpointer });
      for (let turn = 0; turn < 5; turn++)
        await old.invoke({ messages: [{ role: "user", content: `Turn ${turn}` }] }, { ...config, durability });
      expect((await runImport(url)).failures).toEqual([
        {
          subject: `thread "thread ${count}"`,
          reason: expect.stringMatching(/graph is needed, as "(messages|files)" is a delta channel.*no config/),
        },
      ]);
      const moved = await move(build, { needsGraph: true });
      await expectSameHistory(moved, old);
      expect((await moved.getState(config)).values.messages).toHaveLength(9);
    },
  );

  describe("an answer that was given earlier", () => {
    const twoQuestions = (lib, options) =>
      oneNode(lib, ({ note }) => [lib.interrupt(`Pay ${note}?`), lib.interrupt("Mail?")].join(), options);

    test("is asked for again once the state has been updated", async () => {
      const old = twoQuestions(peer, { checkpointer });
      await old.invoke({ note: 5 }, config);
      await old.invoke(resume(peer, "pay 5"), config);
      const moved = await move(twoQuestions);
      await moved.updateState(config, { note: 500 });
      await moved.invoke(resume(pawl, "mail"), config);
      expect(await questionsOf(moved, config)).toEqual(["Pay 500?"]);
    });

    test("is asked for again if its task failed, since it may or may not be for the open interrupt", async () => {
      let down = true;
      const build = (lib, options) =>
        oneNode(lib, () => [lib.interrupt("Pay?"), down ? lib.missing() : lib.interrupt("Mail?")].join(), options);
      const old = build(peer, { checkpointer });
      await old.invoke({}, config);
      await expect(old.invoke(resume(peer, "pay"), config)).rejects.toThrow("missing");
      const moved = await move(build);
      await expectSameHistory(moved, old);
      down = false;
      await moved.invoke(resume(pawl, "pay now"), config);
      expect(await questionsOf(moved, config)).toEqual(["Mail?"]);
      expect((await moved.invoke(resume(pawl, "mail"), config)).log).toEqual(["pay now,mail"]);
    });

    test("never goes to another of several tool calls, whichever asks first", async () => {
      const build = (order) => (lib, options) => {
        const gates = order.map(() => gate());
        const ask = toolOf("ask", async ({ what }) => {
          const place = order.indexOf(what);
          await gates[place - 1]?.promise;
          gates[place].resolve();
          return lib.interrupt(`${what}?`);
        });
        return withTools(
          lib,
          [ask],
          ["a", "b", "c"].map((what) => ["ask", { what }]),
          options,
        );
      };
      const old = build(["a", "b", "c"])(peer, { checkpointer });
      await old.invoke({ messages: ["Go"] }, config);
      await old.invoke(resume(peer, "for a?"), config);
      await old.invoke(resume(peer, "for b?"), config);
      const moved = await move((lib, options) => build(["b", "a", "c"])(lib, options));
      expect(await questionsOf(moved, config)).toEqual(["c?"]);
      await moved.invoke(resume(pawl, "for c?"), config);
      const again = openIn(await moved.getState(config));
      expect(again.map(({ value }) => value)).toEqual(["a?", "b?"]);
      const { messages } = await moved.invoke(
        resume(pawl, Object.fromEntries(again.map(({ id, value }) => [id, `for ${value}`]))),
        config,
      );
      expect(messages.slice(2).map(({ content }) => content)).toEqual(["for a?", "for b?", "for c?"]);
    });
  });

  test("graphs that parallel tool calls started are found by their input, in any order", async () => {
    const ran = [];
    const build = (first) => (lib, options) => {
      const child = new lib.StateGraph(lib.Annotation.Root({ note: lib.Annotation() }))
        .addNode("work", ({ note }) => void ran.push(note))
        .addNode("ask", ({ note }) => ({ note: note === "b" ? `b ${lib.interrupt("b?")}` : note }))
        .addEdge(lib.START, "work")
        .addEdge("work", "ask")
        .compile();
      const done = gate();
      const delegate = toolOf("delegate", async ({ what }) => {
        if (what !== first) await done.promise;
        return (await child.invoke({ note: what }).finally(done.resolve)).note;
      });
      return withTools(
        lib,
        [delegate],
        ["a", "b"].map((what) => ["delegate", { what }]),
        options,
      );
    };
    await build("a")(peer, { checkpointer }).invoke({ messages: ["Go"] }, config);
    const { messages } = await (await move(build("b"))).invoke(resume(pawl, "yes"), config);
    expect(messages.slice(2).map(({ content }) => content)).toEqual(["a", "b yes"]);
    expect(ran).toEqual(["a", "b"]);
  });

  test("what cannot be read is listed, leaves no part of its thread, and keeps the database refused until it is skipped", async () => {
    const old = oneNode(peer, () => "done", { checkpointer });
    const sound = on(`${config.configurable.thread_id} sound`);
    for (const at of [config, config, sound]) await old.invoke({}, at);
    const last = (await old.getState(config)).parentConfig.configurable.checkpoint_id;
    const db = openDatabase(url, { importing: true });
    const table = kind === "SQLite" ? "writes" : "checkpoint_writes";
    await db.write(`update ${table} set type = 'msgpack' where checkpoint_id = $1`, [last]).finally(() => db.close());

    const failures = [{ subject: `thread "thread ${count}"`, reason: expect.stringContaining('saved as "msgpack"') }];
    expect(await runImport(url)).toMatchObject({ failures, threads: { imported: 1, failed: 1 } });
    await expect(ours(url).saver.listThreads()).rejects.toMatchObject({ code: "DATABASE_NOT_IMPORTED" });
    expect((await runImport(url, url, { skipFailed: true })).failures).toEqual(failures);
    const moved = oneNode(pawl, () => "done", { checkpointer: ours(url).saver });
    expect(await historyOf(moved, config)).toEqual([]);
    await expectSameHistory(moved, old, sound);
    expect((await runImport(url)).failures).toEqual(failures);
  });
});

function gate() {
  let resolve: () => void;
  const promise = new Promise<void>((done) => {
    resolve = done;
  });
  return { promise, resolve };
}
