import { Command, END, interrupt, task } from "pawl";
import { describe, expect, test, vi } from "vitest";
import { chain, fan, historyOf, resume, SAVERS, say, thread } from "./graphs.ts";

const before = async (graph, node, config = thread) =>
  (await historyOf(graph, config)).findLast(({ next }) => next.includes(node));

describe.each(SAVERS)("on %s", (_, saver) => {
  const compile = async (builder, options = undefined) => builder.compile({ checkpointer: await saver(), ...options });

  test("history starts at step -1, comes newest first, and is paged and filtered", async () => {
    const graph = await compile(
      chain({ a: say("a") }).addConditionalEdges("a", ({ log }) => (log.length < 120 ? "a" : END)),
    );
    await graph.invoke({}, { ...thread, recursionLimit: 120, metadata: { by: "cron" } });
    const stepsOf = async (options) => (await historyOf(graph, thread, options)).map(({ metadata }) => metadata.step);
    expect(await stepsOf()).toEqual(Array.from({ length: 122 }, (_, n) => 120 - n));
    const [, second] = await historyOf(graph, thread, { limit: 2 });
    expect(await stepsOf({ before: second.config, limit: 2 })).toEqual([118, 117]);
    expect(await stepsOf({ filter: { source: "input", by: "cron" } })).toEqual([-1]);
    expect((await graph.getState(second.config)).values.log).toHaveLength(119);
  });

  test("an empty thread has an empty state, and an unknown checkpoint is an error", async () => {
    const graph = await compile(chain({ a: say("a") }));
    expect(await graph.getState(thread)).toMatchObject({ values: {}, next: [], tasks: [] });
    await expect(graph.invoke(null, thread)).rejects.toMatchObject({ name: "EmptyInputError" });
    const lost = { configurable: { thread_id: "t", checkpoint_id: "gone" } };
    await expect(graph.invoke({}, lost)).rejects.toMatchObject({ code: "CHECKPOINT_NOT_FOUND" });
  });

  test("the checkpoints mode yields what the history later holds", async () => {
    const graph = await compile(chain({ a: say("a") }));
    const streamed = await graph.invoke({ log: ["in"] }, { ...thread, streamMode: "checkpoints" });
    const brief = ({ config, values, next, metadata }) => ({ config, values, next, metadata });
    expect(streamed.map(brief)).toEqual((await historyOf(graph)).reverse().map(brief));
  });

  test("a replay runs the later steps again on a fork, and leaves the first branch as it was", async () => {
    let n = 0;
    const graph = await compile(chain({ a: () => ({ log: [++n] }), b: () => ({ log: [++n] }) }));
    await graph.invoke({}, thread);
    const past = await historyOf(graph);
    expect(await graph.invoke(null, (await before(graph, "b")).config)).toEqual({ log: [1, 3] });
    expect((await historyOf(graph)).slice(2)).toEqual(past);
  });

  test("updateState follows the edges of asNode, and END ends the run", async () => {
    const graph = await compile(chain({ a: say("a"), b: say("b"), c: say("c") }), { interruptBefore: ["b"] });
    await graph.invoke({}, thread);
    await graph.updateState(thread, { log: ["instead"] }, "b");
    await graph.updateState(thread, { log: ["and"] });
    expect(await graph.getState(thread)).toMatchObject({ values: { log: ["a", "instead", "and"] }, next: ["c"] });
    await graph.updateState(thread, null, END);
    expect((await graph.getState(thread)).next).toEqual([]);
    await expect(graph.updateState(thread, { lgo: 1 })).rejects.toThrow(/"lgo"/);
    await expect(graph.updateState(thread, {}, "d")).rejects.toMatchObject({ node: "d" });
  });

  test("updateState can begin a thread, and asks for asNode after parallel nodes", async () => {
    const graph = await compile(fan({ a: say("a"), b: say("b") }));
    await graph.updateState(thread, { log: ["seed"] });
    expect(await graph.invoke(null, thread)).toEqual({ log: ["seed", "a", "b"] });
    await expect(graph.updateState(thread, { data: 1 })).rejects.toMatchObject({ code: "AMBIGUOUS_UPDATE" });
  });

  test("an edit during a pause keeps the question, finished effects, and a finished sibling's route", async () => {
    const [effect, sibling] = [vi.fn(() => "sent"), vi.fn(() => new Command({ update: { log: ["b"] }, goto: "c" }))];
    const send = task("send", effect);
    const a = async ({ data }) => ({ log: [await send(), interrupt("ok?"), data] });
    const graph = await compile(fan({ a, b: sibling }).addNode("c", say("c")));
    const { __interrupt__ } = await graph.invoke({}, thread);
    await graph.updateState(thread, { data: "edited" });
    expect(await graph.getState(thread)).toMatchObject({ next: ["a"], interrupts: __interrupt__ });
    expect((await graph.invoke(resume("yes"), thread)).log).toEqual(["b", "sent", "yes", "edited", "c"]);
    expect([effect.mock.calls.length, sibling.mock.calls.length]).toEqual([1, 1]);
  });

  test("resuming an older checkpoint forks with the new answer, and keeps only what was done before the question", async () => {
    const effects = [];
    const note = task("note", (what) => effects.push(what) && what);
    const decide = async () => ({ log: [await note("quote"), await note(interrupt("ok?"))] });
    const graph = await compile(chain({ sub: chain({ decide }).compile(), end: say("end") }));
    const { __interrupt__ } = await graph.invoke({}, thread);
    const { config } = await graph.getState(thread);
    await graph.invoke(resume("yes"), thread);
    expect((await graph.getState(config)).interrupts).toEqual(__interrupt__);
    expect(await graph.invoke(resume({ [__interrupt__[0].id]: "no" }), config)).toEqual({
      log: ["quote", "no", "end"],
    });
    expect(effects).toEqual(["quote", "yes", "no"]);
  });

  describe("inside subgraphs", () => {
    async function nested() {
      const first = vi.fn(say("first"));
      const inner = chain({ first, second: ({ data }) => ({ log: [`${data}:${interrupt("ok?")}`] }) }).compile();
      const graph = await compile(chain({ outer: chain({ middle: inner }).compile() }));
      await graph.invoke({ data: "old" }, thread);
      const deepest = (await graph.getState(thread, { subgraphs: true })).tasks[0].state.tasks[0].state;
      return { graph, first, deepest };
    }

    test("getState shows each level, and an edit there is resumed from the top", async () => {
      const { graph, first, deepest } = await nested();
      expect(deepest).toMatchObject({ values: { log: ["first"] }, next: ["second"], interrupts: [{ value: "ok?" }] });
      await graph.updateState(deepest.config, { data: "new" });
      await graph.updateState(thread, {});
      expect((await graph.invoke(resume("yes"), thread)).log).toEqual(["first", "new:yes"]);
      expect(first).toHaveBeenCalledOnce();
    });

    test("an edit that answers for the waiting node closes its question at the top", async () => {
      const { graph, deepest } = await nested();
      await graph.updateState(deepest.config, { log: ["by hand"] }, "second");
      expect((await graph.getState(thread)).interrupts).toEqual([]);
      expect((await graph.invoke(null, thread)).log).toEqual(["first", "by hand"]);
    });

    test("a finished run is replayed, forked and answered anew from a child's checkpoint", async () => {
      const { graph, first, deepest } = await nested();
      await graph.invoke(resume("yes"), thread);
      expect((await graph.invoke(resume("no"), deepest.config)).log).toEqual(["first", "old:no"]);
      expect((await graph.invoke(null, deepest.config)).__interrupt__).toHaveLength(1);
      await graph.invoke(null, await graph.updateState(deepest.config, { data: "new" }));
      expect((await graph.invoke(resume("maybe"), thread)).log).toEqual(["first", "new:maybe"]);
      expect(first).toHaveBeenCalledOnce();
    });
  });

  test("a subgraph with checkpointer: true remembers between calls, and one with false saves nothing", async () => {
    const remembers = chain({ count: say("x") }).compile({ checkpointer: true });
    const forgets = chain({ count: say("x") }).compile({ checkpointer: false });
    const node = async () => ({
      data: [(await remembers.invoke({})).log.length, (await forgets.invoke({})).log.length],
    });
    const graph = await compile(chain({ node }));
    await graph.invoke({}, thread);
    expect((await graph.invoke({}, thread)).data).toEqual([2, 1]);
  });

  test("a child that is given a thread of its own keeps it apart", async () => {
    const child = chain({ a: () => ({ log: [interrupt("?")] }) }).compile();
    const own = { configurable: { thread_id: "side" } };
    const graph = await compile(
      chain({ a: async () => ({ data: (await child.invoke({}, own)).__interrupt__.length }) }),
    );
    expect(await graph.invoke({}, thread)).toEqual({ log: [], data: 1 });
    expect((await graph.getState(own)).interrupts).toHaveLength(1);
  });
});
